// Fits `training_constants` to published runs, and reports the errors on sources left out of the
// fit.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <exception>
#include <span>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "plenum/math/statistics.hpp"
#include "validation/fit.hpp"
#include "validation/training_row.hpp"

namespace {

using namespace plenum;
using validation::fit_problem;

struct free_constant {
  validation::fitted_constant prior;
  double* (*in)(training_constants&);
};

/// The priors are assumptions: round figures for what each constant stands for.
std::vector<free_constant> free_constants() {
  using all = training_constants;
  return {{{"matmul_efficiency", 0.8, 0.1}, [](all& c) { return &c.matmul_efficiency; }},
          {{"power_exponent", 0.4, 0.3}, [](all& c) { return &c.power_exponent; }},
          {{"attention_efficiency", 0.75, 0.2}, [](all& c) { return &c.attention_efficiency; }},
          {{"early_attention_efficiency", 0.33, 0.2},
           [](all& c) { return &c.early_attention_efficiency; }},
          {{"score_traffic", 10, 0.5}, [](all& c) { return &c.score_traffic.base; }},
          {{"elementwise_cost", 1.1, 0.2}, [](all& c) { return &c.elementwise_cost; }},
          {{"expert_cost", 0.5, 0.5}, [](all& c) { return &c.expert_cost; }},
          {{"layer_launch", 3e-3, 0.5}, [](all& c) { return &c.layer_launch.base; }},
          {{"straggler_cost", 5e-3, 0.7}, [](all& c) { return &c.straggler_cost; }}};
}

training_constants constants_of(std::span<const double> values) {
  training_constants constants;
  std::size_t next = 0;
  for (const free_constant& each : free_constants()) *each.in(constants) = values[next++];
  constants.matmul_efficiency = std::min(constants.matmul_efficiency, 1.0);
  return constants;
}

double log_error(const training_measurement& run, const training_constants& constants) {
  return std::log(estimate_of(run.job, run.platform, run.layout, constants).per_gpu.expected /
                  run.per_gpu);
}

double median_percent(std::vector<double> log_errors) {
  for (double& error : log_errors) error = 100 * std::abs(std::expm1(error));
  return log_errors.empty() ? NAN : percentile(log_errors, 50_pct);
}

class study {
 public:
  explicit study(const std::string& path) {
    for (const validation::csv_row& row : validation::read_csv(path)) {
      runs_.push_back(validation::training_run_of(row));
      runs_.back().per_gpu = row.number("tokens_per_s_per_gpu") * 1_tok_s;
      problem_.groups.push_back(row.text("source"));
    }
    for (const free_constant& each : free_constants()) problem_.constants.push_back(each.prior);
    problem_.log_errors = [runs = runs_](std::span<const double> values) {
      const training_constants constants = constants_of(values);
      std::vector<double> errors;
      errors.reserve(runs.size());
      for (const training_measurement& run : runs) errors.push_back(log_error(run, constants));
      return errors;
    };
  }

  void report() const {
    const std::vector<double> values = validation::fit(problem_);
    const std::vector<double> left_out = validation::left_out_errors(problem_);
    training_constants fitted = constants_of(values);
    set_intervals(fitted, left_out, "");
    print_constants(fitted);

    const std::vector<double> in_fit = problem_.log_errors(values);
    std::vector<bool> covered(runs_.size());
    std::vector<std::vector<double>> own(runs_.size());
    for (const std::string& source : distinct_groups(problem_)) leave_out(source, covered, own);

    fmt::print("\ngroup,rows,in_fit,left_out,covered,recalibrated_near,recalibrated_far\n");
    const auto line = [&](const std::string& name, auto wanted) {
      std::array<std::vector<double>, 4> errors;
      double inside = 0;
      for (std::size_t i = 0; i < runs_.size(); ++i) {
        if (!wanted(i)) continue;
        errors[0].push_back(in_fit[i]);
        errors[1].push_back(left_out[i]);
        for (std::size_t k = 0; k < own[i].size(); ++k) errors.at(2 + k).push_back(own[i][k]);
        inside += covered[i] ? 100 : 0;
      }
      fmt::print("{},{},{:.1f},{:.1f},{:.0f},{:.1f},{:.1f}\n", validation::csv_cell(name),
                 errors[0].size(), median_percent(errors[0]), median_percent(errors[1]),
                 inside / static_cast<double>(errors[0].size()), median_percent(errors[2]),
                 median_percent(errors[3]));
    };
    for (const std::string& source : distinct_groups(problem_)) {
      line(source, [&](std::size_t i) { return problem_.groups[i] == source; });
    }
    line("dense", [&](std::size_t i) { return !is_moe(i); });
    line("experts", [&](std::size_t i) { return is_moe(i); });
    line("all", [](std::size_t) { return true; });
  }

