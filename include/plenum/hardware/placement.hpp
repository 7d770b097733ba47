#pragma once

// How many jobs of a mix a pool holds at once, and what is then stranded.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "plenum/hardware/detail/packing.hpp"
#include "plenum/hardware/job_shape.hpp"
#include "plenum/hardware/pool.hpp"

namespace plenum {

/// The jobs of one shape that are placed.
struct placed_jobs {
  std::int64_t in_mix = 0;  ///< In the proportions of the mix.
  std::int64_t extra = 0;   ///< In the room that was then left.
  bool runs = true;         ///< If not, even the empty pool cannot take one, and it is left out.
};

/// Idle GPUs that no job of the mix can use, by cause.
struct stranded_gpus {
  std::int64_t by_cores = 0;        ///< Their host has too few cores left.
  std::int64_t by_host_memory = 0;  ///< Their host has the cores, but too little memory left.
  std::int64_t by_boundaries = 0;   ///< Too few are together, or they pad a job's whole hosts.
  std::int64_t unwanted = 0;        ///< Only jobs without GPUs want their host.

  /// Of all causes.
  [[nodiscard]] constexpr std::int64_t total() const {
    return by_cores + by_host_memory + by_boundaries + unwanted;
  }
};

/// A pool that is full of a mix. Busy and stranded GPUs add up to the pool's.
struct placement {
  std::int64_t mixes = 0;  ///< Whole copies of the mix.
  /// Copies if GPUs, cores and memory were each pooled across hosts: no placement can beat it.
  std::int64_t pooled_mixes = 0;
  bounded_list<placed_jobs, detail::max_job_shapes> jobs{};  ///< In the order of the mix.
  std::int64_t busy_gpus = 0;
  stranded_gpus stranded{};
  std::optional<std::int64_t> idle_cores{};  ///< That no job asked for.
  std::optional<data_size> idle_host_memory{};
};

namespace detail {

constexpr void check(const job_shape& job, const node& server) {
  require_non_negative("job_shape.gpus", job.gpus);
  require_non_negative("job_shape.cores", job.cores);
  require(job.gpus > 0 || job.cores > 0, "job_shape.cores", job.cores, "above zero without GPUs");
  require_non_negative("job_shape.host_memory", job.host_memory);
  require_non_negative("job_shape.gpu_memory", job.gpu_memory);
  require(job.count >= 1 && job.count <= 1'000'000, "job_shape.count", job.count,
          "from 1 to a million");
  if (job.cores > 0) require_known("node.cores", server.cores);
  if (job.host_memory > data_size{}) require_known("node.memory", server.memory);
  if (job.gpu_memory > data_size{}) require_known("node.gpu.memory", server.gpu.memory);
}

/// An unknown figure, which no job then asks for, is zero.
constexpr host_group hosts_of(const pool& cluster) {
  static_cast<void>(cluster.racks());  // checks its fields
  const node& server = cluster.node;
  return {{server.gpus / server.hosts, server.cores.value_or(0) / server.hosts,
           floor_count(server.memory.value_or(data_size{}) / server.hosts / 1_B)},
          cluster.nodes * server.hosts};
}

/// A job spans hosts only for its GPUs or, if it has none, for its cores.
constexpr job_pieces pieces_of(const job_shape& job, const host_group& all, const node& server) {
  const host_room& host = all.free;
  if (job.gpus > 0 ? host.gpus == 0 : host.cores == 0) return {.runs = false};
  const std::int64_t hosts =
      job.gpus > 0 ? divide_up(job.gpus, host.gpus) : divide_up(job.cores, host.cores);
  const host_room piece{divide_up(job.gpus, hosts), divide_up(job.cores, hosts),
                        ceil_count(job.host_memory / hosts / 1_B)};
  const bool runs = hosts <= all.hosts && host.holds(piece) > 0 &&
                    job.gpu_memory <= server.gpu.memory.value_or(data_size{});
  return {hosts > 1 ? host : piece, hosts, runs};
}

/// A mix on a pool: the shapes that can run, those that take most of a host first.
class mix_packer {
 public:
  constexpr mix_packer(std::span<const job_shape> mix, const pool& cluster)
      : mix_(mix), all_(hosts_of(cluster)) {
    for (const job_shape& job : mix) {
      check(job, cluster.node);
      pieces_.push_back(pieces_of(job, all_, cluster.node));
      if (!pieces_[pieces_.size() - 1].runs) continue;
      insert_sorted(order_, pieces_.size() - 1,
                    [this](std::size_t a, std::size_t b) { return larger(a, b); });
    }
  }

