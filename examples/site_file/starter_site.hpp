#pragma once

#include <string>

#include "plenum/report/decision_record.hpp"

namespace site_file {

/// A commented site file with what the record measured filled in. What it assumed is commented out,
/// so that it stays marked as a default until somebody confirms it.
std::string starter_site(const plenum::decision_record& record);

}  // namespace site_file
