#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "plenum/units/format.hpp"
#include "plenum/units/literals.hpp"

namespace plenum::detail {

/// "a, b and c".
inline std::string in_a_list(const std::vector<std::string>& items) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 == items.size() ? " and " : ", ";
    text += items[i];
  }
  return text;
}

/// "4 months" or "14 d", as lead times are quoted.
inline std::string as_lead_time(duration time) {
  if (time < 1_month) return fmt::format("{}", time);
  return significant(time / 1_month, 3) + (time == 1_month ? " month" : " months");
}

inline std::string type_name(std::string_view type) {
  return type.empty() ? "no stated type" : std::string(type);
}

}  // namespace plenum::detail
