#pragma once

// Synthetic sacct output, for the readers' benchmarks.

#include <cstdint>
#include <ostream>
#include <string>

#include <fmt/format.h>

#include "plenum/math/random.hpp"
#include "plenum/telemetry/read_options.hpp"
#include "plenum/units/detail/text.hpp"

namespace plenum::test {

inline std::string time_in_march(std::int64_t second) {
  return fmt::format("2025-03-{:02}T{:02}:{:02}:{:02}", 1 + second / 86400, second / 3600 % 24,
                     second / 60 % 60, second % 60);
}

/// Every row a job, with the 24 fields of `sacct_command`: about 300 bytes, in 512 shapes.
inline void write_sacct(std::ostream& out, std::int64_t rows) {
  out << fmt::format("{}\n", fmt::join(detail::split_words(detail::sacct_fields, ","), "|"));
  random_stream random(1);
  for (std::int64_t i = 0; i < rows; ++i) {
    const std::int64_t submit = i * 28 * 86400 / rows;
    const std::int64_t start = submit + random.below(3600);
    const std::int64_t run = 1 + random.below(86399);
    const std::int64_t user = random.below(500);
    const std::int64_t gpus = 1 + random.below(8);
    out << fmt::format(
        "{0}|{0}|train{1}|user{1}|lab{2}|gpu|normal|COMPLETED|{3}|{3}|{4}|{5}|{6}|"
        "1-00:00:00|00:00:00|1|{8}|{9}G|billing={8},cpu={8},gres/gpu={7},mem={9}G,node=1|"
        "billing={8},cpu={8},gres/gpu:h100={7},gres/gpu={7},mem={9}G,node=1|00:00:00||"
        "None|node{2}\n",
        1'000'000 + i, user, user / 10, time_in_march(submit), time_in_march(start),
        time_in_march(start + run), time_in_march(run).substr(11), gpus, 8 * gpus,
        16 + 8 * (user % 64));
  }
}

}  // namespace plenum::test
