#pragma once

// The shares by which `multifactor` ranks users.

#include <cstdint>
#include <optional>
#include <vector>

namespace plenum {

/// An account's place in the tree.
struct account_share {
  std::int32_t account = 0;
  std::optional<std::int32_t> parent{};  ///< An account listed earlier; the root if not given.
  double shares = 1;                     ///< Relative to those with the same parent.
};

/// A user's place in one account.
struct user_share {
  std::int32_t user = 0;
  std::optional<std::int32_t> account{};  ///< The root if not given.
  double shares = 1;                      ///< Relative to the others in the account.
};

/// Who is due what. An account or a user that is not listed joins, with one share, at its first
/// job.
struct share_tree {
  std::vector<account_share> accounts{};
  std::vector<user_share> users{};
};

}  // namespace plenum
