#pragma once

// The output of `nvidia-smi --query-gpu=... --format=csv`, with or without `nounits`.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "plenum/telemetry/detail/csv_times.hpp"
#include "plenum/telemetry/detail/metric_builder.hpp"

namespace plenum::detail {

class nvidia_smi_reader {
 public:
  nvidia_smi_reader(line_source& lines, metric_builder& out, const csv_options& options)
      : out_(out),
        row_(lines, header_naming(fields, lines, options, "fields of nvidia-smi --query-gpu"),
             out.result.report),
        columns_(fields, row_.header().titles, options.columns),
        cells_(row_, options.decimals),
        times_(row_, cells_, options.dates) {}

  void read() {
    if (!columns_.fault().empty()) row_.fail(columns_.fault());
    if (!columns_.has(index) && !columns_.has(uuid) && !columns_.has(bus)) {
      row_.fail("nothing tells the GPUs apart; add index or uuid to --query-gpu");
    }
    row_.flag_unread(columns_);
    bool any = false;
    while (row_.next()) any = read_row();
    if (!any) row_.fail("the file holds no readings of utilisation, memory, power or temperature");
  }

 private:
  enum field : std::uint8_t { time, node, index, uuid, bus, name, first_gauge };
  static constexpr auto fields = std::to_array<csv_field>({
      {"time", csv_measure::time, "timestamp time"},
      {"node", csv_measure::text, "hostname host node"},
      {"index", csv_measure::text, "index"},
      {"uuid", csv_measure::text, "uuid gpuuuid"},
      {"pci.bus_id", csv_measure::text, "pcibusid gpubusid"},
      {"name", csv_measure::text, "name gpuname"},
      {"utilization.gpu", csv_measure::text, "utilizationgpu"},
      {"utilization.memory", csv_measure::text, "utilizationmemory"},
      {"memory.used", csv_measure::text, "memoryusedmib memoryused"},
      {"memory.free", csv_measure::text, "memoryfreemib memoryfree"},
      {"memory.total", csv_measure::text, "memorytotalmib memorytotal"},
      {"power.draw", csv_measure::text, "powerdraww powerdraw powerdrawaveragew powerdrawinstantw"},
      {"temperature.gpu", csv_measure::text, "temperaturegpu"},
      {"temperature.memory", csv_measure::text, "temperaturememory"},
  });

  struct gauge {
    metric what;
    std::string_view unit;
    double scale = 1;
    double offset = 0;
  };
  /// In the order of `fields`, from `first_gauge`.
  static constexpr std::array<gauge, 8> gauges{{
      {metric::gpu_utilization, "%", 0.01, 0},
      {metric::memory_activity, "%", 0.01, 0},
      {metric::gpu_memory_used, "MiB", 0x1p20, 0},
      {metric::gpu_memory_free, "MiB", 0x1p20, 0},
      {metric::gpu_memory_total, "MiB", 0x1p20, 0},
      {metric::gpu_power, "W", 1, 0},
      {metric::gpu_temperature, "C", 1, 273.15},
      {metric::gpu_memory_temperature, "C", 1, 273.15},
  }};
  static_assert(first_gauge + gauges.size() == fields.size());

  [[nodiscard]] std::string label(field which) const {
    const std::string_view text = columns_.has(which) ? row_[columns_[which].index] : "";
    return std::string(is_absent(text) ? "" : text);
  }

  /// Such as "[N/A]", "[Not Supported]" or "[GPU is lost]".
  static bool is_absent(std::string_view text) {
    return is_missing(text) || text == "ERR!" || (text.starts_with('[') && text.ends_with(']'));
  }

  bool read_row() {
    out_.count_row();
    const auto when = columns_.has(time) ? times_.moment(columns_[time]) : std::nullopt;
    const metric_labels labels{.node = label(node),
                               .gpu = label(columns_.has(index) ? index : bus),
                               .gpu_uuid = label(uuid),
                               .gpu_type = label(name)};
    bool any = false;
    bool whole = true;
    for (std::size_t i = 0; i < gauges.size(); ++i) {
      if (!columns_.has(first_gauge + i)) continue;
      const std::size_t series = out_.series(gauges[i].what, labels);
      const auto& earlier = out_.result.series[series].readings;
      if (when && !earlier.empty() && earlier.back().time == when) {
        row_.flag("a GPU has two readings at one time, and the first is kept");
      }
      whole &= out_.add(series, when, reading(columns_[first_gauge + i].index, gauges[i]));
      any = true;
    }
    if (!whole) row_.flag("a reading is absent or impossible, and is left out");
    return any;
  }

  std::optional<double> reading(std::size_t place, const gauge& kind) {
    std::string_view text = row_[place];
    if (is_absent(text)) return std::nullopt;
    const std::size_t digits = text.size() - (std::min)(text.size(), kind.unit.size());
    if (equal_ignoring_case(text.substr(digits), kind.unit)) text = text.substr(0, digits);
    const auto number = cells_.number_in(place, trim_blanks(text));
    if (!number) row_.reject(place, "it must be a number in " + std::string(kind.unit));
    return *number * kind.scale + kind.offset;
  }

  metric_builder& out_;
  csv_rows row_;
  csv_columns columns_;
  csv_cells cells_;
  csv_times times_;
};

}  // namespace plenum::detail
