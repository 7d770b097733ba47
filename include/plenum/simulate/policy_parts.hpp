#pragma once

// The five parts of a scheduling policy. Each is a concept, which a plain struct can meet.
//
// An order or an admission rule may also have `started(job, now)` and `stopped(job, now)`, which
// are called for every attempt on the cluster. A run works on its own copy of each part.

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>

#include "plenum/simulate/cluster_job.hpp"

namespace plenum {

class scheduling_pass;

/// A node on which part of a job fits.
struct node_offer {
  std::int32_t node = 0;
  std::int32_t leaf_switch = 0;
  std::int64_t pieces = 0;      ///< How many of the job's pieces fit: 1, unless units are pooled.
  std::int64_t free_units = 0;  ///< Before the job takes any.
  core_count free_cores{};
};

/// Ranks a job when it joins the queue; the highest goes first, and ties go by arrival. If it has
/// `refresh(now)`, which returns when to call it next, the whole queue is ranked again after each.
template <class T>
concept queue_order = std::copyable<T> && requires(T order, const cluster_job& job, duration now) {
  { order.priority(job, now) } -> std::convertible_to<double>;
};

/// Says whether a job may start. One that may not is passed over, and reserves nothing.
template <class T>
concept admission_rule = std::copyable<T> &&
    requires(T rule, const cluster_job& job, duration now) {
  { rule.admits(job, now) } -> std::convertible_to<bool>;
};

/// Decides which waiting jobs start. It is called at every event at which jobs wait.
template <class T>
concept backfill_rule = std::copyable<T> && requires(T rule, scheduling_pass& pass) {
  rule.schedule(pass);
};

/// Moves the best of the offers, which come in node order, to the front: enough of them for a
/// job's `pieces`.
template <class T>
concept placement_rule = std::copyable<T> &&
    requires(T rule, std::span<node_offer> offers, std::int64_t pieces) {
  rule.rank(offers, pieces);
};

/// The cost of stopping, for a waiting job, one that has run for some time; nothing if that is not
/// allowed. The cheapest go first.
template <class T>
concept preemption_rule = std::copyable<T> &&
    requires(T rule, const cluster_job& job, duration ran) {
  { rule.cost(job, job, ran) } -> std::convertible_to<std::optional<double>>;
};

}  // namespace plenum
