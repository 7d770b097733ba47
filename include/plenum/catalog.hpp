#pragma once

#include "plenum/catalog/accelerators.hpp"
#include "plenum/catalog/models.hpp"
#include "plenum/catalog/prices.hpp"
#include "plenum/catalog/switches.hpp"
#include "plenum/catalog/systems.hpp"
