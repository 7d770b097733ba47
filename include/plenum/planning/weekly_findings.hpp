#pragma once

// What an operator looks at each week: anomalous jobs, imbalance and failing nodes.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plenum/units/fraction.hpp"
#include "plenum/units/quantities.hpp"

namespace plenum {

/// What was amiss with a job. The first that applies counts.
enum class job_anomaly : std::uint8_t {
  idle,       ///< It held its units for over an hour, and used under 5 % of them.
  failed,     ///< After over an hour.
  timed_out,  ///< After over an hour.
  starved     ///< It waited, or has waited, over five times the promise.
};

/// A job of the last week that wasted capacity, or waited far too long.
struct anomalous_job {
  job_anomaly anomaly = job_anomaly::failed;
  std::string id{};
  std::string name{};
  std::string user{};
  std::int64_t size = 0;
  duration time{};  ///< For which it ran; or if starved, waited.
};

/// One partition's share of the week's work, beside its wait.
struct queue_balance {
  std::string name{};
  std::int64_t jobs = 0;
  fraction share_of_work{};
  std::optional<duration> wait{};  ///< At the promise's percentile.
};

/// Over four weeks, as one week has too few failures to tell a bad node from bad luck.
struct failing_node {
  std::string name{};
  std::int64_t attempts = 0;
  std::int64_t failed = 0;
  std::int64_t node_failures = 0;  ///< Attempts that the scheduler ended for the loss of a node.
  std::int64_t outages = 0;        ///< Downtime events other than maintenance.
};

/// Of the week that ends with the log's last arrival. Each list has its worst ten at most.
struct weekly_findings {
  std::vector<anomalous_job> jobs{};
  bool by_account = false;  ///< The log has one partition, so `balance` is of accounts.
  std::vector<queue_balance> balance{};
  bool nodes_known = false;  ///< Whether any export names nodes.
  std::vector<failing_node> nodes{};
};

}  // namespace plenum
