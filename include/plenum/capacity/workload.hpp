#pragma once

#include <array>  // std::begin, without the streams of <iterator>
#include <cstddef>
#include <tuple>
#include <type_traits>
#include <variant>

#include "plenum/capacity/detail/unpack.hpp"
#include "plenum/capacity/resource.hpp"

namespace plenum {

/// One class of work: anything whose `needs(platform)` is a bundle, or whose `needs()` is, if the
/// platform makes no difference. It may also have:
/// - `useful(platform)` or `useful()`: its needs without the reserve that its promise adds;
/// - `scaled_by(factor)`: itself at another volume, if its needs are not in proportion to volume.
template <class W>
concept workload_class = detail::has_needs<W> || requires(const W& work, const platform& machine) {
  { work.needs(machine) } -> any_bundle;
};

template <class... Members>
struct portfolio;

template <class W>
struct scaled_workload;

namespace detail {

template <class W>
struct is_workload : std::bool_constant<workload_class<W>> {};

template <class W>
concept collection = !workload_class<W> && requires(const W& members) {
  std::begin(members) != std::end(members);
};

template <collection W>
using member_of = std::remove_cvref_t<decltype(*std::begin(std::declval<const W&>()))>;

template <collection W>
struct is_workload<W> : is_workload<member_of<W>> {};
template <class... W>
struct is_workload<std::variant<W...>> : std::conjunction<is_workload<W>...> {};
template <class... W>
struct is_workload<portfolio<W...>> : std::conjunction<is_workload<W>...> {};
template <class W>
struct is_workload<scaled_workload<W>> : is_workload<W> {};

template <class W>
concept group_of_workloads = is_workload<W>::value;

}  // namespace detail

/// A class of work, or any portfolio, range or `std::variant` of workloads.
template <class W>
concept workload = workload_class<W> || detail::group_of_workloads<W>;

/// Workloads of different types that run side by side. For members that are known only at run time,
/// use a `std::vector` of them, or of a `std::variant`.
template <class... Members>
struct portfolio {
  static_assert((workload<Members> && ...),
                "each member of a portfolio must be a workload: its needs(platform) is a bundle");

  std::tuple<Members...> members;

  /// Holds a copy of each: `portfolio{tuning, chat}`.
  constexpr explicit portfolio(const Members&... each) : members(each...) {}
};

/// A workload at a multiple of its volume.
template <class W>
struct scaled_workload {
  W work;
  double factor;
};

/// The work at `factor` times its volume: through `scaled_by` where a class has it, else in
/// proportion.
template <workload W>
[[nodiscard]] constexpr scaled_workload<W> scaled(const W& work, double factor) {
  detail::require_non_negative("the factor of a workload", factor);
  return {work, factor};
}

namespace detail {

/// The factor of a workload that nobody has scaled; as a type, it costs nothing at run time.
struct unscaled {};
constexpr double times(unscaled /*one*/, double factor) { return factor; }
constexpr double times(double a, double b) { return a * b; }

/// Sums the bundles that `measure` gives for each class in a workload.
template <class Measure>
struct class_sum {
  Measure measure;

  template <workload_class W, class Factor>
  PLENUM_INLINE constexpr auto operator()(const W& work, [[maybe_unused]] Factor factor) const {
    if constexpr (std::is_same_v<Factor, unscaled>) {
      return measure(work);
    } else if constexpr (requires { work.scaled_by(factor); }) {
      return measure(work.scaled_by(factor));
    } else {
      return measure(work) * factor;
    }
  }

  template <collection W, class Factor>
  PLENUM_INLINE constexpr auto operator()(const W& members, Factor factor) const {
    decltype((*this)(*std::begin(members), factor)) sum;
    for (const auto& member : members) sum = sum + (*this)(member, factor);
    return sum;
  }

  template <class... W, class Factor>
  PLENUM_INLINE constexpr auto operator()(const std::variant<W...>& choice, Factor factor) const {
    using any = decltype((bundle<>{} + ... + (*this)(std::declval<const W&>(), factor)));
    return std::visit([&](const auto& held) -> any { return any{} + (*this)(held, factor); },
                      choice);
  }

  template <class... W, class Factor>
  PLENUM_INLINE constexpr auto operator()(const portfolio<W...>& group, Factor factor) const {
    return unpack([&](const W&... each)
                      PLENUM_INLINE { return (bundle<>{} + ... + (*this)(each, factor)); },
                  group.members);
  }

  template <class W, class Factor>
  PLENUM_INLINE constexpr auto operator()(const scaled_workload<W>& more, Factor factor) const {
    return (*this)(more.work, times(factor, more.factor));
  }
};

template <class W, class Measure>
PLENUM_INLINE constexpr auto sum_over_classes(const W& work, Measure measure) {
  return class_sum<Measure>{measure}(work, unscaled{});
}

template <class W, class Platform>
PLENUM_INLINE constexpr auto needs_of_class(const W& work,
                                            [[maybe_unused]] const Platform& machine) {
  if constexpr (has_needs<W>) {
    return work.needs();
  } else {
    static_assert(!std::is_same_v<Platform, no_platform>,
                  "this workload needs a platform: pass a pool to run it on");
    return work.needs(machine);
  }
}

template <class W, class Platform>
constexpr auto useful_of_class(const W& work, [[maybe_unused]] const Platform& machine) {
  if constexpr (requires { work.useful(); }) {
    return work.useful();
  } else if constexpr (requires { work.useful(machine); }) {
    return work.useful(machine);
  } else {
    return needs_of_class(work, machine);
  }
}

template <class W, class Platform>
PLENUM_INLINE constexpr auto needs_on(const W& work, const Platform& machine) {
  return sum_over_classes(work,
                          [&machine](const auto& one) { return needs_of_class(one, machine); });
}

}  // namespace detail

/// What a workload needs on some resources, with the reserve that its promises add.
template <workload W, resource... R>
[[nodiscard]] constexpr auto needs_of(const W& work, const R&... supplies) {
  return detail::needs_on(work, detail::platform_of(supplies...));
}

/// What a workload keeps busy with useful work on some resources.
template <workload W, resource... R>
[[nodiscard]] constexpr auto useful_of(const W& work, const R&... supplies) {
  const auto machine = detail::platform_of(supplies...);
  return detail::sum_over_classes(
      work, [&machine](const auto& one) { return detail::useful_of_class(one, machine); });
}

}  // namespace plenum
