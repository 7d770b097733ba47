#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

#include "plenum/planning/site_design.hpp"
#include "plenum/report/detail/record_words.hpp"
#include "plenum/report/detail/wording.hpp"

namespace plenum::detail {

/// Orders before the next quarterly date are the decision; the later ones are its outlook.
inline constexpr duration decided_within = 2.9_month;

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

  [[nodiscard]] bool size_is_assumed() const {
    return std::ranges::any_of(today.review.assumptions, [](const assumption& each) {
      return each.name == "today's size" && each.from == provenance::assumed;
    });
  }
};

}  // namespace plenum::detail
