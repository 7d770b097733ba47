#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

#include "plenum/planning/site_design.hpp"
#include "plenum/report/detail/record_words.hpp"
#include "plenum/report/detail/wording.hpp"

namespace plenum::detail {

/// What the stages found, for the parts of a record to draw on.
struct record_basis {
  const site_assessment& today;
  const outlook& ahead;
  const std::optional<site_design>& design;
  const std::optional<expansion_decision>& plan;

  [[nodiscard]] bool priced() const { return design && design->priced; }
  [[nodiscard]] std::optional<money> if_priced(money amount) const {
    return priced() ? std::optional(amount) : std::nullopt;
  }
  [[nodiscard]] const expansion_option& chosen() const { return plan->options.at(plan->chosen); }

  /// Whether the log's jobs miss the wait promise at today's size.
  [[nodiscard]] bool promise_is_broken() const {
    const std::optional<size_review>& size = today.review.size;
    return size && size->verdict && size->verdict != capacity_verdict::enough;
  }
  [[nodiscard]] bool waits_are_unexplained() const {
    return promise_is_broken() && today.review.size->remedied &&
           today.review.size->remedied->cause == queue_cause::unexplained;
  }

  [[nodiscard]] bool size_is_assumed() const {
    return std::ranges::any_of(today.review.assumptions, [](const assumption& each) {
      return each.name == "today's size" && each.from == provenance::assumed;
    });
  }
};

}  // namespace plenum::detail
