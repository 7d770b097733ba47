#pragma once

#include "plenum/facility/data_hall.hpp"
