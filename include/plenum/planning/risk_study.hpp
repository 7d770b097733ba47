#pragma once

// Plans set against the same futures, on threads or on many machines.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "plenum/planning/detail/risk_results.hpp"
#include "plenum/planning/expansion_plan.hpp"
#include "plenum/planning/expansion_problem.hpp"
#include "plenum/planning/plan_risk.hpp"

namespace plenum {

/// The sums over some of a study's futures. Its size does not depend on their number. Tallies merge
/// by adding their words, in any order and with no rounding, so `MPI_SUM` merges them too.
struct risk_tally {
  std::vector<std::int64_t> words{};

  /// Merges a tally of the same study. An empty one takes any.
  risk_tally& operator+=(const risk_tally& other) {
    if (words.empty()) words.resize(other.words.size());
    if (words.size() != other.words.size()) detail::fail("the tallies are of different studies");
    std::ranges::transform(words, other.words, words.begin(), std::plus{});
    return *this;
  }

  friend bool operator==(const risk_tally&, const risk_tally&) = default;
};

/// A study that can be split. Every process makes the same one and tallies its own shard.
class risk_study {
 public:
  /// Checks the problem and the plans. `tally` does the work.
  risk_study(expansion_problem problem, const std::vector<expansion_plan>& plans,
             const risk_options& options = {})
      : model_(std::make_shared<const detail::expansion::model>(std::move(problem))),
        sums_(*model_, policies_of(*model_, plans), options) {
    for (const expansion_plan& plan : plans) names_.push_back(plan.name);
  }

  /// Of each scenario.
  [[nodiscard]] std::int64_t futures() const { return sums_.futures(); }

  /// Runs one of `shards` parts of the futures, counted from 0.
  [[nodiscard]] risk_tally tally(std::int64_t shard = 0, std::int64_t shards = 1) const {
    detail::require(shards > 0 && shards <= 1'000'000'000, "shards", shards, "from 1 to 1e9");
    detail::require(shard >= 0 && shard < shards, "shard", shard, "from 0 to shards - 1");
    return {sums_.words_of(shard, shards)};
  }

  /// In the order of the plans, from the sum of all shards.
  [[nodiscard]] std::vector<plan_risk> risks(const risk_tally& all) const {
    if (!sums_.is_whole(all.words)) {
      detail::fail("the tally must hold each shard of this study exactly once");
    }
    std::vector<plan_risk> results = detail::expansion::risks_from(*model_, sums_, all.words);
    for (std::size_t p = 0; p < results.size(); ++p) results[p].plan = names_[p];
    return results;
  }

 private:
  static std::vector<detail::expansion::policy> policies_of(
      const detail::expansion::model& model, const std::vector<expansion_plan>& plans) {
    std::vector<detail::expansion::policy> policies;
    policies.reserve(plans.size());
    for (const expansion_plan& plan : plans) policies.push_back(policy_of(model, plan));
    return policies;
  }

  std::shared_ptr<const detail::expansion::model> model_;  ///< `sums_` points to it.
  detail::expansion::risk_sums sums_;
  std::vector<std::string> names_;
};

/// The risks of plans, in their order, over common futures.
[[nodiscard]] inline std::vector<plan_risk> plan_risks_of(const expansion_problem& problem,
                                                          const std::vector<expansion_plan>& plans,
                                                          const risk_options& options = {}) {
  const risk_study study(problem, plans, options);
  return study.risks(study.tally());
}

}  // namespace plenum
