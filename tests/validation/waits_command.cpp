// validate waits FILE UNITS
// validate windows FILE UNITS: the same test on parts of the log, with each reading

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "plenum/math/statistics.hpp"
#include "plenum/simulate/calibration.hpp"
#include "plenum/telemetry/logged_jobs.hpp"
#include "plenum/telemetry/read_job_log.hpp"
#include "validation/commands.hpp"
#include "validation/csv_table.hpp"

namespace wait_validation {

using namespace plenum;

/// A machine that hands out whole nodes is often sized in them. That is taken to be meant if the
/// jobs all hold the same amount on each node, and fit `units` only when counted in nodes.
void count_nodes_if_meant(const job_log& log, logged_jobs& all, std::int64_t units) {
  std::vector<cluster_job> in_nodes = all.jobs;
  std::int64_t each = 0;
  bool any_too_large = false;
  for (std::size_t i = 0; i < in_nodes.size(); ++i) {
    const std::int64_t size = in_nodes[i].size;
    const std::int64_t nodes = ceil_count(log.attempts[all.attempts[i]].nodes.value_or({}).base);
    if (nodes == 0 || nodes > units) return;
    if (each == 0) each = size / nodes;
    if (size != nodes * each) return;
    any_too_large = any_too_large || size > units;
    in_nodes[i].size = nodes;
  }
  if (!any_too_large) return;
  fmt::print(stderr, "UNITS is taken to count nodes, of {} units each\n", each);
  all.jobs = in_nodes;
}

struct outcome_of_test {
  wait_prediction predicted;
  std::optional<duration> recorded;
};

/// The jobs of a log that fit the machine, in order of arrival.
class timed_log {
 public:
  explicit timed_log(validation::arguments words)
      : units_(validation::csv_row("the command line", {{"UNITS", words[1]}}).count("UNITS")) {
    const job_log log = read_job_log(words[0]);
    all_ = logged_jobs_of(log);
    count_nodes_if_meant(log, all_, units_);
    for (std::size_t i = 0; i < all_.jobs.size(); ++i) {
      if (all_.jobs[i].size <= units_) order_.push_back(i);
    }
    std::ranges::stable_sort(order_, {},
                             [this](std::size_t i) { return all_.jobs[i].submit.base; });
    fmt::print(stderr, "{} jobs; {} more are larger than the machine\n", order_.size(),
               all_.jobs.size() - order_.size());
  }

  /// Learns from the jobs between the first two percentages, and predicts those up to the third.
  [[nodiscard]] outcome_of_test test(std::size_t from, std::size_t split, std::size_t to) const {
    const auto position = [this](std::size_t percent) { return order_.size() * percent / 100; };
    std::vector<cluster_job> past;
    std::vector<cluster_job> later;
    std::vector<duration> starts;
    std::vector<double> waits;
    for (std::size_t at = position(from); at < position(to); ++at) {
      const cluster_job& job = all_.jobs[order_[at]];
      const std::optional<duration> start = all_.starts[order_[at]];
      if (at >= position(split)) {
        later.push_back(job);
        if (start) waits.push_back((*start - job.submit) / 1_s);
      } else if (start) {
        past.push_back(job);
        starts.push_back(*start);
      }
    }
    if (past.empty()) throw input_error("the log records no wait to calibrate on");
    return {wait_prediction_of(later, past, starts, units_),
            waits.empty() ? std::nullopt : std::optional(mean(waits) * 1_s)};
  }

 private:
  std::int64_t units_;
  logged_jobs all_;
  std::vector<std::size_t> order_;
};

std::string cells_of(const outcome_of_test& result) {
  const wait_estimate& wait = result.predicted.mean;
  return fmt::format("{},{:.2f},{:.2f},{:.2f}",
                     result.recorded ? fmt::format("{:.2f}", *result.recorded / 1_s) : "",
                     wait.expected / 1_s, wait.low / 1_s, wait.high / 1_s);
}

}  // namespace wait_validation

namespace validation {

void waits_command(arguments words) {
  const auto result = wait_validation::timed_log(words).test(0, 50, 100);
  fmt::print("recorded_mean_s,predicted_mean_s,low_s,high_s\n{}\n",
             wait_validation::cells_of(result));
  if (!result.recorded || result.recorded->base == 0) return;
  const plenum::wait_estimate& wait = result.predicted.mean;
  fmt::print(stderr, "predicted / recorded: {:.2f}; plain EASY: {:.2f}; the interval {} it\n",
             wait.expected / *result.recorded, result.predicted.replayed / *result.recorded,
             wait.low <= *result.recorded && *result.recorded <= wait.high ? "holds" : "misses");
}

void windows_command(arguments words) {
  const wait_validation::timed_log log(words);
  fmt::print(
      "from_pct,split_pct,to_pct,recorded_mean_s,predicted_mean_s,low_s,high_s,"
      "replayed_s,scaled_s,shifted_s,explained_s\n");
  const auto print = [&log](std::size_t from, std::size_t split, std::size_t to) {
    const auto result = log.test(from, split, to);
    const plenum::wait_prediction& each = result.predicted;
    fmt::print("{},{},{},{},{:.2f},{:.2f},{:.2f},{:.2f}\n", from, split, to,
               wait_validation::cells_of(result), each.replayed.base, each.scaled.base,
               each.shifted.base, each.explained.base);
  };
  for (std::size_t split = 30; split <= 70; split += 10) print(0, split, 100);
  for (std::size_t from = 0; from <= 50; from += 10) print(from, from + 25, from + 50);
  for (std::size_t from = 0; from <= 80; from += 10) print(from, from + 10, from + 20);
}

const command waits_entry{"waits", {"FILE", "UNITS"}, waits_command};
const command windows_entry{"windows", {"FILE", "UNITS"}, windows_command};

}  // namespace validation
