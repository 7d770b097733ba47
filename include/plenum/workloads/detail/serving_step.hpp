#pragma once

// The time of one engine step. Predictions, sizing and the simulator all rest on it.
// Times are in seconds, and for one GPU of one lane (see `replica_layout`).

#include <algorithm>

#include "plenum/math/detail/elementary.hpp"

namespace plenum::detail {

/// What one step works on.
struct step_load {
  double sequences = 0;      // that decode one token each
  double cache_reads = 0;    // by those sequences: tokens attended to, summed over layers
  double prompts = 0;        // that are prefilled, in whole or in part
  double prompt_tokens = 0;  // of those prompts, in this step
  double prompt_reads = 0;   // by the prompt tokens: tokens attended to, summed over layers

  friend constexpr step_load operator+(const step_load& a, const step_load& b) {
    return {a.sequences + b.sequences, a.cache_reads + b.cache_reads, a.prompts + b.prompts,
            a.prompt_tokens + b.prompt_tokens, a.prompt_reads + b.prompt_reads};
  }
  friend constexpr step_load operator*(double n, const step_load& a) {
    return {n * a.sequences, n * a.cache_reads, n * a.prompts, n * a.prompt_tokens,
            n * a.prompt_reads};
  }
};

/// A roofline with a rounded knee: near it, neither memory nor arithmetic is kept fully busy.
constexpr double roofline(double memory_time, double compute_time) {
  return sqrt(memory_time * memory_time + compute_time * compute_time);
}

/// Matrices that are read once in a step, whatever the number of rows that they multiply.
struct matrix_cost {
  double read = 0;
  double per_row = 0;

  [[nodiscard]] constexpr double time(double rows) const { return roofline(read, per_row * rows); }
};

struct expert_cost {
  matrix_cost all;         // as if every row went to every expert
  double route_share = 0;  // experts a token picks, over all experts
  double hit_rate = 0;     // -log(1 - route_share), which makes even routing binomial
  double evenness = 1;     // shape of the gamma distribution of an expert's popularity
  double experts_per_gpu = 1;
  double slowest_gpu = 0;  // standard deviations above the mean; 0 if each expert is split evenly

  /// With popularity drawn from a gamma distribution, an expert's load is negative binomial.
  [[nodiscard]] constexpr double share_touched(double tokens) const {
    const double others = hit_rate * (std::max)(tokens - 1, 0.0);
    return 1 - (1 - route_share) * pow(1 + others / evenness, -evenness);
  }

  [[nodiscard]] constexpr double time(double tokens) const {
    if (route_share == 0) return 0;
    constexpr double padding = 32;  // half a tile of 64 rows is wasted in each expert's product
    const double touched = share_touched(tokens);
    double read = touched;
    double rows = route_share * tokens;
    if (slowest_gpu > 0) {  // the step waits for the GPU whose experts drew the most
      read = (std::min)(read + slowest_gpu * sqrt(read * (1 - read) / experts_per_gpu), 1.0);
      rows *= 1 + slowest_gpu / sqrt(evenness * experts_per_gpu);
    }
    return roofline(all.read * read, all.per_row * (rows + padding * read));
  }
};

/// How many cached tokens the layers of a model attend to.
struct attention_reach {
  double full_layers = 0;
  double sliding_layers = 0;
  double window = 0;

  [[nodiscard]] constexpr double at(double context) const {
    return full_layers * context + sliding_layers * (std::min)(context, window);
  }

  /// The sum of `at` over the positions from `first` to `last`.
  [[nodiscard]] constexpr double between(double first, double last) const {
    return up_to(last) - up_to(first);
  }

 private:
  [[nodiscard]] constexpr double up_to(double position) const {
    const double inside = (std::min)(position, window);
    return full_layers * position * position / 2 +
           sliding_layers * inside * (position - inside / 2);
  }
};

struct step_seconds {
  double matrices, experts, attention, elementwise, communication, launch, host;

  [[nodiscard]] constexpr double total() const {
    return matrices + experts + attention + elementwise + communication + launch + host;
  }
};

struct step_model {
  matrix_cost dense;
  matrix_cost output_head;
  expert_cost experts;
  double expert_lanes = 1;  // lanes whose tokens meet in the same experts
  double per_cache_read = 0;
  double per_prompt_read = 0;
  double elementwise_per_token = 0;
  double communication_latency = 0;
  double communication_per_token = 0;
  double launch = 0;
  double eager_floor = 0;  // a step with prefill cannot replay a captured graph
  double host_per_sequence = 0;

  [[nodiscard]] constexpr step_seconds terms(const step_load& load) const {
    const double tokens = load.sequences + load.prompt_tokens;
    const double sampled = load.sequences + load.prompts;
    step_seconds t{
        .matrices = dense.time(tokens) + output_head.time(sampled),
        .experts = experts.time(tokens * expert_lanes),
        .attention = per_cache_read * load.cache_reads + per_prompt_read * load.prompt_reads,
        .elementwise = elementwise_per_token * tokens,
        .communication = communication_latency + communication_per_token * tokens,
        .launch = launch,
        .host = 0};
    if (load.prompt_tokens > 0) t.launch += (std::max)(eager_floor - t.total(), 0.0);
    t.host = host_per_sequence * sampled;
    return t;
  }

  [[nodiscard]] constexpr double time(const step_load& load) const { return terms(load).total(); }
};

/// One scheduler with its own batch and its own KV cache.
struct serving_lane {
  step_model cost;
  attention_reach reach;
  double cache = 0;         // room, in tokens summed over layers
  double token_budget = 0;  // a step
  double max_batch = 0;
  double prefix_hits = 0;  // share of a prompt that is already cached
  double front_end = 0;    // added to every first token

  /// The prefill of one prompt.
  [[nodiscard]] constexpr step_load prefill(double prompt) const {
    const double cached = (std::min)(prefix_hits * prompt, prompt - 1);
    return {.prompts = 1,
            .prompt_tokens = prompt - cached,
            .prompt_reads = reach.between(cached, prompt)};
  }

  /// One sequence in one decode step, at its mean context.
  [[nodiscard]] constexpr step_load decode(double prompt, double output) const {
    return {.sequences = 1, .cache_reads = reach.at(prompt + output / 2)};
  }
};

}  // namespace plenum::detail
