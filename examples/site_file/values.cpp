#include "site_file/values.hpp"

#include <cmath>

#include <fmt/format.h>

namespace site_file {
namespace {

/// Far above any real count, and low enough that the product of two cannot overflow.
constexpr double largest_count = 1e9;

std::string_view usual_unit(const dimension_info& wanted) {
  if (wanted.signature == detail::info_of<duration>.signature) return "h";
  if (wanted.signature == detail::info_of<frequency>.signature) return "/ month";
  if (wanted.signature == detail::info_of<bandwidth>.signature) return "GB/s";
  if (wanted.signature == detail::info_of<volume_flow>.signature) return "CFM";
  if (wanted.signature == detail::info_of<temperature>.signature) return "°C";
  const detail::unit_ladder* ladder = detail::find_ladder(wanted.signature);
  return ladder != nullptr ? ladder->priced_in : wanted.symbol;
}

std::string_view text_like(const entry& from, const std::string& example) {
  if (const auto* text = from.value().as_string()) return text->get();
  if (!from.value().is_number()) from.expected(fmt::format("text such as \"{}\"", example));
  from.refuse(fmt::format("{} has no unit; write it in quotes with its unit, such as \"{}\"",
                          from.shown(), example));
}

}  // namespace

void refuse_negative(const entry& from, double amount) {
  if (amount < 0) from.refuse(fmt::format("it is {}; it cannot be negative", from.shown()));
}

std::string_view text_with_unit(const entry& from, const dimension_info& wanted) {
  double number = from.value().value_or(10.0);
  if (wanted.signature == detail::info_of<fraction>.signature && number < 1) number *= 100;
  return text_like(from, fmt::format("{:.12g} {}", number, usual_unit(wanted)));
}

std::string_view text_with_currency(const entry& from, const dimension_info& per) {
  const bool is_rent = per.signature == detail::info_of<duration>.signature;
  return text_like(from,
                   fmt::format("{:.12g} USD{}{}", from.value().value_or(10.0),
                               per.signature == 0 ? "" : "/", is_rent ? "month" : usual_unit(per)));
}

void read(const entry& from, bool& to) {
  if (!from.value().is_boolean()) from.expected("true or false, without quotes,");
  to = from.value().as_boolean()->get();
}

void read(const entry& from, double& to) {
  const auto* whole = from.value().as_integer();
  to = whole != nullptr ? static_cast<double>(whole->get())
                        : from.value().value_exact<double>().value_or(detail::not_a_number);
  if (!std::isfinite(to)) from.expected("a number, without quotes or a unit,");
  refuse_negative(from, to);
}

void read(const entry& from, std::int64_t& to) {
  double number = 0;
  read(from, number);
  if (number != std::floor(number) || number > largest_count)
    from.expected("a whole number, of at most a billion,");
  to = static_cast<std::int64_t>(number);
}

void read(const entry& from, std::string& to) {
  if (!from.value().is_string()) from.expected("text in quotes");
  to = from.value().as_string()->get();
  if (to != detail::printable(to)) from.expected("one line of text, without control characters,");
}

void read(const entry& from, label& to) {
  std::string text;
  read(from, text);
  from.check([&] { to = text; });
}

void read(const entry& from, currency& to) {
  std::string code;
  read(from, code);
  for (char& c : code) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  from.check([&] { to = currency{code}; });
}

}  // namespace site_file
