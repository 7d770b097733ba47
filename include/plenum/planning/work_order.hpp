#pragma once

// Work that could run in several places, and what it would cost to complete in each.

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "plenum/planning/concentration.hpp"
#include "plenum/planning/venue.hpp"

namespace plenum {

/// How fast some work runs on one accelerator, against a GPU of speed 1.
struct speed_on_gpu {
  label gpu{};
  double speed = 0;
};

/// The data that work is tied to.
struct work_data {
  label home{};             ///< The name of the venue that holds it.
  data_size input{};        ///< All of it goes to each venue that runs any of the work.
  data_size results{};      ///< Of the whole work; they come home.
  bool replicated = false;  ///< It can still be read while its home is out.
};

/// An amount of work, and what it needs of a venue.
struct work_order {
  label name{};
  gpu_time work = detail::required<gpu_time>;      ///< On GPUs of speed 1, with nothing lost.
  duration deadline = detail::required<duration>;  ///< From now, with its results home.
  bool divisible = false;                          ///< It may be shared among venues.
  bool interruptible = false;                      ///< It may run on spot.
  gpu_count gang = 1_gpu;                          ///< The fewest GPUs that it holds at once.
  std::optional<gpu_count> most_gpus{};            ///< The most that it can use at one venue.
  std::optional<data_size> gpu_memory{};           ///< On each GPU.
  std::optional<bandwidth> interconnect{};         ///< From each GPU to its gang, one direction.
  std::vector<label> jurisdictions{};              ///< Any one of these; anywhere if empty.
  std::vector<label> security{};                   ///< All of these.
  std::vector<label> software{};                   ///< All of these.
  std::vector<speed_on_gpu> speeds{};              ///< Where it differs from the source's speed.
  std::optional<work_data> data{};
};

/// What it takes to run the whole of an order at one venue.
struct venue_quote {
  label venue{};
  /// The first need that the venue fails, or cannot be shown to meet. If set, the rest is zero.
  std::optional<supply_constraint> barred{};
  gpu_time paid{};  ///< Of the venue's own GPUs, lost work included.
  money compute{};
  money data_in{};
  money results_out{};
  duration start{};      ///< When the venue is ready and the data is there.
  duration end{};        ///< The latest, for the results to be home in time.
  fraction most_done{};  ///< Below 100 % if `most_gpus` cannot finish a divisible order.

