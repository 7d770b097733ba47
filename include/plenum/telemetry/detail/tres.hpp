#pragma once

// Slurm's amounts, and its lists of trackable resources (TRES) and generic resources (GRES).

#include <cmath>
#include <optional>
#include <string>
#include <string_view>

#include "plenum/telemetry/detail/log_builder.hpp"
#include "plenum/telemetry/detail/scan.hpp"

namespace plenum::detail {

/// The power of 1024 that a leading K, M, G, T or P stands for.
inline std::optional<double> take_binary_prefix(std::string_view& text) {
  if (text.empty()) return std::nullopt;
  const std::size_t index = std::string_view("kmgtp").find(to_lower(text.front()));
  if (index == std::string_view::npos) return std::nullopt;
  text.remove_prefix(1);
  return static_cast<double>(std::uint64_t{1} << (10 * (index + 1)));
}

/// A whole count, such as "8" or "2.50K" (2560).
inline std::optional<double> parse_slurm_count(std::string_view text) {
  auto count = take_decimal(text);
  if (!count) return std::nullopt;
  if (const auto scale = take_binary_prefix(text)) count = std::round(*count * *scale);
  if (!text.empty() || *count != std::floor(*count) || *count > greatest_count) return std::nullopt;
  return count;
}

/// An amount such as "62.50G"; a bare number is in MiB.
inline std::optional<data_size> take_slurm_memory(std::string_view& text) {
  const auto amount = take_decimal(text);
  if (!amount) return std::nullopt;
  return data_size{*amount * take_binary_prefix(text).value_or(1024 * 1024)};
}

/// A ReqMem cell. Before Slurm 21.08 it ends in "c" (a core) or "n" (a node). Zero asks for whole
/// nodes, and so states no amount.
inline recorded<data_size> requested_memory(std::string_view text, const job_record& job) {
  constexpr data_size corrupt{0x1p51};  // Some releases print a flag bit as part of the amount.
  const auto amount = take_slurm_memory(text);
  if (!amount || *amount == data_size{} || *amount >= corrupt) return {};
  if (equal_ignoring_case(text, "c")) return *amount * (*job.cores).base;
  if (equal_ignoring_case(text, "n")) return *amount * (*job.nodes).base;
  return text.empty() ? recorded(*amount) : std::nullopt;
}

struct resource_list {
  recorded<core_count> cores{};
  recorded<node_count> nodes{};
  recorded<data_size> memory{};
  recorded<gpu_count> gpus{};
  std::string gpu_type{};
  bool cut = false;          ///< A fixed-width column was too narrow for it.
  bool shares_gpus = false;  ///< It has shards or MPS shares of a GPU.

  void add_gpu_type(std::string_view type) {
    if (!gpu_type.empty()) gpu_type += '+';
    gpu_type += type;
  }
};

/// Drops the entry that a fixed-width column cut, as in "cpu=8,gres/g+".
inline bool drop_cut_entry(std::string_view& text) {
  if (!text.ends_with('+')) return false;
  const std::size_t comma = text.rfind(',');
  text = text.substr(0, comma == std::string_view::npos ? 0 : comma);
  return true;
}

/// Sets a count that a list may give only once.
template <class Count>
bool set_count_once(recorded<Count>& count, std::string_view text) {
  const auto value = parse_slurm_count(text);
  if (count || !value) return false;
  count = Count{*value};
  return true;
}

inline bool add_tres_entry(resource_list& list, gpu_count& typed, std::string_view key,
                           std::string_view value) {
  constexpr std::string_view typed_gpu = "gres/gpu:";
  if (equal_ignoring_case(key, "cpu")) return set_count_once(list.cores, value);
  if (equal_ignoring_case(key, "node")) return set_count_once(list.nodes, value);
  if (equal_ignoring_case(key, "gres/gpu")) return set_count_once(list.gpus, value);
  if (equal_ignoring_case(key, "mem")) {
    const auto amount = take_slurm_memory(value);
    if (amount && *amount > data_size{}) list.memory = *amount;
    return amount && value.empty();
  }
  if (equal_ignoring_case(key.substr(0, typed_gpu.size()), typed_gpu)) {
    const auto count = parse_slurm_count(value);
    if (count > 0) list.add_gpu_type(key.substr(typed_gpu.size()));
    typed += gpu_count{count.value_or(0)};
    return count.has_value();
  }
  list.shares_gpus |= key.starts_with("gres/shard") || key.starts_with("gres/mps");
  return !key.empty() && !value.empty();
}

/// "cpu=8,gres/gpu:a100=2,gres/gpu=2,mem=64G,node=1". Typed GPUs break the untyped total down.
inline std::optional<resource_list> parse_tres(std::string_view text) {
  if (text.ends_with(',')) return std::nullopt;
  resource_list list;
  list.cut = drop_cut_entry(text);
  gpu_count typed;
  bool billed = false;
  while (!text.empty()) {
    std::string_view value = take_until(text, ',');
    const std::string_view key = trim_blanks(take_until(value, '='));
    if (key == "billing" && std::exchange(billed, true)) return std::nullopt;
    if (!add_tres_entry(list, typed, key, value)) return std::nullopt;
  }
  if (typed > *list.gpus) return std::nullopt;
  if (typed > gpu_count{} && typed < *list.gpus) list.add_gpu_type("other");
  if (!list.gpus && !list.cut) list.gpus = typed;
  return list;
}

/// "gpu:2" or "gpu:a100:2", from the AllocGRES of releases before 20.11. Gives nothing
/// for a list that is cut, or that has a number in place of a name.
inline std::optional<resource_list> parse_gres(std::string_view text) {
  if (text.ends_with('+')) return std::nullopt;
  resource_list list;
  gpu_count gpus;
  while (!text.empty()) {
    std::string_view entry = take_until(text, ',');
    if (entry.empty() || is_digit(entry.front())) return std::nullopt;
    std::string_view kind = take_until(entry, ':');
    if (kind.starts_with("gres/")) kind.remove_prefix(5);
    if (!equal_ignoring_case(kind, "gpu")) continue;
    if (!entry.empty() && !parse_slurm_count(entry)) list.add_gpu_type(take_until(entry, ':'));
    const auto count = entry.empty() ? 1.0 : parse_slurm_count(entry);
    if (!count) return std::nullopt;
    gpus += gpu_count{*count};
  }
  list.gpus = gpus;
  return list;
}

}  // namespace plenum::detail
