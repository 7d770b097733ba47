// What the types cost at run time. Each model runs beside the same arithmetic and input checks on
// bare doubles, in alternating short turns so that both meet the same noise; `ratio` is the median
// of typed time over bare time.

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <limits>
#include <stdexcept>
#include <vector>

#include <benchmark/benchmark.h>

#include "plenum/capacity.hpp"
#include "plenum/math.hpp"

namespace overhead_benchmark {

using namespace plenum;

struct inputs {
  double volume_a, intensity_a, ceiling_a, volume_b, intensity_b, ceiling_b;
  double nodes, node_watts, down, failed, hall_watts, hall_cooling;
};

std::vector<inputs> random_inputs() {
  random_stream random(1);
  std::vector<inputs> all(256);
  for (inputs& x : all) {
    x = {random.uniform(0, 1e-4), random.uniform(1e6, 1e7),  random.uniform(0.5, 1),
         random.uniform(0, 1e-3), random.uniform(1e5, 1e6),  random.uniform(0.5, 1),
         random.uniform(10, 100), random.uniform(5e3, 15e3), random.uniform(0, 0.1),
         random.uniform(0, 0.1),  random.uniform(2e5, 1e6),  random.uniform(2e5, 1e6)};
  }
  return all;
}

// Quantities alone: the yearly energy for each useful GPU-hour.

[[gnu::noinline, gnu::aligned(64)]] double typed_formula(const inputs& x) {
  const gpu_count busy = frequency{x.volume_a} * gpu_time{x.intensity_a} +
                         frequency{x.volume_b} * gpu_time{x.intensity_b};
  const energy used = x.nodes * power{x.node_watts} * (1 - fraction{x.down}) * 1_year;
  return used / (busy * 1_year) / (1_kWh / 1_gpu_h);
}

[[gnu::noinline, gnu::aligned(64)]] double bare_formula(const inputs& x) {
  const double busy = x.volume_a * x.intensity_a + x.volume_b * x.intensity_b;
  const double used = x.nodes * x.node_watts * (1 - x.down) * 31'536'000;
  return used / (busy * 31'536'000) / 1000;
}

// A composed model: two workloads, a cluster with two losses, and a hall.

struct jobs {
  frequency volume;
  gpu_time intensity;
  fraction ceiling;
  [[nodiscard]] constexpr auto needs() const { return kind::gpus(volume * intensity / ceiling); }
};

struct servers {
  double count;
  power each;
  [[nodiscard]] constexpr auto provides() const { return kind::gpus(count * 8_gpu); }
  [[nodiscard]] constexpr auto needs() const {
    return kind::power(count * each) + kind::cooling(count * each);
  }
};

struct room {
  power feed;
  power chillers;
  [[nodiscard]] constexpr auto provides() const {
    return kind::power(feed) + kind::cooling(chillers);
  }
};

[[gnu::noinline, gnu::aligned(64)]] double typed_model(const inputs& x) {
  const portfolio work{jobs{frequency{x.volume_a}, gpu_time{x.intensity_a}, fraction{x.ceiling_a}},
                       jobs{frequency{x.volume_b}, gpu_time{x.intensity_b}, fraction{x.ceiling_b}}};
  const auto cluster = servers{x.nodes, power{x.node_watts}} | maintenance{fraction{x.down}} |
                       failed_jobs{fraction{x.failed}};
  const room hall{power{x.hall_watts}, power{x.hall_cooling}};
  return assess(work, cluster, hall).binds_at();
}

[[noreturn, gnu::noinline]] void refuse(const char* field) { throw std::invalid_argument(field); }

inline double amount(const char* field, double value) {
  if (!(value >= 0 && value < std::numeric_limits<double>::infinity())) refuse(field);
  return value;
}

inline double after_loss(const char* field, double left, double share) {
  if (!(share >= 0 && share <= 1)) refuse(field);
  return left - std::min(amount("loss", left * share), left);
}

inline double growth(double supply, double demand) {
  return demand > 0 ? supply / demand : std::numeric_limits<double>::infinity();
}

[[gnu::noinline, gnu::aligned(64)]] double bare_model(const inputs& x) {
  const double needed = amount("a", x.volume_a * x.intensity_a / x.ceiling_a) +
                        amount("b", x.volume_b * x.intensity_b / x.ceiling_b);
  const double gpus =
      after_loss("failed", after_loss("down", amount("gpus", x.nodes * 8), x.down), x.failed);
  const double watts = amount("power", x.nodes * x.node_watts);
  return std::min({growth(gpus, needed), growth(amount("feed", x.hall_watts), watts),
                   growth(amount("chillers", x.hall_cooling), watts)});
}

using model = double (*)(const inputs&);

template <model Run>
[[gnu::noinline, gnu::aligned(64)]] double seconds_for(const std::vector<inputs>& all) {
  const auto start = std::chrono::steady_clock::now();
  for (int pass = 0; pass < 40; ++pass) {
    for (const inputs& x : all) benchmark::DoNotOptimize(Run(x));
  }
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

template <model Typed, model Bare>
void overhead(benchmark::State& state) {
  const std::vector<inputs> all = random_inputs();
  if (!std::ranges::all_of(all, [&](const inputs& x) { return Typed(x) == Bare(x); })) {
    state.SkipWithError("the two models disagree");
  }
  std::vector<double> ratios;
  for ([[maybe_unused]] auto turn : state)
    ratios.push_back(seconds_for<Typed>(all) / seconds_for<Bare>(all));
  if (!ratios.empty()) state.counters["ratio"] = percentile(ratios, 50_pct);
}

BENCHMARK_TEMPLATE(overhead, typed_formula, bare_formula);
BENCHMARK_TEMPLATE(overhead, typed_model, bare_model);

}  // namespace overhead_benchmark
