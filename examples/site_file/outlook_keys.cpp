// [drivers], [[pipeline]] and [[scenarios]], and the dates in them.

#include <array>
#include <chrono>

#include "site_file/tables.hpp"

namespace site_file {
namespace {

duration unix_time_of(const entry& from) {
  using namespace std::chrono;
  const std::optional<toml::date> date = from.value().value<toml::date>();
  if (!date) from.expected("a day such as 2027-03-01, without quotes,");
  const sys_days midnight = year{date->year} / date->month / date->day;
  return static_cast<double>(midnight.time_since_epoch().count()) * 1_day;
}

/// A date, with or without quotes or a time of day.
bool is_like_date(const toml::node& value) {
  const std::string_view text = value.value_or(std::string_view{});
  return value.is_date() || value.is_date_time() || std::ranges::count(text, '-') == 2;
}

void read_moment(const entry& from, duration& to) {
  if (!is_like_date(from.value())) return read(from, to);
  const duration date = unix_time_of(from);
  const std::optional<duration> origin = read_times_from(from.root());
  if (!origin)
    from.refuse("a date needs the day that the file's times count from; put times_from at the top");
  if (date < *origin) from.refuse("this date is before times_from; make that the earlier one");
  to = date - *origin;
}

}  // namespace

std::optional<duration> read_times_from(const entry& root) {
  const std::optional<entry> given = root.find("times_from");
  return given ? std::optional(unix_time_of(*given)) : std::nullopt;
}

key moment_key(std::string_view name, duration& to, presence given) {
  key made(name, given);
  made.take = [&to](const entry& from) { read_moment(from, to); };
  return made;
}

key moment_key(std::string_view name, std::optional<duration>& to) {
  key made(name);
  made.take = [&to](const entry& from) { read_moment(from, to.emplace()); };
  return made;
}

/// Unlike other figures, a rate of growth may be below zero.
struct yearly_rate {
  fraction& to;
};

void read(const entry& from, yearly_rate& rate) {
  const std::string_view text = text_with_unit(from, detail::info_of<fraction>);
  from.check([&] { rate.to = parse<fraction>(text); });
}

void read(const entry& from, precision_change& to) {
  from.read_keys({{"to", to.to, required}, moment_key("after", to.after)});
}

void read(const entry& from, demand_drivers& to) {
  std::array<yearly_rate, 7> rates{{{to.users},
                                    {to.retraining},
                                    {to.model_size},
                                    {to.context},
                                    {to.data},
                                    {to.memory},
                                    {to.efficiency}}};
  from.read_keys({{"users", rates[0]},
                  {"retraining", rates[1]},
                  {"model_size", rates[2]},
                  {"context", rates[3]},
                  {"data", rates[4]},
                  {"memory", rates[5]},
                  {"efficiency", rates[6]},
                  {"precision", to.precision}});
  from.check([&] { detail::check(to); });
}

/// One time, or a range.
void read(const entry& from, project_start& to) {
  if (!from.value().is_table()) return read_moment(from, to.likely);
  from.read_keys({moment_key("likely", to.likely, required), moment_key("earliest", to.earliest),
                  moment_key("latest", to.latest)});
}

void read(const entry& from, pipeline_project& to) {
  from.read_keys({{"work", to.work, required},
                  {"probability", to.probability},
                  {"start", to.start},
                  {"ramp", to.ramp},
                  {"lasts", to.lasts},
                  {"size_error", to.size_error},
                  {"drivers", to.drivers},
                  {"follows", to.follows},
                  key{"correlation"}});
  for (const char* const path : {"start", "start.likely", "start.earliest", "start.latest"}) {
    if (const auto given = from.find(path); given && to.follows && is_like_date(given->value()))
      given->refuse("this counts from the end of the project that it follows; give a time");
  }
  if (const auto given = from.find("correlation")) {
    if (!given->value().is_number()) given->expected("a number from -1 to 1");
    to.correlation = given->value().value_or(detail::not_a_number);
  }
  from.check([&] { detail::check(to); });
}

void read(const entry& from, demand_jump& to) {
  from.read_keys({{"factor", to.factor, required},
                  moment_key("after", to.after),
                  {"lasts", to.lasts},
                  {"classes", to.classes}});
  from.check([&] { detail::check(to); });
}

void read(const entry& from, hardware_generation& to) {
  from.read_keys({moment_key("after", to.after), {"speed_up", to.speed_up}, {"power", to.power}});
}

namespace {

/// The name of a ready scenario, or a list of them to compose.
scenario read_ready(const entry& from) {
  const std::array ready{scenarios::conservative(),  scenarios::constrained_growth(),
                         scenarios::base(),          scenarios::strategic_growth(),
                         scenarios::supply_delay(),  scenarios::inference_surge(),
                         scenarios::memory_growth(), scenarios::new_generation()};
  std::vector<std::string_view> names;
  names.reserve(ready.size());
  for (const scenario& each : ready) names.emplace_back(each.name);
  scenario all;
  for (const entry& name : from.value().is_array() ? from.items() : std::vector{from})
    all = all | ready[name.index_among(names)];
  return all;
}

}  // namespace

void read(const entry& from, scenario& to) {
  const bool is_table = from.value().is_table();
  const std::optional<entry> ready = is_table ? from.find("from") : from;
  if (ready) to = read_ready(*ready);
  if (is_table) {
    if (from.find("jumps")) to.jumps.clear();
    from.read_keys({key{"from"},
                    {"name", to.name, ready ? not_required : required},
                    {"weight", to.weight},
                    {"drivers", to.drivers},
                    {"project_odds", to.project_odds},
                    {"project_delay", to.project_delay},
                    {"growth_cap", to.growth_cap},
                    {"jumps", to.jumps},
                    {"supply_delay", to.supply_delay},
                    {"generation", to.generation}});
  }
  from.check([&] { detail::check(to); });
}

void check_outlook_keys(const entry& root, const site& place) {
  root.check([&] { detail::check_plan_counts(place.pipeline.size(), place.scenarios.size()); });
  for (std::size_t i = 0; i < place.pipeline.size(); ++i) {
    root.find("pipeline")->items()[i].check([&] {
      detail::forerunner_of(place.pipeline[i], std::span(place.pipeline).first(i));
    });
  }
  for (std::size_t i = 0; i < place.scenarios.size(); ++i) {
    if (std::ranges::count(std::span(place.scenarios).first(i), place.scenarios[i].name,
                           &scenario::name) > 0)
      root.find("scenarios")
          ->items()[i]
          .refuse("an earlier scenario has this name; give it a name of its own");
  }
}

}  // namespace site_file
