// The exports and the site file.

#include <utility>

#include "cluster_review/files.hpp"
#include "plenum/telemetry/read_evidence.hpp"
#include "plenum/telemetry/slurm/json.hpp"
#include "site_file/read_site.hpp"

namespace cluster_review {

evidence evidence_of(const arguments& given, progress_line& progress) {
  if (given.files.empty() && given.site_path) return {};
  if (given.files.empty()) {
    job_log bundled = read_job_log(PLENUM_EXAMPLE_DATA "/synthetic_gpu_cluster.txt");
    bundled.sources = {"the bundled synthetic log"};
    return {std::move(bundled)};
  }
  const auto show = [&progress](const read_progress& now) {
    constexpr std::int64_t megabyte = 1'000'000;
    progress.show(
        fmt::format("Read {}{} MB", now.bytes_read / megabyte,
                    now.bytes_in_all ? fmt::format(" of {}", *now.bytes_in_all / megabyte) : ""));
  };
  return read_evidence(given.files, {with_json(given.reading), show});
}

site site_of(const arguments& given) {
  site place = given.site_path ? site_file::read_site(*given.site_path) : site{};
  if (given.units) place.units = given.units;
  if (given.unit) place.unit = given.unit;
  if (given.gpu_type) place.gpu_type = given.gpu_type;
  if (given.wait) place.wait = given.wait;
  return place;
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

}  // namespace cluster_review
