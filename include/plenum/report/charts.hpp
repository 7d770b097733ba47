#pragma once

// What the charts show. `to_svg`, in svg.hpp, draws each. Values are plain numbers, so an axis's
// title gives their unit: "p95 wait (hours)". All text is plain, and is escaped when it is drawn.

#include <optional>
#include <string>
#include <vector>

#include "plenum/units/quantities.hpp"

namespace plenum {

/// From installed supply down to what is left, one loss at a time.
struct waterfall_chart {
  /// A total, or a loss. A negative loss is a gain.
  struct bar {
    std::string name{};
    double value = 0;
    /// A total is drawn from zero. Any other bar is a loss, taken from the level above it.
    bool total = false;
  };

  std::string title{};
  std::string axis{};
  std::vector<bar> bars{};
};

/// Each resource's demand as a share of its supply.
struct headroom_chart {
  /// One resource.
  struct bar {
    std::string name{};
    double demand = 0;
    std::optional<double> supply{};  ///< In the unit of `demand`. Unknown is shown as unchecked.
  };

  std::string title{};
  std::string axis = "demand as a share of supply (%)";
  std::vector<bar> bars{};
};

/// Demand, past and forecast, against capacity. Samples are in order of time.
struct fan_chart {
  /// A value at a time.
  struct sample {
    duration time{};
    double value = 0;
  };
  /// An interval, with one `low` and one `high` for each sample of the median.
  struct band {
    std::string name{};  ///< Such as "80 % interval".
    std::vector<double> low{};
    std::vector<double> high{};
  };

  std::string title{};
  std::string axis{};
  std::vector<sample> history{};
  std::vector<sample> median{};
  std::vector<band> bands{};       ///< In any order.
  std::vector<sample> capacity{};  ///< Each holds until the next.
  duration today{};
  /// Whether times are Unix times. If not, the axis counts months from `today`.
  bool dated = true;
};

/// How waits grow with utilization.
struct wait_chart {
  /// In the units that the two axes name.
  struct point {
    double utilization = 0;
    double wait = 0;
  };
  /// One line, such as the mean wait or a percentile.
  struct curve {
    std::string name{};
    std::vector<point> points{};  ///< In any order.
  };

  std::string title{};
  std::string utilization_axis = "utilization (%)";
  std::string wait_axis{};  ///< End it with its unit in brackets, which the notes then repeat.
  std::vector<curve> curves{};
  std::optional<double> promise{};  ///< The wait that must not be passed.
  std::optional<point> today{};
};

/// A figure for each row and column, such as the wait of jobs by size and run time.
struct heat_map_chart {
  std::string title{};
  std::string row_axis{};
  std::string column_axis{};
  std::string value_axis{};  ///< What the cells hold, with its unit.
  std::vector<std::string> rows{};
  std::vector<std::string> columns{};
  /// `cells[row][column]`: zero or more, or unknown where there was nothing to measure.
  std::vector<std::vector<std::optional<double>>> cells{};
};

/// What each option costs, and what it risks.
struct cost_risk_chart {
  /// One option, in the units that the two axes name.
  struct point {
    std::string name{};
    double cost = 0;
    double risk = 0;
    bool chosen = false;
  };

  std::string title{};
  std::string cost_axis{};
  std::string risk_axis{};
  std::vector<point> options{};
};

/// Each order, from the day that it is placed to the day that it is ready.
struct timeline_chart {
  /// One order, on the clock of `today`.
  struct bar {
    std::string name{};
    duration ordered{};  ///< If before `today`, it is shown as overdue, unless it is `placed`.
    duration ready{};
    bool placed = false;
  };

  std::string title{};
  std::vector<bar> orders{};
  duration today{};
  /// Whether times are Unix times. If not, the axis counts months from `today`.
  bool dated = true;
};

}  // namespace plenum
