#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <utility>
#include <vector>

#include "plenum/report/detail/csv_form.hpp"
#include "plenum/report/detail/html_form.hpp"
#include "plenum/report/detail/markdown_form.hpp"
#include "plenum/report/detail/text_form.hpp"
#include "report/sample_documents.hpp"
#include "support/checks.hpp"

namespace forms_test {

using namespace plenum;
using namespace plenum::test;
using namespace plenum::test::documents;

document holding(detail::section_block block) { return {"T", {{"S", {std::move(block)}}}}; }

std::string text_body(detail::section_block block) {
  return detail::text_of(holding(std::move(block))).substr(std::string("T\n\nS\n-\n").size());
}

document of_each_kind() {
  return {"Title",
          {{"Notes", {"Last."}, true},
           {"Decision",
            {callout{callout_tone::bad, "Buy", "Now."}, item_list{{"one", "two"}},
             waterfall_chart{"Drawn"}, key_figures{{{"cost", "$1,200"}}},
             table{"<>", {"class", "wait"}, {{"small", "30 min"}, {"large", "2 h"}}, "Waits"}}},
           {"Picture", {waterfall_chart{"Drawn"}}}},
          "Subtitle"};
}

TEST_CASE("forms: text") {
  CHECK(detail::text_of(of_each_kind()) ==
        "Title\nSubtitle\n\nDecision\n--------\n[!!] Buy\n     Now.\n\n  - one\n  - two\n\n"
        "  cost  $1,200\n\nWaits\n  class    wait\n  small  30 min\n  large     2 h\n\n"
        "Appendix 1: Notes\n-----------------\nLast.\n");
}

TEST_CASE("forms: Markdown") {
  CHECK(detail::markdown_of(of_each_kind()) ==
        "# Title\n\nSubtitle\n\n## Decision\n\n> [!!] **Buy**\n>\n> Now.\n\n- one\n- two\n\n"
        "|  |  |\n| --- | --- |\n| cost | \\$1,200 |\n\n**Waits**\n\n| class | wait |\n"
        "| --- | --: |\n| small | 30 min |\n| large | 2 h |\n\n## Appendix 1: Notes\n\nLast.\n");
}

TEST_CASE("forms: CSV has a line for each cell, and one unit for each column") {
  CHECK(detail::csv_of(of_each_kind()) ==
        "section,table,row,name,column,text,number,unit\n"
        "Decision,table 1,1,cost,column 1,cost,,\n"
        "Decision,table 1,1,cost,column 2,\"$1,200\",1200,USD\n"
        "Decision,Waits,1,small,class,small,,\n"
        "Decision,Waits,1,small,wait,30 min,30,min\n"
        "Decision,Waits,2,large,class,large,,\n"
        "Decision,Waits,2,large,wait,2 h,120,min\n");
}

TEST_CASE("forms: HTML has the decision, then the contents, and the appendix last") {
  const std::string page = detail::html_of(of_each_kind());
  std::size_t at = 0;
  for (const char* part :
       {"<h1>Title</h1>", "Subtitle", "<h2>Decision</h2>", "callout bad", "<title>Drawn</title>",
        "<caption>Waits</caption>", "<a href=\"#section-3\">Appendix 1: Notes</a>",
        "<h2>Picture</h2>", R"(<section id="section-3" class="appendix">)"}) {
    at = page.find(part, at);
    REQUIRE_MESSAGE(at != std::string::npos, part);
  }
}

TEST_CASE("forms: colour adds escapes and changes nothing else") {
  std::string text = detail::text_of(ordinary(), {.colour = true});
  CHECK(contains(text, "\x1b[1;33m[!] Order 16 nodes (128 GPUs) by 9 January 2026\x1b[0m\n"));
  for (auto at = text.find('\x1b'); at != std::string::npos; at = text.find('\x1b'))
    text.erase(at, text.find('m', at) + 1 - at);
  CHECK(text == detail::text_of(ordinary()));
}

TEST_CASE("forms: what is too wide for a terminal breaks or stacks, and loses nothing") {
  const std::string word(60, 'x');
  CHECK(text_body(word + word) == std::string(100, 'x') + "\n" + std::string(20, 'x') + "\n");
  CHECK(text_body(shell_command{word + word}) ==
        std::string(99, 'x') + "\\\n" + std::string(21, 'x') + "\n");
  const std::string cell(20, 'x');
  CHECK(text_body(table{"<>>>>", {"a", "b", "c", "d", "e"}, {{cell, cell, cell, cell, cell}}}) ==
        fmt::format("  a: {0}\n    b: {0}\n    c: {0}\n    d: {0}\n    e: {0}\n", cell));
  CHECK(text_body(table{"<>", {}, {{"東京", "1"}, {"Oslo", "2"}}}) == "  東京  1\n  Oslo  2\n");
}

TEST_CASE("forms: a ragged table keeps every cell") {
  const document report = holding(table{"<", {"a"}, {{"b", "surplus"}, {}}});
  for (const std::string& form : {detail::text_of(report), detail::markdown_of(report),
                                  detail::csv_of(report), detail::html_of(report)})
    CHECK(contains(form, "surplus"));
}

TEST_CASE("forms: controls and broken UTF-8 are shown as question marks") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"é東🚀", "é東🚀"},
      {"\x1b[0m\x7f\n", "?[0m??"},
      {"\xc2\x9b", "?"},                        // C1's CSI
      {"\x9b", "?"},                            // the same, as one byte
      {"\xe2\x80\xae\xe2\x80\xac", "??"},       // a right-to-left override, and its end
      {"\xe2\x80\xa8", "?"},                    // the line separator
      {"\xc0\xbc\xe0\x80\xbc", "?????"},        // overlong forms of '<'
      {"\xed\xa0\x80", "???"},                  // a surrogate
      {"\xf4\x90\x80\x80", "????"},             // past U+10FFFF
      {"\xe6\x9d<", "?" + std::string("?<")}};  // cut short
  for (const auto& each : cases) CHECK(detail::printable(each.first) == each.second);
}

