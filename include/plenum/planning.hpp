#pragma once

#include "plenum/planning/pareto.hpp"
