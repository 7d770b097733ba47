#pragma once

// What a cluster draws, and what it costs a year.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "plenum/catalog/prices.hpp"
#include "plenum/cost/ownership.hpp"
#include "plenum/facility/draw.hpp"
#include "plenum/planning/detail/assumption_log.hpp"
#include "plenum/planning/equipment_review.hpp"
#include "plenum/planning/site.hpp"

namespace plenum::detail {

/// Brings the catalogue's dollars into the site's currency.
class site_money {
 public:
  explicit site_money(const site_costs& costs)
      : dollar_(costs.dollar), in_(costs.currency.value_or(currency{})) {
    const auto meet = [this](const auto&... price) {
      ((in_ = price ? common_currency(in_, price->currency) : in_), ...);
    };
    meet(costs.dollar, costs.node_price, costs.other_equipment, costs.electricity, costs.rack_rent);
    if (in_ == currency{}) in_ = currency{"USD"};
  }

  template <class Per>
  price_per<Per> given_or(std::string_view name, const std::optional<price_per<Per>>& given,
                          price_per<Per> dollars, std::string_view basis,
                          assumption_log& notes) const {
    if (given) return notes.given(name, *given);
    if (dollars.currency == in_) return notes.assume(name, dollars, basis);
    if (!dollar_) {
      fail(
          fmt::format("the site's costs are in {0}, and the {1} is known only in dollars: give it, "
                      "or give costs.dollar, the worth of one dollar in {0}",
                      in_.code(), name));
    }
    return notes.assume(name, convert(dollars, {1_usd, *dollar_}),
                        fmt::format("{}, at {} a dollar", basis, *dollar_));
  }

 private:
  std::optional<money> dollar_;
  currency in_;
};

inline std::optional<money> price_of(const node& machine, const site_costs& costs,
                                     assumption_log& notes) {
  if (costs.node_price) return notes.given("node price", *costs.node_price);
  for (const catalog::server_price& listed : catalog::server_prices) {
    if (machine.gpu.name != listed.gpu || machine.gpus != listed.gpus) continue;
    const std::string basis =
        fmt::format("Lenovo {} with the same GPUs, {}", listed.system, listed.as_of);
    return site_money(costs).given_or("node price", costs.node_price, listed.price, basis, notes);
  }
  return std::nullopt;
}

/// The equipment beside the nodes.
struct other_equipment {
  power draw{};
  std::int64_t racks = 0;
  bool complete = false;  ///< The draw of both the fabric and the storage is known.
};

/// Nothing, if the nodes' power is unknown. `busy` is the share of the time that they are
/// allocated.
inline std::optional<cost_review> review_costs(const pool& nodes, other_equipment others,
                                               fraction busy, const site_costs& costs,
                                               assumption_log& notes) {
  if (!nodes.node.power) return std::nullopt;
  constexpr std::string_view lenovo = "Lenovo Press LP2368";
  const ownership usual;
  const power most = (std::min)(*nodes.node.power, nodes.power_cap.value_or(*nodes.node.power));
  const power flat_out = (std::min)(most, draw_of(nodes.node, 100_pct));
  const power idle = (std::min)(most, draw_of(nodes.node, 0_pct));
  notes.assume("draw of a busy node", flat_out,
               flat_out < most ? "its expected draw" : "the most that it may draw");
  notes.assume("draw of an idle node", idle,
               nodes.node.idle_power ? "its idle draw"
                                     : fmt::format("{} of its nameplate", draw_model{}.idle_share));
  if (!others.complete)
    notes.assume("draw of fabric and storage", others.draw,
                 "what the site does not describe is left out");
  const double pue = notes.given_or("PUE", costs.pue, usual.pue, "Uptime Institute's 2023 average");
  require(pue >= 1 && pue <= 10, "costs.pue", pue, "from 1 to 10");

  cost_review result{.nameplate = nodes.nodes * most + others.draw,
                     .mean_draw = nodes.nodes * (idle + (flat_out - idle) * busy) + others.draw};
  result.yearly_energy = result.mean_draw * pue * 1_year;
  const std::optional<money> each = price_of(nodes.node, costs, notes);
  if (!each) return result;
  require_non_negative("costs.node_price", *each);
  require_non_negative("costs.other_equipment", costs.other_equipment);
  const site_money local(costs);
  result.costs = ownership{
      .price = nodes.nodes * *each + notes.given_or("price of fabric and storage",
                                                    costs.other_equipment, *each * 0, "left out"),
      .life = notes.given_or("hardware life", costs.life, usual.life, lenovo),
      .yearly_support =
          notes.given_or("yearly support", costs.yearly_support, usual.yearly_support, lenovo),
      .draw = result.mean_draw,
      .pue = pue,
      .electricity = local.given_or("electricity price", costs.electricity, catalog::electricity,
                                    lenovo, notes),
      .space =
          (nodes.racks() + others.racks) * local.given_or("rent of a rack", costs.rack_rent,
                                                          catalog::dense_rack_rent, lenovo, notes)};
  static_cast<void>(levelled_cost_of(*result.costs));  // checks it
  return result;
}

}  // namespace plenum::detail
