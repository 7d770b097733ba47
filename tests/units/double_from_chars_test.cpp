#include "plenum/units/detail/double_from_chars.hpp"

#include <bit>
#include <cmath>
#include <cstdint>
#include <string>

#include <fmt/format.h>
#include <rapidcheck.h>

#include "support/checks.hpp"

// The standard library's own is the reference, where it has one.
#ifdef __cpp_lib_to_chars
namespace double_from_chars_test {

bool agrees_with_the_standard(const std::string& text) {
  const char* const last = text.data() + text.size();
  double expected = 7;
  double actual = 7;
  const auto standard = std::from_chars(text.data(), last, expected);
  const auto own = plenum::detail::from_chars_by_strtod(text.data(), last, actual);
  return own.ptr == standard.ptr && own.ec == standard.ec &&
         (std::isnan(expected)
              ? std::isnan(actual)
              : std::bit_cast<std::uint64_t>(actual) == std::bit_cast<std::uint64_t>(expected));
}

TEST_CASE("the stand-in for from_chars agrees with it at the edges") {
  for (const char* text : {"",
                           "-",
                           ".",
                           "-0",
                           "+1",
                           " 1",
                           "1.",
                           ".5",
                           "1e",
                           "1e+",
                           "1E-2x",
                           "0x10",
                           "1,5",
                           "1e308",
                           "1e309",
                           "5e-324",
                           "1e-400",
                           "0e999",
                           "1e99999999999999999999",
                           "-Inf",
                           "infinit",
                           "INFINITY",
                           "NaN",
                           "9007199254740993",
                           "0.1000000000000000055511151231257827"}) {
    CHECK_MESSAGE(agrees_with_the_standard(text), std::string(text));
  }
}

TEST_CASE("the stand-in for from_chars agrees with it on any number and any jumble") {
  CHECK(rc::check([](std::uint64_t bits) {
    RC_ASSERT(agrees_with_the_standard(fmt::to_string(std::bit_cast<double>(bits))));
  }));
  CHECK(rc::check([] {
    const auto character = rc::gen::elementOf(std::string("0123456789..ee-+ "));
    RC_ASSERT(agrees_with_the_standard(*rc::gen::container<std::string>(character)));
  }));
}

}  // namespace double_from_chars_test
#endif
