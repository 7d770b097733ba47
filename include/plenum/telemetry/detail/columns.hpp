#pragma once

// Which column of an export holds what.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plenum/telemetry/detail/scan.hpp"

namespace plenum::detail {

enum class column : std::uint8_t {
  // Not read.
  other,
  free_text,
  comma_list,
  // Read.
  name,
  usage,
  used_core_time,
  peak_memory,
  reason,
  node_list,
  id,
  raw_id,
  user,
  account,
  partition,
  qos,
  cluster,
  state,
  submit,
  eligible,
  start,
  end,
  elapsed,
  elapsed_seconds,
  suspended,
  limit,
  cores,
  requested_cores,
  nodes,
  requested_nodes,
  requested_memory,
  tres,
  requested_tres,
  gres,
};

inline constexpr std::size_t column_kinds = static_cast<std::size_t>(column::gres) + 1;

struct column_title {
  std::string_view title;
  column holds;
};

inline constexpr auto sacct_titles = std::to_array<column_title>({
    {"jobid", column::id},
    {"jobidraw", column::raw_id},
    {"jobname", column::name},
    {"user", column::user},
    {"account", column::account},
    {"partition", column::partition},
    {"qos", column::qos},
    {"cluster", column::cluster},
    {"state", column::state},
    {"submit", column::submit},
    {"eligible", column::eligible},
    {"start", column::start},
    {"end", column::end},
    {"elapsed", column::elapsed},
    {"elapsedraw", column::elapsed_seconds},
    {"suspended", column::suspended},
    {"timelimit", column::limit},
    {"timelimitraw", column::limit},
    {"ncpus", column::cores},
    {"alloccpus", column::cores},
    {"reqcpus", column::requested_cores},
    {"nnodes", column::nodes},
    {"allocnodes", column::nodes},
    {"reqnodes", column::requested_nodes},
    {"reqmem", column::requested_memory},
    {"alloctres", column::tres},
    {"reqtres", column::requested_tres},
    {"allocgres", column::gres},
    {"nodelist", column::node_list},
    {"totalcpu", column::used_core_time},
    {"maxrss", column::peak_memory},
    {"reason", column::reason},
    {"tresusageintot", column::usage},
    {"flags", column::comma_list},
    {"reqgres", column::comma_list},
    {"licenses", column::comma_list},
    {"admincomment", column::free_text},
    {"comment", column::free_text},
    {"constraints", column::free_text},
    {"container", column::free_text},
    {"extra", column::free_text},
    {"stderr", column::free_text},
    {"stdin", column::free_text},
    {"stdout", column::free_text},
    {"submitline", column::free_text},
    {"systemcomment", column::free_text},
    {"workdir", column::free_text},
});

/// Ignores letter case, blanks, underscores and a width such as "%30".
inline column column_titled(std::string_view title) {
  std::string plain;
  for (const char c : take_until(title, '%')) {
    if (!is_blank(c) && c != '_' && c != '-') plain += to_lower(c);
  }
  for (const column_title& each : sacct_titles) {
    if (each.title == plain) return each.holds;
  }
  return plain.starts_with("tresusage") ? column::comma_list : column::other;
}

/// Whether users write the column's text, so that it may hold a delimiter or a line end.
constexpr bool is_free_text(column c) { return c == column::name || c == column::free_text; }

class column_map {
 public:
  column_map() = default;

  /// Of two columns that hold the same, the first is read.
  explicit column_map(std::span<const std::string_view> titles)
      : titles_(titles.begin(), titles.end()) {
    for (const std::string_view title : titles) {
      columns_.push_back(column_titled(title));
      if (!has(columns_.back())) numbers_[static_cast<std::size_t>(columns_.back())] = size();
    }
  }

  [[nodiscard]] std::size_t size() const { return columns_.size(); }
  [[nodiscard]] column operator[](std::size_t index) const { return columns_[index]; }
  [[nodiscard]] bool has(column c) const { return numbers_[static_cast<std::size_t>(c)] > 0; }
  /// The place of a column that the map `has`.
  [[nodiscard]] std::size_t index(column c) const {
    return numbers_[static_cast<std::size_t>(c)] - 1;
  }
  [[nodiscard]] const std::string& title(std::size_t index) const { return titles_[index]; }
  [[nodiscard]] column id_column() const { return has(column::id) ? column::id : column::raw_id; }

  [[nodiscard]] std::size_t recognised() const {
    return size() - static_cast<std::size_t>(std::ranges::count(columns_, column::other));
  }

  /// What a log needs and this one lacks; empty if nothing.
  [[nodiscard]] std::string missing() const {
    using enum column;
    if (!has(id) && !has(raw_id)) return "JobID";
    if (!has(elapsed) && !has(elapsed_seconds) && !(has(start) && has(end))) {
      return "run times (Elapsed, or Start and End)";
    }
    for (const column size : {tres, cores, nodes, gres, requested_tres, requested_cores}) {
      if (has(size)) return {};
    }
    return "job sizes (AllocTRES or NCPUS)";
  }

 private:
  std::vector<std::string> titles_;
  std::vector<column> columns_;
  /// Each column's place from 1, or 0 if it is absent.
  std::array<std::size_t, column_kinds> numbers_{};
};

}  // namespace plenum::detail
