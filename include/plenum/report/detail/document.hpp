#pragma once

// A report's content, apart from its form. All its text is plain: each form does its own escaping.

#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace plenum::detail {

struct table {
  std::string alignment;            ///< '<' or '>' for each column.
  std::vector<std::string> header;  ///< Empty for a list of names and values.
  std::vector<std::vector<std::string>> rows{};
};

using paragraph = std::string;

struct section {
  std::string title;
  std::vector<std::variant<paragraph, table>> blocks{};

  void add(std::variant<paragraph, table> block) { blocks.push_back(std::move(block)); }
};

struct document {
  std::string title;
  std::vector<section> sections{};
};

}  // namespace plenum::detail
