#include "plenum/planning/pareto.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include <rapidcheck.h>
#include <range/v3/view/iota.hpp>
#include <range/v3/view/transform.hpp>

#include "support/checks.hpp"

namespace pareto_test {

using namespace plenum;
using point = std::array<int, 3>;

/// By the definition, with less as better in the first `objectives` coordinates.
std::vector<point> by_definition(const std::vector<point>& all, std::size_t objectives) {
  const auto no_worse = [objectives](const point& a, const point& b) {
    return std::equal(a.begin(), a.begin() + objectives, b.begin(), std::less_equal{});
  };
  std::vector<point> front;
  for (std::size_t i = 0; i < all.size(); ++i) {
    bool beaten = false;
    for (std::size_t j = 0; j < all.size(); ++j) {
      beaten = beaten || (no_worse(all[j], all[i]) && (j < i || !no_worse(all[i], all[j])));
    }
    if (!beaten) front.push_back(all[i]);
  }
  return front;
}

TEST_CASE("the front is that of the definition, in order of the first objective") {
  CHECK(rc::check([] {
    const auto all = *rc::gen::container<std::vector<point>>(
        rc::gen::container<point>(rc::gen::resize(100, rc::gen::inRange(0, 12))));
    const auto x = minimizing([](const point& p) { return p[0]; });
    const auto y = maximizing([](const point& p) { return -p[1]; });
    const auto z = minimizing([](const point& p) { return p[2]; });
    std::size_t objectives = 0;
    for (const auto& front :
         {pareto_front_of(all, x), pareto_front_of(all, x, y), pareto_front_of(all, x, y, z)}) {
      RC_ASSERT(std::ranges::is_permutation(front, by_definition(all, ++objectives)));
      RC_ASSERT(std::ranges::is_sorted(front, {}, x.measure));
    }
  }));
}

struct offer {
  money price;
  gpu_count gpus;
};

TEST_CASE("a lazy sweep of typed figures") {
  // Racks are paid for whole, so only full ones are worth having.
  const auto offers = ranges::views::iota(1, 13) | ranges::views::transform([](int nodes) {
                        const int racks = (nodes + 3) / 4;
                        return offer{racks * 1e6_usd, nodes * 8_gpu};
                      });
  const auto front = pareto_front_of(offers, minimizing(&offer::price), maximizing(&offer::gpus));
  REQUIRE(front.size() == 3);
  CHECK(front[0].gpus == 32_gpu);
  CHECK(front[2].gpus == 96_gpu);
  CHECK_REFUSED("not a number",
                pareto_front_of(offers, minimizing([](const offer&) { return std::nan(""); })));
}

}  // namespace pareto_test
