#pragma once

// How each type of value is read. A `key` finds these, and those of the tables, by its field's
// type.

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "plenum/capacity/label.hpp"
#include "plenum/units.hpp"
#include "plenum/units/parse.hpp"
#include "site_file/entry.hpp"

namespace site_file {

using namespace plenum;

void read(const entry& from, bool& to);
void read(const entry& from, std::int64_t& to);
void read(const entry& from, double& to);
void read(const entry& from, std::string& to);
void read(const entry& from, label& to);
void read(const entry& from, currency& to);

/// The text of a quantity. A bare number is refused, with the unit that it probably lacks.
std::string_view text_with_unit(const entry& from, const dimension_info& wanted);

/// The same for a price of one `per`.
std::string_view text_with_currency(const entry& from, const dimension_info& per);

/// No figure of a site is below zero.
void refuse_negative(const entry& from, double amount);

/// A quantity, a fraction or a temperature.
template <class Q>
requires requires(Q amount) { amount.base; }
void read(const entry& from, Q& to) {
  // These have one unit, so a bare number cannot be misread.
  constexpr bool counts = std::is_same_v<Q, core_count> || std::is_same_v<Q, token_count> ||
                          std::is_same_v<Q, rack_space>;
  if (counts && from.value().is_number()) return read(from, to.base);
  const std::string_view text = text_with_unit(from, detail::info_of<Q>);
  from.check([&] { to = parse<Q>(text); });
  refuse_negative(from, to.base);
}

template <class Per>
void read(const entry& from, price_per<Per>& to) {
  const std::string_view text = text_with_currency(from, detail::info_of<Per>);
  from.check([&] { to = parse<price_per<Per>>(text); });
  refuse_negative(from, to.base);
}

/// What is there already, as from the catalogue, keeps the fields that the file leaves out.
template <class T>
void read(const entry& from, std::optional<T>& to) {
  read(from, to ? *to : to.emplace());
}

template <class T>
void read(const entry& from, std::vector<T>& to) {
  for (const entry& item : from.items()) read(item, to.emplace_back());
}

/// One of some words, each of which stands for a value.
template <class T>
void read_word(const entry& from, T& to,
               std::initializer_list<std::pair<std::string_view, std::type_identity_t<T>>> words) {
  std::vector<std::string_view> names;
  for (const auto& word : words) names.push_back(word.first);
  to = std::data(words)[from.index_among(names)].second;
}

/// The name of an entry of `listed`, or a table whose `keys` change the entry that `catalog` names.
/// Without that key, the table is wholly the user's own.
template <class T, std::size_t N>
void read_listed(const entry& from, T& to, const std::array<T, N>& listed, std::vector<key> keys) {
  const bool is_table = from.value().is_table();
  if (const std::optional<entry> name = is_table ? from.find("catalog") : from) {
    std::vector<std::string_view> names;
    names.reserve(N);
    for (const T& each : listed) names.push_back(each.name);
    to = listed[name->index_among(names)];
    for (key& each : keys) each.needed = false;
  }
  keys.emplace(keys.begin(), "catalog");
  if (is_table) from.read_keys(keys);
}

}  // namespace site_file
