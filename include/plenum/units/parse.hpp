#pragma once

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "plenum/units/detail/currencies.hpp"
#include "plenum/units/detail/typed_number.hpp"
#include "plenum/units/detail/unit_expression.hpp"

namespace plenum {

/// A unit of your own for `parse`: `named_unit{"kshots", 1000 * shot}`.
class named_unit {
 public:
  /// `spellings` are separated by blanks, and must outlive the call to `parse`.
  template <class D>
  constexpr named_unit(std::string_view spellings, quantity<D> size)
      : entry_(detail::unit(spellings, size)) {}

 private:
  template <class Q>
  friend Q parse(std::string_view, std::initializer_list<named_unit>);

  detail::unit_entry entry_;
};

namespace detail {

/// Reads one piece of text, and words the reasons for refusing it.
class quantity_reader {
 public:
  static constexpr std::size_t max_length = 200;

  quantity_reader(std::string_view text, std::span<const unit_entry> own_units)
      : text_(text), rest_(trim(text)), own_units_(own_units) {
    if (text.size() > max_length) refuse(fmt::format("it is over {} characters", max_length));
    take_sign();
  }

  double measure(const dimension_info& wanted) {
    const double number = take_number(number_style::measure);
    return finite(number * scale_of(wanted, wanted.signature));
  }

  temperature thermometer_reading() {
    const double degrees = take_number(number_style::measure);
    if (!take("°") && !take("deg")) take("º");
    temperature result{degrees};
    if (take("C")) {
      result = temperature::from_celsius(degrees);
    } else if (take("F")) {
      result = temperature::from_fahrenheit(degrees);
    } else if (!take("K")) {
      refuse("a temperature is in °C, °F or K");
    }
    if (!rest_.empty()) refuse("a temperature is in °C, °F or K");
    if (result.base < 0) refuse("it is below absolute zero");
    return result;
  }

  /// The currency may stand before the number or after it. Zero needs none, as `money{}` has none.
  template <class Per>
  price_per<Per> price() {
    const dimension_info& per = info_of<Per>;
    currency in = take_currency();
    take_sign();
    double amount = take_number(per.signature == 0 ? number_style::sum : number_style::price);
    amount *= take_multiplier();
    if (in == currency{}) in = take_currency();
    if (in == currency{} && amount != 0) {
      refuse("it names no currency; write $, €, £ or a code such as CHF");
    }
    if (per.signature == 0 && rest_.empty()) return {finite(amount), in};
    if (per.signature == 0) refuse("a plain sum of money is wanted, with no unit after it");
    return {finite(amount * scale_of(per, 0 - per.signature)), in};
  }

  [[noreturn]] void refuse(std::string_view why) const {
    fail(fmt::format("cannot read {}: {}", quote(text_), why));
  }

 private:
  bool take(std::string_view word) {
    if (!equal_ignoring_case(rest_.substr(0, word.size()), word)) return false;
    rest_ = trim(rest_.substr(word.size()));
    return true;
  }

  void take_sign() {
    if (negative_) return;
    negative_ = take("-");
    if (!negative_) take("+");
  }

  double take_number(number_style style) {
    const typed_number number = read_number(rest_, style);
    if (number.problem != nullptr) refuse(number.problem);
    rest_ = number.rest;
    return negative_ ? -number.value : number.value;
  }

  [[nodiscard]] std::string_view next_word() const {
    const auto is_letter = [](char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; };
    return {rest_.begin(), std::ranges::find_if_not(rest_, is_letter)};
  }

  /// "$300k" and "$1.2M".
  double take_multiplier() {
    if (next_word().size() != 1) return 1;
    if (take("k")) return 1e3;
    return take("M") ? 1e6 : 1;
  }

  currency take_currency() {
    if (take("US$")) return currency{"USD"};
    for (const auto& [sign, code] : currency_signs) {
      if (take(sign) || take(code)) return currency{code};
    }
    if (rest_.starts_with("¥")) refuse("¥ is ambiguous; write JPY or CNY");
    const std::string_view word = next_word();
    const bool is_code =
        word.size() == 3 && std::ranges::all_of(word, [](char c) { return c <= 'Z'; });
    if (!is_code || !meanings_of_word(word, own_units_).empty()) return {};
    take(word);
    return currency{word};
  }

