#pragma once

#include <unistd.h>

#include <chrono>
#include <cstdio>

#include <fmt/format.h>

#include "plenum/telemetry/read_evidence.hpp"

namespace cluster_review {

/// One line on standard error, if that is a terminal and the read has lasted a second. It is wiped
/// at the end, and before an error is shown.
class progress_line {
 public:
  progress_line() = default;
  progress_line(const progress_line&) = delete;
  progress_line& operator=(const progress_line&) = delete;
  ~progress_line() {
    if (shown_) static_cast<void>(std::fputs("\r\x1b[K", stderr));
  }

  void show(const plenum::read_progress& now) {
    if (!on_terminal_ || clock::now() < due_) return;
    due_ = clock::now() + std::chrono::milliseconds(200);
    shown_ = true;
    constexpr std::int64_t megabyte = 1'000'000;
    fmt::print(stderr, "\rRead {}{} MB\x1b[K", now.bytes_read / megabyte,
               now.bytes_in_all ? fmt::format(" of {}", *now.bytes_in_all / megabyte) : "");
  }

 private:
  using clock = std::chrono::steady_clock;

  bool on_terminal_ = isatty(STDERR_FILENO) == 1;
  bool shown_ = false;
  clock::time_point due_ = clock::now() + std::chrono::seconds(1);
};

}  // namespace cluster_review
