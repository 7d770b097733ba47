#pragma once

#include "plenum/simulate/failures.hpp"
