#pragma once

// Each `any_` class holds a copy of any model of one part of a policy, so that parts are chosen at
// run time and the simulator is compiled once.

#include <any>
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "plenum/simulate/policy_parts.hpp"

namespace plenum {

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
  /// Holds a copy of the part. It converts implicitly, so a policy can be given a plain struct.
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

  /// The held order's rank for the job: the highest goes first.
  double priority(const cluster_job& job, duration now) { return priority_(held(), job, now); }
  /// When the held order is next to be refreshed; infinite if it has no `refresh`.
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
  /// Holds a copy of the part. It converts implicitly, so a policy can be given a plain struct.
  template <detail::not_erased T>
  requires admission_rule<T> any_admission(T rule)  // NOLINT(*-explicit-*)
      : erased_part(std::in_place, std::move(rule)),
        admits_([](std::any& a, const cluster_job& job, duration now) -> bool {
          return as<T>(a).admits(job, now);
        }) {}

  /// Whether the held rule lets the job start now.
  bool admits(const cluster_job& job, duration now) { return admits_(held(), job, now); }

 private:
  bool (*admits_)(std::any&, const cluster_job&, duration);
};

/// Any `backfill_rule`.
class any_backfill : public detail::erased_part {
 public:
  /// Holds a copy of the part. It converts implicitly, so a policy can be given a plain struct.
  template <detail::not_erased T>
  requires backfill_rule<T> any_backfill(T rule)  // NOLINT(*-explicit-*)
      : erased_part(std::in_place, std::move(rule)),
        schedule_([](std::any& a, scheduling_pass& pass) { as<T>(a).schedule(pass); }) {}

  /// Lets the held rule start jobs.
  void schedule(scheduling_pass& pass) { schedule_(held(), pass); }

 private:
  void (*schedule_)(std::any&, scheduling_pass&);
};

/// Any `placement_rule`.
class any_placement : public detail::erased_part {
 public:
  /// Holds a copy of the part. It converts implicitly, so a policy can be given a plain struct.
  template <detail::not_erased T>
  requires placement_rule<T> any_placement(T rule)  // NOLINT(*-explicit-*)
      : erased_part(std::in_place, std::move(rule)),
        rank_([](std::any& a, std::span<node_offer> offers, std::int64_t pieces) {
          as<T>(a).rank(offers, pieces);
        }) {}

  /// Lets the held rule move its best offers to the front.
  void rank(std::span<node_offer> offers, std::int64_t pieces) { rank_(held(), offers, pieces); }

 private:
  void (*rank_)(std::any&, std::span<node_offer>, std::int64_t);
};

/// Any `preemption_rule`.
class any_preemption : public detail::erased_part {
 public:
  /// Holds a copy of the part. It converts implicitly, so a policy can be given a plain struct.
  template <detail::not_erased T>
  requires preemption_rule<T> any_preemption(T rule)  // NOLINT(*-explicit-*)
      : erased_part(std::in_place, std::move(rule)),
        cost_([](std::any& a, const cluster_job& waiting, const cluster_job& running,
                 duration ran) -> std::optional<double> {
          return as<T>(a).cost(waiting, running, ran);
        }) {}

  /// The held rule's cost of stopping `running`; nothing if it forbids that.
  std::optional<double> cost(const cluster_job& waiting, const cluster_job& running, duration ran) {
    return cost_(held(), waiting, running, ran);
  }

 private:
  std::optional<double> (*cost_)(std::any&, const cluster_job&, const cluster_job&, duration);
};

}  // namespace plenum
