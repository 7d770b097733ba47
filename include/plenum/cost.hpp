#pragma once

#include "plenum/cost/cost_model.hpp"
#include "plenum/cost/efficiency.hpp"
#include "plenum/cost/ownership.hpp"
