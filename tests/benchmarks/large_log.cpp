// For large_log.py. `large_log FILE ROWS` writes a synthetic sacct log; `large_log FILE` reads and
// totals it, and prints its jobs.

#include <fstream>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "benchmarks/synthetic_sacct.hpp"
#include "plenum/telemetry/read_job_log.hpp"
#include "plenum/telemetry/totals.hpp"

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() == 1) {
    fmt::print("{}\n", plenum::totals_of(plenum::read_job_log(words[0])).jobs);
    return 0;
  }
  std::ofstream file(words.at(0), std::ios::binary);
  plenum::test::write_sacct(file, std::stoll(words.at(1)));
  return file.flush() ? 0 : 1;
}
