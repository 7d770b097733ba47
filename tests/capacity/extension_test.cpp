// A unit, a kind, a resource, a workload and a loss that the library knows nothing of.

#include "plenum/capacity.hpp"
#include "plenum/capacity/format.hpp"
#include "support/checks.hpp"
#include "support/sample_plan.hpp"

namespace extension_test {

using namespace plenum;

struct seats : base_dimension<seats, 2> {
  static constexpr const char* name = "licence seats";
  static constexpr const char* symbol = "seats";
};
constexpr quantity<seats> seat{1};

struct licences_t : basic_kind<licences_t, quantity<seats>, kind_domain::operations> {
  static constexpr const char* name = "solver licences";
};
constexpr licences_t licences;

struct licence_server {
  quantity<seats> owned;
  [[nodiscard]] constexpr auto provides() const { return licences(owned); }
};

/// Each run takes a whole node and three seats.
struct crash_tests {
  double runs_at_once;
  [[nodiscard]] constexpr auto needs(const platform& machine) const {
    return (kind::gpus(machine.node.gpus * 1_gpu) + licences(3 * seat)) * runs_at_once;
  }
};

struct borrowed_seats {
  quantity<seats> out;
  static constexpr const char* name = "borrowed";
  using lowers = kind_set<licences_t>;
  [[nodiscard]] constexpr quantity<seats> lost(quantity<seats> /*left*/) const { return out; }
};

TEST_CASE("a user's kind is named as the bottleneck") {
  constexpr auto result =
      assess(portfolio{test::sample_solver, crash_tests{10}}, test::sample_cluster,
             licence_server{30 * seat} | borrowed_seats{6 * seat});
  static_assert(result.bottleneck().is(licences));
  static_assert(result[licences].binds_at == 0.8);
  CHECK(result.bottleneck().kind->domain == kind_domain::operations);
  CHECK(fmt::format("{}", result.bottleneck()) ==
        "solver licences: 30 seats needed, 24 seats supplied (fails)");
}

}  // namespace extension_test
