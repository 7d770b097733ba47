#include "plenum/cost.hpp"

#include <array>

#include "support/checks.hpp"

namespace cost_test {

using namespace plenum;
using test::near;

// Lenovo Press LP2368 (2026): an 8 x H100 server, with 2.9 kW at $0.30/kWh for power and cooling.
constexpr ownership server{.price = 250'141.80_usd,
                           .draw = 2.9_kW,
                           .pue = 2.5,
                           .electricity = 0.12_usd / 1_kWh,
                           .space = 2.08_usd / 1_h};

TEST_CASE("ownership reproduces a published hourly cost and cost per token") {
  static_assert(near(levelled_cost_of(server), 12.08_usd / 1_h, 1e-3));
  CHECK(near(server.cash_flows()[1].running, 3.42_usd / 1_h, 3e-3));
  CHECK(near(server.cash_flows()[2].running, 0.87_usd / 1_h));
  const auto tokens = efficiency_of(30'576_tok_s, server, 2.9_kW);
  CHECK(near(tokens.unit_cost, 0.11_usd / 1e6_tok, 3e-3));
  CHECK(near(tokens.work_for(0.11_usd), 1e6_tok, 3e-3));
  CHECK(near(tokens.work_per_energy * 2'900_J, 30'576_tok));
}

struct staff {
  spend_rate salaries;
  [[nodiscard]] constexpr auto cash_flows() const {
    return std::array{cash_flow{.name = "staff", .running = salaries, .term = 5_year}};
  }
};
static_assert(cost_model<staff> && !cost_model<money>);

TEST_CASE("cost models add, and keep their breakdown") {
  constexpr auto all = server + staff{8'760_usd / 1_year};
  static_assert(all.items.size() == 5 && all.items[4].name == "staff");
  CHECK(near(levelled_cost_of(all), levelled_cost_of(server) + 1_usd / 1_h));
  CHECK_REFUSED("USD meets one in EUR", levelled_cost_of(server + staff{1_eur / 1_h}));
  CHECK_REFUSED("ownership.electricity is missing",
                levelled_cost_of(ownership{.price = 1_usd, .draw = 1_W}));
}

TEST_CASE("idle capacity costs its share") {
  constexpr utilization<gpu_count> use{100_gpu, 50_gpu, 10_gpu, 15_gpu, 25_gpu};
  constexpr idle_cost idle = idle_cost_of(use, staff{200_eur / 1_h});
  CHECK(near(idle.spare, 50_eur / 1_h));
  CHECK(near(idle.reserve, 30_eur / 1_h));
  CHECK(near(idle.total(), 100_eur / 1_h));
  CHECK(near(efficiency_of(use.useful, staff{200_eur / 1_h}, 1_kW).unit_cost, 4_eur / 1_gpu_h));
}

}  // namespace cost_test