  /// Of running the whole order there, and of moving its data.
  [[nodiscard]] money cost() const { return compute + data_in + results_out; }
};

namespace detail {

inline void check(const work_order& order) {
  require_positive("order.work", order.work);
  require_positive("order.deadline", order.deadline);
  require_positive("order.gang", order.gang);
  require_positive("order.most_gpus", order.most_gpus);
  require(order.gang <= order.most_gpus.value_or(order.gang), "order.gang", order.gang,
          "at most order.most_gpus");
  require_positive("order.gpu_memory", order.gpu_memory);
  require_positive("order.interconnect", order.interconnect);
  for (const speed_on_gpu& each : order.speeds) require_positive("order.speeds", each.speed);
  if (!order.data) return;
  require_non_negative("order.data.input", order.data->input);
  require_non_negative("order.data.results", order.data->results);
}

inline const venue& home_of(const work_data& data, std::span<const venue> venues) {
  for (const venue& place : venues) {
    if (place.source.name == data.home.view()) return place;
  }
  fail("order.data.home is \"" + std::string(data.home.view()) + "\"; it must name a venue");
}

inline bool has_label(const std::vector<label>& offered, const label& wanted) {
  return std::ranges::any_of(offered, [&](const label& each) { return each == wanted.view(); });
}

inline bool has_labels(const std::vector<label>& offered, const std::vector<label>& wanted) {
  return std::ranges::all_of(wanted, [&](const label& each) { return has_label(offered, each); });
}

/// Of each GPU: the scale-up link if the gang fits within it, else its share of the node's NICs.
inline bandwidth gang_bandwidth_of(gpu_count gang, const node& machine) {
  if (machine.gpus == 0) return {};
  const bandwidth out = machine.nic_speed.value_or(bandwidth{}) * machine.nics / machine.gpus;
  if (gang > 1_gpu * machine.scale_up_size()) return out;
  return machine.gpu.scale_up_bandwidth.value_or(out);
}

/// A gang on spot stops when any of its instances is taken back.
inline double yield_of(const work_order& order, const venue& place) {
  double speed = place.source.speed;
  for (const speed_on_gpu& each : order.speeds) {
    if (each.gpu == place.node.gpu.name.view()) speed = each.speed;
  }
  double lost = 1 - place.source.goodput;
  if (place.source.kind == source_kind::spot && place.node.gpus > 0) {
    lost *= static_cast<double>(ceil_count(order.gang / (1_gpu * place.node.gpus)));
  }
  return speed * (1 - lost);
}

inline std::optional<supply_constraint> first_unmet_need(const work_order& order,
                                                         const venue& place) {
  using enum supply_constraint;
  if (place.gpus() == 0_gpu || place.source.availability == 0) return no_supply;
  if (place.source.kind == source_kind::spot && !order.interruptible) return interruption;
  if (yield_of(order, place) <= 0) return interruption;
  if (!order.jurisdictions.empty() && !has_label(order.jurisdictions, place.jurisdiction)) {
    return sovereignty;
  }
  if (!has_labels(place.security, order.security)) return security;
  if (!has_labels(place.software, order.software)) return software;
  if (order.gpu_memory > place.node.gpu.memory) return gpu_memory;
  if (order.gang > place.gpus().value_or(order.gang)) return gang_size;
  if (order.interconnect > gang_bandwidth_of(order.gang, place.node)) return interconnect;
  return std::nullopt;
}

/// Data moves freely and at once within one provider's region.
inline void add_transfers(venue_quote& quote, const work_data& data, const venue& home,
                          const venue& place) {
  const capacity_source& from = home.source;
  const bool beside = !from.region.view().empty() && from.region == place.source.region.view() &&
                      from.provider == place.source.provider.view();
  if (&home == &place || beside || data.input + data.results == 0_B) return;
  const bandwidth either = require_known("venue.link", home.link ? home.link : place.link);
  const bandwidth link = (std::min)(either, place.link.value_or(either));
  quote.start = (std::max)(quote.start, data.input / link);
  quote.end -= data.results / link;
  if (home.egress) quote.data_in = data_bill_of(data.input, *home.egress).total();
  if (place.egress) quote.results_out = data_bill_of(data.results, *place.egress).total();
}

inline venue_quote quote_at(const work_order& order, const venue& place, const venue* home) {
  const label& name = place.source.name;
  if (const auto need = first_unmet_need(order, place)) return {name, need};
  venue_quote quote{.venue = name,
                    .paid = order.work / yield_of(order, place),
                    .start = place.ready_in,
                    .end = order.deadline};
  quote.compute = place.source.usage * quote.paid;
  const auto done_in_time = [&] {
    if (quote.end <= quote.start) return 0.0;
    const double done = order.most_gpus ? *order.most_gpus * place.source.availability *
                                              (quote.end - quote.start) / quote.paid
                                        : 1;
    if (done >= 1 - rounding_tolerance) return 1.0;
    return order.divisible ? done : 0.0;
  };
  if (done_in_time() == 0) return {name, supply_constraint::deadline};
  if (home) add_transfers(quote, *order.data, *home, place);
  quote.most_done = fraction{done_in_time()};
  return quote.most_done > 0 ? quote : venue_quote{name, supply_constraint::transfer_time};
}

}  // namespace detail

/// One for each venue, as if the order had the venue to itself. `cost() / order.work` is the cost
/// per completed work.
[[nodiscard]] inline std::vector<venue_quote> venue_quotes_of(const work_order& order,
                                                              std::span<const venue> venues) {
  detail::check(order);
  const venue* const home = order.data ? &detail::home_of(*order.data, venues) : nullptr;
  std::vector<venue_quote> quotes;
  for (const venue& place : venues) {
    detail::check(place);
    quotes.push_back(detail::quote_at(order, place, home));
  }
  return quotes;
}

}  // namespace plenum
