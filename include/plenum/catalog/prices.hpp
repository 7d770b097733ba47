#pragma once

// List prices in US dollars, from Lenovo Press LP2368, "On-Premise vs Cloud: Generative AI Total
// Cost of Ownership" (2026-02-04). Lenovo sells the servers. Prices age quickly: use your own
// quotes.

#include <array>
#include <cstdint>
#include <string_view>

#include "plenum/units/literals.hpp"
#include "plenum/units/money.hpp"

namespace plenum::catalog {

struct server_price {
  std::string_view system;
  std::string_view gpu;  ///< The name of its accelerator in this catalogue.
  std::int64_t gpus;
  money price;
  std::string_view as_of;
};

inline constexpr auto server_prices = std::to_array<server_price>({
    {"ThinkSystem SR680a V3", "H100-SXM", 8, 250'141.80_usd, "2026-01-15"},
    {"ThinkSystem SR680a V3", "H200", 8, 277'897.75_usd, "2026-01-15"},
    {"ThinkSystem SR680a V3", "B200", 8, 338'495.75_usd, "2026-01-15"},
    {"ThinkSystem SR680a V4", "B300", 8, 461'567.50_usd, "2026-01-15"},
    {"ThinkSystem SR650a V4", "L40S", 4, 52'390.50_usd, "2026-01-15"},
});

/// The running costs that the same paper assumes.
inline constexpr price_per<energy> electricity = 0.12_usd / 1_kWh;
inline constexpr spend_rate dense_rack_rent = 1'500_usd / 1_month;

}  // namespace plenum::catalog
