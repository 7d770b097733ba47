// `validate fabric FILE`: switch counts of published designs, from their nodes, rails and radix.

#include <array>
#include <cstdint>
#include <string>

#include <fmt/format.h>

#include "plenum/hardware/fat_tree.hpp"
#include "validation/commands.hpp"
#include "validation/csv_table.hpp"

namespace validation {
namespace fabric_detail {

plenum::fat_tree tree_of(const csv_row& row) {
  plenum::fat_tree tree{
      .radix = row.count("switch_radix"),
      .rails = row.count_or("rails", 1),
      .planes = row.count_or("planes", 1),
      .oversubscription = row.find_number("oversubscription").value_or(1),
      .core_oversubscription = row.find_number("core_oversubscription").value_or(1),
      .min_tiers = row.count_or("min_tiers", 1)};
  if (row.find_number("nodes_per_unit")) tree.nodes_per_unit = row.count("nodes_per_unit");
  if (tree.rails < 1 || tree.planes < 1) row.refuse("rails and planes must be 1 or more");

  const double links = static_cast<double>(tree.rails) * static_cast<double>(tree.planes);
  tree.nodes = row.find_number("nodes") ? row.count("nodes")
                                        : plenum::ceil_count(row.number("endpoints") / links);
  // More endpoints than rails account for: a node, such as a whole rack, has several on each rail.
  const double on_each_rail = row.find_number("endpoints").value_or(0) / links;
  if (const auto nodes = static_cast<double>(tree.nodes); nodes > 0 && on_each_rail > nodes) {
    tree.nics_per_rail = plenum::floor_count(on_each_rail / nodes);
  }
  return tree;
}

plenum::fat_tree_layout layout_for(const csv_row& row) {
  const plenum::fat_tree tree = tree_of(row);
  plenum::fat_tree_layout layout;
  try {
    layout = plenum::layout_of(tree);
  } catch (const plenum::input_error& error) {
    row.refuse(error.what());
  }
  if (layout.nodes < tree.nodes) {
    fmt::print(stderr, "{}: three tiers reach only {} of its {} nodes\n",
               csv_cell(row.text("design")), layout.nodes, tree.nodes);
  }
  return layout;
}

}  // namespace fabric_detail

void fabric(arguments words) {
  const auto rows = read_csv(words[0]);
  int published = 0;
  int matched = 0;
  fmt::print("design,leaf,spine,core\n");
  for (const csv_row& row : rows) {
    const plenum::fat_tree_layout layout = fabric_detail::layout_for(row);
    const std::array counts{layout.leaves, layout.spines, layout.cores};
    fmt::print("{},{}\n", csv_cell(row.text("design")), fmt::join(counts, ","));

    if (!row.find_number("leaf")) continue;
    const std::array truth{row.count("leaf"), row.count_or("spine", 0), row.count_or("core", 0)};
    ++published;
    matched += counts == truth ? 1 : 0;
    if (counts != truth) {
      fmt::print(stderr, "{}: published {}\n", csv_cell(row.text("design")), fmt::join(truth, ","));
    }
  }
  if (published > 0) fmt::print(stderr, "{} of {} designs match exactly\n", matched, published);
}

const command fabric_entry{"fabric", {"FILE"}, fabric};

}  // namespace validation
