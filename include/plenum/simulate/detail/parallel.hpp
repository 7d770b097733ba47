#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <thread>
#include <vector>

#include "plenum/units/detail/check.hpp"

namespace plenum::detail {

/// Joins its threads however the scope is left, as std::jthread would; libc++ 19 lacks that.
struct joined_threads {
  std::vector<std::thread> running;

  ~joined_threads() {
    for (std::thread& each : running) each.join();
  }
};

/// Calls `task(0)` to `task(count - 1)` on this thread and up to `threads - 1` others. If some
/// throw, the error is that of the lowest number, so that it too is the same for any thread count.
inline void in_parallel(std::size_t count, std::int64_t threads,
                        const std::function<void(std::size_t)>& task) {
  require_positive("threads", threads);
  std::vector<std::exception_ptr> errors(count);
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < count; i = next++) {
      try {
        task(i);
      } catch (...) {
        errors[i] = std::current_exception();
      }
    }
  };
  {
    joined_threads others;
    while (others.running.size() + 1 < (std::min)(count, static_cast<std::size_t>(threads)))
      others.running.emplace_back(work);
    work();
  }
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

}  // namespace plenum::detail
