#pragma once

// Pools of mixed generations, sites and providers. Unlike pools never add: each runs its own work,
// and only their needs of what they share are summed.

#include <optional>
#include <tuple>
#include <utility>
#include <variant>

#include "plenum/capacity/assess.hpp"
#include "plenum/capacity/label.hpp"
#include "plenum/hardware/fabric.hpp"

namespace plenum {

/// Work, and the pool that runs it. A pool that stands idle has `portfolio<>{}`.
template <workload Work, resource Pool>
struct assignment {
  label name;
  Work work;
  Pool pool;

  /// Holds copies. The name is the `place` of its limits.
  constexpr assignment(label called, Work what, Pool where)
      : name(called), work(std::move(what)), pool(std::move(where)) {}
};

/// A pool in a provider's building: its power, cooling and space are not yours to find.
template <resource Pool>
struct hosted {
  Pool pool;

  /// Wraps a pool, with or without its losses.
  constexpr explicit hosted(Pool elsewhere) : pool(std::move(elsewhere)) {}

  /// All that the pool does.
  [[nodiscard]] constexpr auto provides() const { return pool.provides(); }

  /// That of the pool.
  [[nodiscard]] constexpr auto platform() const { return pool.platform(); }
};

/// Members, and the halls, fabrics and storage that they share. `Members` is an assignment, another
/// estate, or any `std::tuple`, range or `std::variant` of those. A need is met by the nearest
/// estate that has a resource for its kind.
template <class Members, resource... Shared>
struct estate {
  label name;
  Members members;
  std::tuple<Shared...> shared;

  /// Holds copies. The name is the `place` of the limits of what is shared.
  constexpr estate(label called, Members all, const Shared&... in_common)
      : name(called), members(std::move(all)), shared(in_common...) {}
};

/// A limit, and the assignment or estate where it holds.
struct located_limit {
  label place{};
  plenum::limit limit{};
};

/// An estate in brief. For every limit of every place, use `assess_each`.
struct estate_assessment {
  /// For each kind, the place where it is tightest, and the first where it is unchecked; tightest
  /// first, and unchecked last.
  bounded_list<located_limit, 128> limits{};

  /// Fails if any limit anywhere fails, and fits only if every need was checked.
  [[nodiscard]] constexpr plenum::outcome outcome() const {
    if (limits.empty()) return outcome::fits;
    if (limits[0].limit.outcome() == outcome::fails) return outcome::fails;
    return limits[limits.size() - 1].limit.outcome();
  }

  /// The least `binds_at()` of any checked limit, as a multiple of the work or of the equipment:
  /// `bottleneck().limit.grows_with` says which. Infinity if none binds.
  [[nodiscard]] constexpr double binds_at() const {
    return limits.empty() ? detail::infinity
                          : limits[0].limit.binds_at().value_or(detail::infinity);
  }

  /// The limit that binds at the least growth. It is an error to ask when nothing is needed.
  [[nodiscard]] constexpr located_limit bottleneck() const {
    if (limits.empty()) detail::fail("nothing is needed, so there is no bottleneck");
    return limits[0];
  }

  /// Where one kind is tightest, if anything needs it.
  template <resource_kind K>
  [[nodiscard]] constexpr std::optional<located_limit> find(K kind) const {
    for (const located_limit& each : limits) {
      if (each.limit.is(kind)) return each;
    }
    return std::nullopt;
  }
};

namespace detail {

/// Needs that no resource has been set against yet, by what makes them grow.
template <class Work, class Equipment>
struct open_needs {
  Work work{};
  Equipment equipment{};
};

template <class Work, class Equipment>
constexpr open_needs<Work, Equipment> unmet(const Work& work, const Equipment& equipment) {
  return {work, equipment};
}

template <class W1, class E1, class W2, class E2>
constexpr auto operator+(const open_needs<W1, E1>& a, const open_needs<W2, E2>& b) {
  return unmet(a.work + b.work, a.equipment + b.equipment);
}

using no_open_needs = open_needs<bundle<>, bundle<>>;

/// The needs of the kinds that a supply is for (`Inside`), or those of all other kinds.
template <bool Inside, class... Needed, class... Offered>
constexpr bundle<Needed...> sift(const bundle<Needed...>& needs,
                                 const bundle<Offered...>& /*supply*/) {
  return slots::build(std::type_identity<bundle<Needed...>>{}, [&needs]<class K>(K) {
    return is_one_of<K, Offered...> == Inside ? slots::get<K>(needs) : slot{};
  });
}

/// The needs that are more than a pool can carry: those fail at the pool, whatever it shares.
template <class Needs, class Most>
constexpr Most beyond(const Needs& needs, const Most& most) {
  return slots::build(std::type_identity<Most>{}, [&]<class K>(K) {
    const slot bound = slots::get<K>(most);
    return bound.present && slots::get<K>(needs).value > bound.value ? slots::get<K>(needs)
                                                                     : slot{};
  });
}

/// What it takes to connect a pool to the resources around it. A hosted pool is its provider's
/// care.
template <class Pool, class Platform, class... Around>
constexpr auto plugged_in(const Pool& /*pool*/, [[maybe_unused]] const Platform& machine,
                          [[maybe_unused]] const Around&... around) {
  if constexpr (has_needs<Pool>) {
    return (bundle<>{} + ... + connection_needs_of(around, machine));
  } else {
    return bundle<>{};
  }
}

/// Walks an estate from its pools outwards. `around` are the resources of the enclosing estates,
/// outermost first, so that the nearest has the last word on a platform's speeds.
template <class Visit>
struct estate_walk {
  Visit& visit;

