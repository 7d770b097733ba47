#pragma once

#include "plenum/report/charts.hpp"
#include "plenum/report/review_report.hpp"
#include "plenum/report/svg.hpp"
