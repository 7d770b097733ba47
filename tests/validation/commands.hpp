#pragma once

// The commands of `validate`. Each prints CSV on standard output, and any error summary on standard
// error. They call only the public API, with default settings.

#include <span>
#include <string>

namespace validation {

using arguments = std::span<const std::string>;

void circuits(arguments words);
void evidence_figures(arguments words);
void fabric(arguments words);
void inference(arguments words);
void totals_of_log(arguments words);
void replicas(arguments words);
void random_replicas(arguments words);

void queueing(arguments words);
void schedule_command(arguments words);
void slurm_command(arguments words);
void model_config(arguments words);
void models(arguments words);
void training(arguments words);
void waits_command(arguments words);
void windows_command(arguments words);

}  // namespace validation
