#pragma once

// Dates as they are typed and printed.

#include <chrono>
#include <cmath>
#include <sstream>
#include <string>

#include <fmt/format.h>

#include "plenum/units/chrono.hpp"
#include "plenum/units/input_error.hpp"
#include "plenum/units/literals.hpp"

namespace renew_or_buy {

using date = std::chrono::sys_days;

inline date read_date(const std::string& flag, const std::string& text) {
  std::istringstream stream(text);
  int year = 0;
  unsigned month = 0;
  unsigned day = 0;
  char first = 0;
  char second = 0;
  stream >> year >> first >> month >> second >> day;
  const std::chrono::year_month_day read{std::chrono::year{year}, std::chrono::month{month},
                                         std::chrono::day{day}};
  const bool in_range = year >= 1970 && year <= 9999 && month <= 12 && day <= 31;
  if (stream.fail() || !stream.eof() || first != '-' || second != '-' || !in_range || !read.ok()) {
    throw plenum::input_error(flag + " must be a date such as 2027-06-30");
  }
  return read;
}

/// Rounded down, so that a deadline is never late.
inline std::string date_after(date today, plenum::duration time) {
  using namespace plenum::literals;
  const std::chrono::days days{static_cast<int>(std::floor(time / 1_day + 1e-9))};
  const std::chrono::year_month_day then{today + days};
  return fmt::format("{}-{:02}-{:02}", static_cast<int>(then.year()),
                     static_cast<unsigned>(then.month()), static_cast<unsigned>(then.day()));
}

}  // namespace renew_or_buy
