// Running costs, services, cloud rentals and unit costs, against sums worked on paper.

#include <array>
#include <cmath>
#include <string>

#include "plenum/catalog/prices.hpp"
#include "plenum/cost.hpp"
#include "plenum/math/random.hpp"
#include "support/checks.hpp"

namespace price_models_test {

using namespace plenum;
using test::near;

TEST_CASE("an electricity bill has energy by the hour, and demand by the peak") {
  electricity_use hall{.draw = 400_kW,
                       .peak_draw = 600_kW,
                       .pue = 1.25,
                       .tariff = {.price = 0.08_usd / 1_kWh,
                                  .monthly_demand_charge = 15_usd / 1_kW,
                                  .standing_charge = 200_usd / 1_month,
                                  .on_peak_price = 0.16_usd / 1_kWh},
                       .term = 1_month,
                       .on_peak_share = 25_pct};
  CHECK(near(total_cost_of(hall), (500 * 730 * 0.10 + 750 * 15 + 200) * 1_usd));
  hall.tariff.least_billed_demand = 1_MW;
  CHECK(near(total_cost_of(hall.cash_flows()[1]), 15'000_usd));
  hall.peak_draw.reset();
  CHECK_REFUSED("peak_draw is unknown", total_cost_of(hall));
}

TEST_CASE("a hall, colocation, licences and staff") {
  constexpr facility_build_out hall{.capacity = 2_MW,
                                    .price = 10_usd / 1_W,
                                    .fixed = 1e6_usd,
                                    .life = 15_year,
                                    .build_time = 2_year,
                                    .yearly_upkeep = 2_pct};
  static_assert(near(total_cost_of(hall, 2_year), 21e6_usd) &&
                near(total_cost_of(hall), 27.3e6_usd));
  constexpr colocation cage{.racks = 4,
                            .rack_rent = 500_usd / 1_month,
                            .reserved = 160_kW,
                            .monthly_price = 150_usd / 1_kW,
                            .setup = 9'000_usd,
                            .term = 2_year,
                            .yearly_change = 3_pct};
  CHECK(near(total_cost_of(cage), (9'000 + 26'000 * 12 * 2.03) * 1_usd));
  CHECK_REFUSED("colocation.reserved",
                total_cost_of(colocation{.monthly_price = 1_usd / 1_kW, .term = 1_year}));
  CHECK(near(total_cost_of(software_licence{.units = 8,
                                            .subscription = 100_usd / 1_year,
                                            .perpetual = 1'000_usd,
                                            .yearly_maintenance = 20_pct,
                                            .term = 3_year}),
             15'200_usd));
  CHECK(
      near(levelled_cost_of(payroll{
               .people = 2.5, .salary = 100'000_eur / 1_year, .overhead = 30_pct, .term = 1_year}),
           325'000_eur / 1_year));
  CHECK(near(total_cost_of(ownership{
                 .price = 100_usd, .draw = 0_W, .electricity = 0_usd / 1_kWh, .resale = 10_pct}),
             150_usd));
}

TEST_CASE("a long name is cut between characters") {
  std::string name;
  for (int i = 0; i < 31; ++i) name += "é";
  const capital_asset asset{.name = name, .price = 1_usd, .life = 1_year};
  CHECK(asset.cash_flows()[1].name == name.substr(0, 54) + " support");
}

TEST_CASE("managed platforms, storage and egress") {
  token_service api{.prompts = 1e9_tok / 1_month,
                    .outputs = 1e8_tok / 1_month,
                    .prompt_price = 3_usd / 1e6_tok,
                    .output_price = 15_usd / 1e6_tok,
                    .term = 1_month,
                    .cached = 50_pct,
                    .cached_price = 0.3_usd / 1e6_tok};
  CHECK(near(total_cost_of(api), 3'150_usd));
  api.minimum_spend = 5'000_usd / 1_month;
  CHECK(near(total_cost_of(api), 5'000_usd));
  CHECK(near(
      total_cost_of(job_service{
          .jobs = 10 / 1_day, .price = 4_usd, .term = 1_year, .platform_fee = 100_usd / 1_month}),
      15'800_usd));
  CHECK(near(total_cost_of(data_egress{200_TiB + 100_GiB, catalog::aws_egress, 1_year}),
             12 * 1'024 * (10 * 0.09 + 40 * 0.085 + 100 * 0.07 + 50 * 0.05) * 1_usd));
  CHECK(data_bill_of(99_GiB, catalog::aws_egress).total() == money{});
  CHECK(near(total_cost_of(cloud_storage{.stored = 10'000_GiB,
                                         .tariff = catalog::gcp_object_archive,
                                         .term = 3_month,
                                         .retrieved = 100_GiB / 1_month,
                                         .retrieval_price = 0.05_usd / 1_GiB,
                                         .minimum_term = 1_year}),
             159_usd));
  CHECK_REFUSED("tiers[0].from", data_bill_of(1_GB, {}));
  CHECK_REFUSED("above that of the tier before",
                data_bill_of(1_GB, {.tiers = {{{0_B}, {2_TB}, {1_TB}}}}));
}

constexpr cloud_offer offer{.instance = "big",
                            .gpus = 8_gpu,
                            .on_demand = 100_usd / 1_h,
                            .committed = committed_price{60_usd / 1_h, 1_year, 50_pct},
                            .spot = spot_price{30_usd / 1_h, 0.1 / 1_h, 30_min}};

TEST_CASE("a commitment is paid to the end of its term, used or not") {
  constexpr cloud_rental two =
      cloud_rental_of({cloud_pricing::committed, 2, 18_month, 50_pct}, offer);
  static_assert(near(total_cost_of(two), 120_usd * 17'520) && two.payments.name == "big committed");
  CHECK(near(total_cost_of(two, 1_h), 60_usd * 8'761));
  CHECK(near(two.useful, 60_usd * 13'140));
  const fraction even = break_even_utilization_of(60_usd / 1_h, 100_usd / 1_h).value_or(0_pct);
  CHECK(near(total_cost_of(cloud_rental_of({cloud_pricing::committed, 1, 1_year, even}, offer)),
             total_cost_of(cloud_rental_of({cloud_pricing::on_demand, 1, 1_year, even}, offer))));
}

TEST_CASE("spot pays for the work that interruptions undo") {
  cloud_use use{.pricing = cloud_pricing::spot,
                .instances = 4,
                .term = 100_h,
                .busy = 40_pct,
                .instances_per_job = 4};
  CHECK(
      near(total_cost_of(cloud_rental_of(use, offer)), 6'000_usd));  // a fifth of the time is lost
  CHECK(near(cloud_rental_of(use, offer).work, 1'280_gpu_h));
  use.checkpoints = checkpointing{.stall = 0.05_h, .restart = 0.25_h, .interval = 0.5_h};
  // Daly's expected time for one interval, at 0.4 interruptions an hour.
  const double hours = std::exp(0.4 * 0.25) * std::expm1(0.4 * 0.55) / 0.4;
  CHECK(near(total_cost_of(cloud_rental_of(use, offer)), 4'800_usd * hours / 0.5));
  use.busy = 100_pct;
  CHECK(cloud_rental_of(use, offer).limited_by == rental_limit::interruptions);
  CHECK(near(cloud_rental_of(use, offer).served.base, 0.5 / hours));
  CHECK_REFUSED("interruptions is unknown",
                cloud_rental_of(use, {.spot = spot_price{1_usd / 1_h}}));
}

TEST_CASE("a rental that falls short names its limit") {
  cloud_offer scarce = offer;
  scarce.quota = 7;
  const cloud_rental some =
      cloud_rental_of({.instances = 12, .term = 1_h, .instances_per_job = 2}, scarce);
  CHECK((some.limited_by == rental_limit::quota && some.instances == 6 && some.served == 0.5));
  scarce.availability = 80_pct;
  CHECK(cloud_rental_of({.instances = 1, .term = 1_h}, scarce).limited_by ==
        rental_limit::availability);
  scarce.minimum_billed = 1_h;
  CHECK(near(
      cloud_rental_of({.instances = 1, .term = 10_h, .busy = 50_pct, .session = 15_min}, scarce)
          .idle,
      1'500_usd));
  const cloud_rental none = cloud_rental_of({.instances = 1, .term = 1_h}, {});
  CHECK((none.limited_by == rental_limit::not_offered && none.served == 0));
}

TEST_CASE("any rental's parts add up to its cash flows") {
  random_stream random(3);
  for (int trial = 0; trial < 200; ++trial) {
    cloud_offer any = offer;
    any.quota = 1 + trial % 7;
    any.availability = fraction{random.uniform()};
    any.minimum_billed = 1_h;
    const cloud_use use{static_cast<cloud_pricing>(trial % 3), 5, 1_year * random.uniform(0.1, 4),
                        fraction{random.uniform()}, 1_h * random.uniform(0.1, 2)};
    const cloud_rental rental = cloud_rental_of(use, any);
    CHECK(near(rental.useful + rental.lost + rental.idle, total_cost_of(rental), 1e-9));
    CHECK(near(rental.work, 40_gpu * use.term * use.busy * rental.served, 1e-9));
    CHECK((rental.served < 1) == (rental.limited_by != rental_limit::none));
  }
}

TEST_CASE("unit costs") {
  constexpr cash_flow cluster{.name = "cluster", .running = 200_usd / 1_h, .term = 1_year};
  constexpr gpu_hour_cost hour =
      gpu_hour_cost_of({100_gpu, 50_gpu, 10_gpu, 15_gpu, 25_gpu}, cluster);
  static_assert(near(hour.installed, 2_usd / 1_gpu_h) && near(hour.productive(), 4_usd / 1_gpu_h));
  CHECK(near(hour.spare, 1_usd / 1_gpu_h));
  const auto job = unit_cost_of(10 / 1_h, cluster + scaled_cost(cluster, 0.5));
  CHECK((near(job.total(), 30_usd) && near(job.items[1].cost, 10_usd)));

  const training_run run{.goodput = {80_pct, 4_pct, 10_pct, 6_pct}, .work = 800_h};  // on one GPU
  const training_cost trained = training_cost_of(run, 2_usd / 1_gpu_h, 0.5_gpu);
  CHECK((near(trained.steps, 1'600_usd) && near(trained.rework, 200_usd) &&
         near(trained.total(), 3'000_usd)));
  const case_cost solved = case_cost_of({.nodes = 10, .compute = 3_h, .communication = 1_h},
                                        5_usd / 1_node_h, 20_usd / 1_h);
  CHECK((near(solved.communication, 50_usd) && near(solved.total(), 280_usd)));
}

TEST_CASE("waiting and missed promises") {
  CHECK(near(total_cost_of(waiting_cost{.jobs = 50 / 1_day,
                                        .mean_wait = 2_h,
                                        .value_of_time = 90_usd / 1_h,
                                        .term = 1_day,
                                        .blocking = 10_pct}),
             900_usd));
  CHECK(near(total_cost_of(missed_promise_cost{.promises = 200 / 1_year,
                                               .missed = 5_pct,
                                               .penalty = 1'000_usd,
                                               .term = 1_year,
                                               .mean_overrun = 2_day,
                                               .while_late = 300_usd / 1_day}),
             16'000_usd));
  constexpr std::array steps{service_credit{99_pct, 30_pct}, service_credit{99.9_pct, 10_pct}};
  CHECK(service_refund_of(99.9_pct, steps, 500_usd) == money{});
  CHECK(near(service_refund_of(99_pct, steps, 500_usd), 50_usd));
  CHECK(near(service_refund_of(98_pct, steps, 500_usd), 150_usd));
}

}  // namespace price_models_test
