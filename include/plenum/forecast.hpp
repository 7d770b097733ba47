#pragma once

#include "plenum/forecast/time_series.hpp"
