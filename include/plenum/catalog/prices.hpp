#pragma once

// List prices in US dollars, each with its date and source. Prices age quickly: use your own
// quotes, or `read_skypilot_catalog`. docs/cost.md gives the sources in full. Lenovo, whose paper
// LP2368 is one of them, sells the servers.

#include <array>
#include <cstdint>
#include <string_view>

#include "plenum/cost/cloud.hpp"
#include "plenum/units/literals.hpp"
#include "plenum/units/money.hpp"

namespace plenum::detail {

inline constexpr std::string_view lenovo_paper = "Lenovo Press LP2368";
inline constexpr std::string_view google_price_list =
    "Cyclenerd/google-cloud-pricing-cost-calculator";
inline constexpr std::string_view aws_price_list = "Netflix-Skunkworks/service-capacity-modeling";

/// `place` with an instance of eight GPUs, at dollars an hour.
constexpr cloud_offer listed_offer(cloud_offer place, label instance, label gpu, double on_demand,
                                   double years, double committed) {
  place.instance = instance;
  place.gpu = gpu;
  place.gpus = 8_gpu;
  place.on_demand = std::optional<spend_rate>{on_demand * 1_usd / 1_h};
  place.committed = std::optional{committed_price{committed * 1_usd / 1_h, years * 1_year}};
  return place;
}

inline constexpr cloud_offer azure_us{
    .provider = "azure", .region = "US", .as_of = "2025-12-23", .source = lenovo_paper};
inline constexpr cloud_offer gcp_us{
    .provider = "gcp", .region = "US", .as_of = "2025-12-23", .source = lenovo_paper};
inline constexpr cloud_offer gcp_iowa{
    .provider = "gcp", .region = "us-central1", .as_of = "2026-07-30", .source = google_price_list};

}  // namespace plenum::detail

