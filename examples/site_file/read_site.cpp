// The top of a site file, and the checks that span its tables.

#include "site_file/read_site.hpp"

#include <fmt/format.h>

#include "plenum/catalog/systems.hpp"
#include "plenum/planning/detail/installation.hpp"
#include "plenum/planning/detail/schedulable.hpp"
#include "plenum/planning/detail/site_nodes.hpp"
#include "plenum/planning/driven_work.hpp"
#include "site_file/document.hpp"
#include "site_file/tables.hpp"

namespace site_file {

void read(const entry& from, draw_basis& to) {
  read_word(from, to, {{"nameplate", draw_basis::nameplate}, {"expected", draw_basis::expected}});
}

void read(const entry& from, scarce_unit& to) {
  read_word(from, to, {{"GPUs", scarce_unit::gpus}, {"processors", scarce_unit::processors}});
}

void read(const entry& from, site_losses& to) {
  from.read_keys({{"maintenance", to.maintenance},
                  {"reserved", to.reserved},
                  {"data_staging", to.data_staging}});
  from.check([&] { return detail::schedulable_share(to); });
}

void read(const entry& from, site_costs& to) {
  from.read_keys({{"currency", to.currency},
                  {"dollar", to.dollar},
                  {"node_price", to.node_price},
                  {"other_equipment", to.other_equipment},
                  {"life", to.life},
                  {"yearly_support", to.yearly_support},
                  {"pue", to.pue},
                  {"electricity", to.electricity},
                  {"rack_rent", to.rack_rent},
                  {"hour_price", to.hour_price}});
  currency in = to.currency.value_or(currency{});
  const auto meet = [&](std::string_view name, const auto& price) {
    if (!price || price->currency == currency{}) return;
    if (in == currency{}) in = price->currency;
    if (in != price->currency)
      from.find(name)->expected(fmt::format("a price in {}, as the other costs are,", in.code()));
  };
  meet("dollar", to.dollar);
  meet("node_price", to.node_price);
  meet("other_equipment", to.other_equipment);
  meet("electricity", to.electricity);
  meet("rack_rent", to.rack_rent);
  meet("hour_price", to.hour_price);
  from.check([&] {
    detail::require_positive("dollar", to.dollar);
    detail::require_positive("life", to.life);
    detail::require_share("yearly_support", to.yearly_support.value_or(0_pct));
    detail::require(!to.pue || (to.pue >= 1 && to.pue <= 10), "pue", to.pue.value_or(1),
                    "from 1 to 10");
  });
}

namespace {

constexpr std::int64_t newest_format = 1;

/// This comes first, as a newer format may have keys that are unknown here.
void check_format(const entry& root) {
  const std::optional<entry> given = root.find("format");
  if (!given) root.missing("format", fmt::format("start the file with format = {}", newest_format));
  std::int64_t format = 0;
  read(*given, format);
  if (format > newest_format) {
    given->refuse(fmt::format(
        "format {} is newer than this program, which reads format {}; use a newer plenum", format,
        newest_format));
  }
  if (format < 1) given->expected(fmt::to_string(newest_format));
}

void check_figures(const site& place) {
  // A cluster that is yet to be built has none.
  detail::require_non_negative("units", place.units);
  detail::require_positive_share("wait_share", place.wait_share.value_or(100_pct));
  detail::require_non_negative("nodes", place.nodes);
  detail::require_positive("nodes_per_rack", place.nodes_per_rack);
  detail::require_positive("power_cap", place.power_cap);
}

/// Runs the models that a review would, so that a bad file fails whatever the log is like.
void try_models(const entry& root, const site& place) {
  // Without a node, the log may name one; any that has a price will try the costs.
  pool nodes = place.node ? pool_of(place) : pool{.node = catalog::dgx_h100, .nodes = 1};
  if (nodes.nodes == 0) nodes.nodes = 1;
  if (nodes.planned_at == draw_basis::expected && !nodes.node.expected_power)
    root.find("planned_at")
        ->refuse("the node's expected draw is unknown; give node.expected_power");
  root.check([&] { return nodes.needs(); });
  if (const auto costs = root.find("costs")) {
    std::vector<assumption> unused;
    detail::assumption_log notes{unused};
    costs->check([&] { return detail::review_costs(nodes, {}, 100_pct, place.costs, notes); });
  }
  if (place.planned.empty() && place.pipeline.empty()) return;
  const detail::installation built(nodes, place);
  const auto try_work = [&built](const entry& given, const any_workload& work) {
    given.check([&] { return needs_of(work, built); });
  };
  const auto planned = place.planned.empty() ? std::vector<entry>{} : root.find("planned")->items();
  for (std::size_t i = 0; i < planned.size(); ++i) try_work(planned[i], place.planned[i]);
  for (std::size_t i = 0; i < place.pipeline.size(); ++i) {
    const entry given = root.find("pipeline")->items()[i];
    const pipeline_project& project = place.pipeline[i];
    try_work(*given.find("work"), project.work);
    if (const auto& change = project.drivers.precision)
      try_work(*given.find("drivers.precision"),
               detail::reshaped(project.work, {.format = change->to}));
  }
}

}  // namespace

pool pool_of(const site& place) { return detail::nodes_of_site(place); }

site parse_site(std::string_view text, const std::filesystem::path& path) {
  const toml::table document = parse_document(text, path.string());
  const entry root(document, path);
  check_format(root);
  site to{.times_from = read_times_from(root)};
  root.read_keys({key{"format"},
                  key{"times_from"},
                  {"name", to.name},
                  {"units", to.units},
                  {"wait", to.wait},
                  {"wait_share", to.wait_share},
                  {"losses", to.losses},
                  {"node", to.node},
                  {"nodes", to.nodes},
                  {"nodes_per_rack", to.nodes_per_rack},
                  {"planned_at", to.planned_at},
                  {"power_cap", to.power_cap},
                  {"cabinet", to.cabinet},
                  key{"fabric"},
                  {"storage", to.storage},
                  {"hall", to.hall},
                  key{"upgrades"},
                  {"costs", to.costs},
                  {"footprint", to.footprint},
                  {"stored", to.stored},
                  {"planned", to.planned},
                  {"gpu_type", to.gpu_type},
                  {"measures", to.measures},
                  {"unit", to.unit},
                  {"drivers", to.drivers},
                  {"pipeline", to.pipeline},
                  {"scenarios", to.scenarios},
                  {"decision", to.decision}});
  root.check([&] { check_figures(to); });
  for (const std::string_view name : {"nodes", "fabric", "planned", "pipeline"}) {
    if (const auto given = root.find(name); given && !to.node)
      given->refuse("this needs the site's node; add one, such as node = \"DGX H100\", at the top");
  }
  if (const auto given = root.find("fabric")) to.fabric = read_fabric(*given, *to.node);
  if (const auto given = root.find("upgrades")) to.upgrades = read_upgrades(*given);
  check_outlook_keys(root, to);
  try_models(root, to);
  return to;
}

site read_site(const std::filesystem::path& path) { return parse_site(contents_of(path), path); }

}  // namespace site_file