  [[nodiscard]] constexpr placement fill() const {
    placement result{.pooled_mixes = pooled_mixes()};
    host_groups hosts = place_most(result.pooled_mixes, result.mixes);
    for (const job_pieces& job : pieces_) result.jobs.push_back({.runs = job.runs});
    for (const std::size_t i : order_) {
      const job_pieces& job = pieces_[i];
      const std::int64_t extra = hosts.room_for(job.piece) / job.hosts;
      hosts.place(job.piece, extra * job.hosts, packing_style::pack);
      result.jobs[i] = {result.mixes * mix_[i].count, extra};
      const std::int64_t placed = result.jobs[i].in_mix + extra;
      result.busy_gpus += placed * mix_[i].gpus;
      (mix_[i].gpus > 0 ? result.stranded.by_boundaries : result.stranded.unwanted) +=
          placed * (job.piece.gpus * job.hosts - mix_[i].gpus);
    }
    for (const host_group& group : hosts) {
      result.stranded.*cause_at(group.free) += group.free.gpus * group.hosts;
    }
    return result;
  }

 private:
  [[nodiscard]] constexpr bool larger(std::size_t a, std::size_t b) const {
    const auto key = [this](const job_pieces& job) {
      return std::array{-all_.free.holds(job.piece), job.hosts, job.piece.gpus, job.piece.cores,
                        job.piece.bytes};
    };
    return key(pieces_[a]) > key(pieces_[b]);
  }

  [[nodiscard]] constexpr std::int64_t pooled_mixes() const {
    if (order_.empty()) return 0;
    const auto copies = [this](std::int64_t on_a_host, auto amount_of) {
      double wanted = 0;
      for (const std::size_t i : order_)
        wanted += base_of(amount_of(mix_[i])) * base_of(mix_[i].count);
      return wanted > 0 ? base_of(on_a_host) * base_of(all_.hosts) / wanted : infinity;
    };
    return floor_count((std::min)(
        {copies(all_.free.gpus, [](const job_shape& job) { return job.gpus; }),
         copies(all_.free.cores, [](const job_shape& job) { return job.cores; }),
         copies(all_.free.bytes, [](const job_shape& job) { return job.host_memory; })}));
  }

  /// False if they do not all fit.
  [[nodiscard]] constexpr bool place(host_groups& hosts, std::int64_t mixes,
                                     packing_style style) const {
    for (const std::size_t i : order_) {
      const std::int64_t count = mixes * mix_[i].count * pieces_[i].hosts;
      if (hosts.room_for(pieces_[i].piece) < count) return false;
      hosts.place(pieces_[i].piece, count, style);
    }
    return true;
  }

  /// Bisects on the number of copies for each style, and keeps the better.
  [[nodiscard]] constexpr host_groups place_most(std::int64_t bound, std::int64_t& mixes) const {
    host_groups best(all_);
    for (const packing_style style : {packing_style::pack, packing_style::spread}) {
      for (std::int64_t high = bound; mixes < high;) {
        const std::int64_t middle = high - (high - mixes) / 2;
        if (host_groups hosts(all_); place(hosts, middle, style)) {
          best = hosts;
          mixes = middle;
        } else {
          high = middle - 1;
        }
      }
    }
    return best;
  }

  /// What stops the shape that comes closest to using a host's idle GPUs.
  [[nodiscard]] constexpr std::int64_t stranded_gpus::*cause_at(const host_room& free) const {
    std::int64_t stranded_gpus::*cause = &stranded_gpus::unwanted;
    bool gpus_suffice = false;
    for (const std::size_t i : order_) {
      const job_pieces& job = pieces_[i];
      if (mix_[i].gpus == 0) continue;
      if (job.hosts == 1 && job.piece.gpus <= free.gpus) {
        if (job.piece.cores <= free.cores) return &stranded_gpus::by_host_memory;
        gpus_suffice = true;
      }
      cause = gpus_suffice ? &stranded_gpus::by_cores : &stranded_gpus::by_boundaries;
    }
    return cause;
  }

  std::span<const job_shape> mix_;
  host_group all_;
  bounded_list<job_pieces, max_job_shapes> pieces_;
  bounded_list<std::size_t, max_job_shapes> order_;
};

}  // namespace detail

/// Fills a pool with as many whole copies of a mix as it can, then with any of its jobs that still
/// fit. Packing is NP-hard, so this is a placement that exists, and not always the best there is.
[[nodiscard]] constexpr placement placement_of(std::span<const job_shape> mix,
                                               const pool& cluster) {
  detail::require(!mix.empty() && mix.size() <= detail::max_job_shapes, "the number of job shapes",
                  mix.size(), "from 1 to 32");
  placement result = detail::mix_packer(mix, cluster).fill();
  std::int64_t cores = 0;
  data_size memory{};
  for (std::size_t i = 0; i < mix.size(); ++i) {
    const std::int64_t placed = result.jobs[i].in_mix + result.jobs[i].extra;
    cores += placed * mix[i].cores;
    memory += placed * mix[i].host_memory;
  }
  const node& server = cluster.node;
  if (server.cores) result.idle_cores = std::optional{cluster.nodes * *server.cores - cores};
  if (server.memory)
    result.idle_host_memory = std::optional{cluster.nodes * *server.memory - memory};
  return result;
}

/// For jobs that are all alike.
[[nodiscard]] constexpr placement placement_of(const job_shape& job, const pool& cluster) {
  return placement_of(std::span{&job, 1}, cluster);
}

}  // namespace plenum