TEST_CASE("forms: the figure in a cell") {
  struct row {
    const char* cell;
    double number;
    const char* unit;
  };
  for (const row& each : std::vector<row>{{"1,234,567.5", 1234567.5, ""},
                                          {"-3.5 %", -3.5, "%"},
                                          {"+12%", 12, "%"},
                                          {"-$2.10/GPU-h", -2.1, "USD/GPU-h"},
                                          {"€1,200 a year", 1200, "EUR a year"},
                                          {"CHF 40", 40, "CHF"},
                                          {"(late) 4.66 h", 4.66, "h"},
                                          {"46 min (17 min to 2.1 h)", 46, "min"},
                                          {"x 1.40", 1.4, ""},
                                          {"120/month", 120, "/month"},
                                          {"1.5e+16 FLOP", 1.5e16, "FLOP"},
                                          {"3 m3/s", 3, "m3/s"}}) {
    const auto figure = detail::figure_in(each.cell);
    REQUIRE_MESSAGE(figure.has_value(), each.cell);
    CHECK(figure->number == each.number);
    CHECK(figure->unit == each.unit);
  }
  for (const char* cell :
       {"", "-", "unknown", "2026-03-01", "9 Jan 2026", "2 to 8", "65 or more", "1,5", "08:00",
        "4 of 9", "(4)", "(4", "inf", "1e999", "3 jobs that never ran"})
    CHECK_MESSAGE(!detail::figure_in(cell), cell);
}

// The Python tests run this, and read the files with other programs' parsers and with a browser.
TEST_CASE("forms: write the samples" * doctest::skip()) {
  const char* const folder = std::getenv("PLENUM_SAMPLES");
  REQUIRE(folder != nullptr);
  const auto save = [folder](const std::string& name, const std::string& text) {
    std::ofstream file(std::filesystem::path(folder) / name, std::ios::binary);
    file << text << std::flush;
    CHECK(file.good());
  };
  const auto save_forms = [&save](const std::string& name, const document& report) {
    save(name + ".html", detail::html_of(report));
    save(name + ".md", detail::markdown_of(report));
    save(name + ".txt", detail::text_of(report));
    save(name + ".csv", detail::csv_of(report));
  };
  save_forms("ordinary", ordinary());
  save_forms("hard_figures", hard_figures());
  save_forms("hard_names", hard_names());
  save_forms("active_text", active_text());
}

}  // namespace forms_test
