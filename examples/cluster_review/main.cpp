// The main job: a cluster's exports in, a review out.

#include <exception>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>
#include <utility>

#include "cluster_review/arguments.hpp"
#include "cluster_review/progress_line.hpp"
#include "plenum/planning/anonymize.hpp"
#include "plenum/report.hpp"
#include "plenum/telemetry/slurm/json.hpp"
#include "site_file/read_site.hpp"

namespace cluster_review {
namespace {

evidence evidence_of(const arguments& given) {
  if (given.files.empty()) {
    job_log bundled = read_job_log(PLENUM_EXAMPLE_DATA "/synthetic_gpu_cluster.txt");
    bundled.sources = {"the bundled synthetic log"};
    return {std::move(bundled)};
  }
  progress_line progress;
  return read_evidence(
      given.files,
      {with_json(given.reading), [&progress](const read_progress& now) { progress.show(now); }});
}

log_period period_of(const arguments& given, const evidence& seen) {
  log_period period;
  if (!given.from && !given.to) return period;
  if (!seen.jobs || !seen.jobs->clock_start)
    throw input_error("--from and --to need a job log with dates");
  if (given.from) period.from = *given.from - *seen.jobs->clock_start;
  if (given.to) period.to = *given.to - *seen.jobs->clock_start;
  if (period.to <= period.from) throw input_error("--to must be after --from");
  return period;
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

void run(const arguments& given) {
  site place = given.site_path ? site_file::read_site(*given.site_path) : site{};
  if (given.units) place.units = given.units;
  if (given.gpu_type) place.gpu_type = given.gpu_type;
  if (given.wait) place.wait = given.wait;
  evidence seen = evidence_of(given);
  place.measures.period = period_of(given, seen);
  if (given.anonymize) anonymize(seen, place);

  const review result = review_of(std::move(seen), place, given.by);
  const std::string text = given.format == "markdown" ? to_markdown(result) : to_text(result);
  if (!given.output.empty()) return replace_file(given.output, text);
  if (!(std::cout << text << std::flush)) throw input_error("standard output cannot be written");
}

}  // namespace
}  // namespace cluster_review

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  cluster_review::arguments given;
  CLI::App app{
      "Reviews a cluster's exports: what ran, where the capacity went, and the smallest cluster "
      "that keeps a wait target.",
      "cluster_review"};
  try {
    cluster_review::add_options(app, given);
    CLI11_PARSE(app, argc, argv);
    cluster_review::run(given);
  } catch (const std::exception& error) {
    fmt::print(stderr, "cluster_review: {}\n", cluster_review::with_flags(error.what()));
    return 1;
  }
}
