#include "site_file/document.hpp"

#include <algorithm>
#include <cstddef>
#include <fstream>

#include <fmt/format.h>

#include "plenum/units/detail/text.hpp"
#include "plenum/units/input_error.hpp"

namespace site_file {
namespace {

using plenum::detail::printable;
using plenum::detail::trim;

constexpr std::size_t largest_file = std::size_t{1} << 20U;
constexpr int deepest_nesting = 16;

[[noreturn]] void refuse_file(const std::string& where, std::string_view problem) {
  throw plenum::input_error(printable(fmt::format("{}: {}", where, problem)));
}

/// The last character of the comment or string that starts at `start`.
std::size_t end_of_literal(std::string_view text, std::size_t start) {
  const char mark = text[start];
  if (mark == '#') return std::min(text.find('\n', start), text.size()) - 1;
  const std::string triple(3, mark);
  const bool multiline = text.substr(start).starts_with(triple);
  for (std::size_t i = start + (multiline ? 3 : 1); i < text.size(); ++i) {
    if (mark == '"' && text[i] == '\\') {
      ++i;
    } else if (!multiline && (text[i] == mark || text[i] == '\n')) {
      return i;
    } else if (multiline && text.substr(i).starts_with(triple)) {
      return std::min(text.find_first_not_of(mark, i), text.size()) - 1;
    }
  }
  return text.size();
}

/// toml++ recurses over the parts of a dotted key without a limit, so this comes before it.
void check_nesting(std::string_view text, const std::string& file) {
  int brackets = 0;
  int parts = 1;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto is_one_of = [c = text[i]](std::string_view marks) {
      return marks.find(c) != std::string_view::npos;
    };
    if (is_one_of("#\"'")) i = end_of_literal(text, i);
    if (is_one_of("[{")) ++brackets;
    if (is_one_of("]}")) --brackets;
    if (is_one_of(".")) ++parts;
    if (is_one_of("=,\n")) parts = 1;
    if (std::max(brackets, parts) <= deepest_nesting) continue;
    refuse_file(fmt::format("{}:{}", file, 1 + std::ranges::count(text.substr(0, i), '\n')),
                fmt::format("keys or brackets nest deeper than the limit of {}", deepest_nesting));
  }
}

std::string_view line_of(std::string_view text, std::size_t number) {
  for (; number > 1; --number) text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  return trim(text.substr(0, text.find('\n')));
}

/// The commonest slip is text without its quotes: `power = 600 kW`.
std::string advice_on(std::string_view line) {
  if (line.find("“") != std::string_view::npos) return "; write straight quotes, not “curly” ones";
  if (line.find("\u00a0") != std::string_view::npos) return "; the line has a no-break space";
  const std::string_view code = line.substr(0, line.find('#'));
  const std::size_t equals = code.find('=');
  const std::string_view value = trim(code.substr(equals + 1));
  const bool bare = equals != std::string_view::npos && !value.empty() && line.size() < 200 &&
                    code.find_first_of("\"'[{") == std::string_view::npos &&
                    value.find_first_not_of("0123456789.,_ ") != std::string_view::npos &&
                    value != "true" && value != "false";
  if (!bare) return line.empty() ? "" : "; the line is " + plenum::detail::quote(line);
  return fmt::format("; text and quantities go in straight quotes: {} = \"{}\"",
                     trim(code.substr(0, equals)), value);
}

}  // namespace

std::string contents_of(const std::filesystem::path& path) {
  std::ifstream stream(path, std::ios::binary);
  if (!stream) refuse_file(path.string(), "the file cannot be opened");
  std::string text(largest_file + 1, '\0');
  stream.read(text.data(), static_cast<std::streamsize>(text.size()));
  if (stream.bad()) refuse_file(path.string(), "it cannot be read as a file");
  text.resize(static_cast<std::size_t>(stream.gcount()));
  return text;
}

toml::table parse_document(std::string_view text, const std::string& file) {
  if (text.size() > largest_file) refuse_file(file, "the file is larger than the limit of 1 MiB");
  if (text.find('\0') != std::string_view::npos)
    refuse_file(file, "the file is not UTF-8 text; save it as UTF-8");
  check_nesting(text, file);
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    const std::string_view cause = error.description();
    if (cause.find("utf-8") != std::string_view::npos)
      refuse_file(file, "the file is not UTF-8 text; save it as UTF-8");
    refuse_file(
        fmt::format("{}:{}", file, line),
        fmt::format("not valid TOML: {}{}", cause.substr(0, 200), advice_on(line_of(text, line))));
  }
}

}  // namespace site_file