 private:
  [[nodiscard]] bool is_moe(std::size_t i) const { return runs_[i].job.model.experts > 0; }

  static void print_constants(training_constants fitted) {
    training_constants shipped;
    fmt::print("constant,fitted,shipped\n");
    for (const free_constant& each : free_constants()) {
      fmt::print("{},{:.3g},{:.3g}\n", each.prior.name, *each.in(fitted), *each.in(shipped));
    }
    fmt::print("dense_interval,{:.3g},{:.3g}\n", fitted.dense_interval, shipped.dense_interval);
    fmt::print("moe_interval,{:.3g},{:.3g}\n", fitted.moe_interval, shipped.moe_interval);
  }

  /// Each interval spans 85 % of the left-out errors, not 80: the model's terms were chosen on
  /// these rows, so new ones will err more.
  void set_intervals(training_constants& constants, const std::vector<double>& errors,
                     const std::string& without) const {
    for (const bool moe : {false, true}) {
      std::vector<double> sizes;
      for (std::size_t i = 0; i < errors.size(); ++i) {
        if (is_moe(i) == moe && problem_.groups[i] != without) sizes.push_back(std::abs(errors[i]));
      }
      if (sizes.empty()) continue;
      (moe ? constants.moe_interval : constants.dense_interval) =
          std::exp(percentile(sizes, 85_pct));
    }
  }

  /// With constants and intervals that never saw a source: whether each of its rows is covered, and
  /// its errors after recalibrating on the two rows beside it, and on two rows far from it.
  void leave_out(const std::string& source, std::vector<bool>& covered,
                 std::vector<std::vector<double>>& own) const {
    training_constants constants = constants_of(validation::fit(problem_, std::span{&source, 1}));
    set_intervals(constants, validation::left_out_errors(problem_, {source}), source);
    std::vector<std::size_t> rows;
    for (std::size_t i = 0; i < runs_.size(); ++i) {
      if (problem_.groups[i] == source) rows.push_back(i);
    }
    const std::size_t size = rows.size();
    for (std::size_t k = 0; k < size; ++k) {
      const training_measurement& run = runs_[rows[k]];
      const auto estimate = estimate_of(run.job, run.platform, run.layout, constants);
      covered[rows[k]] =
          estimate.per_gpu.low <= run.per_gpu && run.per_gpu <= estimate.per_gpu.high;
      if (size < 3) continue;
      for (const std::size_t away : {std::size_t{1}, size / 3}) {
        const std::array two{runs_[rows[(k + away) % size]], runs_[rows[(k + size - away) % size]]};
        own[rows[k]].push_back(log_error(run, recalibrated(two, constants)));
      }
    }
  }

  std::vector<training_measurement> runs_;
  fit_problem problem_;
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    fmt::print(stderr, "Usage: fit_training FILE\n");
    return 2;
  }
  try {
    study(argv[1]).report();
  } catch (const std::exception& error) {
    fmt::print(stderr, "fit_training: {}\n", error.what());
    return 1;
  }
}
