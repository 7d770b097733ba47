#pragma once

#include "plenum/telemetry/served_traffic.hpp"
#include "plenum/units/detail/text.hpp"
#include "plenum/workloads/inference.hpp"

namespace plenum {

/// `service` with the volume and requests that were measured. It keeps its model and promise.
[[nodiscard]] inline inference inference_of(const served_traffic& traffic, inference service) {
  if (!traffic.busy_hour_rate) {
    detail::fail("the counters of model " + detail::quote(traffic.model) +
                 " give no rate, as they were not read at two known times; export them with "
                 "query_range");
  }
  detail::check(traffic.requests);
  service.volume = *traffic.busy_hour_rate;
  service.requests = traffic.requests;
  return service;
}

}  // namespace plenum
