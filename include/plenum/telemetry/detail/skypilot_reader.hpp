#pragma once

// The rows of a SkyPilot vms.csv, and the joining of Google's hosts with their GPUs.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "plenum/telemetry/detail/csv_cells.hpp"
#include "plenum/telemetry/price_list.hpp"

namespace plenum::detail {

struct built_in_gpus {
  std::string_view gpu{};
  double count = 0;
};

/// The GPUs that one of Google's machine types always comes with; its name tells how many.
inline std::optional<built_in_gpus> gpus_of_google_host(std::string_view instance) {
  constexpr auto families = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"a2-highgpu-", "A100"},
      {"a2-megagpu-", "A100"},
      {"a2-ultragpu-", "A100-80GB"},
      {"a3-highgpu-", "H100"},
      {"a3-megagpu-", "H100-MEGA"},
      {"a3-ultragpu-", "H200"},
      {"a4-highgpu-", "B200"},
      {"g2-standard-", "L4"},
  });
  for (const auto& [prefix, gpu] : families) {
    if (!equal_ignoring_case(instance.substr(0, prefix.size()), prefix)) continue;
    instance.remove_prefix(prefix.size());
    std::int64_t count = take_whole(instance).value_or(0);
    if (gpu == "L4") count = count % 24 == 0 ? count / 12 : 1;  // the number is of vCPUs
    return built_in_gpus{gpu, static_cast<double>(count)};
  }
  return std::nullopt;
}

class skypilot_reader {
 public:
  skypilot_reader(line_source& lines, price_list& list, const price_list_options& options)
      : lines_(lines),
        list_(list),
        options_(options),
        row_(lines, header_naming(fields, lines, options.csv, "InstanceType, Price and Region"),
             list.report),
        columns_(fields, row_.header().titles, options.csv.columns),
        cells_(row_, options.csv.decimals) {}

  void read() {
    if (!columns_.fault().empty()) row_.fail(columns_.fault());
    for (const field needed : {instance, gpu, gpus, price, region}) {
      if (columns_.has(needed)) continue;
      row_.fail("no column is recognised as " + quote(fields[needed].name) +
                "; is it a SkyPilot vms.csv?");
    }
    if (!columns_.has(spot)) row_.flag("no column is recognised as SpotPrice");
    while (row_.next()) read_row();
    for (listed_row& each : rows_) attach_gpus(each);
    for (listed_row& each : rows_) settle_prices(each);
    for (auto& each : prices_) std::ranges::sort(each.second);
    for (const listed_row& each : rows_) keep(each);
    if (list_.offers.empty() && list_.accelerators.empty()) row_.fail("the file holds no prices");
  }

 private:
  enum field : std::uint8_t { instance, gpu, gpus, cores, memory, price, spot, region, zone };
  static constexpr auto fields = std::to_array<csv_field>({
      {"InstanceType", csv_measure::text, "instancetype"},
      {"AcceleratorName", csv_measure::text, "acceleratorname"},
      {"AcceleratorCount", csv_measure::count, "acceleratorcount"},
      {"vCPUs", csv_measure::count, "vcpus"},
      {"MemoryGiB", csv_measure::bytes, "memory"},
      {"Price", csv_measure::count, "price"},
      {"SpotPrice", csv_measure::count, "spotprice"},
      {"Region", csv_measure::text, "region"},
      {"AvailabilityZone", csv_measure::text, "availabilityzone zone"},
  });
  /// An assumption: regions differ by less than this, so a lower price may be a fault of the list.
  static constexpr double doubtful_share_of_median = 2.0 / 3;

  struct listed_row {
    cloud_offer offer;
    std::int64_t line = 0;
    bool joined = false;      ///< GPUs that are now part of a host's offer.
    bool lacks_gpus = false;  ///< A host whose GPUs have no row.
  };
  using gpu_place = std::tuple<std::string, double, std::string, std::string>;

  static gpu_place place_of(built_in_gpus part, const cloud_offer& where) {
    std::string name(part.gpu);
    std::ranges::transform(name, name.begin(), to_lower);
    return {name, part.count, std::string(where.region), std::string(where.zone)};
  }

  label text(field which) {
    const std::string_view cell = columns_.has(which) ? row_[columns_[which].index] : "";
    if (cell.size() > label::max_size)
      row_.reject(columns_[which].index, "a name may have at most 63 bytes");
    return is_missing(cell) ? label{} : label{cell};
  }

  std::optional<double> number(field which) {
    if (!columns_.has(which)) return std::nullopt;
    return cells_.amount({columns_[which].index});
  }

  /// An hourly price. A spreadsheet may have put a dollar sign before it.
  std::optional<spend_rate> rate(field which) {
    if (!columns_.has(which)) return std::nullopt;
    const std::size_t index = columns_[which].index;
    std::string_view cell = row_[index];
    const bool has_sign = options_.currency == currency{"USD"} && take(cell, '$');
    const auto hourly = has_sign ? cells_.number_in(index, trim_blanks(cell)) : number(which);
    if (has_sign && !(hourly >= 0 && hourly <= greatest_count)) {
      row_.reject(index, "it must be a price, zero or more, of a believable size");
    }
    return hourly ? std::optional(money{*hourly, options_.currency} / 1_h) : std::nullopt;
  }

