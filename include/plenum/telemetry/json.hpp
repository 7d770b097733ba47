#pragma once

// The readers that need nlohmann/json, which plenum.hpp leaves out.

#include "plenum/telemetry/hugging_face/json.hpp"
#include "plenum/telemetry/read_evidence.hpp"
#include "plenum/telemetry/slurm/json.hpp"
