// `validate training FILE`: throughput and memory for each published run.

#include <cmath>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "plenum/math/statistics.hpp"
#include "validation/commands.hpp"
#include "validation/training_row.hpp"

namespace validation {
namespace {

void print_training_errors(const char* what, std::vector<double> errors) {
  if (errors.empty()) return;
  fmt::print(stderr, "{}: {} rows, median error {:.1f} %, largest {:.1f} %\n", what, errors.size(),
             100 * plenum::percentile(errors, plenum::fraction{0.5}),
             100 * plenum::percentile(errors, plenum::fraction{1}));
}

/// Sets predictions against whatever the rows measured.
class training_summary {
 public:
  void add(const csv_row& row, const plenum::training_estimate& estimate) {
    using namespace plenum::literals;
    if (estimate.layout.offload > 0) offloaded_.push_back(fmt::format("{:?}", row.text("id")));
    if (const auto measured = row.find_number("tokens_per_s_per_gpu")) {
      const plenum::token_rate rate = *measured * 1_tok_s;
      speed_errors_.push_back(std::abs(estimate.per_gpu.expected / rate - 1));
      covered_ += estimate.per_gpu.low <= rate && rate <= estimate.per_gpu.high ? 1 : 0;
    }
    if (const auto measured = row.find_number("peak_memory_gib")) {
      memory_errors_.push_back(std::abs(estimate.memory.total() / (*measured * 1_GiB) - 1));
    }
  }

  void print() const {
    if (speed_errors_.empty() && memory_errors_.empty()) return;
    print_training_errors("tokens/s per GPU", speed_errors_);
    print_training_errors("peak memory", memory_errors_);
    fmt::print(stderr, "within the 80 % interval: {} of {} rows\n", covered_, speed_errors_.size());
    fmt::print(stderr, "overflow unless activations are offloaded: {} rows {}\n", offloaded_.size(),
               fmt::join(offloaded_, " "));
  }

 private:
  std::vector<double> speed_errors_;
  std::vector<double> memory_errors_;
  std::vector<std::string> offloaded_;
  int covered_ = 0;
};

}  // namespace

/// A row that is refused gets blank cells and fails the command, but does not stop the others.
void training(arguments words) {
  using namespace plenum::literals;
  const std::vector<csv_row> rows = read_csv(words[0]);
  training_summary summary;
  int refused = 0;
  fmt::print("id,tokens_per_s_per_gpu,low,high,peak_memory_gib\n");
  for (const csv_row& row : rows) {
    std::string cells = ",,,";
    try {
      const plenum::training_measurement run = training_run_of(row);
      const plenum::training_estimate estimate = estimate_of(run.job, run.platform, run.layout);
      cells = fmt::format("{:.6g},{:.6g},{:.6g},{:.2f}", estimate.per_gpu.expected / 1_tok_s,
                          estimate.per_gpu.low / 1_tok_s, estimate.per_gpu.high / 1_tok_s,
                          estimate.memory.total() / 1_GiB);
      summary.add(row, estimate);
    } catch (const plenum::input_error& error) {
      fmt::print(stderr, "{}\n", error.what());
      ++refused;
    }
    fmt::print("{},{}\n", csv_cell(row.text("id")), cells);
  }
  summary.print();
  if (refused > 0) throw plenum::input_error(fmt::format("{} of the rows were refused", refused));
}

const command training_entry{"training", {"FILE"}, training};

}  // namespace validation
