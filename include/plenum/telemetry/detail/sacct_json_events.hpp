#pragma once

// Follows a JSON parser through `sacct --json`, holding one job at a time and none of its steps.

#include <cstddef>
#include <cstdint>
#include <exception>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "plenum/telemetry/detail/cell_splitter.hpp"
#include "plenum/telemetry/detail/json_bytes.hpp"
#include "plenum/telemetry/detail/sacct_json_job.hpp"

namespace plenum::detail {

/// Has the SAX interface of nlohmann/json.
class sacct_json_events {
 public:
  sacct_json_events(json_bytes& bytes, const line_source& lines, log_builder& out)
      : bytes_(bytes), lines_(lines), out_(out) {}

  bool null() { return check_not_a_job(); }
  bool boolean(bool flag) { return add(flag ? "true" : "false"); }
  bool number_integer(std::int64_t n) { return string(std::to_string(n)); }
  bool number_unsigned(std::uint64_t n) { return string(std::to_string(n)); }
  bool number_float(double /*n*/, std::string_view text) {
    return string(text.ends_with(".0") ? text.substr(0, text.size() - 2) : text);
  }
  bool string(std::string_view text) {
    bytes_.token_taken();
    return add(text);
  }
  static bool binary(const auto& /*bytes*/) { return true; }  // Not in JSON text.

  bool key(std::string_view name) {
    bytes_.token_taken();
    path_.resize(opened_.back());
    path_.append(".").append(name.substr(0, longest_key));
    return true;
  }

  bool start_array(std::size_t /*size*/) {
    if (path_ == ".jobs" && opened_.size() == 1) saw_jobs_ = true;
    return check_not_a_job() && open();
  }
  bool start_object(std::size_t /*size*/) {
    if (path_ == ".jobs") {
      if (opened_.size() != 2) bytes_.fail("\"jobs\" must be a list of jobs");
      job_line_ = bytes_.line();
    }
    return open();
  }
  bool end_array() { return close(); }
  bool end_object() {
    close();
    if (path_ == ".jobs") sacct_json_job(std::exchange(job_, {}), lines_, out_, job_line_).add();
    if (is_tres(path_)) add_tres_entry();
    if (opened_.empty() && !saw_jobs_) bytes_.fail("the JSON has no \"jobs\"; is it sacct --json?");
    return true;
  }

  bool parse_error(std::size_t /*byte*/, const std::string& /*token*/,
                   const std::exception& error) {
    bytes_.fail_to_parse(error);
  }

 private:
  static constexpr std::size_t longest_key = 64;
  static constexpr std::string_view job_prefix = ".jobs.";

  static bool is_tres(std::string_view path) {
    return path == ".jobs.tres.allocated" || path == ".jobs.tres.requested";
  }

  bool open() {
    opened_.push_back(path_.size());
    bytes_.check_depth(opened_.size());
    return true;
  }

  bool close() {
    path_.resize(opened_.back());
    opened_.pop_back();
    return true;
  }

  [[nodiscard]] bool check_not_a_job() const {
    if (path_ == ".jobs" && opened_.size() == 2) bytes_.fail("a job must be a JSON object");
    return true;
  }

  bool add(std::string_view text) {
    if (path_ == ".errors.error" || path_ == ".errors.description") {
      if (!text.empty()) bytes_.fail("the export failed with " + quote(text));
    }
    if (path_.starts_with(".warnings.description")) {
      out_.flag("sacct gave a warning", bytes_.line());
    }
    if (!path_.starts_with(job_prefix) || path_.starts_with(".jobs.steps")) {
      return check_not_a_job();
    }
    const std::size_t dot = path_.find('.', std::string_view(".jobs.tres.").size());
    if (dot != std::string::npos && is_tres(std::string_view(path_).substr(0, dot))) {
      keep(entry_, path_.substr(dot + 1), text);
    } else {
      keep(job_, path_.substr(job_prefix.size()), text);
    }
    return true;
  }

  void keep(json_values& values, std::string path, std::string_view text) {
    if (job_.empty() && entry_.empty()) kept_bytes_ = 0;
    if (values.try_emplace(std::move(path), text).second) kept_bytes_ += text.size();
    if (values.size() > most_fields) bytes_.fail("the job has more fields than the limit of 1024");
    if (kept_bytes_ > 4 * longest_line) bytes_.fail("the job is larger than the limit of 4 MiB");
  }

  /// Spells the list as the text output does. Memory is in MiB in both.
  void add_tres_entry() {
    json_values entry = std::exchange(entry_, {});
    const std::string& count = entry[entry.contains("count") ? "count" : "count.number"];
    if (count.empty() || entry["count.set"] == "false") return;
    if (entry["type"] == "gres" && entry["name"].empty()) bytes_.fail("a gres has no name");
    std::string& list = job_[path_.substr(job_prefix.size())];
    list.append(list.empty() ? "" : ",").append(entry["type"]);
    if (!entry["name"].empty()) list.append("/").append(entry["name"]);
    list.append("=").append(count);
    if (list.size() > longest_line / 8)
      bytes_.fail("a TRES list is longer than the limit of 128 KiB");
  }

  json_bytes& bytes_;
  const line_source& lines_;
  log_builder& out_;
  std::string path_;                 ///< Such as ".jobs.time.start"; lists add nothing.
  std::vector<std::size_t> opened_;  ///< The length of the path of each open list or object.
  json_values job_;
  json_values entry_;  ///< Of a TRES list.
  std::size_t kept_bytes_ = 0;
  std::int64_t job_line_ = 0;
  bool saw_jobs_ = false;
};

}  // namespace plenum::detail
