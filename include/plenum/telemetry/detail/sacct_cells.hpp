#pragma once

// The cells of a row of sacct output as values. One that is malformed is refused by name.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "plenum/telemetry/detail/sacct_rows.hpp"
#include "plenum/telemetry/detail/text_hash.hpp"

namespace plenum::detail {

/// `iso_seconds` that remembers the last day, which most times share with their neighbours.
class iso_reader {
 public:
  std::int64_t operator()(std::string_view text) {
    if (text.size() != 19) return -1;
    const int time = clock_seconds({text.data() + 11, 8});
    if (time < 0) return -1;
    const std::pair day(word_at<std::uint64_t>(text.data()),
                        word_at<std::uint64_t>(text.data() + 3));
    if (day != day_) {
      const std::int64_t seconds = iso_seconds(text);
      if (seconds < 0) return -1;
      day_ = day;
      midnight_ = seconds - time;
    }
    return midnight_ + time;
  }

 private:
  std::optional<std::pair<std::uint64_t, std::uint64_t>> day_;  ///< The first 11 characters.
  std::int64_t midnight_ = 0;
};

class sacct_cells {
 public:
  sacct_cells(sacct_rows& row, log_builder& out, date_order dates)
      : row_(row), out_(out), dates_(dates) {}

  name_id name(column c) {
    const std::string_view text = row_[c];
    if (row_.fixed_width() && c != column::name && c != column::id && text.ends_with('+')) {
      out_.flag("a name is cut by a narrow column", row_.line());
    }
    name_id& last = last_names_[static_cast<std::size_t>(c)];
    if (!same_text(out_.log.names[last], text)) last = out_.log.names.add(text);
    return last;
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
    const std::int64_t usual = row_[c].size() == 10 ? digits_value(row_[c]) : iso_(row_[c]);
    const auto seconds = static_cast<double>(usual);
    if (usual >= 0 && seconds <= latest_time_seconds) return duration{seconds};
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
    if (const int usual = clock_seconds(text); usual >= 0) return duration{1.0 * usual};
    if (text.empty() || equal_ignoring_case(text, "INVALID")) return {};
    const auto value = parse_slurm_duration(text, bare_unit);
    if (!value || (row_.open_ended() == c && (lacks_seconds(c) || ends_in_one_digit(text)))) {
      row_.reject(c, bare_unit ? "a number, zero or more, or [D-]HH:MM:SS" : "[D-]HH:MM:SS");
    }
    if (c == column::elapsed && lacks_seconds(c) && text.find('-') == std::string_view::npos) {
      out_.flag("Elapsed has two parts, which are read as minutes and seconds", row_.line());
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
    const auto usual = static_cast<double>(digits_value(row_[c]));
    if (usual >= 0 && usual <= greatest_count) return Count{usual};
    const auto value = parse_slurm_count(row_[c]);
    if (!value) row_.reject(c, "a whole number from 0 to a billion");
    return Count{*value};
  }

  /// All unknown if the cell is empty.
  [[nodiscard]] resource_list tres(column c) {
    const std::string_view text = row_[c];
    if (text.empty()) return {};
    parsed_list& known = recent_lists_[hash_text(text) % remembered_lists];
    if (known.text != text) {
      auto list = parse_tres(text);
      if (!list) row_.reject(c, "a list such as cpu=8,gres/gpu=2,mem=64G,node=1");
      known = {std::string(text.size() <= longest_remembered ? text : ""), std::move(*list)};
    }
    // Slurm lists the nodes of every job, so a last list without them is cut.
    if (row_.open_ended() == c && !known.list.nodes && saw_nodes_)
      row_.reject(c, "a list with node=");
    saw_nodes_ |= known.list.nodes.has_value();
    return known.list;
  }

 private:
  // A cluster's jobs come in few shapes, so most lists have been parsed before.
  static constexpr std::size_t remembered_lists = 2048;
  static constexpr std::size_t longest_remembered = 256;
  struct parsed_list {
    std::string text;
    resource_list list;
  };

  [[nodiscard]] bool lacks_seconds(column c) const {
    const std::size_t colon = row_[c].find(':');
    return colon != std::string_view::npos && colon == row_[c].rfind(':');
  }

  static bool ends_in_one_digit(std::string_view text) {
    return text.size() > 2 && text[text.size() - 2] == ':';
  }

  void settle_date_order(column c) {
    std::string_view text = row_[c];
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
  std::vector<parsed_list> recent_lists_{remembered_lists};
  std::array<name_id, column_kinds> last_names_{};  ///< Neighbouring rows share most names.
  iso_reader iso_;
  bool saw_nodes_ = false;
};

}  // namespace plenum::detail
