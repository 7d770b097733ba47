#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace plenum {

/// What a reader did with a row that it could not take as it stood.
enum class row_action : std::uint8_t {
  skipped,   ///< The row gave no record.
  repaired,  ///< The record differs from the row in the way that the reason states.
  flagged,   ///< The record is as the row had it, but lacks something or is in doubt.
};

/// The rows that were treated alike for one reason.
struct row_note {
  row_action action = row_action::skipped;
  std::string reason{};
  std::int64_t rows = 0;
  std::string source{};         ///< The file that holds the first of them.
  std::int64_t first_line = 0;  ///< Of the first of them, from 1.
};

/// An account of every row: each one read gave a record or is counted as skipped. Headers,
/// comments and empty lines are not rows.
struct read_report {
  std::int64_t rows_read = 0;
  std::vector<row_note> notes{};

  /// The sum over the notes of one action. A row repaired for two reasons counts twice.
  [[nodiscard]] std::int64_t rows(row_action action) const {
    std::int64_t sum = 0;
    for (const row_note& note : notes) sum += note.action == action ? note.rows : 0;
    return sum;
  }
};

}  // namespace plenum
