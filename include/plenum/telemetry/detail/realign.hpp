#pragma once

// sacct does not escape its delimiter, so a row may have more cells than the header has columns.
// This finds the ways to join cells under which every column holds what it should.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "plenum/telemetry/detail/cell_splitter.hpp"
#include "plenum/telemetry/detail/columns.hpp"
#include "plenum/telemetry/detail/durations.hpp"
#include "plenum/telemetry/detail/slurm_ids.hpp"
#include "plenum/telemetry/detail/slurm_states.hpp"
#include "plenum/telemetry/detail/timestamps.hpp"
#include "plenum/telemetry/detail/tres.hpp"

namespace plenum::detail {

/// What sacct prints for a time that has not come.
inline bool is_no_time(std::string_view text) {
  return text.empty() || equal_ignoring_case(text, "Unknown") ||
         equal_ignoring_case(text, "None") || equal_ignoring_case(text, "N/A");
}

/// Whether a column could hold `text`.
inline bool cell_fits(column holds, std::string_view text) {
  if (is_free_text(holds)) return true;
  if (text.find('\n') != std::string_view::npos) return false;
  if (text.empty()) return holds != column::id && holds != column::raw_id;
  switch (holds) {
    case column::id:
    case column::raw_id: {
      const id_kind kind = kind_of_id(text);
      if (kind == id_kind::task_range)
        return text.find_first_of("]+") == text.size() - 1 || text.ends_with("...");
      return kind != id_kind::invalid && text.find(',') == std::string_view::npos;
    }
    case column::user:
    case column::account:
    case column::partition:
    case column::qos: return text.find('=') == std::string_view::npos;
    case column::state: return parse_slurm_state(text).has_value();
    case column::submit:
    case column::eligible:
    case column::start:
    case column::end: return is_no_time(text) || parse_timestamp(text, date_order::from_file);
    case column::elapsed:
    case column::suspended: return parse_slurm_duration(text).has_value();
    case column::limit: return is_letter(text.front()) || parse_slurm_duration(text, duration{1});
    case column::elapsed_seconds:
    case column::cores:
    case column::requested_cores:
    case column::nodes:
    case column::requested_nodes: return parse_slurm_count(text).has_value();
    case column::requested_memory: return is_digit(text.front());
    case column::tres:
    case column::requested_tres: {
      const auto list = parse_tres(text);
      return list && (list->cores || list->cut);
    }
    default: return true;
  }
}

inline bool row_fits(const column_map& columns, const cell_list& cells) {
  if (cells.size() != columns.size()) return false;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (!cell_fits(columns[i], cells[i])) return false;
  }
  return true;
}

/// How many cells a column's text may have been split into.
inline std::size_t most_pieces(column holds, bool comma_delimited) {
  if (is_free_text(holds)) return most_fields;
  const bool list = holds == column::comma_list || holds == column::usage ||
                    holds == column::node_list || holds == column::id ||
                    holds == column::partition || holds >= column::tres;
  return comma_delimited && list ? 64 : 1;
}

enum class alignment : std::uint8_t { found, none, ambiguous };

class realigner {
 public:
  /// `cells` are at least as many as `columns`.
  realigner(const column_map& columns, const cell_list& cells, bool comma_delimited)
      : columns_(columns),
        cells_(cells),
        comma_delimited_(comma_delimited),
        surplus_(cells.size() - columns.size()),
        finishes_((columns.size() + 1) * (surplus_ + 1)) {}

  /// Fills `joined` with one cell a column. Only text that is not totalled may be in doubt.
  alignment solve(cell_list& joined) {
    if (!can_finish(0, 0)) return alignment::none;
    joined.clear();
    std::vector<bool> reached(surplus_ + 1);
    reached[0] = true;
    for (std::size_t index = 0; index < columns_.size(); ++index) {
      std::vector<bool> next(surplus_ + 1);
      for (std::size_t used = 0; used <= surplus_; ++used) {
        if (reached[used] && !advance(index, used, next, joined)) return alignment::ambiguous;
      }
      reached.swap(next);
    }
    return alignment::found;
  }

 private:
  /// Follows each way on from a state. False if two give the column different texts that matter.
  bool advance(std::size_t index, std::size_t used, std::vector<bool>& next, cell_list& joined) {
    for (std::size_t after = used; after <= last_choice(index, used); ++after) {
      if (!leads_on(index, used, after)) continue;
      next[after] = true;
      if (joined.size() == index) joined.push_back(text(index, used, after));
      if (columns_[index] > column::node_list && joined[index] != text(index, used, after)) {
        return false;
      }
    }
    return true;
  }

  /// Whether the columns from `index` on can take the rest, once `used` surplus cells are placed.
  bool can_finish(std::size_t index, std::size_t used) {
    if (index == columns_.size()) return used == surplus_;
    std::optional<bool>& known = finishes_[index * (surplus_ + 1) + used];
    if (known) return *known;
    bool found = false;
    for (std::size_t after = used; after <= last_choice(index, used) && !found; ++after) {
      found = leads_on(index, used, after);
    }
    known = found;
    return found;
  }

  bool leads_on(std::size_t index, std::size_t used, std::size_t after) {
    const column holds = columns_[index];
    const std::string_view cell = text(index, used, after);
    // A column whose text is not checked must not take an entry of the TRES list beside it.
    const bool unread =
        holds == column::other || (holds > column::usage && holds <= column::node_list);
    if (comma_delimited_ && unread && cell.find('=') != std::string_view::npos) return false;
    return cell_fits(holds, cell) && can_finish(index + 1, after);
  }

  [[nodiscard]] std::size_t last_choice(std::size_t index, std::size_t used) const {
    return (std::min)(surplus_, used + most_pieces(columns_[index], comma_delimited_) - 1);
  }

  [[nodiscard]] std::string_view text(std::size_t index, std::size_t used,
                                      std::size_t after) const {
    return join_cells(cells_[index + used], cells_[index + after]);
  }

  const column_map& columns_;
  const cell_list& cells_;
  bool comma_delimited_;
  std::size_t surplus_;
  std::vector<std::optional<bool>> finishes_;
};

}  // namespace plenum::detail
