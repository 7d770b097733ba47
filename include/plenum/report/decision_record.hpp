#pragma once

// The library's finished product, as plain data: every form is made from it alone. Times count from
// `decision_record::as_of`, capacity is in its `unit`, and money is in its `currency`.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plenum/capacity/staffing.hpp"
#include "plenum/planning/assumption.hpp"
#include "plenum/planning/wait_history.hpp"
#include "plenum/planning/weekly_findings.hpp"
#include "plenum/report/record_findings.hpp"
#include "plenum/report/record_plan.hpp"

namespace plenum {

/// The version of the JSON that this release writes.
inline constexpr std::int64_t record_format = 1;

/// What calls for a new decision: see `trigger_rules`. Drift is from the previous forecast.
enum class trigger_kind : std::uint8_t {
  sustained_breach,
  unplaceable_shape,
  order_date,
  falls_short,
  drift
};

/// One trigger, with what was found in a sentence.
struct record_trigger {
  trigger_kind kind = trigger_kind::sustained_breach;
  std::optional<bool> fired{};  ///< Unknown if the evidence cannot tell.
  std::string finding{};
};

/// A main figure of the previous record and of this one, as it is shown.
struct record_change {
  std::string what{};
  std::string before{};
  std::string now{};
};

/// What the last stage adds.
struct record_follow_up {
  std::vector<record_trigger> triggers{};
  std::vector<record_change> changes{};  ///< Empty if there is no previous record.
  std::string forecast_check{};          ///< How the previous record's forecast did.
  /// The share by which submitted work ran above that forecast's median, if it can be scored.
  std::optional<fraction> forecast_bias{};
};

/// How far off one of the models may be, in words.
struct record_model_error {
  std::string model{};
  std::string error{};
};

/// A paragraph, or a table: figures as they are shown, with their units.
struct record_block {
  std::string text{};
  std::string alignment{};  ///< '<' or '>' for each column; empty for a paragraph.
  std::vector<std::string> header{};
  std::vector<std::vector<std::string>> rows{};
  bool is_command = false;  ///< The text is for a shell, and must not be wrapped.
};

/// A section of the evidence, as it is shown.
struct record_appendix {
  std::string title{};
  std::vector<record_block> blocks{};
};

/// What to do, by when, at what cost and how sure that is, with all that it rests on.
struct decision_record {
  std::string site_name{};
  std::vector<std::string> sources{};  ///< The files that were read.
  std::optional<duration> as_of{};     ///< Today, as a Unix time.
  std::uint64_t seed = 1;
  std::string unit{};      ///< Such as "GPU" or "processor".
  std::string resource{};  ///< The name of the resource that `unit` counts: "GPUs" or "host cores".
  plenum::currency currency{};
  wait_promise promise{};

  record_decision decision{};
  record_costs costs{};
  std::vector<record_class> classes{};
  record_capacity capacity{};
  record_outlook outlook{};
  std::vector<record_option> options{};
  std::vector<std::string> risks{};  ///< Of buying too little, and too much.
  record_indicators indicators{};
  record_follow_up follow_up{};
  plenum::wait_history wait_history{};
  weekly_findings last_week{};

  std::vector<std::string> to_collect{};  ///< The facts that would sharpen it, the most first.
  std::vector<assumption> assumptions{};
  std::vector<record_model_error> model_errors{};
  record_appendix data_quality{};
  std::vector<record_appendix> appendices{};

  /// A trigger that the evidence cannot judge does not count.
  [[nodiscard]] bool any_trigger_fired() const {
    return std::ranges::any_of(follow_up.triggers,
                               [](const record_trigger& each) { return each.fired == true; });
  }
};

}  // namespace plenum
