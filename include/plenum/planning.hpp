#pragma once

#include "plenum/planning/anonymize.hpp"
#include "plenum/planning/assumption.hpp"
#include "plenum/planning/cost_review.hpp"
#include "plenum/planning/equipment_review.hpp"
#include "plenum/planning/measured_supply.hpp"
#include "plenum/planning/pareto.hpp"
#include "plenum/planning/queue_review.hpp"
#include "plenum/planning/review.hpp"
#include "plenum/planning/savings.hpp"
#include "plenum/planning/site.hpp"
#include "plenum/planning/supply_account.hpp"
#include "plenum/planning/usage_review.hpp"
