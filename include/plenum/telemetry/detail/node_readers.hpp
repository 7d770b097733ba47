#pragma once

// The readers of `sinfo` and of `scontrol show nodes`.

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "plenum/telemetry/detail/host_list.hpp"
#include "plenum/telemetry/detail/inventory_builder.hpp"
#include "plenum/telemetry/detail/slurm_table.hpp"

namespace plenum::detail {

/// What either program says of some nodes. An empty text is a figure that it does not give.
struct node_texts {
  std::string_view hosts{};
  std::string_view count{};
  std::string_view partitions{};
  std::string_view state{};
  std::string_view cores{};
  std::string_view memory{};
  std::string_view gres{};
  std::string_view reason{};
};

class node_row {
 public:
  node_row(const line_source& lines, std::int64_t line, inventory_builder& out)
      : lines_(lines), line_(line), out_(out) {}

  void add(const node_texts& texts) {
    out_.count_row();
    if (texts.hosts.empty() && texts.count == "0") {
      return out_.skip("a partition without nodes", line_);
    }
    if (is_among(texts.hosts, "Total Totals Sum")) refuse(texts.hosts, "a node; remove this row");
    const auto hosts = expand_hosts(texts.hosts);
    const auto is_name = [](const auto& host) {
      return std::ranges::all_of(host, is_host_character);
    };
    if (!hosts || hosts->empty() || !std::ranges::all_of(*hosts, is_name)) {
      refuse(texts.hosts, "a whole list of at most a million hosts");
    }
    if (!texts.count.empty() && parse_slurm_count(texts.count) != hosts->size()) {
      refuse(texts.hosts, "a list of " + printable(texts.count) + " hosts; it may be cut short");
    }
    inventory_node node = node_of(texts);
    for (const std::string& host : *hosts) {
      node.name = host;
      out_.add(node, line_);
    }
  }

 private:
  [[noreturn]] void refuse(std::string_view text, const std::string& wanted) const {
    lines_.fail_at(line_, quote(text) + " is not " + wanted);
  }

  /// sinfo prints "64+" for a row of unlike nodes.
  bool is_given(std::string_view text) {
    if (text.ends_with('+')) out_.flag("nodes of several sizes share a row; use sinfo -N", line_);
    return !text.empty() && !text.ends_with('+');
  }

  inventory_node node_of(node_texts texts) {
    inventory_node node;
    if (is_given(texts.cores)) {
      const auto cores = parse_slurm_count(texts.cores);
      if (!cores) refuse(texts.cores, "a count of CPUs");
      node.cores = static_cast<std::int64_t>(*cores);
    }
    if (std::string_view rest = texts.memory; is_given(rest)) {
      node.memory = take_slurm_memory(rest);
      // A point with three digits after it separates thousands as likely as not.
      if (!node.memory || !rest.empty() ||
          (texts.memory.find('.') != std::string_view::npos && !texts.memory.ends_with(".0"))) {
        refuse(texts.memory, "a whole amount of memory");
      }
      if (node.memory->base <= 0x1p20) node.memory.reset();  // Slurm's default when none is set.
    }
    if (!texts.gres.empty()) node.gpus = parse_node_gres(texts.gres);
    if (!node.gpus) out_.flag("GRES is absent, cut short or malformed: GPUs are unknown", line_);
    if (!texts.state.empty()) {
      const auto condition = parse_node_condition(texts.state);
      if (!condition) out_.flag("the state of a node is not one that we know", line_);
      node.condition = condition.value_or(node_condition::unknown);
    }
    if (!is_among(texts.reason, "none (null)")) node.reason = texts.reason;
    if (texts.partitions.size() > 4096) refuse(texts.partitions, "within the limit of 4 KiB");
    for (const std::string_view partition : split_words(texts.partitions, ",*")) {
      node.partitions.emplace_back(partition);
    }
    return node;
  }

