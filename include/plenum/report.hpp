#pragma once

#include "plenum/report/review_report.hpp"
