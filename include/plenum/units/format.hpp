#pragma once

// fmt formatters that pick a readable unit. A specification takes fill, alignment and width, and a
// precision in significant digits (4 by default): "{:>12.3}". It takes no letter such as `f`: for
// fixed decimals, divide by a unit. What is printed can be parsed.

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "plenum/units/detail/currencies.hpp"
#include "plenum/units/detail/unit_expression.hpp"

namespace plenum::detail {

inline constexpr int default_digits = 4;

/// At least `digits` significant digits, every whole digit, and no trailing zeros.
inline std::string significant(double value, int digits) {
  const double size = std::abs(value);
  if (size == 0) return "0";
  if (!(size >= 1e-6 && size < 1e15)) return fmt::format("{:.{}g}", value, digits);
  const int decimals = (std::max)(0, digits - 1 - static_cast<int>(std::floor(std::log10(size))));
  std::string text = fmt::format("{:.{}f}", value, decimals);
  if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

/// With commas between thousands, whatever the locale.
inline std::string grouped(double value, int decimals = 0) {
  std::string text = fmt::format("{:.{}f}", std::abs(value), decimals);
  for (std::size_t end = (std::min)(text.find('.'), text.size()); end > 3; end -= 3) {
    text.insert(end - 3, 1, ',');
  }
  return fmt::format("{}{}", value < 0 ? "-" : "", text);
}

inline double size_of_unit(std::string_view unit) { return read_unit(unit).meanings.front().scale; }

/// A value in base units, in the largest display unit that it fills.
inline std::string show(double base, const dimension_info& dimension, int digits = default_digits) {
  if (dimension.signature == info_of<temperature>.signature) {
    return significant(temperature{base}.celsius(), digits) + " °C";
  }
  std::string_view unit = dimension.symbol;
  double scale = 1;
  if (const unit_ladder* ladder = find_ladder(dimension.signature)) {
    const double rounded_up = std::abs(base) * (1 + 0.5 * std::pow(10.0, -digits));
    const double size = base == 0 || !std::isfinite(base) ? 1 : rounded_up;
    const std::vector<std::string_view> units = split_words(ladder->units);
    unit = units.front();
    for (const std::string_view larger : units) {
      if (size_of_unit(larger) <= size) unit = larger;
    }
    scale = size_of_unit(unit);
    if (base == 1 && unit == dimension.name) unit = dimension.symbol;  // "1 GPU", "2 GPUs"
  }
  const char* gap = unit.empty() || unit.starts_with('/') ? "" : " ";
  return fmt::format("{}{}{}", significant(base / scale, digits), gap, unit);
}

/// Whole units from 1,000 up and cents below that; small prices keep their significant digits.
inline std::string show_price(double base, currency in, const dimension_info& per, int digits) {
  std::string unit = per.symbol;
  if (const unit_ladder* ladder = find_ladder(per.signature)) {
    unit = ladder->priced_in;
    base *= size_of_unit(unit);
  }
  const double size = std::abs(base);
  std::string amount = grouped(size, size >= 1000 ? 0 : 2);
  if (size < 1 && significant(size, digits).size() > amount.size())
    amount = significant(size, digits);
  std::string sign = in == currency{} ? "" : in.code() + " ";
  for (const currency_sign& known : currency_signs) {
    if (in == currency{known.code}) sign = known.sign;
  }
  return fmt::format("{}{}{}{}{}", base < 0 ? "-" : "", sign, amount, unit.empty() ? "" : "/",
                     unit);
}

template <class Per>
std::string to_text(price_per<Per> price, int digits) {
  return show_price(price.base, price.currency, info_of<Per>, digits);
}

template <class Q>
std::string to_text(Q value, int digits) {
  if constexpr (is_priced<Q>) {
    return to_text(price_per<priced_unit<Q>>{value}, digits);
  } else {
    return show(value.base, info_of<Q>, digits);
  }
}

/// Named as a message, since a compiler that checks a format string prints only the name.
[[noreturn]] PLENUM_COLD inline void quantities_take_significant_digits_and_no_letter() {
  fail(
      "the format of a quantity takes significant digits and no letter, as in {:>12.3}; for "
      "{:.2f}, "
      "divide the quantity by a unit");
}

/// Takes the precision for itself, and leaves the rest to fmt's formatter of strings.
class quantity_formatter {
 public:
  constexpr auto parse(fmt::format_parse_context& context) {
    const auto* const end = std::find(context.begin(), context.end(), '}');
    if (end != context.begin() && to_lower(end[-1]) >= 'a' && to_lower(end[-1]) <= 'z') {
      quantities_take_significant_digits_and_no_letter();
    }
    const auto* layout_end = end;
    while (layout_end != context.begin() && is_digit(layout_end[-1])) --layout_end;
    if (layout_end != end && layout_end != context.begin() && layout_end[-1] == '.') {
      digits_ = 0;
      for (const auto* c = layout_end; c != end; ++c)
        digits_ = (std::min)(digits_ * 10 + *c - '0', 17);
      digits_ = (std::max)(digits_, 1);
      --layout_end;
    } else {
      layout_end = end;
    }
    fmt::format_parse_context layout(
        fmt::string_view(context.begin(), static_cast<std::size_t>(layout_end - context.begin())));
    return text_.parse(layout) == layout_end ? end : context.begin();
  }

  template <class Q, class Context>
  auto format(const Q& value, Context& context) const {
    return text_.format(to_text(value, digits_), context);
  }

 private:
  fmt::formatter<fmt::string_view> text_;
  int digits_ = default_digits;
};

}  // namespace plenum::detail

/// Quantities, prices, fractions and temperatures, each in a unit that suits its size: "652.8 kW".
template <class D>
struct fmt::formatter<plenum::quantity<D>> : plenum::detail::quantity_formatter {};

template <class Per>
struct fmt::formatter<plenum::price_per<Per>> : plenum::detail::quantity_formatter {};

template <>
struct fmt::formatter<plenum::fraction> : plenum::detail::quantity_formatter {};

template <>
struct fmt::formatter<plenum::temperature> : plenum::detail::quantity_formatter {};
