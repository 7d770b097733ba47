#include "cluster_review/arguments.hpp"

#include <array>
#include <map>
#include <string_view>
#include <utility>

#include <CLI/CLI.hpp>

#include "options.hpp"
#include "plenum/telemetry/detail/timestamps.hpp"

namespace cluster_review {
namespace {

void add_date(CLI::App& app, const std::string& flag, std::optional<duration>& field,
              const std::string& help) {
  const auto read = [&field, flag](const std::string& text) {
    const bool is_day = text.size() == std::string_view("2026-03-01").size();
    if (text.find('-') == 4)
      field = detail::parse_timestamp(is_day ? text + "T00:00:00" : text, date_order::from_file);
    if (!field) throw CLI::ValidationError(flag, "write it as 2026-03-01 or 2026-03-01T08:00:00");
  };
  app.add_option_function<std::string>(flag, read, help)->type_name("DATE");
}

/// An option that may be given again, and takes one value each time.
template <class Read>
CLI::Option* add_repeated(CLI::App& app, const std::string& flag, Read read,
                          const std::string& help) {
  const auto read_all = [read](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) read(text);
  };
  return app.add_option_function<std::vector<std::string>>(flag, read_all, help)
      ->allow_extra_args(false);
}

/// "run_time=Dauer" or "run_time:min=Dauer".
column_mapping mapping_of(std::string_view text) {
  std::string_view left = detail::take_until(text, '=');
  const std::string_view field = detail::take_until(left, ':');
  if (field.empty() || text.empty())
    throw CLI::ValidationError("--column", "write it as FIELD=TITLE or FIELD:UNIT=TITLE");
  return {std::string(field), std::string(text), std::string(left)};
}

void add_reading_options(CLI::App& app, log_options& to) {
  app.option_defaults()->group("What a file cannot say of itself");
  app.add_option("--fields", to.fields, "For sacct output with no header: its --format list");
  app.add_option("--delimiter", to.delimiter, "Between a job log's fields");
  options::add_choice<date_order>(
      app, "--dates", to.dates,
      {{"day-first", date_order::day_first}, {"month-first", date_order::month_first}},
      "How to read 03/04/2025");
  options::add_choice<decimal_mark>(
      app, "--decimals", to.decimals,
      {{"point", decimal_mark::point}, {"comma", decimal_mark::comma}}, "How to read 1,234");
  add_repeated(
      app, "--column", [&to](const std::string& text) { to.columns.push_back(mapping_of(text)); },
      "What a CSV's column holds, such as run_time:min=Dauer")
      ->type_name("FIELD[:UNIT]=TITLE");
}

void add_report_options(CLI::App& app, arguments& to) {
  const std::map<std::string, log_grouping> groupings{
      {"partition", log_grouping::partition}, {"node", log_grouping::node},
      {"gpu-type", log_grouping::gpu_type},   {"account", log_grouping::account},
      {"programme", log_grouping::programme}, {"user", log_grouping::user},
      {"tier", log_grouping::tier},           {"shape", log_grouping::shape},
      {"class", log_grouping::job_class}};
  add_repeated(
      app, "--by",
      [&to, groupings](const std::string& name) { to.by.push_back(groupings.at(name)); },
      "Add a whole breakdown; may be repeated")
      ->delimiter(',')
      ->transform(CLI::IsMember(groupings, CLI::ignore_case));
  app.add_flag("--anonymize", to.anonymize,
               "Replace names by pseudonyms, so that the report can be shared");
  app.add_option("--format", to.format)
      ->check(CLI::IsMember({"text", "markdown", "html", "json", "csv"}))
      ->capture_default_str();
  app.add_option("--output", to.output, "A file to write, in place of standard output");
  options::add_choice<record_view>(app, "--view", to.view,
                                   {{"full", record_view::full},
                                    {"weekly", record_view::weekly},
                                    {"monthly", record_view::monthly},
                                    {"quarterly", record_view::quarterly}},
                                   "The sections to show; JSON always has them all");
  app.add_option("--previous", to.previous, "An earlier record in JSON, to show what has changed");
  app.add_flag("--check", to.check, "End with status 3 if a trigger fired or the need is not met");
  app.add_option("--write-site", to.starter_site,
                 "Write a site file to start from, filled in from the log; never over another")
      ->check(CLI::NonexistentPath);
}

void add_options(CLI::App& app, arguments& to) {
  app.add_option(
      "FILE", to.files,
      "Job logs, inventories, events, queue samples, metrics and request logs, in any order; - for "
      "standard input. With no file and no site, a synthetic log");
  app.add_option("--site", to.site_path,
                 "The site's nodes, fabric, storage, hall, costs and planned work, in TOML. Other "
                 "flags override it");
  app.add_option("--units", to.units, "Today's size: GPUs if the jobs hold GPUs, else processors")
      ->check(CLI::Range(1, 1'000'000'000));
  app.add_option("--gpu-type", to.gpu_type,
                 "The type to size, if there are several; --units then counts it alone");
  options::add_quantity<duration>(app, "--wait", to.wait,
                                  "The p95 wait target, such as \"30 min\" (4 h by default)");
  add_date(app, "--from", to.from, "Take the log only from this time on, in UTC");
  add_date(app, "--to", to.to, "Take the log only up to this time");
  options::add_choice<scarce_unit>(
      app, "--unit", to.unit,
      {{"gpus", scarce_unit::gpus}, {"processors", scarce_unit::processors}},
      "What to size; by default, what the jobs mostly hold");
  add_date(app, "--as-of", to.as_of, "Today's date; by default, the end of the log");
  app.add_option("--seed", to.seed, "Of the futures")->capture_default_str();
  app.footer(R"(Examples:
  cluster_review jobs.txt --units 512                  a first record, from a log alone
  cluster_review jobs.txt --write-site site.toml       a site file to fill in
  cluster_review jobs.txt --site site.toml --format html --output record.html
  cluster_review --site site.toml --as-of 2027-01-04   a new cluster, with no log
  cluster_review jobs.txt --site site.toml --format json --output march.json
  zcat jobs.txt.gz | cluster_review - --previous march.json --view monthly --check)");
  add_report_options(app, to);
  add_reading_options(app, to.reading);
}

/// A report is never written over what it was made from.
void spare_inputs(const arguments& given) {
  std::vector<std::filesystem::path> inputs = given.files;
  if (given.site_path) inputs.push_back(*given.site_path);
  for (const std::filesystem::path& input : inputs) {
    std::error_code absent;
    if (std::filesystem::equivalent(input, given.output, absent))
      throw input_error("--output names an input, " + input.string());
  }
}

}  // namespace

std::optional<int> parse_arguments(int argc, char** argv, arguments& to) {
  CLI::App app{
      "From a cluster's exports to a decision record: what limits it, what to buy, when, and at "
      "what cost and risk.",
      "cluster_review"};
  add_options(app, to);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  spare_inputs(to);
  return std::nullopt;
}

std::string with_flags(std::string message) {
  constexpr auto flags = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"_options::fields", "--fields"},
       {"_options::delimiter", "--delimiter"},
       {"_options::dates", "--dates day-first or month-first"},
       {"_options::decimals", "--decimals point or comma"},
       {"_options::columns", "--column FIELD=TITLE"}});
  for (const auto& [option, flag] : flags) {
    for (const std::string_view owner : {"log", "csv"}) {
      const std::string name = std::string(owner).append(option);
      if (const std::size_t at = message.find(name); at != std::string::npos)
        message.replace(at, name.size(), flag);
    }
  }
  return message;
}

}  // namespace cluster_review
