#pragma once

// A planned class's needs at any shape and volume, from as few runs of its model as possible.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "plenum/capacity/workload.hpp"
#include "plenum/planning/detail/kind_amounts.hpp"
#include "plenum/planning/driven_work.hpp"

namespace plenum::detail {

struct work_needs {
  kind_amounts needed{};
  kind_amounts useful{};
};

/// A platform as a resource.
struct bare_platform {
  const plenum::platform& machine;
  [[nodiscard]] static bundle<> provides() { return {}; }
  [[nodiscard]] plenum::platform platform() const { return machine; }
};

/// The one place where an outlook runs the workload models.
inline work_needs work_needs_of(const any_workload& work, double volume, const platform& machine) {
  const scaled_workload<any_workload> more{work, volume};
  const bare_platform on{machine};
  try {
    return {amounts_in(growing_kinds::slots_of(needs_of(more, on))),
            amounts_in(growing_kinds::slots_of(useful_of(more, on)))};
  } catch (const input_error& error) {
    fail(quote(name_of(work).view()) + ", as its drivers change it: " + error.what());
  }
}

/// One shape of a class. Needs that are not in proportion to volume are worked out at four volumes
/// in each doubling, and interpolated.
class work_curve {
 public:
  work_curve(const any_workload& work, const platform& machine) : work_(work), machine_(machine) {}

  [[nodiscard]] work_needs at(double volume) {
    work_needs result;
    const auto add = [&result](const work_needs& part, double factor) {
      add_scaled(result.needed, part.needed, factor);
      add_scaled(result.useful, part.useful, factor);
    };
    if (volume <= 0) return result;
    if (std::holds_alternative<batch>(work_) || std::holds_alternative<training>(work_)) {
      add(point(0), volume);
      return result;
    }
    const double within = std::clamp(volume, least_volume, most_volume);
    const double place = std::floor(std::log2(within) * per_doubling);
    const double low = std::exp2(place / per_doubling);
    const double along = (within - low) / (std::exp2((place + 1) / per_doubling) - low);
    const double beyond = (std::max)(1.0, volume / most_volume);
    add(point(static_cast<int>(place)), (1 - along) * beyond);
    if (along > 0) add(point(static_cast<int>(place) + 1), along * beyond);
    return result;
  }

 private:
  static constexpr double per_doubling = 4;
  static constexpr double least_volume = 1.0 / 64;
  static constexpr double most_volume = 1024;

  const work_needs& point(int place) {
    const auto known = points_.find(place);
    if (known != points_.end()) return known->second;
    return points_[place] = work_needs_of(work_, std::exp2(place / per_doubling), machine_);
  }

  any_workload work_;
  platform machine_;
  std::map<int, work_needs> points_;
};

/// The shapes that one class takes, over all scenarios.
class work_curves {
 public:
  work_curves(const any_workload& work, const platform& machine) : work_(work), machine_(machine) {}

  /// The shape in each month. It changes once a quarter, and when the precision does. A model that
  /// no size can serve keeps its last shape, as its needs would otherwise vanish.
  struct month {
    std::size_t shape = 0;
    double volume = 1;
    bool outgrown = false;
  };

  std::vector<month> months(const demand_drivers& drivers, std::size_t count) {
    std::vector<month> result;
    for (std::size_t m = 0; m < count; ++m) {
      const duration now = static_cast<double>(m) * 1_month;
      work_shape shape = shape_after(work_, drivers, static_cast<double>(m - m % 3) * 1_month);
      shape.format = shape_after(work_, drivers, now).format;
      month next{place_of(shape),
                 volume_after(drivers, now, std::holds_alternative<training>(work_))};
      if (m > 0 && vanishes(next.shape)) next = {result.back().shape, next.volume, true};
      result.push_back(next);
    }
    return result;
  }

  [[nodiscard]] work_needs at(const month& when, double volume) {
    work_needs needs = curves_[when.shape].at(when.volume * volume);
    double& broken = needs.needed[growing_kinds::at<kind::broken_promises_t>];
    broken = volume > 0 && (broken > 0 || when.outgrown) ? 1 : 0;
    return needs;
  }

 private:
  std::size_t place_of(const work_shape& shape) {
    const auto place =
        static_cast<std::size_t>(std::ranges::find(shapes_, shape) - shapes_.begin());
    if (place < shapes_.size()) return place;
    shapes_.push_back(shape);
    curves_.emplace_back(reshaped(work_, shape), machine_);
    return place;
  }

  bool vanishes(std::size_t shape) {
    const kind_amounts needed = curves_[shape].at(1).needed;
    return needed[growing_kinds::at<kind::broken_promises_t>] > 0 &&
           needed[growing_kinds::at<kind::gpus_t>] == 0;
  }

  any_workload work_;
  platform machine_;
  std::vector<work_shape> shapes_;
  std::vector<work_curve> curves_;
};

}  // namespace plenum::detail
