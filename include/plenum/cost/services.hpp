#pragma once

// What is paid for by use: managed platforms, cloud storage and egress.

#include <algorithm>
#include <array>
#include <optional>

#include "plenum/cost/data_tariff.hpp"

namespace plenum {

/// A model behind an API, paid for by the token.
struct token_service {
  token_rate prompts{};  ///< On average, with those that are cached.
  token_rate outputs{};
  price_per<token_count> prompt_price = detail::required<price_per<token_count>>;
  price_per<token_count> output_price = detail::required<price_per<token_count>>;
  duration term = detail::required<duration>;
  fraction cached{};                                     ///< Of the prompts' tokens.
  std::optional<price_per<token_count>> cached_price{};  ///< By default, that of any prompt.
  spend_rate minimum_spend{};

  /// Prompt, cached and output tokens, and what the minimum spend adds to them.
  [[nodiscard]] constexpr std::array<cash_flow, 4> cash_flows() const {
    detail::require_non_negative("token_service.prompts", prompts);
    detail::require_non_negative("token_service.outputs", outputs);
    detail::require_non_negative("token_service.prompt_price", prompt_price);
    detail::require_non_negative("token_service.output_price", output_price);
    detail::require_positive("token_service.term", term);
    detail::require_share("token_service.cached", cached);
    detail::require_non_negative("token_service.cached_price", cached_price);
    detail::require_non_negative("token_service.minimum_spend", minimum_spend);
    const spend_rate fresh = prompt_price * prompts * (1 - cached);
    const spend_rate reused = cached_price.value_or(prompt_price) * prompts * cached;
    const spend_rate written = output_price * outputs;
    const spend_rate used = fresh + reused + written;
    return {{{.name = "prompt tokens", .running = fresh, .term = term},
             {.name = "cached tokens", .running = reused, .term = term},
             {.name = "output tokens", .running = written, .term = term},
             {.name = "unused minimum",
              .running = (std::max)(minimum_spend, used) - used,
              .term = term}}};
  }
};

/// A managed platform, paid for by the job.
struct job_service {
  frequency jobs = detail::required<frequency>;
  money price = detail::required<money>;  ///< Of each, on average.
  duration term = detail::required<duration>;
  spend_rate platform_fee{};
  spend_rate minimum_spend{};  ///< On jobs.

  /// The jobs, the platform's fee, and what the minimum spend adds to the jobs.
  [[nodiscard]] constexpr std::array<cash_flow, 3> cash_flows() const {
    detail::require_non_negative("job_service.jobs", jobs);
    detail::require_non_negative("job_service.price", price);
    detail::require_positive("job_service.term", term);
    detail::require_non_negative("job_service.platform_fee", platform_fee);
    detail::require_non_negative("job_service.minimum_spend", minimum_spend);
    const spend_rate used = price * jobs;
    return {{{.name = "jobs", .running = used, .term = term},
             {.name = "platform fee", .running = platform_fee, .term = term},
             {.name = "unused minimum",
              .running = (std::max)(minimum_spend, used) - used,
              .term = term}}};
  }
};

/// The same volume sent out every month.
struct data_egress {
  data_size monthly = detail::required<data_size>;
  data_tariff tariff{};
  duration term = detail::required<duration>;

  /// One item: each month's `data_bill_of`.
  [[nodiscard]] constexpr std::array<cash_flow, 1> cash_flows() const {
    detail::require_non_negative("data_egress.monthly", monthly);
    detail::require_positive("data_egress.term", term);
    return {{{.name = "egress",
              .running = data_bill_of(monthly, tariff).total() / 1_month,
              .term = term}}};
  }
};

/// Data kept with a provider.
struct cloud_storage {
  data_size stored = detail::required<data_size>;
  data_tariff tariff{};
  duration term = detail::required<duration>;
  bandwidth retrieved{};  ///< On average: `20_TB / 1_month`.
  price_per<data_size> retrieval_price{};
  io_rate operations{};
  price_per<io_count> operation_price{};
  duration minimum_term{};  ///< Cold classes charge for this long, however soon the data goes.

  /// Keeping the data, with any charge for leaving early, and access to it.
  [[nodiscard]] constexpr std::array<cash_flow, 2> cash_flows() const {
    detail::require_non_negative("cloud_storage.stored", stored);
    detail::require_positive("cloud_storage.term", term);
    detail::require_non_negative("cloud_storage.retrieved", retrieved);
    detail::require_non_negative("cloud_storage.retrieval_price", retrieval_price);
    detail::require_non_negative("cloud_storage.operations", operations);
    detail::require_non_negative("cloud_storage.operation_price", operation_price);
    detail::require_non_negative("cloud_storage.minimum_term", minimum_term);
    const spend_rate keeping = data_bill_of(stored, tariff).total() / 1_month;
    return {{{.name = "cloud storage",
              .running = keeping,
              .term = term,
              .residual = -keeping * (std::max)(minimum_term - term, 0_s)},
             {.name = "storage access",
              .running = retrieval_price * retrieved + operation_price * operations,
              .term = term}}};
  }
};

}  // namespace plenum
