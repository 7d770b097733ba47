#pragma once

#include "plenum/report/charts.hpp"
#include "plenum/report/decision_record_of.hpp"
#include "plenum/report/record_forms.hpp"
#include "plenum/report/review_forms.hpp"
#include "plenum/report/svg.hpp"
