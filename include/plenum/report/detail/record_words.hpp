#pragma once

// How a record's dates, amounts and sizes are put into words, the same in every section.

#include <array>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "plenum/planning/detail/in_words.hpp"
#include "plenum/report/decision_record.hpp"
#include "plenum/report/detail/counts.hpp"

namespace plenum::detail {

/// "2027-03-01", in UTC.
inline std::string iso_date(duration unix_time) {
  const double days = std::clamp(std::floor(unix_time / 1_day), -719'162.0, 2'932'896.0);
  const std::chrono::year_month_day date(
      std::chrono::sys_days(std::chrono::days(static_cast<std::int64_t>(days))));
  return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
}

inline std::string in_months(duration time) {
  if (time < 1.5_month && std::abs((time - 1_month) / 1_day) > 1)
    return counted(std::llround(time / 1_week), "week");
  return counted(std::llround(time / 1_month), "month");
}

inline std::string in_percent(double share) { return fmt::format("{:.0f} %", share * 100); }

inline std::string capitalised(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 32);
  return text;
}

inline std::string_view words_for(decision_kind kind) {
  constexpr auto words = std::to_array<std::string_view>(
      {"No conclusion", "Buy nothing", "Fix it without buying", "Buy", "Upgrade the facility",
       "Rent", "Confirm before buying", "The need is not met"});
  return words.at(static_cast<std::size_t>(kind));
}

inline std::string_view words_for(confidence_level level) {
  return std::array{"low", "medium", "high"}.at(static_cast<std::size_t>(level));
}

inline std::string words_for(loss_kind loss) {
  return std::array{"maintenance",   "reserved capacity",     "failed jobs",
                    "fragmentation", "gang-scheduling waits", "outages, limits or placement",
                    "data staging"}
      .at(static_cast<std::size_t>(loss));
}

inline bool is_bought(const record_action& step) {
  return step.kind == order_kind::purchase || step.kind == order_kind::commitment;
}

inline bool is_an_order(const record_action& step) {
  return is_bought(step) || step.kind == order_kind::upgrade;
}

/// Orders before the next quarterly date are the decision; the later ones are its outlook.
inline bool is_due(const record_action& step) { return step.order_by < 2.9_month; }

struct record_words {
  const decision_record& record;

  /// A date; or without dates, "month 3" or "day -7".
  [[nodiscard]] std::string date(duration time) const {
    if (record.as_of) return iso_date(*record.as_of + time);
    if (std::abs(time / 1_day) < 0.5) return "today";
    return time > 0_s ? fmt::format("month {}", significant(time / 1_month, 2))
                      : fmt::format("day {:.0f}", time / 1_day);
  }

  [[nodiscard]] std::string month(const std::optional<duration>& time) const {
    if (!time) return "later";
    if (*time < 0.5_month) return "now";
    return record.as_of ? date(*time).substr(0, 7) : date(*time);
  }

  [[nodiscard]] std::string amount(const std::optional<money>& value) const {
    if (!value) return "unknown";
    money shown = *value;
    shown.currency = record.currency;
    const std::string text = fmt::format("{}", shown);
    return value->base == 0 ? text.substr(0, text.find('.')) : text;
  }

  /// To three digits, as an expectation over futures has no more.
  [[nodiscard]] std::string estimate(std::optional<money> value) const {
    if (!value || value->base == 0) return amount(value);
    const double step =
        std::pow(10.0, (std::max)(-2.0, std::floor(std::log10(std::abs(value->base))) - 2));
    value->base = step * std::round(value->base / step);
    return amount(value);
  }

  [[nodiscard]] std::string units(double count) const {
    return counted(std::llround(count), record.unit);
  }

  [[nodiscard]] static std::string figure(const std::optional<double>& count) {
    if (!count) return "unknown";
    return grouped(*count, std::abs(*count - std::round(*count)) < 0.05 ? 0 : 1);
  }

  /// An amount of a resource, from the symbol of its base unit: "170 kW".
  [[nodiscard]] static std::string measure(double amount, std::string_view unit) {
    for (const dimension_info& each :
         {info_of<gpu_count>, info_of<core_count>, info_of<data_size>, info_of<bandwidth>,
          info_of<io_rate>, info_of<port_count>, info_of<power>, info_of<volume_flow>,
          info_of<temperature>, info_of<rack_count>, info_of<rack_space>, info_of<mass>}) {
      if (unit == each.symbol) return show(amount, each, 3);
    }
    return fmt::format("{}{}{}", significant(amount, 3), unit.empty() ? "" : " ", unit);
  }

  [[nodiscard]] static std::string wait(const std::optional<duration>& time) {
    return time ? fmt::format("{:.3}", *time) : "unknown";
  }

  [[nodiscard]] std::string percentile() const { return percentile_name(record.promise.share); }

  [[nodiscard]] std::string shape(std::int64_t smallest, std::int64_t largest) const {
    return (smallest == largest ? "" : whole(smallest) + " to ") + counted(largest, record.unit);
  }

  /// "order 3 x DGX H100 (24 GPUs)".
  [[nodiscard]] std::string action(const record_action& step) const {
    const std::string times = step.count > 1 ? fmt::format(" ({} times)", whole(step.count)) : "";
    switch (step.kind) {
      case order_kind::purchase:
      case order_kind::commitment: {
        const char* const verb = step.kind == order_kind::purchase ? "order" : "commit to";
        if (step.what.empty()) return fmt::format("{} {}", verb, units(step.units));
        return fmt::format("{} {} x {} ({})", verb, whole(step.count), step.what,
                           units(step.units));
      }
      case order_kind::upgrade:
        return step.units > 0 ? fmt::format("{} (room for {})", step.what, units(step.units))
                              : step.what + times;
      case order_kind::retirement: return step.what;
      default: return step.what + (step.units >= 1 ? " (worth " + units(step.units) + ")" : "");
    }
  }
};

}  // namespace plenum::detail
