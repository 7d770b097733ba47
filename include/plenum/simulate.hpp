#pragma once

#include "plenum/simulate/failures.hpp"
#include "plenum/simulate/job_request.hpp"
#include "plenum/simulate/occupancy.hpp"
#include "plenum/simulate/replay.hpp"
#include "plenum/simulate/request_traffic.hpp"
#include "plenum/simulate/serving.hpp"
#include "plenum/simulate/serving_search.hpp"
#include "plenum/simulate/smallest_cluster.hpp"
#include "plenum/simulate/waits.hpp"
