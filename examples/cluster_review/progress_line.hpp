#pragma once

#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <string>

#include <fmt/format.h>

namespace cluster_review {

/// One line on standard error, if that is a terminal and the work has lasted a second. It is wiped
/// at the end, and before an error is shown.
class progress_line {
 public:
  progress_line() = default;
  progress_line(const progress_line&) = delete;
  progress_line& operator=(const progress_line&) = delete;
  ~progress_line() {
    if (!shown_.empty()) static_cast<void>(std::fputs("\r\x1b[K", stderr));
  }

  /// `at_once` is for work that will say no more until it ends.
  void show(const std::string& doing, bool at_once = false) {
    if (!on_terminal_ || (!at_once && clock::now() < due_) || doing == shown_) return;
    shown_ = doing;
    fmt::print(stderr, "\r{}\x1b[K", doing);
  }

 private:
  using clock = std::chrono::steady_clock;

  bool on_terminal_ = isatty(STDERR_FILENO) == 1;
  std::string shown_;
  clock::time_point due_ = clock::now() + std::chrono::seconds(1);
};

}  // namespace cluster_review
