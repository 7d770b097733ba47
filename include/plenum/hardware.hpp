#pragma once

#include "plenum/hardware/accelerator.hpp"
#include "plenum/hardware/chassis.hpp"
#include "plenum/hardware/collectives.hpp"
#include "plenum/hardware/node.hpp"
#include "plenum/hardware/platform.hpp"
#include "plenum/hardware/pool.hpp"
