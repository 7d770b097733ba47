#pragma once

#include "plenum/facility/circuit.hpp"
#include "plenum/facility/cooling.hpp"
#include "plenum/facility/data_hall.hpp"
#include "plenum/facility/draw.hpp"
#include "plenum/facility/footprint.hpp"
#include "plenum/facility/most_nodes.hpp"
#include "plenum/facility/power_chain.hpp"
#include "plenum/facility/redundancy.hpp"
#include "plenum/facility/remedies.hpp"
#include "plenum/facility/upgrade.hpp"
