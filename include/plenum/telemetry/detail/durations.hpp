#pragma once

// Slurm's spellings of a length of time (sacct(1), "Elapsed"; sbatch(1), "--time").

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include "plenum/telemetry/detail/scan.hpp"
#include "plenum/units/quantities.hpp"

namespace plenum::detail {

/// D-HH[:MM[:SS]], HH:MM:SS or MM:SS, perhaps with a fraction of a second. A bare number counts in
/// `bare_unit`, and is refused if there is none.
inline std::optional<duration> parse_slurm_duration(std::string_view text,
                                                    std::optional<duration> bare_unit = {}) {
  if (const int usual = clock_seconds(text); usual >= 0) return duration{1.0 * usual};
  if (text.size() > 9 && text[text.size() - 9] == '-') {  // A fast path for D-HH:MM:SS.
    const std::int64_t days = digits_value(text.substr(0, text.size() - 9));
    const int seconds = clock_seconds(text.substr(text.size() - 8));
    if (days >= 0 && seconds >= 0) return duration{86400 * static_cast<double>(days) + seconds};
  }
  auto part = take_decimal(text);
  if (!part) return std::nullopt;
  if (text.empty()) return bare_unit ? std::optional(*part * *bare_unit) : std::nullopt;

  const bool has_days = take(text, '-');
  const double days = has_days ? *part : 0;
  if (has_days) part = take_decimal(text);
  if (!part) return std::nullopt;
  std::array<double, 3> parts{*part, 0, 0};
  std::size_t count = 1;
  while (count < parts.size() && take(text, ':')) {
    part = take_decimal(text);
    if (!part || *part >= 60) return std::nullopt;
    parts[count++] = *part;
  }
  if (!text.empty()) return std::nullopt;
  if (!has_days && count == 2) return duration{60 * parts[0] + parts[1]};
  return duration{86400 * days + 3600 * parts[0] + 60 * parts[1] + parts[2]};
}

}  // namespace plenum::detail
