#pragma once

#include "plenum/workloads/batch.hpp"
#include "plenum/workloads/broken_promises.hpp"
#include "plenum/workloads/envelope.hpp"
#include "plenum/workloads/interactive.hpp"
#include "plenum/workloads/load_curve.hpp"
#include "plenum/workloads/reserve.hpp"
#include "plenum/workloads/service.hpp"
#include "plenum/workloads/simulation.hpp"
#include "plenum/workloads/simulation_case.hpp"
#include "plenum/workloads/speedup.hpp"
#include "plenum/workloads/transformer.hpp"