namespace plenum::catalog {

/// The list price of a whole server, with its date and source.
struct server_price {
  std::string_view system;
  std::string_view gpu;  ///< The name of its accelerator in this catalogue.
  std::int64_t gpus;
  money price;
  std::string_view as_of;
  std::string_view source = detail::lenovo_paper;
};

/// Lenovo's ThinkSystem servers, in dollars. They are starting points, not quotes.
inline constexpr server_price sr680a_h100{"ThinkSystem SR680a V3", "H100-SXM", 8, 250'141.80_usd,
                                          "2026-01-15"};
inline constexpr server_price sr680a_h200{"ThinkSystem SR680a V3", "H200", 8, 277'897.75_usd,
                                          "2026-01-15"};
inline constexpr server_price sr680a_b200{"ThinkSystem SR680a V3", "B200", 8, 338'495.75_usd,
                                          "2026-01-15"};
inline constexpr server_price sr680a_b300{"ThinkSystem SR680a V4", "B300", 8, 461'567.50_usd,
                                          "2026-01-15"};
inline constexpr server_price sr650a_l40s{"ThinkSystem SR650a V4", "L40S", 4, 52'390.50_usd,
                                          "2026-01-15"};

/// Every server price above.
inline constexpr std::array server_prices{sr680a_h100, sr680a_h200, sr680a_b200, sr680a_b300,
                                          sr650a_l40s};

/// The running costs that Lenovo Press LP2368 assumes, as of 2026-02-04.
inline constexpr price_per<energy> electricity = 0.12_usd / 1_kWh;
inline constexpr spend_rate dense_rack_rent = 1'500_usd / 1_month;

/// Instances of eight GPUs, by provider, GPU and years of commitment. Each has the price on demand
/// too.
inline constexpr cloud_offer azure_h100_1y =
    detail::listed_offer(detail::azure_us, "Standard_ND96isr_H100_v5", "H100", 98.32, 1, 62.92);
inline constexpr cloud_offer azure_h100_3y =
    detail::listed_offer(detail::azure_us, "Standard_ND96isr_H100_v5", "H100", 98.32, 3, 43.16);
inline constexpr cloud_offer azure_h100_5y =
    detail::listed_offer(detail::azure_us, "Standard_ND96isr_H100_v5", "H100", 98.32, 5, 39.32);
inline constexpr cloud_offer gcp_l4_1y =
    detail::listed_offer(detail::gcp_iowa, "g2-standard-96", "L4", 8.0033, 1, 5.0421);
inline constexpr cloud_offer gcp_l4_3y =
    detail::listed_offer(detail::gcp_iowa, "g2-standard-96", "L4", 8.0033, 3, 3.6015);
inline constexpr cloud_offer gcp_a100_1y =
    detail::listed_offer(detail::gcp_iowa, "a2-highgpu-8g", "A100", 29.3871, 1, 18.5137);
inline constexpr cloud_offer gcp_a100_3y =
    detail::listed_offer(detail::gcp_iowa, "a2-highgpu-8g", "A100", 29.3871, 3, 10.2857);
inline constexpr cloud_offer gcp_h100_1y =
    detail::listed_offer(detail::gcp_iowa, "a3-highgpu-8g", "H100", 88.49, 1, 61.3837);
inline constexpr cloud_offer gcp_h100_3y =
    detail::listed_offer(detail::gcp_iowa, "a3-highgpu-8g", "H100", 88.49, 3, 38.8644);
inline constexpr cloud_offer gcp_h200_1y =
    detail::listed_offer(detail::gcp_us, "a3-ultragpu-8g", "H200", 84.808, 1, 58.47);
inline constexpr cloud_offer gcp_h200_3y =
    detail::listed_offer(detail::gcp_us, "a3-ultragpu-8g", "H200", 84.808, 3, 37.2);

/// Every cloud offer above.
inline constexpr std::array cloud_offers{azure_h100_1y, azure_h100_3y, azure_h100_5y, gcp_l4_1y,
                                         gcp_l4_3y,     gcp_a100_1y,   gcp_a100_3y,   gcp_h100_1y,
                                         gcp_h100_3y,   gcp_h200_1y,   gcp_h200_3y};

/// Egress to the internet. A billed "GB" is taken as 2^30 bytes, and a "TB" as 1,024 of them.
inline constexpr data_tariff aws_egress{.tiers = {{{0_TiB, 0.09_usd / 1_GiB},
                                                   {10_TiB, 0.085_usd / 1_GiB},
                                                   {50_TiB, 0.07_usd / 1_GiB},
                                                   {150_TiB, 0.05_usd / 1_GiB}}},
                                        .free = 100_GiB,
                                        .as_of = "2026-01",
                                        .source = "cloudcalcep.com/guides/egress-costs-guide.html"};
inline constexpr data_tariff azure_egress{.tiers = {{{0_TiB, 0.087_usd / 1_GiB},
                                                     {10_TiB, 0.083_usd / 1_GiB},
                                                     {50_TiB, 0.07_usd / 1_GiB},
                                                     {150_TiB, 0.05_usd / 1_GiB}}},
                                          .free = 100_GiB,
                                          .as_of = aws_egress.as_of,
                                          .source = aws_egress.source};
inline constexpr data_tariff gcp_egress{
    .tiers = {{{0_TiB, 0.12_usd / 1_GiB}, {1_TiB, 0.11_usd / 1_GiB}, {10_TiB, 0.08_usd / 1_GiB}}},
    .as_of = "2026-07-30",
    .source = detail::google_price_list};

/// Storage for a month: AWS in us-east-1, Google in us-central1.
inline constexpr data_tariff aws_block_gp3{
    .tiers = {{{0_B, 0.08_usd / 1_GiB}}}, .as_of = "2026-08", .source = detail::aws_price_list};
inline constexpr data_tariff gcp_block_ssd{.tiers = {{{0_B, 0.17_usd / 1_GiB}}},
                                           .as_of = "2026-07-30",
                                           .source = detail::google_price_list};
inline constexpr data_tariff gcp_object_standard{.tiers = {{{0_B, 0.02_usd / 1_GiB}}},
                                                 .as_of = "2026-07-30",
                                                 .source = detail::google_price_list};
inline constexpr data_tariff gcp_object_archive{.tiers = {{{0_B, 0.0012_usd / 1_GiB}}},
                                                .as_of = "2026-07-30",
                                                .source = detail::google_price_list};

}  // namespace plenum::catalog
