// validate diagnosis FOLDER UNITS: what a review finds in the exports that a folder holds.

#include <algorithm>
#include <array>
#include <cstddef>
#include <filesystem>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "plenum/planning/review.hpp"
#include "plenum/telemetry/json.hpp"
#include "validation/commands.hpp"
#include "validation/csv_table.hpp"

namespace validation {

void diagnosis_command(arguments words) {
  using namespace plenum;
  constexpr auto causes =
      std::to_array<std::string_view>({"shortage", "fragmentation", "data path", "policy",
                                       "time limits", "failures", "unexplained"});
  constexpr auto verdicts =
      std::to_array<std::string_view>({"enough", "remedy", "remedy and buy", "buy"});
  const std::filesystem::directory_iterator folder{words[0]};
  std::vector<std::filesystem::path> files(begin(folder), end(folder));
  std::ranges::sort(files);
  const review result =
      review_of(read_evidence(files),
                {.units = csv_row("the command line", {{"UNITS", words[1]}}).count("UNITS")});
  if (!result.size) throw input_error("the log is too short to size");
  const wait_review& waits = *result.waits;
  const size_review& size = *result.size;
  const auto cause = waits.diagnosis.cause;
  fmt::print(
      "cause,mean_wait_s,mismatch,caps,size,remedied_size,verdict\n{},{:.0f},{:.3f},{},{},{},{}\n",
      cause ? causes[static_cast<std::size_t>(*cause)] : "",
      waits.diagnosis.mean_wait.expected / 1_s, double{waits.mismatch.value_or(100_pct)},
      waits.rules.quotas.size(), size.queue.units,
      size.remedied ? size.remedied->units : size.queue.units,
      verdicts[static_cast<std::size_t>(*size.verdict)]);
}

const command diagnosis_entry{"diagnosis", {"FOLDER", "UNITS"}, diagnosis_command};

}  // namespace validation
