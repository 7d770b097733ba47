// Files that users stored under the first release must open, whole, under every later one.
//
// The files of format_1/ are never edited or regenerated: if a case here fails, mend the reader. A
// later format gets a folder of its own. stored_keys_test.cpp checks site.toml key by key, and
// stored_files_test.py gives the record to cluster_review.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include <nlohmann/json.hpp>

#include "plenum/report/follow_up.hpp"
#include "plenum/report/json.hpp"
#include "plenum/report/record_forms.hpp"
#include "site_file/read_site.hpp"
#include "support/checks.hpp"

namespace stored_files_test {

using namespace plenum;
using plenum::test::contains;
using plenum::test::near;

std::filesystem::path stored(std::string_view name) {
  return std::filesystem::path(__FILE__).replace_filename("format_1") / name;
}

std::string text_in(std::string_view name) {
  std::ifstream file(stored(name), std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

std::string with(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

const site& short_forms() {
  static const site place = site_file::read_site(stored("short_forms.toml"));
  return place;
}

TEST_CASE("a stored site starts from the catalogue, a config or timings") {
  const site& place = short_forms();
  const node& machine = place.node.value();
  CHECK(machine.gpus == 8);
  CHECK(machine.memory == 4_TB);
  CHECK(contains(machine.gpu.name.view(), "H200"));
  CHECK(machine.gpu.power == 650_W);
  CHECK(place.fabric.value().switch_model.ports == 64);
  CHECK(place.fabric.value().switch_model.weight == 17_kg);
  CHECK(place.hall.value().cdus.value().redundancy == redundancy::n);
  CHECK(place.hall->cdus->coolant.heat_capacity == fluids::glycol_30.heat_capacity);
  CHECK(place.costs.node_price == money{290'000, currency{"EUR"}});

  // 2 h + 8 h / nodes passes through both timings.
  const speedup_curve& scaling = std::get<simulation>(place.planned.at(0)).each.scaling;
  CHECK(near(scaling.one_node, 10_h, 1e-6));
  CHECK(near(scaling.serial.base, 0.2, 1e-6));

  const auto& configured = std::get<inference>(place.planned.at(1));
  CHECK(configured.model.hidden == 256);
  CHECK(configured.model.vocab == 2000);
  CHECK(configured.requests.prompt.mean == 500_tok);
  CHECK(configured.engine.generation == engine_generation::python_2024);
  const auto& listed = std::get<inference>(place.planned.at(2));
  CHECK(listed.model.hidden == 4096);
  CHECK(listed.model.layers == 16);
}

TEST_CASE("a stored site's dates count from its times_from") {
  const site& place = short_forms();
  CHECK(place.pipeline.at(0).start.likely == 31_day);
  const pipeline_project& ranged = place.pipeline.at(1);
  CHECK(ranged.start.earliest == 1_day);
  CHECK(ranged.start.likely == 2_day);
  CHECK(ranged.start.latest == 3_day);
  CHECK(ranged.drivers.precision.value().after == 4_day);
  CHECK(place.scenarios.at(5).generation.value().after == 60_day);
  CHECK(place.scenarios.at(6).jumps.at(0).after == 10_day);
  const decision_terms& terms = place.decision;
  CHECK(terms.support_ends == 365_day);
  CHECK(terms.holdings.at(1).until == 30_day);
  CHECK(terms.holdings.at(2).ready == 20_day);
  CHECK(terms.offers.at(0).available_from == 7_day);
  CHECK(terms.offers.at(1).until == 14_day);
}

TEST_CASE("a stored site's words keep their meanings") {
  const site& place = short_forms();
  std::string names;
  for (const scenario& each : place.scenarios) names += each.name + ";";
  CHECK(names ==
        "conservative;constrained growth;base;strategic growth + supply delay;"
        "inference surge + memory growth;new generation;ours;");
  CHECK(place.scenarios.at(4).weight == 0.3);

  REQUIRE(place.upgrades.size() == 28);
  CHECK(place.upgrades[1].lifts == kind::cores_t::name);
  CHECK(place.upgrades[10].lifts == kind::storage_read_t::name);
  CHECK(place.upgrades[27].lifts == kind::rack_weight_t::name);

  const decision_terms& terms = place.decision;
  CHECK(terms.criterion == plan_criterion::tail_cost);
  CHECK(terms.holdings.at(0).kind == holding_kind::owned);
  CHECK(terms.holdings.at(1).kind == holding_kind::committed);
  CHECK(terms.offers.at(0).kind == order_kind::purchase);
  CHECK(terms.offers.at(1).kind == order_kind::reclaim);
  CHECK(terms.offers.at(2).kind == order_kind::policy);
}

/// site.toml, with another word as the value that it gives as `was`.
site site_with(const std::string& was, const std::string& word) {
  return site_file::parse_site(with(text_in("site.toml"), '"' + was + '"', '"' + word + '"'),
                               stored("site.toml"));
}

training training_with(const std::string& was, const std::string& word) {
  return std::get<training>(site_with(was, word).planned.at(4));
}

TEST_CASE("the words that no stored site uses keep their meanings too") {
  CHECK(site_with("GPUs", "processors").unit == scarce_unit::processors);
  CHECK(site_with("least regret", "expected cost").decision.criterion ==
        plan_criterion::expected_cost);
  CHECK(site_with("least regret", "service level").decision.criterion ==
        plan_criterion::service_level);
  CHECK(training_with("gradients", "none").layout.value().sharding == sharding::none);
  CHECK(training_with("gradients", "optimizer").layout.value().sharding == sharding::optimizer);
  CHECK(training_with("gradients", "weights").layout.value().sharding == sharding::weights);
  CHECK(training_with("selective", "none").layout.value().recompute == recompute::none);
  CHECK(training_with("selective", "full").layout.value().recompute == recompute::full);
  CHECK(training_with("first_generation", "tuned").job.software.attention ==
        attention_kernel::tuned);
  CHECK(training_with("first_generation", "unfused").job.software.attention ==
        attention_kernel::unfused);

  const auto short_with = [](std::string_view was, std::string_view word) {
    return site_file::parse_site(with(text_in("short_forms.toml"), was, word),
                                 stored("short_forms.toml"));
  };
  const auto heat_capacity = [&short_with](std::string_view word) {
    return short_with("glycol_30", word).hall.value().cdus.value().coolant.heat_capacity;
  };
  CHECK(heat_capacity("water") == fluids::water.heat_capacity);
  CHECK(heat_capacity("glycol_40") == fluids::glycol_40.heat_capacity);
  CHECK(heat_capacity("glycol_50") == fluids::glycol_50.heat_capacity);
  CHECK(std::get<simulation>(short_with("amdahl", "gustafson").planned.at(0)).each.scaling.law ==
        speedup_law::gustafson);
}

TEST_CASE("a stored file of a newer format is refused for that, and not for its new keys") {
  CHECK_REFUSED("format 1000 is newer than this program",
                site_file::parse_site(
                    with(text_in("site.toml"), "\nformat = 1", "\nformat = 1000\nwater = true"),
                    stored("site.toml")));
  CHECK_REFUSED("format 1000 is newer than this plenum",
                parse_record(with(text_in("record.json"), "\"format\": 1",
                                  "\"format\": 1000, \"water\": true")));
}

TEST_CASE("the stored record has the values that it states") {
  const decision_record record = read_record(stored("record.json"));
  CHECK(record.site_name == "Z\xC3\xBCrich (an invented site)");
  CHECK(record.as_of == 1'774'849'791_s);
  CHECK(record.seed == 7);
  CHECK((record.promise.within == 3_h && record.promise.share.base == 0.9));

  const currency francs{"CHF"};
  CHECK(record.decision.kind == decision_kind::upgrade_facility);
  CHECK(record.decision.confidence == confidence_level::low);
  CHECK(record.decision.outlay == money{1'840'000, francs});
  CHECK(!record.decision.due_now);
  const record_action& chiller = record.decision.actions.at(1);
  CHECK(chiller.kind == order_kind::upgrade);
  CHECK(chiller.price == money{90'000, francs});
  CHECK((chiller.order_by == 7'884'000_s && chiller.ready == 13'140'000_s));
  CHECK(record.decision.actions.at(2).kind == order_kind::purchase);
  CHECK(record.costs.years.at(0).running == money{719'529, francs});
  CHECK(record.costs.rental.value().burst_after == 9'900_s);

  CHECK((record.capacity.installed == 128 && record.capacity.needed == 168));
  CHECK(record.capacity.losses.at(0).units == 3.84);
  CHECK(!record.capacity.losses.at(1).units);
  CHECK(record.capacity.resources.at(1).supply == 170'000);
  CHECK(record.capacity.wait_curve.points.at(0).mean.low.base == 8393.777635750344);
  CHECK(record.capacity.wait_curve.points.at(0).tail.high.base == 572082.2291571037);
  CHECK(record.classes.at(1).wait == 7'826.5_s);
  CHECK((!record.classes.at(0).cause && !record.classes.at(0).limited_by));
  CHECK(record.classes.at(2).cause == queue_cause::shortage);
  CHECK(record.classes.at(2).limited_by == "GPUs");
  CHECK(record.capacity.losses.at(2).kind == loss_kind::failed_jobs);
  const record_limit& cooling = record.outlook.limits.at(1);
  CHECK((cooling.name == "cooling" && cooling.supply == 170'000 && cooling.unit == "W"));
  CHECK(record.outlook.scenarios.at(1).needed.at(1).peak == 412.68786687309876);
  CHECK(record.outlook.forecast.times.at(0) == -21'889_s);
  CHECK(record.outlook.forecast.values.at(1).at(0) == 16.876998206121456);
  CHECK(record.options.at(1).name == "rent");
  CHECK(record.follow_up.triggers.at(1).kind == trigger_kind::unplaceable_shape);
  CHECK(record.wait_history.weeks.at(0).jobs == 293);
  CHECK(record.last_week.jobs.at(0).anomaly == job_anomaly::failed);
  CHECK(record.assumptions.at(0).from == provenance::measured);
  CHECK(record.assumptions.at(1).from == provenance::given);
  CHECK(record.appendices.size() == 16);
}

/// A later release may add to a stored file, and raise the format at `version`, and no more.
void check_only_adds(std::string_view name, const std::string& now, const std::string& version) {
  for (const nlohmann::json& change :
       nlohmann::json::diff(nlohmann::json::parse(text_in(name)), nlohmann::json::parse(now)))
    CHECK_MESSAGE((change.at("op") == "add" || change.at("path") == version), change.dump());
}

TEST_CASE("the stored record is written back with nothing lost") {
  check_only_adds("record.json", to_json(read_record(stored("record.json"))), "/format");
}

TEST_CASE("the keys that the stored record leaves empty keep their names and types too") {
  check_only_adds("record.schema.json", record_schema(), "/properties/format/const");
}

TEST_CASE("the stored record is shown in every form, and serves as the previous one") {
  const decision_record record = read_record(stored("record.json"));
  for (const std::string& form :
       {to_text(record), to_markdown(record), to_html(record), to_csv(record)})
    CHECK(contains(form, "add a chiller"));

  decision_record later = record;
  later.capacity.installed = 256;
  std::string installed;
  for (const record_change& each : follow_up_of(later, record).changes) {
    if (each.what == "installed") installed = each.before + " to " + each.now;
  }
  CHECK(installed == "128 to 256");
}

/// The record as a later release might have it, with one key more.
struct later_record {
  decision_record record{};
  std::optional<double> water{};
};

void list_fields(detail::record_codec& f, later_record& x) {
  list_fields(f, x.record);
  f.since(2, "water", x.water);
}

later_record read_later(const std::string& text, std::int64_t format) {
  using codec = detail::record_codec;
  later_record read;
  codec::json root = codec::json::parse(text);
  codec(codec::task::read, read.record, "", format).value(root, read);
  return read;
}

TEST_CASE("a release that adds a key still reads the stored record") {
  const std::string text = text_in("record.json");
  const later_record old = read_later(text, 1);
  CHECK(!old.water);
  CHECK(to_json(old.record) == to_json(parse_record(text)));

  CHECK(read_later(with(text, "\"seed\"", "\"water\": 3, \"seed\""), 2).water == 3);
  CHECK_REFUSED("\"water\" is missing", read_later(text, 2));
}

}  // namespace stored_files_test
