#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <istream>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "plenum/simulate/share_tree.hpp"
#include "plenum/telemetry/detail/cell_splitter.hpp"
#include "plenum/telemetry/detail/conf_lines.hpp"
#include "plenum/telemetry/name_table.hpp"

namespace plenum::detail {

class share_reader {
 public:
  share_reader(std::istream& stream, const std::string& name, name_table& names)
      : source_(stream, name), names_(names) {}

  share_tree read() {
    while (const auto line = source_.next()) {
      if (delimiter_.empty()) {
        find_header(*line);
        continue;
      }
      splitter_.split(*line, delimiter_, cells_);
      if (!std::ranges::all_of(cells_, &std::string_view::empty)) add_row();
    }
    if (delimiter_.empty()) source_.fail_at(1, "no header has the columns Account, User and Share");
    return std::move(tree_);
  }

 private:
  static constexpr std::size_t absent = most_fields + 1;

  void find_header(std::string_view line) {
    for (const std::string_view delimiter : {"|", ",", ";", "\t"}) {
      splitter_.split(line, delimiter, cells_);
      account_ = column("Account");
      user_ = column("User");
      share_ = (std::min)(column("Share"), column("Fairshare"));
      parent_ = (std::min)(column("ParentName"), column("Par Name"));
      if ((std::max)({account_, user_, share_}) == absent) continue;
      delimiter_ = delimiter;
      return;
    }
  }

  [[nodiscard]] std::size_t column(std::string_view title) const {
    const auto at = std::ranges::find_if(
        cells_, [title](auto cell) { return equal_ignoring_case(cell, title); });
    return at == cells_.end() ? absent : static_cast<std::size_t>(at - cells_.begin());
  }

  /// Nothing for the root.
  std::optional<std::int32_t> account_in(std::size_t index, bool is_known) {
    if (index >= cells_.size() || cells_[index].empty() || cells_[index] == "root")
      return std::nullopt;
    const auto id = static_cast<std::int32_t>(names_.add(cells_[index]));
    if (accounts_.contains(id) != is_known) {
      source_.fail_here("the account " + quote(cells_[index]) +
                        (is_known ? " has no row of its own above" : " is listed twice"));
    }
    return id;
  }

  void add_row() {
    if (cells_.size() <= (std::max)({account_, user_, share_}) || cells_[account_].empty())
      source_.fail_here("the row lacks its account, user or share");
    const auto shares = parse_decimal(cells_[share_]);
    if (!shares || *shares < 0)
      source_.fail_here("the share is " + quote(cells_[share_]) +
                        "; it must be a number, zero or more");
    if (!cells_[user_].empty()) {
      const user_share user{static_cast<std::int32_t>(names_.add(cells_[user_])),
                            account_in(account_, true), *shares};
      if (!users_.emplace(user.user, user.account).second)
        source_.fail_here("the user " + quote(cells_[user_]) + " is listed twice in this account");
      tree_.users.push_back(user);
    } else if (const auto account = account_in(account_, false)) {
      tree_.accounts.push_back({*account, account_in(parent_, true), *shares});
      accounts_.insert(*account);
    }
  }

  line_source source_;
  name_table& names_;
  cell_splitter splitter_;
  cell_list cells_;
  std::string_view delimiter_;
  std::size_t account_ = absent;
  std::size_t user_ = absent;
  std::size_t share_ = absent;
  std::size_t parent_ = absent;
  std::set<std::int32_t> accounts_;
  std::set<std::pair<std::int32_t, std::optional<std::int32_t>>> users_;
  share_tree tree_;
};

}  // namespace plenum::detail
