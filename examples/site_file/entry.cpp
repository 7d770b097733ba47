#include "site_file/entry.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "plenum/units/detail/text.hpp"

namespace site_file {
namespace {

/// TOML gives a key to the table above it, so one of these that is added at the end goes astray.
constexpr auto top_level_values = std::to_array<std::string_view>(
    {"format", "units", "wait", "wait_share", "node", "nodes", "nodes_per_rack", "planned_at",
     "power_cap", "stored", "times_from", "unit", "gpu_type"});

/// "DGX H100", "dgx-h100" and "dgx_h100" are all "dgxh100".
std::string plain_form(std::string_view name) {
  std::string plain;
  for (const char c : name) {
    if (std::string_view(" -_.()").find(c) == std::string_view::npos)
      plain += plenum::detail::to_lower(c);
  }
  return plain;
}

/// Levenshtein's.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

/// Names the nearest of `names`, if it is near enough to be meant, and lists them all.
std::string choices_for(std::string_view given, std::span<const std::string_view> names) {
  const std::string plain = plain_form(given.substr(0, 100));
  const auto distance = [&](std::string_view name) {
    // "H100" is nearer to "H100-SXM" than to "H200".
    const std::string other = plain_form(name);
    return plain.size() > 2 && other.starts_with(plain) ? 0 : edit_distance(plain, other);
  };
  const std::string_view nearest = std::ranges::min(names, {}, distance);
  const std::string all = fmt::format("one of {}", fmt::join(names, ", "));
  if (2 * distance(nearest) > std::max(plain.size(), nearest.size())) return "use " + all;
  return fmt::format("did you mean \"{}\"? Use {}", nearest, all);
}

}  // namespace

std::string entry::shown() const {
  if (const auto* text = value_->as_string()) return plenum::detail::quote(text->get());
  if (const auto* whole = value_->as_integer()) return fmt::to_string(whole->get());
  if (const auto* number = value_->as_floating_point()) return fmt::to_string(number->get());
  if (const auto* flag = value_->as_boolean()) return fmt::to_string(flag->get());
  if (value_->is_table()) return "a table";
  return value_->is_array() ? "a list" : "a date or time";
}

entry entry::within(const toml::node& held, std::string path) const {
  entry part(held, *file_, std::move(path));
  part.root_ = root_;
  return part;
}

entry entry::child(const toml::node& held, std::string_view name) const {
  return within(held, fmt::format("{}{}{}", path_, path_.empty() ? "" : ".", name.substr(0, 60)));
}

std::optional<entry> entry::find(std::string_view path) const {
  const std::string_view name = path.substr(0, path.find('.'));
  const toml::node* held = value_->is_table() ? value_->as_table()->get(name) : nullptr;
  if (held == nullptr) return std::nullopt;
  const entry found = child(*held, name);
  return name == path ? found : found.find(path.substr(name.size() + 1));
}

std::vector<entry> entry::items() const {
  if (!value_->is_array()) expected("a list of tables, each under [[double brackets]] or in {}");
  std::vector<entry> all;
  for (const toml::node& item : *value_->as_array())
    all.push_back(within(item, fmt::format("{}[{}]", path_, all.size() + 1)));
  return all;
}

void entry::read_keys(const std::vector<key>& keys) const {
  std::vector<std::string_view> names(keys.size());
  std::ranges::transform(keys, names.begin(), &key::name);
  if (!value_->is_table()) expected(fmt::format("a table with keys of {}", fmt::join(names, ", ")));
  for (const auto& [name, held] : *value_->as_table()) {
    if (std::ranges::find(names, name.str()) != names.end()) continue;
    const bool strayed = std::ranges::find(top_level_values, name.str()) != top_level_values.end();
    child(held, name.str())
        .refuse(fmt::format(
            "unknown key; {}{}",
            strayed ? "if it is the whole site's, move it above the first [table]; if not, " : "",
            choices_for(name.str(), names)));
  }
  for (const key& each : keys) {
    const std::optional<entry> given = find(each.name);
    if (!given && each.needed) missing(each.name, "add it");
    if (given && each.take) each.take(*given);
  }
}

std::size_t entry::index_among(std::span<const std::string_view> names) const {
  if (!value_->is_string()) expected(fmt::format("one of {}, in quotes,", fmt::join(names, ", ")));
  const std::string& given = value_->as_string()->get();
  const auto found = std::ranges::find(names, plain_form(given), plain_form);
  if (found == names.end())
    refuse(fmt::format("{} is not known; {}", shown(), choices_for(given, names)));
  return static_cast<std::size_t>(found - names.begin());
}

void entry::check(const std::function<void()>& checks) const {
  try {
    checks();
  } catch (const plenum::input_error& error) {
    // The models say "data_hall.existing.power is -5 W; it must be zero or more". The first part of
    // that name is a key of this table, their word for the table, or both: training_resilience.
    const std::string_view message = error.what();
    const std::string_view field = message.substr(0, message.find(' '));
    const std::size_t rule = message.find("; it must be ");
    for (const std::string_view path :
         {field, field.substr(field.find('.') + 1), field.substr(field.find_first_of("_.") + 1)}) {
      const std::optional<entry> blamed = find(path);
      if (blamed && rule != std::string_view::npos)
        blamed->refuse(fmt::format("it is {}{}", blamed->shown(), message.substr(rule)));
    }
    refuse(message);
  }
}

void entry::refuse(std::string_view problem) const {
  throw plenum::input_error(plenum::detail::printable(
      fmt::format("{}:{}: {}{}{}", file_->string(), std::max(value_->source().begin.line, 1U),
                  path_, path_.empty() ? "" : ": ", problem)));
}

void entry::expected(std::string_view wanted) const {
  refuse(fmt::format("it is {}, and {} is wanted", shown(), wanted));
}

void entry::missing(std::string_view name, std::string_view advice) const {
  child(*value_, name).refuse(fmt::format("this key is required; {}", advice));
}

}  // namespace site_file
