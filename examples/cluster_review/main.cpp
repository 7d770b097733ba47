// The main job: a job log in, a review out.

#include <cstdint>
#include <exception>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <optional>
#include <string>

#include <CLI/CLI.hpp>

#include "plenum/report.hpp"
#include "plenum/telemetry/read_job_log.hpp"
#include "plenum/units/parse.hpp"
#include "site_file/read_site.hpp"

namespace {

using namespace plenum;

struct options {
  std::string log;
  std::optional<std::filesystem::path> site_path;
  std::optional<std::int64_t> units;
  std::string wait;
  std::string format = "text";
  std::filesystem::path output;
};

job_log read_log(const std::string& name) {
  if (name == "-") return read_job_log(std::cin, "standard input");
  if (!name.empty()) return read_job_log(name);
  job_log bundled = read_job_log(PLENUM_EXAMPLE_DATA "/synthetic_gpu_cluster.txt");
  bundled.sources = {"the bundled synthetic log"};
  return bundled;
}

/// Writes beside the file and renames, so that a failure leaves the old one whole.
void replace_file(const std::filesystem::path& path, const std::string& text) {
  const std::filesystem::path draft = path.string() + ".part";
  std::ofstream file(draft, std::ios::binary);
  file << text;
  file.close();
  std::error_code error;
  if (file) std::filesystem::rename(draft, path, error);
  if (file && !error) return;
  std::filesystem::remove(draft, error);
  throw input_error(path.string() + ": cannot be written");
}

void run(const options& given) {
  site place = given.site_path ? site_file::read_site(*given.site_path) : site{};
  if (given.units) place.units = given.units;
  if (!given.wait.empty()) place.wait = parse<duration>(given.wait);

  const review result = review_of(read_log(given.log), place);
  const std::string text = given.format == "markdown" ? to_markdown(result) : to_text(result);
  if (!given.output.empty()) return replace_file(given.output, text);
  if (!(std::cout << text << std::flush)) throw input_error("standard output cannot be written");
}

}  // namespace

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  options given;
  CLI::App app{
      "Reviews a job log: what ran, where the capacity went, and the smallest cluster that keeps a "
      "wait target.",
      "cluster_review"};
  app.add_option(
      "LOG", given.log,
      "A sacct export or an SWF file; - for standard input. By default, a synthetic log");
  app.add_option("--site", given.site_path,
                 "The site's nodes, fabric, storage, hall, costs and planned work, in TOML. Other "
                 "flags override it");
  app.add_option("--units", given.units,
                 "Today's size: GPUs if the jobs hold GPUs, else processors")
      ->check(CLI::Range(1, 1'000'000'000));
  app.add_option("--wait", given.wait, "The p95 wait target, such as \"30 min\" (4 h by default)");
  app.add_option("--format", given.format)
      ->check(CLI::IsMember({"text", "markdown"}))
      ->capture_default_str();
  app.add_option("--output", given.output, "A file to write, in place of standard output");
  CLI11_PARSE(app, argc, argv);
  try {
    run(given);
  } catch (const std::exception& error) {
    fmt::print(stderr, "cluster_review: {}\n", error.what());
    return 1;
  }
}
