// fit_inference FILE: fits `serving_constants` to measurements, and reports the errors on each
// family of models when it is left out of the fit.

#include <array>
#include <cmath>
#include <cstddef>
#include <exception>
#include <span>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "validation/fit.hpp"
#include "validation/inference_row.hpp"

namespace {

using namespace plenum::literals;
namespace serving = validation::serving;

struct free_constant {
  validation::fitted_constant prior;
  double* value;
};

/// Priors are round figures in base units; each spread allows a factor of about e^spread.
std::vector<free_constant> free_constants_in(plenum::serving_constants& k) {
  return {{{"memory_efficiency", 0.8, 0.2}, &k.memory_efficiency.base},
          {{"prefill_attention_efficiency", 0.5, 0.4}, &k.prefill_attention_efficiency.base},
          {{"decode_attention_efficiency", 0.3, 0.7}, &k.decode_attention_efficiency.base},
          {{"expert_efficiency", 0.7, 0.3}, &k.expert_efficiency.base},
          {{"unpacking_efficiency", 0.7, 0.4}, &k.unpacking_efficiency.base},
          {{"link_efficiency", 0.7, 0.3}, &k.link_efficiency.base},
          {{"pcie_efficiency", 0.5, 0.7}, &k.pcie_efficiency.base},
          {{"latency_factor", 2, 0.7}, &k.latency_factor},
          {{"elementwise_factor", 2, 0.7}, &k.elementwise_factor},
          {{"expert_evenness", 1, 0.7}, &k.expert_evenness},
          {{"kernel_time", 5e-6, 0.7}, &k.kernel_time.base},
          {{"eager_kernel_time", 50e-6, 1}, &k.eager_kernel_time.base},
          {{"sequence_time", 10e-6, 1}, &k.sequence_time.base},
          {{"front_end_time", 0.02, 1}, &k.front_end_time.base},
          {{"client_time", 1e-3, 1}, &k.client_time.base},
          {{"workspace", 1e9, 1}, &k.workspace.base},
          {{"early_kernel_factor", 2, 0.7}, &k.early_kernel_factor},
          {{"early_attention_factor", 0.3, 1}, &k.early_attention_factor.base},
          {{"early_python_factor", 3, 1}, &k.early_python_factor}};
}

/// Batch latency is throughput again, so it is not fitted. The first token is the noisiest.
constexpr std::array figure_weights{1.0 / 3, 1.0, 1.0};

struct measurement {
  std::size_t run;
  std::size_t figure;
  double value;
};

/// The name up to its first size or version, except that Llama 2 and Llama 3.x differ.
std::string family_of(const std::string& model) {
  if (model.starts_with("Llama-")) return model.substr(0, 7);
  return model.substr(0, model.rfind('-'));
}

class study {
 public:
  explicit study(const std::string& path) {
    for (const validation::csv_row& row : validation::read_csv(path)) {
      for (std::size_t figure = 0; figure < figure_weights.size(); ++figure) {
        const double value = row.find_number(serving::figure_columns[figure]).value_or(0);
        if (value <= 0) continue;
        measurements_.push_back({runs_.size(), figure, value});
        families_.push_back(family_of(row.text("model")));
      }
      runs_.push_back(serving::run_of(row));
    }
  }

  [[nodiscard]] validation::fit_problem problem() const {
    const auto every_row = static_cast<double>(families_.size());  // rows weigh the same
    validation::fit_problem result{.constants = {},
                                   .log_errors = [this](auto values) { return errors_at(values); },
                                   .groups = families_,
                                   .noise = 0.06,
                                   .independent_per_group = every_row};
    plenum::serving_constants unused;
    for (const auto& constant : free_constants_in(unused))
      result.constants.push_back(constant.prior);
    return result;
  }

  /// log(predicted / measured) of one figure, in one family or (if it is empty) in all.
  [[nodiscard]] std::vector<double> select(const std::vector<double>& weighted, std::size_t figure,
                                           const std::string& family) const {
    std::vector<double> chosen;
    for (std::size_t i = 0; i < weighted.size(); ++i) {
      if (measurements_[i].figure != figure) continue;
      if (family.empty() || families_[i] == family)
        chosen.push_back(weighted[i] / figure_weights[figure]);
    }
    return chosen;
  }

 private:
  [[nodiscard]] std::vector<double> errors_at(std::span<const double> values) const {
    plenum::serving_constants constants;
    const auto fields = free_constants_in(constants);
    for (std::size_t k = 0; k < fields.size(); ++k) *fields[k].value = values[k];
    std::vector<std::array<double, 4>> figures;
    for (serving::run run : runs_) {
      run.server.engine.constants = constants;
      figures.push_back(serving::figures_of(estimate_of(run.server, run.machine, run.benchmark)));
    }
    std::vector<double> errors;
    for (const auto& [run, figure, value] : measurements_)
      errors.push_back(figure_weights[figure] * std::log(figures[run][figure] / value));
    return errors;
  }

  std::vector<serving::run> runs_;
  std::vector<measurement> measurements_;
  std::vector<std::string> families_;
};

void print_errors(const study& data, const std::string& title, const std::vector<double>& errors,
                  const std::string& family = "") {
  fmt::print("{:<24}", title);
  for (std::size_t figure = 0; figure < figure_weights.size(); ++figure) {
    const auto chosen = data.select(errors, figure, family);
    fmt::print("{:>22}", chosen.empty() ? "-"
                                        : fmt::format("{:.1f} ({})", serving::median_error(chosen),
                                                      chosen.size()));
  }
  fmt::print("\n");
}

void print_ranges(const study& data, const std::vector<double>& errors) {
  fmt::print("\nMeasured over predicted when left out, 10th and 90th percentiles\n");
  for (std::size_t figure = 0; figure < figure_weights.size(); ++figure) {
    auto chosen = data.select(errors, figure, "");
    if (chosen.empty()) continue;
    const double low = std::exp(-plenum::percentile(chosen, 90_pct));
    const double high = std::exp(-plenum::percentile(chosen, 10_pct));
    fmt::print("{:<24}{:.2f} {:.2f}\n", serving::figure_columns[figure], low, high);
  }
}

void report(const study& data) {
  validation::fit_problem problem = data.problem();
  const std::vector<double> fitted = validation::fit(problem);
  for (std::size_t k = 0; k < fitted.size(); ++k)
    fmt::print("{:<32}{:.3g}\n", problem.constants[k].name, fitted[k]);

  fmt::print("\n{:<24}{:>22}{:>22}{:>22}\n", "median error, % (rows)", serving::figure_columns[0],
             serving::figure_columns[1], serving::figure_columns[2]);
  print_errors(data, "in fit", problem.log_errors(fitted));
  const std::vector<double> left_out = validation::left_out_errors(problem);
  print_errors(data, "left out, pooled", left_out);
  for (const std::string& family : validation::distinct_groups(problem))
    print_errors(data, "  " + family, left_out, family);
  for (std::string& family : problem.groups)
    if (family.starts_with("Llama")) family = "Llama";
  print_errors(data, "Llamas as one family", validation::left_out_errors(problem));
  print_ranges(data, left_out);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    fmt::print(stderr, "Usage: fit_inference FILE\n");
    return 2;
  }
  try {
    report(study(argv[1]));
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "fit_inference: {}\n", error.what());
    return 1;
  }
}
