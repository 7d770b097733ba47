#pragma once

// Why jobs wait, by counterfactual: the same jobs are simulated with one thing put right at a time.

#include <cstddef>
#include <cstdint>
#include <span>

#include "plenum/simulate/detail/diagnostician.hpp"
#include "plenum/simulate/queue_remedy.hpp"

namespace plenum {

/// Tries each remedy that the model leaves room for, and names the cause that they point to. Takes
/// about a dozen simulations.
[[nodiscard]] inline queue_diagnosis queue_diagnosis_of(std::span<const cluster_job> jobs,
                                                        const queue_model& model,
                                                        const diagnosis_options& options = {}) {
  using detail::grouped_waits;
  detail::check(model.correction);
  detail::check(options, jobs.size());
  const detail::diagnostician judge(jobs, model, options);
  queue_diagnosis result = judge.diagnose(grouped_waits::all);
  const auto add_class = [&](std::size_t group, std::int64_t largest) {
    if (!judge.has_jobs(group)) return;
    const queue_diagnosis own = judge.diagnose(group);
    result.classes.push_back({largest, own.mean_wait, own.cause,
                              own.cause ? own.remedy_for(*own.cause)->removed : fraction{}});
  };
  add_class(grouped_waits::cores_only, 0);
  for (std::size_t c = 0; c < detail::size_classes; ++c) add_class(c, detail::largest_in_class(c));
  return result;
}

}  // namespace plenum