  void read_row() {
    cloud_offer offer{.provider = options_.provider,
                      .region = text(region),
                      .zone = text(zone),
                      .instance = text(instance),
                      .gpu = text(gpu),
                      .gpus = gpu_count{number(gpus).value_or(0)},
                      .as_of = options_.as_of,
                      .source = "SkyPilot catalogue"};
    if (const auto count = number(cores)) offer.cores = core_count{*count};
    if (const auto size = number(memory))
      offer.memory = data_size{*size * columns_[memory].unit.value_or(0x1p30)};
    offer.on_demand = rate(price);
    if (const auto hourly = rate(spot)) offer.spot = spot_price{*hourly};
    if (offer.instance == "" && offer.gpu == "")
      return row_.skip("neither an instance type nor an accelerator");
    if (offer.region == "") row_.reject(columns_[region].index, "every price needs a region");
    if ((offer.gpu == "") != (offer.gpus == 0_gpu)) {
      row_.reject(columns_[gpus].index, "an accelerator needs both a name and a count");
    }
    ++list_.report.rows_read;
    if (offer.instance == "")
      loose_gpus_.try_emplace(place_of({offer.gpu, offer.gpus.base}, offer), rows_.size());
    rows_.push_back({offer, row_.line()});
  }

  /// A way to buy is offered only if both the host and its GPUs have a price for it.
  void attach_gpus(listed_row& row) {
    cloud_offer& host = row.offer;
    const auto wanted = host.gpu == "" ? gpus_of_google_host(host.instance) : std::nullopt;
    if (!wanted) return;
    const auto found = loose_gpus_.find(place_of(*wanted, host));
    row.lacks_gpus = found == loose_gpus_.end();
    if (row.lacks_gpus) return;
    rows_[found->second].joined = true;
    const cloud_offer& part = rows_[found->second].offer;
    host.gpu = part.gpu;
    host.gpus = part.gpus;
    const bool on_demand = host.on_demand && part.on_demand && part.on_demand->base > 0;
    host.on_demand = on_demand ? std::optional(*host.on_demand + *part.on_demand) : std::nullopt;
    const bool on_spot = host.spot && part.spot && part.spot->rate.base > 0;
    host.spot =
        on_spot ? std::optional(spot_price{host.spot->rate + part.spot->rate}) : std::nullopt;
  }

  /// The lists write zero for a price that they lack.
  void settle_prices(listed_row& row) {
    if (row.joined || row.lacks_gpus) return;
    cloud_offer& offer = row.offer;
    const bool free = offer.on_demand && offer.on_demand->base == 0;
    const bool free_spot = offer.spot && offer.spot->rate.base == 0;
    if (free) offer.on_demand.reset();
    if (free_spot) offer.spot.reset();
    if (free || free_spot) note(row, row_action::repaired, "a price of zero is taken as unknown");
    if (offer.on_demand) prices_[std::string(offer.instance)].push_back(offer.on_demand->base);
  }

  void keep(const listed_row& row) {
    const cloud_offer& offer = row.offer;
    if (row.joined) return;
    if (row.lacks_gpus)
      return note(row, row_action::skipped, "a host whose GPUs have no row in its zone");
    if (!offer.on_demand && !offer.spot) return note(row, row_action::skipped, "no price");
    if (offer.instance == "") {
      list_.accelerators.push_back(offer);
      return note(row, row_action::flagged, "an accelerator without a host is listed apart");
    }
    list_.offers.push_back(offer);
    const double count = offer.gpus.base;
    if (count > 1 && !std::has_single_bit(static_cast<std::uint64_t>(count))) {
      note(row, row_action::flagged, "an unusual number of GPUs; check it with the provider");
    }
    if (!offer.on_demand) return;
    if (offer.spot && offer.spot->rate >= *offer.on_demand)
      note(row, row_action::flagged, "spot costs no less than on demand");
    const std::vector<double>& others = prices_[std::string(offer.instance)];
    if (offer.on_demand->base < doubtful_share_of_median * others[others.size() / 2]) {
      note(row, row_action::flagged,
           "a price far below the instance's median; check it with the provider");
    }
  }

  void note(const listed_row& row, row_action action, std::string_view reason) {
    add_note(list_.report, action, reason, lines_.name(), row.line);
  }

  line_source& lines_;
  price_list& list_;
  const price_list_options& options_;
  csv_rows row_;
  csv_columns columns_;
  csv_cells cells_;
  std::vector<listed_row> rows_;
  std::map<gpu_place, std::size_t> loose_gpus_;
  std::map<std::string, std::vector<double>> prices_;  ///< On demand, by instance type.
};

}  // namespace plenum::detail
