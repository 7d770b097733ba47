#pragma once

#include "plenum/forecast/sample_paths.hpp"
#include "plenum/forecast/time_series.hpp"