  const line_source& lines_;
  std::int64_t line_;
  inventory_builder& out_;
};

inline constexpr std::string_view sinfo_advice = R"(Run: sinfo -N -o "%N|%P|%T|%c|%m|%G|%E")";

inline bool is_sinfo_header(const slurm_table& table) {
  return table.has("nodelist hostnames") && table.has("partition state cpus cpusaiot gres") &&
         !table.has("jobid jobidraw id job start starttime submit submittime elapsed duration");
}

inline void read_sinfo(line_source& lines, inventory_builder& out) {
  std::set<std::pair<std::string, std::string>> listed;
  const auto on_row = [&](const slurm_table& row) {
    if (row.has("partition") && row.may_be_cut("nodelist hostnames") &&
        !listed.emplace(row["nodelist hostnames"], row["partition"]).second) {
      lines.fail_here("a narrow column cut two nodes to one name. " + std::string(sinfo_advice));
    }
    if (row.column("reason") == 0 && row.has("timestamp")) {
      lines.fail_here("sinfo -R lists only the nodes that are out. " + std::string(sinfo_advice));
    }
    const std::string_view split = row["cpusaiot"];
    node_row(lines, lines.line(), out)
        .add({.hosts = row["nodelist hostnames"],
              .count = row["nodes"],
              .partitions = row["partition"],
              .state = row["state"],
              .cores =
                  row.has("cpus") || row["nodelist"].find_first_of("[,") != std::string_view::npos
                      ? row["cpus"]
                      : split.substr(split.rfind('/') + 1),
              .memory = row["memory"],
              .gres = row.may_be_cut("gres") ? "" : row["gres"],
              .reason = row["reason"]});
  };
  for_each_row(
      lines, is_sinfo_header, on_row, [&] { listed.clear(); }, [](std::string_view) {});
}

/// The column that a cell of `sinfo -h` can only be. No node has 2,048 CPUs or as few MiB.
inline std::string_view sinfo_column_of(std::string_view cell) {
  if (cell == "(null)" || cell.starts_with("gpu:")) return "GRES";
  if (const auto number = digits_value(cell); number >= 0) return number < 2048 ? "CPUS" : "MEMORY";
  if (parse_node_condition(cell)) return "STATE";
  if (cell.ends_with('*')) cell.remove_suffix(1);
  return std::ranges::all_of(cell, is_host_character) ? "PARTITION" : "";
}

/// The header of `sinfo -h` output that starts with the node and has GRES; empty if in doubt.
inline std::string guess_sinfo_header(line_source& lines) {
  std::string_view ahead = lines.peek(4096);
  std::string_view row;
  while (has_no_text(row) && !ahead.empty()) row = lines.take_line(ahead);
  const std::size_t mark = row.find_first_of("|\t;, ");
  if (mark == std::string_view::npos || has_no_text(row)) return {};
  cell_splitter splitter;
  cell_list cells = split_words(row);
  if (row[mark] != ' ') splitter.split(row, row.substr(mark, 1), cells);
  if (cells[0].empty() || !is_letter(cells[0].front()) ||
      std::ranges::none_of(cells[0], is_digit) || cells[0].ends_with('*')) {
    return {};
  }
  std::string header = "NODELIST";
  for (std::size_t i = 1; i < cells.size(); ++i) {
    const std::string_view name = cells[i].empty() ? "" : sinfo_column_of(cells[i]);
    if (!cells[i].empty() && header.find(name) != std::string_view::npos)
      return {};  // Unknown, or twice.
    (header += row[mark]) += name;
  }
  return header.find("GRES") == std::string_view::npos ? "" : header;
}

inline void read_headerless_sinfo(line_source& lines, const std::string& header,
                                  inventory_builder& out) {
  out.flag("no header; the fields were recognised by their contents", 1);
  slurm_table row(header, "");
  while (const auto line = lines.next()) {
    if (has_no_text(*line)) continue;
    if (!row.split(*line)) lines.fail_here(row.mismatch());
    node_row(lines, lines.line(), out)
        .add({row["nodelist"], "", row["partition"], row["state"], row["cpus"], row["memory"],
              row["gres"]});
  }
}

inline bool is_scontrol_nodes(line_source& lines) {
  std::string_view ahead = lines.peek(4096);
  while (!ahead.empty()) {
    if (trim(lines.take_line(ahead)).starts_with("NodeName=")) return true;
  }
  return false;
}

using scontrol_fields = std::map<std::string, std::string, std::less<>>;

/// Adds a line's KEY=VALUE pairs. Free text comes last, and nothing in it is taken for a key.
inline void add_scontrol_fields(std::string_view line, scontrol_fields& fields) {
  for (std::string_view word : split_words(line, " \t")) {
    const std::string_view key = take_until(word, '=');
    if (key == "Reason") {
      const std::string_view rest =
          line.substr(static_cast<std::size_t>(word.data() - line.data()));
      fields.emplace(key, trim(rest.substr(0, rest.rfind(" [", rest.find('@')))));
    }
    if (is_among(key, "Reason Comment Extra")) return;
    if (is_among(key, "NodeName Partitions State CPUTot RealMemory Gres"))
      fields.emplace(key, word);
  }
}

inline void read_scontrol_nodes(line_source& lines, inventory_builder& out) {
  scontrol_fields fields;
  std::int64_t first_line = 0;
  const auto finish_node = [&] {
    if (first_line == 0 && !fields.empty()) lines.fail_here("fields stand above the first node");
    if (first_line == 0) return;
    if (!fields.contains("State") || !fields.contains("CPUTot")) {
      lines.fail_at(first_line,
                    "the node lacks State or CPUTot, so this is not the whole output "
                    "of scontrol show nodes");
    }
    node_row(lines, first_line, out)
        .add({fields["NodeName"], "", fields["Partitions"], fields["State"], fields["CPUTot"],
              fields["RealMemory"], fields["Gres"], fields["Reason"]});
    fields.clear();
  };
  while (const auto line = lines.next()) {
    if (trim(*line).starts_with("NodeName=")) {
      finish_node();
      first_line = lines.line();
    }
    add_scontrol_fields(*line, fields);
  }
  finish_node();
}

/// Reads the nodes if the text is either program's; else reads nothing and gives false.
inline bool try_read_nodes(line_source& lines, const std::string& name, inventory_builder& out) {
  const bool scontrol = is_scontrol_nodes(lines);
  const bool sinfo = !scontrol && has_header(lines, is_sinfo_header);
  const std::string guessed = scontrol || sinfo ? "" : guess_sinfo_header(lines);
  if (!scontrol && !sinfo && guessed.empty()) return false;
  out.begin(name);
  if (scontrol) read_scontrol_nodes(lines, out);
  if (sinfo) read_sinfo(lines, out);
  if (!guessed.empty()) read_headerless_sinfo(lines, guessed, out);
  if (out.result.nodes.empty()) lines.fail_here("the file lists no nodes");
  if (lines.unterminated()) out.flag("the file has no last line end; it may be cut", lines.line());
  return true;
}

}  // namespace plenum::detail
