#pragma once

// A cost model laid out by month and by fiscal year.

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "plenum/cost/depreciation.hpp"
#include "plenum/planning/detail/append_all.hpp"

namespace plenum {

/// A cost model of any length, for when `+` and its 32 items are too few.
struct cost_ledger {
  std::vector<cash_flow> items{};

  /// Adds a model's items, begun `delay` later.
  template <cost_model C>
  cost_ledger& add(const C& model, duration delay = {}) {
    std::vector<cash_flow> added;  // the model may be this ledger
    for (const cash_flow& item : model.cash_flows()) {
      added.push_back(item);
      added.back().start += delay;
    }
    detail::append_all(items, added);
    return *this;
  }

  /// Makes it a `cost_model`.
  [[nodiscard]] const std::vector<cash_flow>& cash_flows() const { return items; }
};

/// The calendar on which `cash_schedule_of` lays the cash flows.
struct cash_schedule_options {
  std::chrono::year_month first_month{};  ///< Required. "Now" is its first day.
  std::chrono::month fiscal_year_starts = std::chrono::January;
  bool named_by_start = false;  ///< A fiscal year has the number of the year in which it ends.
  fraction discount_rate{};     ///< A year, for `present_value`.
  std::optional<std::int64_t> months{};  ///< By default, until the last item is over.
};

/// What is paid in a month, a fiscal year or the whole schedule.
struct cash_period {
  std::chrono::year_month first_month{};
  std::int64_t months = 0;          ///< Fewer than 12 in a fiscal year that is covered in part.
  std::chrono::year fiscal_year{};  ///< Of its first month.
  money capital{};                  ///< Less what is resold.
  money operating{};
  money financing{};     ///< Repayments, less what is borrowed.
  money depreciation{};  ///< An expense in the books, and no part of `total`.
  money present_value{};
  money cumulative{};            ///< Paid from the schedule's start to this period's end.
  std::vector<money> by_item{};  ///< In the order of `cash_schedule::items`.

  /// The cash that leaves in the period.
  [[nodiscard]] money total() const { return capital + operating + financing; }
};

/// Every month is a twelfth of a year, whatever its days.
struct cash_schedule {
  std::vector<label> items{};
  std::vector<cash_period> months{};
  std::vector<cash_period> fiscal_years{};
  cash_period whole{};
};

namespace detail {

inline std::chrono::year fiscal_year_of(std::chrono::year_month month,
                                        const cash_schedule_options& options) {
  const std::chrono::year_month first = month - (month.month() - options.fiscal_year_starts);
  return (options.named_by_start ? first : first + std::chrono::months{11}).year();
}

inline cash_period month_of_cash(std::span<const cash_flow> items, std::int64_t index,
                                 const cash_schedule_options& options) {
  const std::chrono::year_month month = options.first_month + std::chrono::months{index};
  cash_period period{
      .first_month = month, .months = 1, .fiscal_year = fiscal_year_of(month, options)};
  const duration from = 1_month * index;
  const duration to = from + 1_month;
  for (const cash_flow& item : items) {
    const money paid = paid_within(item, {from, to});
    // What a capital item costs to run is not capital.
    const money running = running_paid(item, {from, to});
    period.by_item.push_back(paid);
    switch (item.kind) {
      case spending_kind::capital:
        period.capital += paid - running;
        period.operating += running;
        break;
      case spending_kind::operating: period.operating += paid; break;
      case spending_kind::financing: period.financing += paid; break;
    }
    period.depreciation += depreciation_within(item, from, to);
    period.present_value += paid_within(item, {from, to, options.discount_rate});
  }
  return period;
}

inline void add_month_of_cash(cash_period& sum, const cash_period& month) {
  if (sum.months == 0) {
    sum = month;
    return;
  }
  ++sum.months;
  sum.capital += month.capital;
  sum.operating += month.operating;
  sum.financing += month.financing;
  sum.depreciation += month.depreciation;
  sum.present_value += month.present_value;
  sum.cumulative = month.cumulative;
  for (std::size_t i = 0; i < sum.by_item.size(); ++i) sum.by_item[i] += month.by_item[i];
}

inline cash_schedule schedule_cash(const cost_ledger& ledger,
                                   const cash_schedule_options& options) {
  if (!options.first_month.ok()) {
    fail(
        "cash_schedule_options.first_month is missing or no month; write it as "
        "std::chrono::year{2027} / 1");
  }
  require(options.fiscal_year_starts.ok(), "cash_schedule_options.fiscal_year_starts",
          static_cast<unsigned>(options.fiscal_year_starts), "from 1 to 12");
  require_yearly_rate("cash_schedule_options.discount_rate", options.discount_rate);
  const std::int64_t months = options.months.value_or(ceil_count(horizon_of(ledger) / 1_month));
  require(months >= 0 && months <= 4'800, "cash_schedule_options.months", months,
          "from 0 to 4,800");
  cash_schedule schedule;
  for (const cash_flow& item : ledger.items) schedule.items.push_back(item.name);
  schedule.whole.by_item.resize(ledger.items.size());
  for (std::int64_t index = 0; index < months; ++index) {
    cash_period& month = schedule.months.emplace_back(month_of_cash(ledger.items, index, options));
    month.cumulative = schedule.whole.cumulative + month.total();
    if (index == 0 || schedule.fiscal_years.back().fiscal_year != month.fiscal_year) {
      schedule.fiscal_years.emplace_back();
    }
    add_month_of_cash(schedule.fiscal_years.back(), month);
    add_month_of_cash(schedule.whole, month);
  }
  return schedule;
}

}  // namespace detail

/// A purchase falls in the month that it opens; a resale or a bill in arrears in the one it closes.
template <cost_model C>
[[nodiscard]] cash_schedule cash_schedule_of(const C& model, const cash_schedule_options& options) {
  return detail::schedule_cash(cost_ledger{}.add(model), options);
}

}  // namespace plenum
