#pragma once

// Finds the size that keeps a wait target, and the waits at other sizes.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "plenum/planning/detail/queue_reviewer.hpp"
#include "plenum/planning/size_curve.hpp"
#include "plenum/planning/size_review.hpp"

namespace plenum::detail {

/// Sizes a replay in whole nodes, with the site's losses installed on top.
struct pool_sizer {
  const site_replay& model;
  wait_promise target;
  const site_losses& losses;
  std::int64_t node_units = 1;

  [[nodiscard]] std::int64_t step() const { return node_units > 1 ? node_units : model.grain(); }
  [[nodiscard]] wait_promise limit(double factor = 1) const {
    return {replayed_limit(target.within, model.correction()) / factor, target.share};
  }
  [[nodiscard]] std::int64_t installed_for(std::int64_t units) const {
    return step() *
           ceil_count(static_cast<double>(divide_up(units, step())) / schedulable_share(losses));
  }

  /// The installed size, by bisection alone, if waits are `factor` times those predicted.
  [[nodiscard]] std::optional<std::int64_t> roughly(double factor = 1) const {
    const std::optional<cluster_size> found = model.smallest({limit(factor), step(), 0});
    return found ? std::optional(installed_for(found->units)) : std::nullopt;
  }

  [[nodiscard]] std::optional<size_review> size(const queue_reviewer& queues) const {
    const std::optional<cluster_size> found = model.smallest({limit(), step()});
    if (!found) return std::nullopt;
    std::int64_t units = installed_for(found->units);
    // Rounding up may leave the scheduler more units, and more units can lengthen waits.
    for (std::int64_t has = schedulable_units(units, losses);
         has > found->units && has < 2 * found->units && !model.passes(has, limit());
         has = schedulable_units(units, losses))
      units += step();
    const double error = model.correction().error;
    return size_review{.search = *found,
                       .queue = queues.replayed(model, units).value(),
                       .low = (std::min)(units, roughly(1 / error).value_or(units)),
                       .high = (std::max)(units, roughly(error > 1 ? error : 5).value_or(units))};
  }

  [[nodiscard]] std::optional<size_point> point(std::int64_t units) const {
    const auto starts = model.starts(schedulable_units(units, losses));
    if (!starts) return std::nullopt;
    const std::span<const job_request> jobs = model.jobs();
    const queue_review queue{.waits = waits_of(jobs, *starts, target.share, model.correction())};
    const duration tail = (std::ranges::max)(queue.waits, {}, &class_waits::tail).tail;
    const wait_correction interval{.error = model.correction().error};
    return size_point{units, fraction{mean_load(*starts) / static_cast<double>(units)},
                      interval(queue.mean_wait()), interval(tail), tail <= target.within};
  }

  /// Sizes in even ratios: from one that the work nearly fills, to a third above the largest
  /// `wanted`, or with none, to one that it fills by 40 %. Those wanted replace the nearest.
  [[nodiscard]] std::vector<size_point> curve(const std::set<std::int64_t>& wanted) const {
    constexpr int count = 8;
    const auto least = static_cast<double>(
        installed_for((std::max)(model.largest(), ceil_count(mean_load({}) / 0.9))));
    const double most = wanted.empty()
                            ? 2.25 * least
                            : 1.33 * (std::max)(least, static_cast<double>(*wanted.rbegin()));
    std::set<std::int64_t> sizes;
    for (int i = 0; i < count; ++i) {
      const double units = least * std::pow(most / least, i / (count - 1.0));
      std::int64_t whole = step() * std::llround(units / static_cast<double>(step()));
      while (!sizes.insert(whole).second) whole += step();
    }
    for (const std::int64_t units : wanted) {
      const auto nearest = std::ranges::min_element(
          sizes, {}, [units](std::int64_t each) { return std::abs(each - units); });
      if (!wanted.contains(*nearest)) sizes.erase(nearest);
      sizes.insert(units);
    }
    std::vector<size_point> points;
    for (const std::int64_t units : sizes) {
      if (const std::optional<size_point> each = point(units)) points.push_back(*each);
    }
    return points;
  }

  /// The mean units held. With no `starts`, as if no job waited.
  [[nodiscard]] double mean_load(std::span<const duration> starts) const {
    duration work;
    duration first{infinity};
    duration last{-infinity};
    for (std::size_t i = 0; i < model.jobs().size(); ++i) {
      const job_request& job = model.jobs()[i];
      work += job.size * job.run_time;
      first = (std::min)(first, job.submit);
      last = (std::max)(last, (starts.empty() ? job.submit : starts[i]) + job.run_time);
    }
    return work / (last - first);
  }
};

inline std::vector<class_promise> promises_of(const queue_review& today, duration within,
                                              const queue_diagnosis& diagnosis) {
  std::vector<class_promise> promises;
  for (const class_waits& waits : today.waits) {
    class_promise& promise = promises.emplace_back(class_promise{waits, waits.tail <= within});
    const auto why = std::ranges::find(diagnosis.classes, waits.largest, &class_diagnosis::largest);
    if (why == diagnosis.classes.end()) continue;
    promise.cause = why->cause;
    promise.removed = why->removed;
  }
  return promises;
}

/// A target that was missed on a size that the replay finds enough is missed for reasons that the
/// replay lacks.
inline void add_verdict(size_review& size, std::int64_t today, bool kept_today) {
  if (kept_today) {
    size.verdict = capacity_verdict::enough;
    return;
  }
  if (!size.remedied && size.queue.units <= today)
    size.remedied = {queue_cause::unexplained, size.queue.units};
  if (!size.remedied) {
    size.verdict = capacity_verdict::buy;
  } else {
    size.verdict =
        size.remedied->units <= today ? capacity_verdict::remedy : capacity_verdict::remedy_and_buy;
  }
}

}  // namespace plenum::detail
