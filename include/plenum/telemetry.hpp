#pragma once

#include "plenum/telemetry/inventory.hpp"
#include "plenum/telemetry/job_log.hpp"
#include "plenum/telemetry/metrics.hpp"
#include "plenum/telemetry/name_table.hpp"
#include "plenum/telemetry/read_job_log.hpp"
#include "plenum/telemetry/read_options.hpp"
#include "plenum/telemetry/read_report.hpp"
#include "plenum/telemetry/recorded.hpp"
#include "plenum/telemetry/requests.hpp"
#include "plenum/telemetry/totals.hpp"
