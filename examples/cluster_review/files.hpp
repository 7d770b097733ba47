#pragma once

// What cluster_review reads and writes.

#include <filesystem>
#include <string>

#include "cluster_review/arguments.hpp"
#include "cluster_review/progress_line.hpp"
#include "plenum/report/decision_record.hpp"
#include "plenum/telemetry/evidence.hpp"

namespace plenum {
struct site;  // Its header takes long to compile, and records.cpp has no need of it.
}

namespace cluster_review {

// inputs.cpp
evidence evidence_of(const arguments& given, progress_line& progress);
/// The site file, with the flags on top.
site site_of(const arguments& given);
log_period period_of(const arguments& given, const evidence& seen);

// records.cpp
decision_record stored_record(const std::filesystem::path& path);
void write_outputs(const arguments& given, const decision_record& record);

}  // namespace cluster_review
