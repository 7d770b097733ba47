#pragma once

// The whole library, except the headers named json.hpp. With PLENUM_MODELS_ONLY defined it stops
// after catalog/, which is quicker to compile and needs neither exceptions nor RTTI.

#include "plenum/capacity.hpp"
#include "plenum/capacity/format.hpp"
#include "plenum/catalog.hpp"
#include "plenum/catalog/lookup.hpp"
#include "plenum/cost.hpp"
#include "plenum/facility.hpp"
#include "plenum/hardware.hpp"
#include "plenum/hardware/format.hpp"
#include "plenum/hardware/parse.hpp"
#include "plenum/math.hpp"
#include "plenum/math/format.hpp"
#include "plenum/units.hpp"
#include "plenum/units/boost_units.hpp"
#include "plenum/units/chrono.hpp"
#include "plenum/units/format.hpp"
#include "plenum/units/parse.hpp"
#include "plenum/version.hpp"
#include "plenum/workloads.hpp"
#include "plenum/workloads/format.hpp"

#ifndef PLENUM_MODELS_ONLY
#include "plenum/forecast.hpp"
#include "plenum/planning.hpp"
#include "plenum/report.hpp"
#include "plenum/simulate.hpp"
#include "plenum/telemetry.hpp"
#endif
