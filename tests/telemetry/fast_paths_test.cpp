// The fast paths of the readers, against plain versions of the same work.

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "plenum/math/random.hpp"
#include "plenum/telemetry/detail/sacct_cells.hpp"
#include "plenum/telemetry/name_table.hpp"
#include "support/checks.hpp"

namespace fast_paths_test {

using namespace plenum;

std::string random_text(random_stream& random, int longest, std::string_view letters) {
  std::string text(static_cast<std::size_t>(1 + random.below(longest)), ' ');
  for (char& c : text) c = letters[static_cast<std::size_t>(random.below(std::ssize(letters)))];
  return text;
}

TEST_CASE("names have equal ids just when they are equal") {
  random_stream random(1);
  name_table names;
  std::map<std::string, name_id> known;
  int wrong = 0;
  for (int i = 0; i < 20'000; ++i) {
    const std::string text = random_text(random, 20, {"a\0", 2});
    const name_id id = names.add(text);
    wrong += known.try_emplace(text, id).first->second != id || names[id] != text ? 1 : 0;
  }
  CHECK(wrong == 0);
  CHECK(names.size() == known.size() + 1);
}

TEST_CASE("rows of any length split at every delimiter") {
  random_stream random(2);
  detail::cell_splitter splitter;
  detail::cell_list cells;
  for (int i = 0; i < 200; ++i) {
    const std::string row = random_text(random, 200,
                                        "|}\xfc"
                                        "a");
    std::vector<std::string> expected(1);
    for (const char c : row) {
      if (c == '|') expected.emplace_back();
      if (c != '|') expected.back() += c;
    }
    splitter.split(row, "|", cells);
    CHECK(std::vector<std::string>(cells.begin(), cells.end()) == expected);
  }
}

TEST_CASE("a clock's time is read only if every character is right") {
  CHECK(detail::clock_seconds("23:59:58") == 86398);
  CHECK(detail::clock_seconds("01:02:03") == 3723);
  int accepted = 0;
  for (std::size_t at = 0; at < 8; ++at) {
    for (int byte = 0; byte < 256; ++byte) {
      std::string text = "00:00:00";
      text[at] = static_cast<char>(byte);
      accepted += detail::clock_seconds(text) >= 0 ? 1 : 0;
    }
  }
  CHECK(accepted == 3 + 10 + 1 + 6 + 10 + 1 + 6 + 10);
}

TEST_CASE("a remembered day is not taken for another") {
  detail::iso_reader read;
  CHECK(read("2024-02-28T00:00:01") == 1'709'078'401);  // As `date -u +%s` gives them.
  CHECK(read("2024-02-28T23:00:00") == 1'709'161'200);
  CHECK(read("2024-02-29T00:00:00") == 1'709'164'800);
  for (const char* bad : {"2024-02-29 00:00:00", "2024-02-29T24:00:00", "2023-02-29T00:00:00"}) {
    CHECK(read(bad) == -1);
  }
}

}  // namespace fast_paths_test
