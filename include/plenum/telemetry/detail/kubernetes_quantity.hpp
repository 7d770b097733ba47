#pragma once

// Kubernetes's quantities (API reference, "Quantity").

#include <cmath>
#include <optional>
#include <string>
#include <string_view>

#include "plenum/telemetry/detail/prometheus_text.hpp"

namespace plenum::detail {

/// "500m", "1.5Gi" or "1e3". "1E" is 10^18, and "1E3" a thousand. Nothing if it is negative.
inline std::optional<double> parse_kubernetes_quantity(std::string_view text) {
  take(text, '+');
  const std::string digits(take_while(text, [](char c) { return is_digit(c) || c == '.'; }));
  const auto number = parse_float(digits);
  if (!number || text.empty()) return number;
  if (text.size() == 2 && text[1] == 'i') {
    const std::size_t power = std::string_view("KMGTPE").find(text[0]);
    if (power == std::string_view::npos) return std::nullopt;
    return std::ldexp(*number, 10 * static_cast<int>(power + 1));
  }
  if (text.size() > 1) {
    return to_lower(text[0]) == 'e' ? parse_float(digits + std::string(text)) : std::nullopt;
  }
  const std::size_t step = std::string_view("num kMGTPE").find(text[0]);
  if (step == std::string_view::npos || text == " ") return std::nullopt;
  return parse_float(digits + 'e' + std::to_string(3 * static_cast<int>(step) - 9));
}

}  // namespace plenum::detail
