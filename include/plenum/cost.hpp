#pragma once

#include "plenum/cost/cloud.hpp"
#include "plenum/cost/cost_model.hpp"
#include "plenum/cost/data_tariff.hpp"
#include "plenum/cost/discounting.hpp"
#include "plenum/cost/efficiency.hpp"
#include "plenum/cost/ownership.hpp"
