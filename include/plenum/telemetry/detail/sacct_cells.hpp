#pragma once

// The cells of a row of sacct output as values. One that is malformed is refused by name.

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "plenum/telemetry/detail/sacct_rows.hpp"

namespace plenum::detail {

class sacct_cells {
 public:
  sacct_cells(sacct_rows& row, log_builder& out, date_order dates)
      : row_(row), out_(out), dates_(dates) {}

  name_id name(column c) {
    const std::string_view text = row_[c];
    if (row_.fixed_width() && c != column::name && c != column::id && text.ends_with('+')) {
      out_.flag("a name is cut by a narrow column", row_.line());
    }
    return out_.log.names.add(text);
  }

  job_state state() {
    const std::string_view text = row_[column::state];
    if (text.empty()) return job_state::unknown;
    if (const auto known = parse_slurm_state(text)) return *known;
    const bool word = std::ranges::all_of(text, [](char c) { return is_letter(c) || c == '_'; });
    if (!word || row_.open_ended() == column::state) row_.reject(column::state, "a job state");
    out_.flag("a state that is not known", row_.line());
    return job_state::unknown;
  }

  recorded<duration> time(column c) {
    if (is_no_time(row_[c])) return {};
    if (dates_ == date_order::from_file) settle_date_order(c);
    const std::string_view text = row_[c];
    const auto value = parse_timestamp(text, dates_);
    if (!value || value->base > latest_time_seconds ||
        (lacks_seconds(c) && row_.open_ended() == c)) {
      row_.reject(c, "a time such as 2025-01-14T08:00:00, or Unix seconds");
    }
    if (c == column::start && lacks_seconds(c)) out_.flag("times have no seconds", row_.line());
    return *value;
  }

  [[nodiscard]] recorded<duration> length(column c, std::optional<duration> bare_unit = {}) const {
    const std::string_view text = row_[c];
    if (text.empty() || equal_ignoring_case(text, "INVALID")) return {};
    const auto value = parse_slurm_duration(text, bare_unit);
    if (!value || (row_.open_ended() == c && (lacks_seconds(c) || ends_in_one_digit(text)))) {
      row_.reject(c, bare_unit ? "a number, zero or more, or [D-]HH:MM:SS" : "[D-]HH:MM:SS");
    }
    return *value;
  }

  /// A word, such as UNLIMITED or Partition_Limit, is no limit. Nor is zero.
  [[nodiscard]] recorded<duration> time_limit() const {
    const std::string_view text = row_[column::limit];
    if (text.empty() || is_letter(text.front()) || text.ends_with('+')) return {};
    const recorded<duration> limit = length(column::limit, duration{60});
    return *limit > duration{} && *limit < duration{longest_run_seconds} ? limit : std::nullopt;
  }

  template <class Count>
  [[nodiscard]] recorded<Count> count(column c) const {
    if (row_[c].empty()) return {};
    const auto value = parse_slurm_count(row_[c]);
    if (!value) row_.reject(c, "a whole number from 0 to a billion");
    return Count{*value};
  }

  /// All unknown if the cell is empty.
  [[nodiscard]] resource_list tres(column c) const {
    if (row_[c].empty()) return {};
    auto list = parse_tres(row_[c]);
    if (!list) row_.reject(c, "a list such as cpu=8,gres/gpu=2,mem=64G,node=1");
    // Slurm always lists the nodes, and lists them last.
    if (row_.open_ended() == c && !list->nodes && saw_nodes_) row_.reject(c, "a list with node=");
    saw_nodes_ |= list->nodes.has_value();
    return std::move(*list);
  }

 private:
  [[nodiscard]] bool lacks_seconds(column c) const {
    const std::size_t colon = row_[c].find(':');
    return colon != std::string_view::npos && colon == row_[c].rfind(':');
  }

  static bool ends_in_one_digit(std::string_view text) {
    return text.size() > 2 && text[text.size() - 2] == ':';
  }

  void settle_date_order(column c) {
    std::string_view text = row_[c];
    if (text.size() > 4 && text[4] == '-' && is_digit(text[2])) return;
    const auto date = take_date(text);
    if (!date || date->year_first() || date->named_month) return;
    dates_ = date->ambiguous() ? row_.look_for_date_order() : date->order_shown();
    if (dates_ == date_order::from_file && date->ambiguous()) {
      row_.fail("the date " + quote(row_[c]) +
                " may have the day or the month first, and no other date shows which; write dates "
                "as YYYY-MM-DD, or state the order (log_options::dates)");
    }
  }

  sacct_rows& row_;
  log_builder& out_;
  date_order dates_;
  mutable bool saw_nodes_ = false;
};

}  // namespace plenum::detail