  /// The size of the unit that remains. `signature` is that of `wanted`, or its inverse in a price.
  [[nodiscard]] double scale_of(const dimension_info& wanted, std::uint64_t signature) const {
    const bool is_price = signature != wanted.signature;
    const std::string advice = advice_for(wanted, is_price);
    if (rest_.empty()) refuse("it has no unit; " + advice);
    const unit_reading reading = read_unit(rest_, own_units_);
    if (reading.meanings.empty()) {
      refuse(fmt::format("{} is not a known unit; {}", quote(reading.unknown_word), advice));
    }
    const unit_meaning* chosen = nullptr;
    for (const unit_meaning& meaning : reading.meanings) {
      if (meaning.signature != signature) continue;
      if (chosen != nullptr && chosen->scale != meaning.scale) refuse_ambiguous(*chosen, meaning);
      chosen = &meaning;
    }
    if (chosen != nullptr) return chosen->scale;
    refuse(fmt::format("{} measures {}; {}", quote(rest_),
                       name_of(reading.meanings.front().signature), advice));
  }

  [[noreturn]] void refuse_ambiguous(const unit_meaning& a, const unit_meaning& b) const {
    if (a.spelling != b.spelling) {
      refuse(fmt::format("{} is ambiguous; write {} or {}", quote(rest_), a.spelling, b.spelling));
    }
    refuse(
        fmt::format("{} is ambiguous: it stands for two sizes, in the ratio {:.4g}; use kB or "
                    "KiB for data, and kg, t or lb for mass",
                    quote(rest_), a.scale / b.scale));
  }

  static std::string advice_for(const dimension_info& wanted, bool is_price) {
    const unit_ladder* ladder = find_ladder(wanted.signature);
    if (is_price) {
      return fmt::format("a price for {} is wanted, as in \"$2/{}\"", wanted.name,
                         ladder != nullptr ? ladder->priced_in : wanted.symbol);
    }
    return fmt::format(
        "{} is wanted, in a unit such as {}", wanted.name,
        fmt::join(split_words(ladder != nullptr ? ladder->units : wanted.symbol), ", "));
  }

  static std::string name_of(std::uint64_t signature) {
    if (const unit_ladder* ladder = find_ladder(signature)) return ladder->dimension->name;
    for (const unit_entry& unit : known_units) {
      if (unit.dimension->signature == signature) return unit.dimension->name;
      if (unit.dimension->signature + signature == 0)
        return fmt::format("1/{}", unit.dimension->name);
    }
    return "something else";
  }

  [[nodiscard]] double finite(double value) const {
    if (!std::isfinite(value)) refuse("its number is out of range");
    return value;
  }

  std::string_view text_;
  std::string_view rest_;
  std::span<const unit_entry> own_units_;
  bool negative_ = false;
};

/// Makes the base units of a dimension known by their symbols, so that users' own need no table.
template <class... Bases, int... Exponents>
void add_base_units(dim::derived<dim::factor<Bases, Exponents>...> /*factors*/,
                    std::vector<unit_entry>& units) {
  (units.push_back(unit(Bases::symbol, quantity<Bases>{1})), ...);
}

template <class Q>
void add_base_units(std::vector<unit_entry>& units) {
  if constexpr (requires { typename Q::dimension; }) {
    add_base_units(typename to_factors<typename Q::dimension::list>::type{}, units);
  }
}

template <class Per>
price_per<Per> read_as(price_per<Per> /*type*/, std::string_view text,
                       std::vector<unit_entry> units) {
  add_base_units<Per>(units);
  return quantity_reader(text, units).price<Per>();
}

template <class Q>
Q read_as(Q /*type*/, std::string_view text, std::vector<unit_entry> units) {
  if constexpr (std::is_same_v<Q, temperature>) {
    return quantity_reader(text, units).thermometer_reading();
  } else if constexpr (is_priced<Q>) {
    const auto price = read_as(price_per<priced_unit<Q>>{}, text, std::move(units));
    const currency wanted = price_per<priced_unit<Q>>{Q{}}.currency;
    if (price.currency != wanted && price.currency != currency{}) {
      quantity_reader(text, {}).refuse(
          fmt::format("it is in {}, and {} is wanted", price.currency.code(), wanted.code()));
    }
    return Q{price.base};
  } else {
    add_base_units<Q>(units);
    return Q{quantity_reader(text, units).measure(info_of<Q>)};
  }
}

}  // namespace detail

/// Reads a quantity, fraction, temperature or price as people type it: "10.2 kW", "400Gbps",
/// "1.5 TiB", "$2.49/GPU-h". A missing, unknown, wrong or ambiguous unit is an `input_error`.
template <class Q>
Q parse(std::string_view text, std::initializer_list<named_unit> own_units) {
  std::vector<detail::unit_entry> units;
  for (const named_unit& unit : own_units) units.push_back(unit.entry_);
  return detail::read_as(Q{}, text, std::move(units));
}

template <class Q>
[[nodiscard]] Q parse(std::string_view text) {
  return parse<Q>(text, {});
}

}  // namespace plenum
