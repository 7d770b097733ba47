#pragma once

// Slurm's job ids: "12", array task "12_3", array range "12_[3-9%2]", part "12+1", step "12.batch".

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "plenum/telemetry/detail/scan.hpp"

namespace plenum::detail {

enum class id_kind : std::uint8_t { invalid, job, step, task_range, cut };

constexpr id_kind kind_of_id(std::string_view text) {
  if (!take_whole(text)) return id_kind::invalid;
  if (text.starts_with("_[")) return id_kind::task_range;
  if (text.size() > 1 && is_digit(text[1]) && (take(text, '_') || take(text, '+'))) {
    take_while(text, is_digit);
  }
  if (text.empty()) return id_kind::job;
  if (text == "+" || text == "_+") return id_kind::cut;
  // "1.23457E+11" is what a spreadsheet leaves of a long number.
  const bool step = take(text, '.') && !text.empty() && text.find("E+") == std::string_view::npos;
  return step ? id_kind::step : id_kind::invalid;
}

struct task_run {
  std::int64_t first = 0;
  std::int64_t last = 0;
  std::int64_t stride = 1;

  [[nodiscard]] std::int64_t size() const { return (last - first) / stride + 1; }
  [[nodiscard]] bool holds(std::int64_t task) const {
    return task >= first && task <= last && (task - first) % stride == 0;
  }
};

/// The tasks of a range such as "12_[2-8:2,11%5]", where "%5" only limits how many run at once.
struct task_range {
  std::vector<task_run> runs{};
  bool complete = false;  ///< sacct cuts a long range short.

  explicit task_range(std::string_view id) {
    constexpr std::int64_t greatest_task = 4'000'000;  // slurm.conf(5), MaxArraySize.
    take_until(id, '[');
    std::int64_t next = 0;
    do {
      const auto first = take_whole(id);
      const auto last = take(id, '-') ? take_whole(id) : first;
      const auto stride = take(id, ':') ? take_whole(id) : 1;
      if (!first || !last || !stride || *stride == 0) return;
      if (*first < next || *last < *first || *last > greatest_task) return;
      if (id.find_first_of(",%]") != 0) return;
      runs.push_back({*first, *last, *stride});
      next = *last + 1;
    } while (take(id, ','));
    if (take(id, '%')) take_whole(id);
    complete = id == "]";
  }

  [[nodiscard]] std::int32_t size() const {
    std::int64_t sum = 0;
    for (const task_run& run : runs) sum += run.size();
    return static_cast<std::int32_t>(sum);
  }
};

}  // namespace plenum::detail
