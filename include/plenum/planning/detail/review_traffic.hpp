#pragma once

// The requests that a cluster's language models served, and the replicas that they take.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "plenum/planning/detail/installation.hpp"
#include "plenum/planning/usage_review.hpp"
#include "plenum/telemetry/evidence.hpp"
#include "plenum/telemetry/served_workload.hpp"

namespace plenum::detail {

inline served_traffic traffic_in(const std::string& model, const request_log& log) {
  const auto count = static_cast<double>(log.requests.size());
  served_traffic traffic{.model = model, .completed = request_count{count}};
  const duration period = log.requests.back().arrival - log.requests.front().arrival;
  if (period == 0_s) {
    traffic.requests = {{0_tok}, {0_tok}};
    for (const request_record& request : log.requests) {
      traffic.requests.prompt.mean += request.prompt / count;
      traffic.requests.output.mean += request.output / count;
    }
    return traffic;
  }
  const inference measured = inference_of(log, {});
  traffic.requests = measured.requests;
  traffic.spread_known = true;
  traffic.period = period;
  traffic.mean_rate = request_rate{(count - 1) / period.base};
  traffic.busy_hour_rate = measured.volume;
  return traffic;
}

/// A request log's models, and then those that only an engine's counters show.
inline std::vector<traffic_review> measured_traffic(const evidence& seen) {
  std::map<std::string, request_log> by_model;
  if (seen.requests) {
    for (const request_record& request : seen.requests->requests)
      by_model[std::string(seen.requests->names[request.model])].requests.push_back(request);
  }
  std::vector<traffic_review> all;
  all.reserve(by_model.size());
  for (const auto& [model, log] : by_model) all.push_back({traffic_in(model, log)});
  if (!seen.metrics) return all;
  for (const served_traffic& counted : seen.metrics->traffic) {
    if (!by_model.contains(counted.model)) all.push_back({counted});
  }
  return all;
}

inline const inference* service_for(const served_traffic& traffic, const site& place,
                                    bool is_only_model) {
  std::vector<const inference*> services;
  for (const any_workload& work : place.planned) {
    const auto* service = std::get_if<inference>(&work);
    if (service == nullptr) continue;
    if (equal_ignoring_case(service->name.view(), traffic.model) ||
        equal_ignoring_case(service->model.name.view(), traffic.model))
      return service;
    services.push_back(service);
  }
  return is_only_model && services.size() == 1 ? services[0] : nullptr;
}

/// `machine` is the pool that the review recommends, if there is one.
inline std::vector<traffic_review> review_traffic(const evidence& seen, const site& place,
                                                  std::optional<pool> machine) {
  constexpr std::int64_t room_for_any_replica = 32;
  if (!machine && place.node) {
    machine = pool{.node = *place.node,
                   .nodes = place.nodes.value_or(room_for_any_replica),
                   .nodes_per_rack = place.nodes_per_rack.value_or(1),
                   .power_cap = place.power_cap};
  }
  std::vector<traffic_review> all = measured_traffic(seen);
  for (traffic_review& each : all) {
    const inference* service = service_for(each.traffic, place, all.size() == 1);
    if (service == nullptr) continue;
    each.service = service->name;
    if (!machine || !each.traffic.busy_hour_rate) continue;
    each.sizing =
        sizing_of(inference_of(each.traffic, *service), installation(*machine, place).platform());
  }
  return all;
}

}  // namespace plenum::detail
