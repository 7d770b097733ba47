#pragma once

// Which column of a CSV holds which field, and in what unit: by its title, or by the user's
// mapping.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plenum/telemetry/detail/scan.hpp"
#include "plenum/telemetry/read_options.hpp"
#include "plenum/units/input_error.hpp"

namespace plenum::detail {

enum class csv_measure : std::uint8_t { text, time, count, bytes };

struct csv_field {
  std::string_view name;
  csv_measure measure;
  std::string_view titles;  ///< As `plain_title` gives them, between blanks, the best first.
};

struct csv_column {
  std::size_t index = 0;
  std::optional<double> unit{};  ///< In seconds, ones or bytes, if the title or mapping has one.
};

/// Letters in lower case, and digits: "Run time (s)" is "runtimes".
inline std::string plain_title(std::string_view title) {
  if (title.starts_with("\xef\xbb\xbf")) title.remove_prefix(3);
  std::string plain;
  for (const char c : title) {
    if (is_letter(c) || is_digit(c) || static_cast<unsigned char>(c) > 127) plain += to_lower(c);
  }
  return plain;
}

inline std::optional<double> csv_unit(csv_measure measure, std::string_view word) {
  struct spelling {
    csv_measure measure;
    std::string_view words;
    double size;
  };
  using enum csv_measure;
  constexpr auto units = std::to_array<spelling>({
      {time, "ns nanoseconds", 1e-9},
      {time, "us \xc2\xb5s microseconds", 1e-6},
      {time, "ms msec millis milliseconds", 1e-3},
      {time, "s sec secs second seconds inseconds", 1},
      {time, "m min mins minute minutes inminutes", 60},
      {time, "h hr hrs hour hours inhours", 3600},
      {time, "d day days indays", 86400},
      {count, "milli millis", 1e-3},
      {count, "percent pct", 1e-2},
      {bytes, "b bytes", 1},
      {bytes, "kb", 1e3},
      {bytes, "mb", 1e6},
      {bytes, "gb", 1e9},
      {bytes, "tb", 1e12},
      {bytes, "kib", 0x1p10},
      {bytes, "mib", 0x1p20},
      {bytes, "gib", 0x1p30},
      {bytes, "tib", 0x1p40},
  });
  for (const spelling& unit : units) {
    if (unit.measure == measure && is_among(word, unit.words)) return unit.size;
  }
  return std::nullopt;
}

/// The column of each of a list of fields, in the list's order.
class csv_columns {
 public:
  csv_columns(std::span<const csv_field> fields, std::span<const std::string> titles,
              std::span<const column_mapping> mappings)
      : fields_(fields), columns_(fields.size()), used_(titles.size()) {
    for (const std::string& title : titles) plain_.push_back(plain_title(title));
    for (const column_mapping& mapping : mappings) map(mapping);
    for (std::size_t field = 0; field < fields.size(); ++field) {
      std::string_view known = fields[field].titles;
      while (!columns_[field] && !known.empty()) find(field, take_until(known, ' '));
    }
  }

  [[nodiscard]] bool has(std::size_t field) const { return columns_[field].has_value(); }
  /// The column of a field that the file `has`.
  [[nodiscard]] csv_column operator[](std::size_t field) const {
    return columns_[field].value_or(csv_column{});
  }
  [[nodiscard]] bool reads(std::size_t index) const { return used_[index]; }
  [[nodiscard]] std::size_t recognised() const {
    return static_cast<std::size_t>(std::count(used_.begin(), used_.end(), true));
  }
  /// Why the titles cannot be read as they stand; empty if they can.
  [[nodiscard]] const std::string& fault() const { return fault_; }

 private:
  void map(const column_mapping& mapping) {
    const auto field = std::ranges::find(fields_, mapping.field, &csv_field::name);
    if (field == fields_.end()) {
      std::string names;
      for (const csv_field& each : fields_) names.append(" ").append(each.name);
      fail("column_mapping.field is " + quote(mapping.field) + "; it must be one of:" + names);
    }
    const auto unit = csv_unit(field->measure, plain_title(mapping.unit));
    if (!unit && !mapping.unit.empty()) {
      fail("column_mapping.unit is " + quote(mapping.unit) + ", which is no unit of " +
           mapping.field);
    }
    const auto title = std::ranges::find(plain_, plain_title(mapping.title));
    if (title == plain_.end()) {
      fault_ = "no column has the mapped title " + quote(mapping.title);
      return;
    }
    const auto index = static_cast<std::size_t>(title - plain_.begin());
    use(static_cast<std::size_t>(field - fields_.begin()),
        {index, unit ? unit : last_word_unit(field->measure, mapping.title)});
  }

  static std::optional<double> last_word_unit(csv_measure measure, std::string_view title) {
    const auto words = split_words(title, " _-./()[]");
    return words.empty() ? std::nullopt : csv_unit(measure, plain_title(words.back()));
  }

  /// A title is a known one, perhaps followed by a unit.
  void find(std::size_t field, std::string_view known) {
    const csv_measure measure = fields_[field].measure;
    for (std::size_t i = 0; i < plain_.size(); ++i) {
      if (used_[i] || !plain_[i].starts_with(known)) continue;
      const std::string_view rest = std::string_view(plain_[i]).substr(known.size());
      const auto unit = csv_unit(measure, rest);
      const bool remark = measure == csv_measure::time && is_among(rest, "utc unix epoch");
      if (unit || remark || rest.empty()) return use(field, {i, unit});
    }
  }

  void use(std::size_t field, csv_column place) {
    columns_[field] = place;
    used_[place.index] = true;
    if (std::ranges::count(plain_, plain_[place.index]) > 1) {
      fault_ = "two columns have the title " + quote(plain_[place.index]);
    }
  }

  std::span<const csv_field> fields_;
  std::vector<std::optional<csv_column>> columns_;
  std::vector<bool> used_;
  std::vector<std::string> plain_;
  std::string fault_;
};

}  // namespace plenum::detail
