#pragma once

#include "plenum/workloads/batch.hpp"
#include "plenum/workloads/envelope.hpp"
#include "plenum/workloads/reserve.hpp"
#include "plenum/workloads/transformer.hpp"
