#pragma once

// Counts, percentiles and horizons in words.

#include <cstdint>
#include <string>
#include <string_view>

#include "plenum/units/format.hpp"
#include "plenum/units/fraction.hpp"
#include "plenum/units/literals.hpp"

namespace plenum::detail {

inline std::string whole(std::int64_t count) { return grouped(static_cast<double>(count)); }

/// "1 job", "1,200 jobs".
inline std::string counted(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", whole(count), noun, count == 1 ? "" : "s");
}

inline std::string percentile_name(fraction share) { return "p" + significant(share * 100, 4); }

inline std::string horizon_name(duration from, duration to) {
  if (to <= 3_month) return "30 to 90 days";
  return fmt::format("{:.0f} to {:.0f} months", from / 1_month, to / 1_month);
}

}  // namespace plenum::detail
