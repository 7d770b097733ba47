#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "plenum/math/detail/elementary.hpp"
#include "plenum/units/detail/check.hpp"
#include "plenum/units/literals.hpp"

namespace plenum {

/// A log-normal distribution of lengths, cut off at `longest`. None is shorter than a token, so
/// with a mean of one they do not vary.
struct token_lengths {
  token_count mean = detail::required<token_count>;  ///< Before the cut.
  double variation = 0;  ///< Standard deviation over mean; 0 makes all lengths the same.
  std::optional<token_count> longest{};  ///< By default, the 99.9th percentile.
};

/// What a language model is asked. Prompt and output lengths are taken as independent.
struct request_mix {
  token_lengths prompt{};
  token_lengths output{};
  fraction prefix_hits{};  ///< The share of prompt tokens found in the prefix cache.
};

/// The distribution with the mean, variation and maximum of some observed lengths.
[[nodiscard]] constexpr token_lengths token_lengths_of(std::span<const token_count> observed) {
  detail::require_positive("the number of observed lengths", observed.size());
  const auto count = static_cast<double>(observed.size());
  token_count sum;
  token_count longest;
  for (const token_count tokens : observed) {
    detail::require_positive("an observed length", tokens);
    sum += tokens;
    longest = (std::max)(longest, tokens);
  }
  const token_count average = sum / count;
  double squares = 0;
  for (const token_count tokens : observed) squares += detail::square(tokens / average - 1);
  return {average, detail::sqrt(squares / count), longest};
}

namespace detail {

constexpr void check_lengths(const token_lengths& lengths, const char* mean_field,
                             const char* variation_field, const char* longest_field) {
  require(lengths.mean >= 1_tok && lengths.mean <= 1e8_tok, mean_field, lengths.mean,
          "from 1 to 100 million tokens");
  require(lengths.variation >= 0 && lengths.variation <= 10, variation_field, lengths.variation,
          "from 0 to 10");
  if (lengths.longest) {
    require(*lengths.longest >= lengths.mean && *lengths.longest <= 1e9_tok, longest_field,
            *lengths.longest, "from the mean to a billion tokens");
  }
}

constexpr void check(const request_mix& requests) {
  check_lengths(requests.prompt, "requests.prompt.mean", "requests.prompt.variation",
                "requests.prompt.longest");
  check_lengths(requests.output, "requests.output.mean", "requests.output.variation",
                "requests.output.longest");
  require_share("requests.prefix_hits", requests.prefix_hits);
}

/// `token_lengths` as a function of a standard normal score.
struct length_curve {
  double mean;
  double sigma;
  double longest;

  constexpr explicit length_curve(const token_lengths& lengths)
      : mean(lengths.mean / 1_tok),
        sigma(mean > 1 ? sqrt(log(1 + square(lengths.variation))) : 0),
        longest(infinity) {
    constexpr double score_of_99_9_percent = 3.0902;
    longest = lengths.longest && sigma > 0 ? *lengths.longest / 1_tok : at(score_of_99_9_percent);
  }

  [[nodiscard]] constexpr double at(double score) const {
    return std::clamp(mean * exp(sigma * (score - sigma / 2)), 1.0, longest);
  }
};

}  // namespace detail
}  // namespace plenum
