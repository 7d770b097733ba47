#pragma once

#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <string_view>

#include "plenum/units/detail/inline.hpp"

namespace plenum {

/// Nonsense was passed in. The message names the field (or file and line), the value and what is
/// allowed. A plan that does not fit is not an error.
class input_error : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

namespace detail {

/// The library's one way to fail. It is not constexpr, so reaching it stops a compilation.
[[noreturn]] PLENUM_COLD inline void fail(std::string_view message) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
  throw input_error(std::string(message));
#else
  static_cast<void>(std::fprintf(stderr, "plenum: %s\n", std::string(message).c_str()));
  std::abort();
#endif
}

}  // namespace detail
}  // namespace plenum
