#pragma once

// The five parts of a scheduling policy. Each is a concept, and each `any_` class holds a copy of
// any model of it, so that parts are chosen at run time and the simulator is compiled once.
//
// An order or an admission rule may also have `started(job, now)` and `stopped(job, now)`, which
// are called for every attempt on the cluster. A run works on its own copy of each part.

#include <any>
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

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

namespace detail {

/// Holds a part of any type, and forwards the calls that are optional.
class erased_part {
 public:
  /// The part, if it is a `T`.
  template <class T>
  [[nodiscard]] T* get_if() {
    return std::any_cast<T>(&part_);
  }
  template <class T>
  [[nodiscard]] const T* get_if() const {
    return std::any_cast<T>(&part_);
  }

  void started(const cluster_job& job, duration now) {
    if (started_ != nullptr) started_(part_, job, now);
  }
  void stopped(const cluster_job& job, duration now) {
    if (stopped_ != nullptr) stopped_(part_, job, now);
  }

 protected:
  template <class T>
  erased_part(std::in_place_t, T part) : part_(std::move(part)) {
    if constexpr (requires { part.started(cluster_job{}, duration{}); }) {
      started_ = [](std::any& a, const cluster_job& j, duration t) { as<T>(a).started(j, t); };
    }
    if constexpr (requires { part.stopped(cluster_job{}, duration{}); }) {
      stopped_ = [](std::any& a, const cluster_job& j, duration t) { as<T>(a).stopped(j, t); };
    }
  }

  template <class T>
  static T& as(std::any& part) {
    return *std::any_cast<T>(&part);
  }
  std::any& held() { return part_; }

 private:
  std::any part_;
  void (*started_)(std::any&, const cluster_job&, duration) = nullptr;
  void (*stopped_)(std::any&, const cluster_job&, duration) = nullptr;
};

/// Tested first, so that asking whether a holder can be copied does not ask the same again.
template <class T>
concept not_erased = !std::derived_from<T, erased_part>;

}  // namespace detail

/// Any `queue_order`.
class any_order : public detail::erased_part {
 public:
  template <detail::not_erased T>
  requires queue_order<T> any_order(T order)  // NOLINT(*-explicit-*)
      : erased_part(std::in_place, std::move(order)),
        priority_([](std::any& a, const cluster_job& job, duration now) -> double {
          return as<T>(a).priority(job, now);
        }) {
    if constexpr (requires { order.refresh(duration{}); }) {
      refresh_ = [](std::any& a, duration now) -> duration { return as<T>(a).refresh(now); };
    }
  }

  double priority(const cluster_job& job, duration now) { return priority_(held(), job, now); }
  duration refresh(duration now) {
    return refresh_ != nullptr ? refresh_(held(), now) : duration{detail::infinity};
  }

 private:
  double (*priority_)(std::any&, const cluster_job&, duration);
  duration (*refresh_)(std::any&, duration) = nullptr;
};

/// Any `admission_rule`.
class any_admission : public detail::erased_part {
 public:
  template <detail::not_erased T>
  requires admission_rule<T> any_admission(T rule)  // NOLINT(*-explicit-*)
      : erased_part(std::in_place, std::move(rule)),
        admits_([](std::any& a, const cluster_job& job, duration now) -> bool {
          return as<T>(a).admits(job, now);
        }) {}

  bool admits(const cluster_job& job, duration now) { return admits_(held(), job, now); }

 private:
  bool (*admits_)(std::any&, const cluster_job&, duration);
};

/// Any `backfill_rule`.
class any_backfill : public detail::erased_part {
 public:
  template <detail::not_erased T>
  requires backfill_rule<T> any_backfill(T rule)  // NOLINT(*-explicit-*)
      : erased_part(std::in_place, std::move(rule)),
        schedule_([](std::any& a, scheduling_pass& pass) { as<T>(a).schedule(pass); }) {}

  void schedule(scheduling_pass& pass) { schedule_(held(), pass); }

 private:
  void (*schedule_)(std::any&, scheduling_pass&);
};

/// Any `placement_rule`.
class any_placement : public detail::erased_part {
 public:
  template <detail::not_erased T>
  requires placement_rule<T> any_placement(T rule)  // NOLINT(*-explicit-*)
      : erased_part(std::in_place, std::move(rule)),
        rank_([](std::any& a, std::span<node_offer> offers, std::int64_t pieces) {
          as<T>(a).rank(offers, pieces);
        }) {}

  void rank(std::span<node_offer> offers, std::int64_t pieces) { rank_(held(), offers, pieces); }

 private:
  void (*rank_)(std::any&, std::span<node_offer>, std::int64_t);
};

/// Any `preemption_rule`.
class any_preemption : public detail::erased_part {
 public:
  template <detail::not_erased T>
  requires preemption_rule<T> any_preemption(T rule)  // NOLINT(*-explicit-*)
      : erased_part(std::in_place, std::move(rule)),
        cost_([](std::any& a, const cluster_job& waiting, const cluster_job& running,
                 duration ran) -> std::optional<double> {
          return as<T>(a).cost(waiting, running, ran);
        }) {}

  std::optional<double> cost(const cluster_job& waiting, const cluster_job& running, duration ran) {
    return cost_(held(), waiting, running, ran);
  }

 private:
  std::optional<double> (*cost_)(std::any&, const cluster_job&, const cluster_job&, duration);
};

}  // namespace plenum
