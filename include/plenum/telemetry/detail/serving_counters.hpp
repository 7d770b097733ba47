#pragma once

// The counters of vLLM and SGLang, summed over replicas into each model's traffic.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "plenum/telemetry/detail/counters.hpp"
#include "plenum/telemetry/detail/prometheus_text.hpp"
#include "plenum/telemetry/served_traffic.hpp"

namespace plenum::detail {

enum class serving_counter : std::uint8_t {
  requests,
  prompt_tokens,
  output_tokens,
  prompt_sum,
  output_sum,
  prompt_count,
  output_count,
  prompt_bucket,
  output_bucket,
  prefix_hits,
  prefix_queries,
  cached_tokens,
};

inline std::optional<serving_counter> serving_counter_named(std::string_view name) {
  using enum serving_counter;
  constexpr auto names = std::to_array<std::pair<std::string_view, serving_counter>>({
      {"request_success_total", requests},
      {"num_requests_total", requests},
      {"prompt_tokens_total", prompt_tokens},
      {"generation_tokens_total", output_tokens},
      {"request_prompt_tokens_sum", prompt_sum},
      {"request_generation_tokens_sum", output_sum},
      {"request_prompt_tokens_count", prompt_count},
      {"request_generation_tokens_count", output_count},
      {"request_prompt_tokens_bucket", prompt_bucket},
      {"request_generation_tokens_bucket", output_bucket},
      {"prefix_cache_hits_total", prefix_hits},
      {"gpu_prefix_cache_hits_total", prefix_hits},
      {"prefix_cache_queries_total", prefix_queries},
      {"gpu_prefix_cache_queries_total", prefix_queries},
      {"cached_tokens_total", cached_tokens},
  });
  const std::string_view engine = take_while(name, is_letter);
  if ((engine != "vllm" && engine != "sglang") || !(take(name, ':') || take(name, '_'))) return {};
  const auto* found = std::ranges::find(names, name, &decltype(names)::value_type::first);
  return found == names.end() ? std::nullopt : std::optional(found->second);
}

/// Standard deviation over mean, from the counts up to each bound. A bucket's lengths are put at
/// its geometric middle, and the open one's at twice the last bound.
inline std::optional<double> variation_in(const std::map<double, double>& counts_up_to) {
  double lower = 1;
  double counted = 0;
  double sum = 0;
  double squares = 0;
  for (const auto& [bound, up_to] : counts_up_to) {
    const double middle = bound < infinity ? std::sqrt(lower * bound) : 2 * lower;
    const double count = (std::max)(0.0, up_to - counted);
    counted += count;
    sum += count * middle;
    squares += count * middle * middle;
    lower = (std::max)(1.0, bound);
  }
  if (!(sum > 0) || !counts_up_to.contains(infinity)) return std::nullopt;
  return (std::min)(10.0, std::sqrt((std::max)(0.0, squares * counted / (sum * sum) - 1)));
}

/// The series of one model.
class model_counters {
 public:
  std::vector<metric_reading>& series(serving_counter what, const label_set& labels) {
    return series_[{what, labels}];
  }

  /// Nothing unless the counters show a finished request and its tokens.
  [[nodiscard]] std::optional<served_traffic> traffic(const std::string& model) const {
    using enum serving_counter;
    const std::vector<counter_step> steps = request_steps();
    const sums all = sums_of(!steps.empty());
    const auto prompt = all.ratio(prompt_sum, prompt_count, all.ratio(prompt_tokens, requests));
    const auto output = all.ratio(output_sum, output_count, all.ratio(output_tokens, requests));
    if (!(prompt > 0) || !(output > 0)) return std::nullopt;
    const auto prompts = variation_in(all.prompts);
    const auto outputs = variation_in(all.outputs);
    const auto hits =
        all.ratio(prefix_hits, prefix_queries, all.ratio(cached_tokens, prompt_tokens));
    served_traffic result{model,
                          {{token_count{*prompt}, prompts.value_or(0)},
                           {token_count{*output}, outputs.value_or(0)},
                           fraction{(std::min)(1.0, hits.value_or(0))}},
                          prompts && outputs};
    if (!steps.empty()) add_rates(steps, result);
    return result;
  }

 private:
  struct sums {
    std::map<serving_counter, double> of;
    std::map<double, double> prompts;
    std::map<double, double> outputs;

    [[nodiscard]] std::optional<double> ratio(serving_counter part, serving_counter whole,
                                              std::optional<double> otherwise = {}) const {
      if (!of.contains(part) || !of.contains(whole) || of.at(whole) <= 0) return otherwise;
      return of.at(part) / of.at(whole);
    }
  };

  /// Each counter's gain; or with no times, its readings, which count from the engine's start.
  [[nodiscard]] sums sums_of(bool timed) const {
    sums all;
    for (const auto& [key, readings] : series_) {
      const auto& [what, labels] = key;
      const auto steps = steps_of(readings);
      if (timed && steps.empty()) continue;
      double gain = 0;
      for (const counter_step& step : steps) gain += timed ? step.gain : 0;
      for (const metric_reading& reading : readings) gain += timed ? 0 : reading.base;
      all.of[what] += gain;
      const double bound = parse_float(label_in(labels, "le")).value_or(0);
      if (bound > 0 && what == serving_counter::prompt_bucket) all.prompts[bound] += gain;
      if (bound > 0 && what == serving_counter::output_bucket) all.outputs[bound] += gain;
    }
    return all;
  }

  [[nodiscard]] std::vector<counter_step> request_steps() const {
    std::vector<counter_step> steps;
    for (const auto counter : {serving_counter::requests, serving_counter::prompt_count}) {
      for (const auto& [key, readings] : series_) {
        if (key.first == counter) std::ranges::copy(steps_of(readings), std::back_inserter(steps));
      }
      if (!steps.empty()) break;
    }
    return steps;
  }

  static void add_rates(const std::vector<counter_step>& steps, served_traffic& traffic) {
    const double period = (std::ranges::max)(steps, {}, &counter_step::to).to -
                          (std::ranges::min)(steps, {}, &counter_step::from).from;
    const double window = (std::min)(3600.0, period);
    double completed = 0;
    for (const counter_step& step : steps) completed += step.gain;
    traffic.period = duration{period};
    traffic.completed = request_count{completed};
    traffic.mean_rate = request_rate{completed / period};
    traffic.busy_hour_rate = request_rate{greatest_gain(steps, window) / window};
  }

  std::map<std::pair<serving_counter, label_set>, std::vector<metric_reading>> series_;
};

}  // namespace plenum::detail
