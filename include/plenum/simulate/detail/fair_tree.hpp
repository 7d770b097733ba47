#pragma once

// Slurm's Fair Tree (Cox and Morrison, 2014), over usage that decays.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numbers>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "plenum/simulate/cluster_job.hpp"
#include "plenum/simulate/share_tree.hpp"

namespace plenum::detail {

class fair_tree {
 public:
  /// A half-life of zero means no decay.
  fair_tree(const share_tree& shares, duration half_life)
      : decay_(half_life.base > 0 ? std::numbers::ln2 / half_life.base : 0), members_(1) {
    for (const account_share& each : shares.accounts) {
      require_non_negative("account_share.account", each.account);
      require_non_negative("account_share.shares", each.shares);
      require(!index_.contains(key(nobody, each.account)), "account_share.account", each.account,
              "listed once");
      require(!each.parent || index_.contains(key(nobody, *each.parent)), "account_share.parent",
              each.parent.value_or(0), "an account listed earlier");
      add(key(nobody, each.account), each.parent ? account_of(*each.parent) : 0, each.shares,
          false);
    }
    for (const user_share& each : shares.users) {
      require_non_negative("user_share.user", each.user);
      require_non_negative("user_share.shares", each.shares);
      const std::uint64_t name = key(each.user, each.account.value_or(nobody));
      require(!index_.contains(name), "user_share.user", each.user, "listed once in an account");
      add(name, each.account ? account_of(*each.account) : 0, each.shares, true);
    }
  }

  /// The job's user's rank over the number of users, as of the last `rank`.
  double factor(const cluster_job& job) {
    const std::size_t user = user_of(job);
    if (stale_) rank_users();
    return static_cast<double>(members_[user].rank) / static_cast<double>(users_);
  }

  /// A job starts (1) or stops (-1) using so many billing units.
  void bill(const cluster_job& job, double units, int sign, double now) {
    member& user = members_[user_of(job)];
    accrue(user, now);
    user.jobs += sign;
    user.rate = user.jobs == 0 ? 0 : user.rate + sign * units;
  }

  /// Brings usage up to now; the ranks follow when they are next asked for.
  void rank(double now) {
    for (member& each : members_) {
      if (each.is_user) accrue(each, now);
      each.counted = each.usage;
    }
    for (std::size_t i = members_.size() - 1; i > 0; --i)
      members_[members_[i].parent].counted += members_[i].counted;
    stale_ = true;
  }

 private:
  static constexpr std::int32_t nobody = -1;

  struct member {
    std::size_t parent = 0;
    double shares = 0;
    bool is_user = false;
    std::vector<std::size_t> children{};
    double child_shares = 0;
    double usage = 0;
    double as_of = -infinity;
    double rate = 0;
    std::int64_t jobs = 0;
    double counted = 0;  ///< Usage at the last ranking, its descendants' included.
    double level = 0;    ///< Its fraction of its siblings' shares over that of their usage.
    std::int64_t rank = 0;
  };

  static std::uint64_t key(std::int32_t user, std::int32_t account) {
    return std::uint64_t{static_cast<std::uint32_t>(user)} << 32U |
           static_cast<std::uint32_t>(account);
  }

  std::size_t add(std::uint64_t name, std::size_t parent, double shares, bool is_user) {
    members_[parent].children.push_back(members_.size());
    members_[parent].child_shares += shares;
    members_.push_back({parent, shares, is_user});
    users_ += is_user ? 1 : 0;
    stale_ = true;
    return index_[name] = members_.size() - 1;
  }

  std::size_t account_of(std::int32_t account) {
    const auto at = index_.find(key(nobody, account));
    return at != index_.end() ? at->second : add(key(nobody, account), 0, 1, false);
  }

  std::size_t user_of(const cluster_job& job) {
    auto& [name, index] = recent_[static_cast<std::size_t>(job.user) % recent_.size()];
    if (index == 0 || name != key(job.user, job.account)) index = find_user(job);
    name = key(job.user, job.account);
    return index;
  }

  std::size_t find_user(const cluster_job& job) {
    auto at = index_.find(key(job.user, job.account));
    if (at == index_.end()) at = index_.find(key(job.user, nobody));
    if (at != index_.end()) return at->second;
    return add(key(job.user, job.account), account_of(job.account), 1, true);
  }

  void accrue(member& user, double now) const {
    const double passed = user.as_of == -infinity ? 0 : now - user.as_of;
    const double x = decay_ * passed;
    // Steps are mostly far shorter than the half-life, and there the series is as exact.
    const double faded =
        x < 1e-3 ? x * (1 - x * (0.5 - x * (1.0 / 6 - x * (1.0 / 24)))) : -std::expm1(-x);
    user.usage += user.rate * (decay_ > 0 ? faded / decay_ : passed) - user.usage * faded;
    user.as_of = now;
  }

  void rank_users() {
    for (member& each : std::span(members_).subspan(1)) {
      const member& parent = members_[each.parent];
      each.level = each.counted > 0
                       ? each.shares / parent.child_shares * parent.counted / each.counted
                       : infinity;
      if (each.shares == 0) each.level = 0;
    }
    left_ = rank_ = users_;
    walk(members_[0].children, false);
    stale_ = false;
  }

  /// Depth first. Tied users share a rank; tied accounts are walked as one; and a user who ties
  /// with an account shares the rank of its first user.
  void walk(std::vector<std::size_t>& siblings, bool tied) {
    std::ranges::sort(siblings, std::greater<>{},
                      [this](std::size_t i) { return members_[i].level; });
    for (std::size_t at = 0; at < siblings.size(); tied = false) {
      const double level = members_[siblings[at]].level;
      if (!tied) rank_ = left_;
      std::vector<std::size_t> below;
      for (; at < siblings.size() && members_[siblings[at]].level == level; ++at) {
        member& each = members_[siblings[at]];
        below.insert(below.end(), each.children.begin(), each.children.end());
        each.rank = rank_;
        left_ -= each.is_user ? 1 : 0;
      }
      if (!below.empty()) walk(below, true);
    }
  }

  double decay_;                 ///< Per second.
  std::vector<member> members_;  ///< The root first, and each parent before its children.
  std::unordered_map<std::uint64_t, std::size_t> index_;
  std::array<std::pair<std::uint64_t, std::size_t>, 1024> recent_{};  ///< A cache of `index_`.
  std::int64_t users_ = 0;
  std::int64_t left_ = 0;
  std::int64_t rank_ = 0;
  bool stale_ = true;
};

}  // namespace plenum::detail
