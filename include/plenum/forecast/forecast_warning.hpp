#pragma once

#include <string>

namespace plenum {

/// Something that the reader of a forecast should know.
struct forecast_warning {
  /// What was found in the history.
  enum class cause {
    short_history,  ///< The back-tests do not reach the horizon, so the range is widened.
    capped,         ///< The history sits at a ceiling, so demand was higher than it shows.
    gaps,           ///< Missing values were filled in.
    level_shift,    ///< The level moved at once, and stayed.
    outliers,       ///< A few values lie far from the rest.
    mostly_zero,    ///< The median says little; use the mean or the upper quantiles.
  };

  cause about{};
  std::string message{};  ///< A sentence.
};

}  // namespace plenum
