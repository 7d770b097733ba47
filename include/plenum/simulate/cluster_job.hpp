#pragma once

#include <cstdint>

#include "plenum/units/detail/check.hpp"
#include "plenum/units/quantities.hpp"

namespace plenum {

/// A job as a scheduler sees it. Amounts are totals, which are split evenly over its nodes and
/// rounded up. It gets all of them at once or none. A function that takes a count of `units` in
/// place of a cluster reads only `submit`, `hold`, `size`, `run_time` and `time_limit`, unless it
/// says otherwise, and refuses a size of 0.
struct cluster_job {
  duration submit{};      ///< On any clock that all the jobs share.
  std::int64_t size = 0;  ///< In the cluster's scarce unit. May be 0 if it asks for cores.
  duration run_time = detail::required<duration>;  ///< Without staging.
  duration time_limit{};   ///< As asked for; raised to `run_time` if that is longer.
  std::int64_t nodes = 0;  ///< 0 means as few of its partition's largest nodes as hold it.
  core_count cores{};
  data_size memory{};
  data_size input{};      ///< Staged at the start of every attempt, while it holds its nodes.
  duration hold{};        ///< From submission until it may start: dependencies, begin times.
  duration checkpoint{};  ///< Work is saved this often; 0 means never.
  duration idle{};        ///< The last part of `run_time`, in which it holds its nodes unused.
  std::int32_t user = 0;  ///< Users, accounts and QOS have any numbers from 0 up.
  std::int32_t account = 0;
  std::int32_t qos = 0;          ///< Its tier of service. The number ranks nothing.
  std::int32_t partition = 0;    ///< A position in `scheduled_cluster::partitions`.
  std::int32_t precedence = 0;   ///< A higher one comes first in the queue, whatever the order.
  std::int32_t reservation = 0;  ///< The `node_window::reservation` that it may use, or 0.
  bool exclusive = false;        ///< It shares no node.
};

namespace detail {

/// Bounds the nodes of a job or a cluster.
inline constexpr std::int32_t most_nodes_simulated = 10'000'000;
/// Bounds units and cores, so that their sums over a cluster cannot overflow.
inline constexpr std::int64_t most_units = 100'000'000;

constexpr void require_nodes(const char* field, std::int64_t nodes) {
  require(nodes >= 0 && nodes <= most_nodes_simulated, field, nodes, "from 0 to 10,000,000");
}

template <class T>
constexpr void require_amount(const char* field, T amount) {
  require(base_of(amount) >= 0 && base_of(amount) <= most_units, field, amount,
          "from 0 to 100,000,000");
}

constexpr void require_memory(const char* field, data_size memory) {
  require(memory.base >= 0 && memory.base <= 1e17, field, memory, "from 0 to 100 PB");
}

constexpr void require_finite(const char* field, duration time) {
  require(time.base > -infinity && time.base < infinity, field, time, "finite");
}

constexpr void check(const cluster_job& job) {
  require_finite("cluster_job.submit", job.submit);
  require_amount("cluster_job.size", job.size);
  require_amount("cluster_job.cores", job.cores);
  require(job.size > 0 || job.cores.base > 0, "cluster_job.size", job.size,
          "above zero in a job without cores");
  require_positive("cluster_job.run_time", job.run_time);
  require_non_negative("cluster_job.time_limit", job.time_limit);
  require_nodes("cluster_job.nodes", job.nodes);
  require_memory("cluster_job.memory", job.memory);
  require_non_negative("cluster_job.input", job.input);
  require_non_negative("cluster_job.hold", job.hold);
  require_non_negative("cluster_job.checkpoint", job.checkpoint);
  require(job.idle.base >= 0 && job.idle <= job.run_time, "cluster_job.idle", job.idle,
          "from 0 to the run time");
  require_non_negative("cluster_job.user", job.user);
  require_non_negative("cluster_job.account", job.account);
  require_non_negative("cluster_job.qos", job.qos);
  require_non_negative("cluster_job.reservation", job.reservation);
}

}  // namespace detail
}  // namespace plenum
