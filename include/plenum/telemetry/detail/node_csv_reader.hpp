#pragma once

// A CSV with a row for each node, or for each range of like nodes.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "plenum/telemetry/detail/csv_cells.hpp"
#include "plenum/telemetry/detail/host_list.hpp"
#include "plenum/telemetry/detail/inventory_builder.hpp"
#include "plenum/telemetry/detail/node_cells.hpp"

namespace plenum::detail {

class node_csv_reader {
 public:
  enum field : std::uint8_t { node, count, cores, memory, gpus, gpu_type, partition, state, time };
  static constexpr auto fields = std::to_array<csv_field>({
      {"node", csv_measure::text,
       "node nodename nodeid hostname host machine machineid machinename server servername sn"},
      {"count", csv_measure::count, "count quantity qty nodes numnodes nodecount"},
      {"cores", csv_measure::count,
       "cores cpus ncpus numcpus numcores cpucount corecount cpucores vcpus processors capcpu cpu"},
      {"memory", csv_measure::bytes, "memory mem ram realmemory capmem"},
      {"gpus", csv_measure::count, "gpus ngpus numgpus numgpu gpunum gpucount capgpu gpu"},
      {"gpu_type", csv_measure::text, "gputype gpumodel gpuname acceleratortype model"},
      {"partition", csv_measure::text, "partition partitions queue pool"},
      {"state", csv_measure::text, "state status"},
      // Only to tell a list of nodes from a table of what happened on them.
      {"time", csv_measure::time,
       "time timestamp datetime date ts start starttime end endtime submit submittime duration "
       "runtime elapsed walltime jobid job user"},
  });

  /// The header, if the text ahead is such a table. Reads nothing.
  static std::optional<csv_header> header_in(line_source& lines, const csv_options& options) {
    return find_header(lines, options.delimiter, [&](const csv_header& line, auto /*below*/) {
      const csv_columns found(fields, line.titles, options.columns);
      return found.has(node) && (found.has(cores) || found.has(gpus)) && !found.has(time);
    });
  }

  node_csv_reader(line_source& lines, csv_header header, inventory_builder& out,
                  const csv_options& options)
      : out_(out),
        row_(lines, std::move(header), out.result.report),
        columns_(fields, row_.header().titles, options.columns),
        cells_(row_, options.decimals) {}

  void read() {
    if (!columns_.fault().empty()) row_.fail(columns_.fault());
    row_.flag_unread(columns_);
    bool any = false;
    for (; row_.next(); any = true) read_row();
    if (!any) row_.fail("the file lists no nodes");
  }

 private:
  [[nodiscard]] std::string_view text(field which) const {
    const std::string_view cell = columns_.has(which) ? row_[columns_[which].index] : "";
    return is_missing(cell) ? "" : cell;
  }

  std::optional<double> amount(field which) {
    return columns_.has(which) ? cells_.amount(columns_[which]) : std::nullopt;
  }

  void read_row() {
    out_.count_row();
    const std::vector<std::string> names = hosts();
    inventory_node each{.cores = whole_cores(), .memory = bytes(), .gpus = cards()};
    if (!text(state).empty()) {
      const auto condition = equal_ignoring_case(text(state), "ready")
                                 ? node_condition::ready
                                 : parse_node_condition(text(state));
      if (!condition) row_.flag("the state of a node is not one that we know");
      each.condition = condition.value_or(node_condition::unknown);
    }
    if (text(partition).size() > 4096) row_.fail("the partitions are past the limit of 4 KiB");
    for (const std::string_view name : split_words(text(partition), ",*")) {
      each.partitions.emplace_back(trim_blanks(name));
    }
    for (const std::string& name : names) {
      each.name = name;
      out_.add(each, row_.line());
    }
  }

  std::vector<std::string> hosts() {
    const std::string_view list = text(node);
    // In a spreadsheet, "Node 1" is one name.
    const auto names = list.find_first_of("[,") == std::string_view::npos
                           ? std::optional(std::vector{std::string(list)})
                           : expand_hosts(list);
    if (list.empty() || !names || names->empty()) {
      row_.reject(columns_[node].index, "it must be a name, or a range such as gpu[01-16]");
    }
    const auto listed = static_cast<double>(names->size());
    if (amount(count).value_or(listed) != listed) {
      row_.reject(
          columns_[count].index,
          "the row must name that many nodes, as gpu[01-16] does, and give the size of one");
    }
    return *names;
  }

  std::optional<std::int64_t> whole_cores() {
    const std::optional<double> given = amount(cores);
    if (!given) return std::nullopt;
    const double whole = std::floor(*given + 1e-6);  // Thousandths are not exact in binary.
    if (*given - whole > 1e-6) row_.flag("a part of a core is not counted");
    return static_cast<std::int64_t>(whole);
  }

  std::optional<data_size> bytes() {
    if (text(memory).empty()) return std::nullopt;
    if (!columns_[memory].unit && !is_letter(text(memory).back())) {
      row_.flag("memory has no unit, so it is unknown; give one (column_mapping::unit)");
      return std::nullopt;
    }
    const auto size = cells_.scaled_number(columns_[memory], csv_measure::bytes, 1);
    if (!size || *size < 0 || *size > 1e18) {
      row_.reject(columns_[memory].index, "it must be an amount of memory, such as 512 GiB");
    }
    return data_size{*size};
  }

  std::optional<std::vector<gpu_group>> cards() {
    const std::optional<double> given = amount(gpus);
    if (!given) {
      row_.flag("no count of GPUs is given, so they are unknown");
      return std::nullopt;
    }
    if (*given != std::floor(*given)) row_.reject(columns_[gpus].index, "it must be whole");
    std::vector<gpu_group> groups;
    add_gpus(groups, text(gpu_type), *given);
    return groups;
  }

  inventory_builder& out_;
  csv_rows row_;
  csv_columns columns_;
  csv_cells cells_;
};

/// Reads the nodes if the text is such a table; else reads nothing and gives false.
inline bool try_read_node_csv(line_source& lines, inventory_builder& out,
                              const csv_options& options) {
  auto header = node_csv_reader::header_in(lines, options);
  if (!header) return false;
  out.begin(lines.name());
  node_csv_reader(lines, std::move(*header), out, options).read();
  return true;
}

}  // namespace plenum::detail
