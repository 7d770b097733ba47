#pragma once

// A node's state and GPUs, as sinfo, scontrol and sacctmgr spell them.

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "plenum/telemetry/detail/tres.hpp"
#include "plenum/telemetry/inventory.hpp"

namespace plenum::detail {

inline std::string in_lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), to_lower);
  return lower;
}

constexpr bool is_host_character(char c) {
  return is_letter(c) || is_digit(c) || c == '-' || c == '_' || c == '.';
}

/// One word of sinfo(1), "NODE STATE CODES".
inline std::optional<node_condition> condition_of_word(std::string_view word) {
  using enum node_condition;
  constexpr auto words = std::to_array<std::pair<node_condition, std::string_view>>({
      {unknown, "unknown unk"},
      {idle, "idle planned plnd"},
      {mixed, "mixed mix"},
      {allocated, "allocated alloc completing comp blocked perfctrs npc"},
      {reserved, "reserved resv"},
      {powered_off,
       "power power_down powered_down powering_down pow_dn power_up powering_up pow_up"},
      {maintenance, "maint maintenance reboot boot reboot_issued"},
      {draining, "draining drng failing failg"},
      {drained, "drained drain"},
      {down, "down fail error inval invalid_reg not_responding no_respond"},
      {future, "future futr"},
  });
  for (const auto& [condition, spellings] : words) {
    if (is_among(word, spellings)) return condition;
  }
  return std::nullopt;
}

/// "mix", "idle~" or "MIXED+DRAIN". The gravest part decides; the first must be known.
inline std::optional<node_condition> parse_node_condition(std::string_view text) {
  using enum node_condition;
  const auto words = split_words(text, "+*~#!%$@^-");
  const auto base = words.empty() ? std::nullopt : condition_of_word(words.front());
  if (!base) return std::nullopt;
  node_condition worst = *base;
  for (const std::string_view word : words) {
    if (is_among(word, "completing planned")) continue;
    worst = (std::max)(worst, condition_of_word(word).value_or(unknown));
  }
  const auto marked = [&](const char* marks) {
    return text.find_first_of(marks) != std::string_view::npos;
  };
  if (marked("~#%")) worst = (std::max)(worst, powered_off);
  if (marked("$^")) worst = (std::max)(worst, maintenance);
  if (marked("*")) worst = (std::max)(worst, down);  // Not responding.
  return worst == drained && (*base == mixed || *base == allocated) ? draining : worst;
}

inline void add_gpus(std::vector<gpu_group>& groups, std::string_view type, double count) {
  if (count <= 0) return;
  const std::string name = in_lower_case(type);
  auto place = std::ranges::lower_bound(groups, name, {}, &gpu_group::type);
  if (place == groups.end() || place->type != name) place = groups.insert(place, {name, 0});
  place->count += static_cast<std::int64_t>(count);
}

/// "gpu:a100:4(S:0-1),shard:a100:32" or "(null)". Nothing if it is malformed or cut short.
inline std::optional<std::vector<gpu_group>> parse_node_gres(std::string_view text) {
  constexpr std::size_t longest = 4096;
  std::vector<gpu_group> groups;
  if (is_among(text, "(null) N/A") || text.empty()) return groups;
  if (text.ends_with(',') || text.size() > longest) return std::nullopt;
  while (!text.empty()) {
    std::string entry(take_while(text, [](char c) { return c != ',' && c != '('; }));
    if (text.starts_with('(') && text.find(')') == std::string_view::npos) return std::nullopt;
    if (take(text, '(')) take_until(text, ')');
    if (!take(text, ',') && !text.empty()) return std::nullopt;
    if (const auto at = entry.find(":no_consume"); at != std::string_view::npos)
      entry.erase(at, 11);
    const auto list = parse_gres(entry);
    if (!list) return std::nullopt;
    // Slurm prints a count for each GPU entry of a node, so one without was cut.
    const bool counted = parse_slurm_count(entry.substr(entry.rfind(':') + 1)).has_value();
    if (!counted && (*list->gpus > gpu_count{} || is_among(entry, "g gp"))) return std::nullopt;
    add_gpus(groups, list->gpu_type, (*list->gpus).base);
  }
  return groups;
}

/// The GPUs of a TRES list by type, given what `parse_tres` made of it.
inline std::optional<std::vector<gpu_group>> gpu_groups_of(std::string_view tres,
                                                           const resource_list& list) {
  if (list.cut || !list.gpus) return std::nullopt;
  std::vector<gpu_group> groups;
  double untyped = (*list.gpus).base;
  for (std::string_view entry : split_words(tres, ",")) {
    if (!equal_ignoring_case(take_until(entry, ':'), "gres/gpu")) continue;
    const std::string_view type = take_until(entry, '=');
    const double count = parse_slurm_count(entry).value_or(0);
    add_gpus(groups, type, count);
    untyped -= count;
  }
  add_gpus(groups, "", untyped);
  return groups;
}

}  // namespace plenum::detail
