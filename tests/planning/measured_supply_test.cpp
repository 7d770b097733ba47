// The measured waterfall, the savings and their place in a review, against sums done by hand.

#include <sstream>
#include <string>

#include "plenum/math/random.hpp"
#include "plenum/planning/anonymize.hpp"
#include "plenum/report.hpp"
#include "plenum/telemetry/read_job_log.hpp"
#include "support/checks.hpp"

namespace measured_supply_test {

using namespace plenum;
using test::contains;
using test::near;

constexpr duration epoch{1'700'000'000};

struct job {
  std::string_view state = "COMPLETED";
  duration submit{};
  duration start{};
  duration run{};
  std::string gpus{};
  std::string_view nodes{};
};

job_log log_of(const std::vector<job>& jobs) {
  std::string text = "JobID|JobName|User|Account|State|Submit|Start|ElapsedRaw|ReqTRES|NodeList\n";
  for (int id = 0; const job& each : jobs) {
    ++id;
    text += fmt::format(
        "{0}|secret{0}|alice{1}|skunk{1}|{2}|{3:.0f}|{4}|{5:.0f}|cpu=1,gres/gpu{6}|{7}\n", id,
        id % 2, each.state, (epoch + each.submit).base,
        each.state == "PENDING" ? "Unknown" : fmt::format("{:.0f}", (epoch + each.start).base),
        each.run.base, each.gpus, each.nodes);
  }
  std::istringstream stream(text);
  return read_job_log(stream, "/home/alice/log");
}

/// Ten hours on two nodes of 8 H100s and one of 8 A100s. g2 is drained from hour 2 to hour 8, while
/// a job runs on it until hour 4. A job of 16 waits from hour 6 on.
evidence cluster() {
  const auto with = [](const char* name, const char* type) {
    return inventory_node{.name = name, .gpus = {{{type, 8}}}};
  };
  return {.jobs = log_of({{"COMPLETED", 0_h, 0_h, 10_h, ":h100=6", "g1"},
                          {"FAILED", 0_h, 0_h, 4_h, ":h100=4", "g2"},
                          {"COMPLETED", 0_h, 0_h, 5_h, ":a100=8", "g3"},
                          {"PENDING", 6_h, {}, {}, ":h100=16"}}),
          .inventory = inventory{{with("g1", "h100"), with("g2", "h100"), with("g3", "a100")}},
          .downtime = downtime_log{{{"g2", epoch + 2_h, epoch + 8_h},
                                    {"g2", epoch + 5_h, epoch + 6_h},
                                    {"g3", epoch + 9_h}}}};
}

supply_account account_in(const evidence& seen, const measured_supply_options& options = {}) {
  return measured_supply_of(seen, options)
      .value_or(measured_supply{})
      .account.value_or(supply_account{});
}

TEST_CASE("size and downtime come from the inventory and the events") {
  const supply_account h100 = account_in(cluster());
  CHECK(h100.nominal == 16);
  CHECK(near(h100.maintenance.value_or(0), (4 * 2 + 8 * 4) / 10.0));
  CHECK(near(h100.failed_jobs.value_or(0), 1.6));
  CHECK(near(h100.fragmentation, (2 * 2 + 10 * 2) / 10.0));
  CHECK((near(h100.useful, 6) && near(h100.idle, 2)));
  CHECK((!h100.reserved && !h100.data_staging));
  CHECK(near(account_in(cluster(), {.gpu_type = "a100"}).maintenance.value_or(0), 0.8));
  CHECK_REFUSED("the log has", account_in(cluster(), {.gpu_type = "b200"}));
}

TEST_CASE("what no export shows is unknown") {
  evidence seen = cluster();
  seen.inventory.reset();
  CHECK_REFUSED("size is unknown", account_in(seen));
  CHECK_FALSE(account_in(seen, {.units = 16}).maintenance);  // the events give no sizes
  const auto small = measured_supply_of(seen, {.units = 8}).value_or(measured_supply{});
  CHECK((small.peak == 10 && small.time_over_size == 4_h));
}

TEST_CASE("a job across the period's edge counts only inside it") {
  const supply_account part = account_in(cluster(), {.period = {epoch + 3_h, epoch + 5_h}});
  CHECK((near(part.useful, 6) && near(part.failed_jobs.value_or(0), 2)));
  CHECK((near(part.maintenance.value_or(0), 6) && near(part.idle, 2)));
  CHECK_REFUSED("outside the job log", review_of(cluster(), {.measures = {{epoch + 11_h}}}));
}

TEST_CASE("the waterfall adds up, and its losses leave the effective supply") {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    random_stream random(seed);
    std::vector<job> jobs;
    for (std::size_t i = 0; i < 30; ++i) {
      const duration submit = random.below(100) * 1_h;
      jobs.push_back({std::array{"COMPLETED", "FAILED", "COMPLETED", "PENDING"}.at(i % 4), submit,
                      submit + random.below(9) * 1_h,
                      i % 4 == 3 ? 0_h : (1 + random.below(4)) * 1_h,
                      fmt::format(":h100={}", 1 + random.below(8)), "g2"});
    }
    evidence seen = cluster();
    seen.jobs = log_of(jobs);
    const supply_account all =
        account_in(seen, {.units = 32, .losses = {.reserved = 5_pct, .data_staging = 3_pct}});
    CHECK(near(all.maintenance.value_or(-1) + all.reserved.value_or(-1) +
                   all.failed_jobs.value_or(-1) + all.fragmentation + all.gang_waits +
                   all.unexplained + all.data_staging.value_or(-1) + all.effective(),
               32));
    const auto supply = pool{.node = catalog::dgx_h100, .nodes = 4} | losses_of(all);
    CHECK(near(supply.provides().find(kind::gpus).value_or(0_gpu), all.effective() * 1_gpu, 1e-9));
  }
}

TEST_CASE("savings are ranked, and no hour is in two") {
  evidence seen{log_of({{"FAILED", 0_h, 0_h, 2_h, "=1"},
                        {"TIMEOUT", 0_h, 0_h, 9_h, "=8"},
                        {"COMPLETED", 0_h, 0_h, 10_h, "=4"}})};
  std::vector<job_record>& attempts = seen.jobs.value().attempts;
  attempts[0].busy_gpus = attempts[1].busy_gpus = 0_gpu;
  attempts[2].busy_gpus = 0.875_gpu;  // 1.25 GPUs at 70 % would do
  seen.metrics =
      metric_log{{{metric::loader_stalls, {.job = "3"}, {{epoch, 0.25}, {epoch + 9_h, 0.25}}},
                  {metric::checkpoint_time, {.job = "3"}, {{epoch, 900}, {epoch + 1_h, 900}}}}};
  std::string listed;
  for (const capacity_saving& each : savings_of(seen, {}, {.hour_price = 2_usd}))
    listed += fmt::format("{} {};", detail::words_for(each.cause).cause,
                          each.worth.value_or(0_usd).base / 2);
  CHECK(
      listed ==
      "abandoned allocations 72;low occupancy 16.5;loader stalls 10;failed jobs 2;checkpoints 1;");
}

TEST_CASE("a review of several types replays one, and says so") {
  const review result = review_of(cluster());
  CHECK((result.gpu_type == "h100" && result.units == 16 && result.of_other_types == 1));
  CHECK(result.usage.savings.at(0).cause == waste_cause::downtime);
  CHECK(result.usage.savings.at(0).gpu_time == 40_gpu_h);
  CHECK(contains(to_text(result), "Unlike GPUs are not one pool"));
  CHECK(contains(to_text(result), "88.62 h100-hours"));  // 76 + 40 x 312 / 989
  CHECK(review_of(cluster().jobs.value(), {.units = 24}).units == 16);
  CHECK(review_of(cluster(), {.node = catalog::dgx_a100}).units == 8);
  CHECK(review_of(cluster(), {.units = 24, .gpu_type = "a100"}).units == 24);
  CHECK(contains(to_text(review_of(evidence{.inventory = cluster().inventory})), "holds no jobs"));
}

TEST_CASE("pseudonyms hide the names and keep the figures") {
  evidence seen = cluster();
  site place{
      .name = "Acme",
      .measures = {.programmes = {{"Moonshot", {"skunk0"}}},
                   .classes = {{.name = "Hush", .users = {"alice1"}, .name_parts = {"cret3"}}}}};
  const review open = review_of(seen, place);
  anonymize(seen, place);
  const review hidden = review_of(seen, place);
  for (const char* name : {"alice", "skunk", "Acme", "Moonshot", "Hush", "/home"})
    CHECK_MESSAGE((contains(to_text(open), name) && !contains(to_text(hidden), name)), name);
  const job_log& log = seen.jobs.value();
  for (std::size_t id = 0; id < log.names.size(); ++id)
    CHECK_FALSE(contains(log.names[static_cast<name_id>(id)], "cret"));
  CHECK(hidden.usage.classes.at(1).name == "class-1");
  CHECK(hidden.usage.classes.at(1).share == open.usage.classes.at(1).share);
  CHECK(hidden.usage.leaders.at(0).groups.at(1).name == "programme-1");
  CHECK(hidden.usage.leaders.at(0).groups.at(1).usage.gpu_time == 16_gpu_h);
}

TEST_CASE("pseudonyms of nodes and models still match across exports") {
  detail::host_pseudonyms hosts;
  CHECK(hosts.list("lab[01-03],big") == "node-[1-4]");
  CHECK(hosts.list("big,lab01") == "node-1,node-4");
  CHECK(hosts("lab02.acme.org:9400") == "node-2.domain-1");
  CHECK(hosts.list("").empty());

  evidence seen;
  request_log& log = seen.requests.emplace();
  for (const char* model : {"Oracle", "secret"})
    log.requests.push_back({0_s, 10_tok, 10_tok, {}, log.names.add(model)});
  log.report.notes.push_back({.reason = "columns that are not read: \"Acme\""});
  site place{.planned = {inference{.name = "oracle", .volume = request_rate{1}}}};
  anonymize(seen, place);
  const review hidden = review_of(seen, place);
  CHECK(hidden.traffic.at(0).traffic.model == "model-1");
  CHECK(hidden.traffic.at(1).service.value().view() == "planned-1");
  CHECK(hidden.rows.notes.at(0).reason == "columns that are not read");
}

}  // namespace measured_supply_test
