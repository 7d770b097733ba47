// The main job: a cluster's exports and its site file in, a decision record out.

#include <exception>
#include <iostream>
#include <utility>

#include "cluster_review/files.hpp"
#include "plenum/planning/anonymize.hpp"
#include "plenum/report/decision_record_of.hpp"

namespace cluster_review {
namespace {

decision_record decide(const arguments& given) {
  progress_line progress;
  record_options options{.assessment = {given.as_of, given.by}, .seed = given.seed};
  if (given.previous) options.previous = stored_record(*given.previous);
  options.on_stage = [&progress](std::string_view stage) {
    progress.show(fmt::format("Stage: {}", stage), true);
  };

  site place = site_of(given);
  evidence seen = evidence_of(given, progress);
  place.measures.period = period_of(given, seen);
  if (given.anonymize) anonymize(seen, place);
  return decision_record_of(std::move(seen), std::move(place), options);
}

}  // namespace
}  // namespace cluster_review

int main(int argc, char** argv) {
  using namespace cluster_review;
  std::ios::sync_with_stdio(false);
  try {
    arguments given;
    if (const std::optional<int> status = parse_arguments(argc, argv, given)) return *status;
    const decision_record record = decide(given);
    write_outputs(given, record);
    if (!given.check || !record.any_trigger_fired()) return 0;
    for (const record_trigger& each : record.follow_up.triggers) {
      if (each.fired == true)
        fmt::print(stderr, "cluster_review: {}\n", plenum::detail::printable(each.finding));
    }
    return 3;
  } catch (const std::exception& error) {
    fmt::print(stderr, "cluster_review: {}\n", with_flags(error.what()));
    return 1;
  }
}
