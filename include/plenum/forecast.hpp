#pragma once

#include "plenum/forecast/autoscaling.hpp"
#include "plenum/forecast/forecast.hpp"
#include "plenum/forecast/forecast_of.hpp"
#include "plenum/forecast/forecast_options.hpp"
#include "plenum/forecast/forecast_warning.hpp"
#include "plenum/forecast/forecaster.hpp"
#include "plenum/forecast/methods.hpp"
#include "plenum/forecast/path_statistics.hpp"
#include "plenum/forecast/recalibration.hpp"
#include "plenum/forecast/sample_paths.hpp"
#include "plenum/forecast/scaling_policies.hpp"
#include "plenum/forecast/time_series.hpp"
