// A record to and from its files.

#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <iostream>

#include "cluster_review/files.hpp"
#include "plenum/report/json.hpp"
#include "plenum/report/record_forms.hpp"
#include "site_file/starter_site.hpp"

namespace cluster_review {
namespace {

/// Writes beside the file and renames, so that a failure leaves the old one whole. A link is
/// followed, and a device or a pipe is simply written to.
void replace_file(const std::filesystem::path& path, const std::string& text) {
  std::error_code error;
  const bool direct = std::filesystem::is_other(path, error);
  const std::filesystem::path target =
      direct ? path : std::filesystem::weakly_canonical(path, error);
  const std::filesystem::path draft =
      direct ? path : std::filesystem::path(fmt::format("{}.{}.part", target.string(), getpid()));
  std::ofstream file(draft, std::ios::binary);
  file << text;
  file.close();
  if (file && !direct) std::filesystem::rename(draft, target, error);
  if (file && !error) return;
  if (!direct) std::filesystem::remove(draft, error);
  throw input_error(path.string() + ": cannot be written");
}

/// As no-color.org asks: any NO_COLOR that is not empty turns it off.
bool wants_colour() {
  const char* const refusal = std::getenv("NO_COLOR");
  return isatty(STDOUT_FILENO) == 1 && (refusal == nullptr || *refusal == '\0');
}

std::string form_of(const arguments& given, const decision_record& record) {
  if (given.format == "markdown") return to_markdown(record, given.view);
  if (given.format == "html") return to_html(record, given.view);
  if (given.format == "json") return to_json(record);
  if (given.format == "csv") return to_csv(record, given.view);
  return to_text(record, given.view, {.colour = given.output.empty() && wants_colour()});
}

}  // namespace

decision_record stored_record(const std::filesystem::path& path) { return read_record(path); }

void write_outputs(const arguments& given, const decision_record& record) {
  const std::string text = form_of(given, record);
  if (given.starter_site) replace_file(*given.starter_site, site_file::starter_site(record));
  if (!given.output.empty()) return replace_file(given.output, text);
  if (!(std::cout << text << std::flush)) throw input_error("standard output cannot be written");
}

}  // namespace cluster_review
