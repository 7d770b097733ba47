#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <iterator>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "plenum/units/detail/check.hpp"

namespace plenum {

/// Something to make small or large: a member pointer or a function of a design, whose results `<`
/// orders. Make one with `minimizing` or `maximizing`.
template <class Measure, bool LessIsBetter>
struct pareto_objective {
  Measure measure;
};

/// `minimizing(&design::cost)`.
template <class Measure>
[[nodiscard]] constexpr pareto_objective<Measure, true> minimizing(Measure measure) {
  return {std::move(measure)};
}

/// `maximizing(&design::throughput)`.
template <class Measure>
[[nodiscard]] constexpr pareto_objective<Measure, false> maximizing(Measure measure) {
  return {std::move(measure)};
}

namespace detail {

/// A design's standing in one objective.
template <class Value, bool LessIsBetter>
struct pareto_score {
  Value value;

  [[nodiscard]] bool beats(const pareto_score& other) const {
    return LessIsBetter ? value < other.value : other.value < value;
  }
};

template <class Design, class Measure, bool LessIsBetter>
auto score_in(const Design& design, const pareto_objective<Measure, LessIsBetter>& goal) {
  auto value = std::invoke(goal.measure, design);
  // NOLINTNEXTLINE(misc-redundant-expression): only a NaN differs from itself
  if (!(value == value)) fail("an objective of pareto_front_of is not a number");
  return pareto_score<decltype(value), LessIsBetter>{std::move(value)};
}

/// Whether `a` is at least as good as `b` in every objective.
template <class... Scores>
bool no_worse(const std::tuple<Scores...>& a, const std::tuple<Scores...>& b) {
  return [&]<std::size_t... I>(std::index_sequence<I...>) {
    return (!std::get<I>(b).beats(std::get<I>(a)) && ...);
  }
  (std::index_sequence_for<Scores...>{});
}

/// The designs that nothing offered so far beats, best in the first objective first.
template <class Design, class Scores>
class running_front {
 public:
  void offer(const Design& design, const Scores& scores) {
    // Only those at least as good in the first objective can beat it, and the nearest is the most
    // likely to. With two objectives, only the nearest can.
    const auto after = std::ranges::partition_point(members_, [&scores](const member& held) {
      return !std::get<0>(scores).beats(std::get<0>(held.first));
    });
    for (auto held = after; held != members_.begin();) {
      if (no_worse((--held)->first, scores)) return;
      if (std::tuple_size_v<Scores> <= 2) break;
    }
    const auto beaten = [&scores](const member& held) { return no_worse(scores, held.first); };
    const auto place = after - members_.begin() - std::count_if(members_.begin(), after, beaten);
    std::erase_if(members_, beaten);
    members_.emplace(members_.begin() + place, scores, design);
  }

  [[nodiscard]] std::vector<Design> take() && {
    std::vector<Design> designs;
    designs.reserve(members_.size());
    for (member& held : members_) designs.push_back(std::move(held.second));
    return designs;
  }

 private:
  using member = std::pair<Scores, Design>;
  std::vector<member> members_;
};

}  // namespace detail

/// The designs that no other matches in every objective and beats in one, best in the first
/// objective first. Of designs that tie in all, the first is kept. It reads the range once and
/// holds only the front, so a lazy sweep of any length is never stored.
template <class Range, class... Measures, bool... LessIsBetter>
requires(sizeof...(Measures) > 0)
    [[nodiscard]] auto pareto_front_of(Range&& designs,
                                       const pareto_objective<Measures, LessIsBetter>&... goals) {
  using design = std::iter_value_t<decltype(std::begin(designs))>;
  using scores = std::tuple<decltype(detail::score_in(std::declval<const design&>(), goals))...>;
  detail::running_front<design, scores> front;
  for (auto&& next : designs) {
    const design& each = next;
    front.offer(each, scores{detail::score_in(each, goals)...});
  }
  return std::move(front).take();
}

}  // namespace plenum
