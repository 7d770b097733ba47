#pragma once

// The figures that an answer rests on, each with where it came from.

#include <cstdint>
#include <string>

namespace plenum {

/// Where a figure came from. A record shows `assumed` as "default".
enum class provenance : std::uint8_t {
  given,    ///< By the user.
  assumed,  ///< By the library, for want of a figure.
  measured  ///< From the evidence.
};

/// A figure that an answer rests on.
struct assumption {
  std::string name{};
  std::string value{};  ///< As it is shown, with its unit.
  provenance from = provenance::assumed;
  std::string basis{};  ///< Where an assumed figure comes from.
};

}  // namespace plenum
