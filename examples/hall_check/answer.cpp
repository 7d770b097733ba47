#include "hall_check/answer.hpp"

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "plenum/capacity/format.hpp"
#include "plenum/facility.hpp"

namespace hall_check {
namespace {

using namespace plenum;

std::string_view verdict(outcome overall) {
  if (overall == outcome::fits) return "Yes.";
  return overall == outcome::fails ? "No." : "Not known: nothing fails, but figures are missing.";
}

std::string lead_time_of(const remedy& fix) {
  if (!fix.lead_time) return "lead time unknown";
  const auto weeks = ceil_count(*fix.lead_time / 1_week);
  return fmt::format("{} week{}{}", weeks, weeks == 1 ? "" : "s", fix.typical ? ", typically" : "");
}

void print_orders(const auto& remedies) {
  if (remedies.empty()) return;
  fmt::print("\nOrder first: {}.\n\n", remedies[0].action);
  int place = 0;
  for (const remedy& fix : remedies) {
    const std::string count = fix.increments ? fmt::format(": {} more", *fix.increments) : "";
    fmt::print("  {}. {}{} ({})\n     {}\n", ++place, fix.action, count, lead_time_of(fix),
               fix.limit);
  }
}

void print_unchecked(const auto& limits) {
  std::vector<std::string_view> names;
  for (const limit& each : limits) names.push_back(each.name());
  if (names.empty()) return;
  fmt::print("\nUnchecked, for want of a figure: {}.\n", fmt::join(names, ", "));
}

/// The remedy that needs no order.
void print_thinner_racks(const pool& order, const data_hall& hall, outcome overall) {
  if (overall != outcome::fails) return;
  const node_ceiling most = most_nodes_of(order, hall);
  if (most.nodes < order.nodes) return;
  fmt::print("But nothing fails at {} a rack, in place of {}.\n", *most.nodes_per_rack,
             order.nodes_per_rack);
}

void print_ceiling(const pool& order, const data_hall& hall) {
  const node_ceiling most = most_nodes_of(order, hall);
  if (!most.nodes) return;
  fmt::print("\nAs it stands, the hall takes {}{}",
             most.outcome == outcome::unchecked ? "at most " : "", *most.nodes);
  if (*most.nodes > 0 && !order.node.whole_rack) fmt::print(", at {} a rack", *most.nodes_per_rack);
  fmt::print(". With one more, {}.\n", *most.limited_by);

  const stranded_capacity left = stranded_capacity_of(order, hall);
  std::vector<std::string> parts;
  if (left.power) parts.push_back(fmt::format("{} of power", *left.power));
  if (left.cooling) parts.push_back(fmt::format("{} of cooling", *left.cooling));
  if (left.racks) parts.push_back(fmt::format("{}", *left.racks));
  if (!parts.empty()) fmt::print("That strands {}.\n", fmt::join(parts, ", "));
}

}  // namespace

void print_answer(const pool& order, const data_hall& hall, std::span<const upgrade> quotes) {
  const auto checked = assess(order, hall);
  fmt::print("Can {} take {} x {}?\n{}\n",
             hall.name.view().empty() ? label{"this hall"} : hall.name, order.nodes,
             order.node.name, verdict(checked.outcome()));
  print_thinner_racks(order, hall, checked.outcome());
  print_orders(remedies_of(checked, hall, quotes));
  print_unchecked(checked.limits_that(outcome::unchecked));
  print_ceiling(order, hall);
  fmt::print("\nOn top of the existing {} in {} racks:\n\n{}\n", hall.existing.power,
             hall.existing.racks, checked);
}

}  // namespace hall_check