  template <class Needs, class Supply>
  [[nodiscard]] constexpr auto settle(const label& place, const Needs& needs,
                                      const Supply& supply) const {
    visit(place,
          set_against(sift<true>(needs.work, supply), sift<true>(needs.equipment, supply), supply));
    return unmet(sift<false>(needs.work, supply), sift<false>(needs.equipment, supply));
  }

  template <class W, class P, class... Around>
  constexpr auto operator()(const assignment<W, P>& one, const Around&... around) const {
    const auto machine = platform_of(one.pool, around...);
    const auto work = needs_on(one.work, machine);
    const auto equipment = own_needs(one.pool) + plugged_in(one.pool, machine, around...);
    const auto supply = one.pool.provides();
    const auto nics = carried_by(one.pool);
    visit(one.name, set_against(sift<true>(work, supply) + beyond(work, nics),
                                sift<true>(equipment, supply), supply + nics));
    return unmet(sift<false>(work, supply), sift<false>(equipment, supply));
  }

  template <class M, class... Shared, class... Around>
  constexpr auto operator()(const estate<M, Shared...>& group, const Around&... around) const {
    static_assert(!(has_platform<Shared> || ...),
                  "a pool is not shared by an estate: give it its work in an assignment");
    const auto with = [&](const Shared&... shared) {
      const auto own = unmet(bundle<>{}, (bundle<>{} + ... + own_needs(shared)));
      return settle(group.name, (*this)(group.members, around..., shared...) + own,
                    supply_of(shared...));
    };
    return std::apply(with, group.shared);
  }

  template <class... M, class... Around>
  constexpr auto operator()(const std::tuple<M...>& members, const Around&... around) const {
    decltype((no_open_needs{} + ... + (*this)(std::declval<const M&>(), around...))) sum;
    const auto add = [&](const auto& member) { sum = sum + (*this)(member, around...); };
    std::apply([&](const M&... member) { (add(member), ...); }, members);
    return sum;
  }

  template <class... M, class... Around>
  constexpr auto operator()(const std::variant<M...>& choice, const Around&... around) const {
    using any = decltype((no_open_needs{} + ... + (*this)(std::declval<const M&>(), around...)));
    return std::visit([&](const auto& held) -> any { return any{} + (*this)(held, around...); },
                      choice);
  }

  template <collection Range, class... Around>
  constexpr auto operator()(const Range& members, const Around&... around) const {
    decltype((*this)(*std::begin(members), around...)) sum;
    for (const auto& member : members) sum = sum + (*this)(member, around...);
    return sum;
  }
};

/// Keeps the list in order, with one checked and one unchecked limit of each kind at most.
constexpr void keep_tightest(estate_assessment& all, const located_limit& next) {
  located_limit* at = all.limits.begin();
  while (at != all.limits.end() &&
         (at->limit.name() != next.limit.name() ||
          at->limit.binds_at().has_value() != next.limit.binds_at().has_value())) {
    ++at;
  }
  if (at == all.limits.end()) {
    all.limits.push_back(next);
  } else if (binds_sooner(next.limit, at->limit)) {
    *at = next;
  } else {
    return;
  }
  sink_into_order(all.limits.begin(), at, [](const located_limit& a, const located_limit& b) {
    return binds_sooner(a.limit, b.limit);
  });
}

}  // namespace detail

/// Calls `visit(name, assessment)` for each assignment, and for each estate after its members. What
/// nothing was offered for comes last, under the whole estate's name.
template <class Members, class... Shared, class Visit>
constexpr void assess_each(const estate<Members, Shared...>& whole, Visit visit) {
  const auto left = detail::estate_walk<Visit>{visit}(whole);
  const auto rest = detail::set_against(left.work, left.equipment, bundle<>{});
  if (!rest.limits.empty()) visit(whole.name, rest);
}

/// Assesses each pool with its work, and the sum of their needs against what they share.
template <class Members, class... Shared>
[[nodiscard]] constexpr estate_assessment assess(const estate<Members, Shared...>& whole) {
  estate_assessment all;
  assess_each(whole, [&all](const label& place, const auto& result) {
    for (const limit& each : result.limits) detail::keep_tightest(all, {place, each});
  });
  return all;
}

}  // namespace plenum
