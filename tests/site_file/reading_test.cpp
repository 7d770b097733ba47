// Defaults, catalogue names, and each kind of error.

#include <filesystem>
#include <string>
#include <variant>

#include "site_file/read_site.hpp"
#include "support/checks.hpp"

namespace site_reading_test {

using namespace plenum;
using namespace plenum::literals;

/// `text` starts on line 2.
site read(const std::string& text) {
  return site_file::parse_site("format = 1\n" + text, "s.toml");
}

/// `text` starts on line 5.
site read_work(const std::string& text) {
  return read("node = 'DGX H100'\n[[planned]]\nname = 'work'\n" + text);
}

TEST_CASE("a catalogue entry goes by any spelling, and keeps what the file does not change") {
  CHECK(read("node = 'dgx_h100'").node->name == "DGX H100");
  const node changed =
      read("[node]\ncatalog = 'Dgx-H100'\ncores = 128\ngpu.memory = '94 GB'").node.value();
  CHECK(changed.cores == 128);
  CHECK(changed.power == 10.2_kW);
  CHECK(changed.gpu.memory == 94_GB);
  CHECK(changed.gpu.name == "H100-SXM");
  CHECK(read("node = {gpu = 'l40s', gpus = 4}").node->gpu.memory == 48_GB);
  CHECK(read("node = {cores = 64, whole_rack = true}").node->whole_rack);
  CHECK(read("hall.cdus = {rating = '1 MW', redundancy = 'n + 1', coolant = 'Water'}")
            .hall->cdus->redundancy == redundancy::n_plus_1);
  CHECK(read("costs = {currency = 'eur', dollar = '€0.9'}").costs.currency == currency{"EUR"});
  CHECK(read("footprint.cores = 12").footprint.cores == 12_core);
}

TEST_CASE("a fabric's rails and links follow from the node") {
  const fabric usual = read("node = 'DGX H100'\nfabric.switch_model = 'q3400'").fabric.value();
  CHECK(usual.nodes == 0);
  CHECK(usual.rails == 8);
  CHECK(usual.nics_per_rail == 1);
  CHECK(usual.link_speed == 400_Gbps);
  CHECK(read("node = 'DGX H100'\nfabric = {switch_model = 'QM9700', rails = 2}")
            .fabric->nics_per_rail == 4);
}

TEST_CASE("a solver's scaling is fitted to timings") {
  // 10 h on one node, of which 2 h are serial.
  const site place = read_work(
      "class = 'simulation'\nvolume = '1/day'\n[planned.each.scaling]\nlaw = 'Amdahl'\n"
      "timings = [{nodes = 2, time = '6 h'}, {nodes = 8, time = '3 h'}]");
  const speedup_curve curve = std::get<simulation>(place.planned.at(0)).each.scaling;
  CHECK(test::near(curve.one_node, 10_h, 1e-9));
  CHECK(test::near(curve.serial.base, 0.2, 1e-9));
  CHECK(curve.law == speedup_law::amdahl);
}

TEST_CASE("scenarios are ready ones, compositions of them, or the file's own") {
  const site place = read(
      "scenarios = ['Base', ['strategic-growth', 'supply delay'], {name = 'ours'},\n"
      "  {from = 'inference surge', jumps = [{factor = 5}]}]");
  REQUIRE(place.scenarios.size() == 4);
  CHECK(place.scenarios[0].name == "base");
  CHECK(place.scenarios[1].name == "strategic growth + supply delay");
  CHECK(place.scenarios[1].supply_delay == 6_month);
  CHECK(place.scenarios[2].weight == 1);
  REQUIRE(place.scenarios[3].jumps.size() == 1);
  CHECK(place.scenarios[3].jumps[0].factor == 5);
}

TEST_CASE("a bad share of requests is refused at its key") {
  CHECK_REFUSED("promise.share: it is \"100 %\"",
                read_work("class = 'inference'\nmodel = 'Llama 3.1 8B'\nvolume = '1 req/s'\n"
                          "requests = {prompt.mean = '100 tok', output.mean = '100 tok'}\n"
                          "promise.share = '100 %'"));
}

TEST_CASE("a date is a time from times_from") {
  const site place = read(
      "times_from = 2027-01-01\nscenarios = [{name = 'a', generation.after = 2027-03-01}]\n"
      "decision.support_ends = 2028-01-01");
  CHECK(place.scenarios[0].generation.value().after == 59_day);
  CHECK(place.decision.support_ends == 365_day);
}

TEST_CASE("a bad pipeline or scenario is refused at its key") {
  const std::string project =
      "node = 'DGX H100'\n[[pipeline]]\n"
      "work = {class = 'batch', name = 'a', volume = '1/day', intensity = '1 GPU-h'}\n";
  for (const auto& row : std::initializer_list<std::pair<std::string, const char*>>{
           {project + "probability = '120 %'", "s.toml:5: pipeline[1].probability: it is"},
           {project + "follows = 'b'",
            "s.toml:5: pipeline[1].follows: it is \"b\"; it must be the name"},
           {project + "start = {likely = '2 months', latest = '1 month'}",
            "pipeline[1].start.latest"},
           {project + "drivers.users = '-100 %'", "pipeline[1].drivers.users: it is"},
           {project + "drivers.users = 30", "30 has no unit"},
           {project.substr(18), "pipeline: this needs the site's node"},
           {project + "start = 2027-03-01", "pipeline[1].start: a date needs"},
           {project + "start = '2027-03-01'", "without quotes"},
           {"times_from = '1 Jan 2027'", "s.toml:2: times_from: it is"},
           {"times_from = 2027-04-01\n" + project + "start = 2027-03-01", "before times_from"},
           {"times_from = 2027-01-01\n" + project + "follows = 'a'\nstart.likely = 2027-03-01",
            "start.likely: this counts from the end"},
           {"scenarios = ['bse']", "did you mean \"base\""},
           {"scenarios = ['base', 'base']", "scenarios[2]: an earlier scenario has this name"},
           {"scenarios = [{weight = 2}]", "scenarios[1].name: this key is required"},
           {"scenarios = [{from = 'base', weight = 0}]", "scenarios[1].weight: it is 0"}}) {
    const std::string error = test::error_of([&] { return read(row.first); });
    CHECK_MESSAGE(test::contains(error, row.second), error);
  }
}

TEST_CASE("the format is required, and a newer one is refused before its keys") {
  CHECK_REFUSED("s.toml:1: format: this key is required; start the file with format = 1",
                site_file::parse_site("", "s.toml"));
  CHECK_REFUSED("s.toml:2: format: format 2 is newer",
                site_file::parse_site("future = 1\nformat = 2", "s.toml"));
  CHECK_REFUSED("format: it is 0, and 1 is wanted", site_file::parse_site("format = 0", "s.toml"));
}

TEST_CASE("unknown keys and words come with the nearest known one") {
  CHECK_REFUSED("s.toml:3: hall.rack_pwer: unknown key; did you mean \"rack_power\"?",
                read("[hall]\nrack_pwer = '1 kW'"));
  CHECK_REFUSED("losses.colour: unknown key; use one of maintenance, reserved, data_staging",
                read("losses.colour = 1"));
  CHECK_REFUSED("s.toml:3: hall.nodes: unknown key; if it is the whole site's, move it above",
                read("[hall]\nnodes = 4"));
  CHECK_REFUSED("s.toml:2: node: \"DGX H10\" is not known; did you mean \"DGX H100\"?",
                read("node = 'DGX H10'"));
  CHECK_REFUSED("did you mean \"H100-", read("node = {gpu = 'H100', gpus = 8}"));
  CHECK_REFUSED("planned_at: \"peak\" is not known; use one of nameplate, expected",
                read("planned_at = 'peak'"));
  CHECK_REFUSED("s.toml:5: planned[1].class: \"trainng\" is not known; did you mean \"training\"?",
                read_work("class = 'trainng'"));
}

TEST_CASE("a quantity needs a unit of the right dimension") {
  CHECK_REFUSED(
      "s.toml:3: hall.power: 600 has no unit; write it in quotes with its unit, such as \"600 kW\"",
      read("[hall]\npower = 600"));
  CHECK_REFUSED("such as \"95 %\"", read("wait_share = 0.95"));
  CHECK_REFUSED("such as \"0.12 USD/kWh\"", read("costs.electricity = 0.12"));
  CHECK_REFUSED("hall.power: cannot read \"600\": it has no unit", read("hall.power = '600'"));
  CHECK_REFUSED(
      "s.toml:2: hall.power: cannot read \"600 kWh\": \"kWh\" measures energy; power is wanted",
      read("hall.power = '600 kWh'"));
}

TEST_CASE("a value of the wrong type is refused") {
  CHECK_REFUSED("s.toml:2: units: it is \"16\", and a number, without quotes",
                read("units = '16'"));
  CHECK_REFUSED("units: it is 1.5, and a whole number", read("units = 1.5"));
  CHECK_REFUSED("of at most a billion", read("units = 9223372036854775807"));
  CHECK_REFUSED("costs.pue: it is nan", read("costs.pue = nan"));
  CHECK_REFUSED("storage.in_hall: it is \"no\", and true or false", read("storage.in_hall = 'no'"));
  CHECK_REFUSED("hall: it is a list, and a table", read("[[hall]]"));
  CHECK_REFUSED("planned: it is a table, and a list", read("[planned]"));
  CHECK_REFUSED("wait: it is a date or time, and text such as", read("wait = 04:00:00"));
  CHECK_REFUSED("name: it is \"a?[2J\", and one line of text", read(R"(name = "a\u001b[2J")"));
  CHECK_REFUSED("name: the name \"" + std::string(60, 'x') + "...\" has 64 bytes",
                read("name = '" + std::string(64, 'x') + "'"));
}

TEST_CASE("a batch may be of core-hours alone") {
  const site place =
      read_work("class = 'batch'\nvolume = '12/day'\ncore_intensity = '5000 core-h'");
  CHECK(test::near(std::get<batch>(place.planned.at(0)).needs()[kind::cores], 2'500_core));
}

TEST_CASE("a price of zero needs no currency beside other costs") {
  CHECK(read("costs.node_price = '9 USD'\ncosts.rack_rent = '0/month'").costs.rack_rent ==
        spend_rate{});
}

TEST_CASE("a required key is named") {
  CHECK_REFUSED("s.toml:2: hall.feed.circuit.breaker: this key is required",
                read("[hall.feed.circuit]\nphases = 3\nvolts = '400 V'"));
  CHECK_REFUSED("s.toml:3: planned[1].intensity: this key is required",
                read_work("class = 'batch'\nvolume = '1/day'"));
  CHECK_REFUSED("planned[1].class: this key is required", read_work(""));
  CHECK_REFUSED("hall.chain.utility.rating: this key is required", read("[hall.chain.utility]"));
  CHECK_REFUSED("s.toml:3: planned_at: the node's expected draw is unknown",
                read("node.gpus = 8\nplanned_at = 'expected'"));
  CHECK_REFUSED("node.gpus: this key is required", read("node.gpu = 'L4'"));
  CHECK_REFUSED("s.toml:2: nodes: this needs the site's node", read("nodes = 4"));
}

TEST_CASE("a value that a model refuses is traced to its key") {
  CHECK_REFUSED(
      "s.toml:3: storage.fill_limit: it is \"130 %\"; it must be above 0 and at most 100 %",
      read("[storage]\nfill_limit = '130 %'"));
  CHECK_REFUSED("s.toml:2: footprint.east_west: it is \"-1 GB/s\"; it cannot be negative",
                read("footprint.east_west = '-1 GB/s'"));
  CHECK_REFUSED(
      "s.toml:5: hall.chain.ups.efficiency: it is \"0 %\"",
      read("[hall.chain]\nutility.rating = '1 MW'\nups.rating = '1 MW'\nups.efficiency = '0 %'"));
  CHECK_REFUSED("s.toml:2: losses.maintenance: it is \"100 %\"",
                read("losses.maintenance = '100 %'"));
  CHECK_REFUSED("s.toml:3: nodes_per_rack: it is 2; it must be 1 for a node that is a whole rack",
                read("node = 'HPE GB200 NVL72'\nnodes_per_rack = 2"));
  CHECK_REFUSED("s.toml:3: fabric.min_tiers: it is 4",
                read("node = 'DGX H100'\nfabric = {switch_model = 'QM9700', min_tiers = 4}"));
  CHECK_REFUSED(
      "s.toml:8: planned[1].ceiling: it is \"130 %\"",
      read_work("class = 'batch'\nvolume = '1/day'\nintensity = '1 GPU-h'\nceiling = '130 %'"));
  CHECK_REFUSED(
      "s.toml:8: planned[1].resilience.checkpoint_window: it is \"0 s\"",
      read_work("class = 'training'\ntokens = 1e9\ngpus = 1\nresilience.checkpoint_window = '0 s'\n"
                "job = {model = 'GPT-2-124M', sequence = 1024, global_batch = 8}"));
}

TEST_CASE("costs are in one currency") {
  CHECK_REFUSED("s.toml:4: costs.rack_rent: it is \"$9/month\", and a price in EUR",
                read("[costs]\nnode_price = '€5'\nrack_rent = '$9/month'"));
  CHECK_REFUSED("give costs.dollar", read("costs.node_price = '€5'"));
}

TEST_CASE("an upgrade names one limit, and steps in that limit's unit") {
  const std::string cooling = "[[upgrades]]\nlifts = 'Air_Cooling'\naction = 'add one'\n";
  CHECK(read(cooling).upgrades.at(0).lifts == kind::air_cooling_t::name);
  CHECK_REFUSED("s.toml:5: upgrades[1].increment: cannot read",
                read(cooling + "increment = '1 TB'"));
  CHECK_REFUSED("s.toml:6: upgrades[2].lifts: an earlier upgrade", read(cooling + cooling));
  CHECK_REFUSED("does not rise in steps",
                read("upgrades = [{lifts = 'rack power', action = 'x', increment = '5 kW'}]"));
}

TEST_CASE("broken TOML is located") {
  CHECK_REFUSED("s.toml:3: not valid TOML", read("[hall]\npower = 600 kW"));
  CHECK_REFUSED("quotes: power = \"600 kW\"", read("[hall]\npower = 600 kW  # in all"));
  CHECK_REFUSED("the line is \"units = 2\"", read("units = 1\nunits = 2"));
  CHECK_REFUSED("write straight quotes", read("wait = “4 h”"));
  CHECK_REFUSED("save it as UTF-8", read("name = 'Z\xfcrich'"));
  CHECK_REFUSED("missing.toml: the file cannot be opened", site_file::read_site("missing.toml"));
  CHECK_REFUSED("cannot be read", site_file::read_site(std::filesystem::current_path()));
  CHECK(site_file::parse_site("\xef\xbb\xbf"
                              "format = 1\r\nunits = 8\r\n",
                              "s.toml")
            .units == 8);
}

TEST_CASE("size and nesting are limited, but not within comments and text") {
  CHECK_REFUSED("larger than the limit of 1 MiB", read(std::string(1U << 20U, '\n')));
  std::string dotted = "a";
  for (int i = 0; i < 100'000; ++i) dotted += ".a";
  CHECK_REFUSED("s.toml:2: keys or brackets nest deeper than the limit of 16",
                read(dotted + " = 1"));
  CHECK_REFUSED("limit of 16", read("a = " + std::string(17, '[') + std::string(17, ']')));
  const std::string marks = std::string(20, '.') + std::string(20, '[');
  CHECK(read("# it's " + marks + "\nname = \"\\\"" + marks + '"').name == '"' + marks);
  CHECK(read("name = '''it's " + marks + "'''").name == "it's " + marks);
}

}  // namespace site_reading_test
