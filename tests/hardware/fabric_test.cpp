#include "plenum/hardware/fabric.hpp"

#include <array>
#include <cstdint>

#include <rapidcheck.h>

#include "plenum/capacity/assess.hpp"
#include "plenum/capacity/losses.hpp"
#include "plenum/catalog/switches.hpp"
#include "plenum/catalog/systems.hpp"
#include "plenum/hardware/collectives.hpp"
#include "support/checks.hpp"

namespace fabric_test {

using namespace plenum;
using test::near;
using counts = std::array<std::int64_t, 3>;

constexpr counts switches_of(const fat_tree& tree) {
  const fat_tree_layout layout = layout_of(tree);
  return {layout.leaves, layout.spines, layout.cores};
}

constexpr fat_tree superpod(std::int64_t nodes) {
  return {.nodes = nodes, .radix = 64, .rails = 8};
}
constexpr pool h100s(std::int64_t nodes) {
  return {.node = catalog::dgx_h100, .nodes = nodes, .nodes_per_rack = 4};
}

// NVIDIA DGX SuperPOD reference architecture, RA-11333-001.
static_assert(switches_of(superpod(31)) == counts{8, 4, 0});
static_assert(switches_of(superpod(95)) == counts{24, 16, 0});
static_assert(switches_of(superpod(256)) == counts{64, 32, 0});
static_assert(switches_of(superpod(512)) == counts{128, 128, 64});

TEST_CASE("full fat trees have the counts of Al-Fares et al.") {
  for (std::int64_t k = 4; k <= 144; k += 2) {
    CHECK(switches_of({.nodes = k * k / 2, .radix = k}) == counts{k, k / 2, 0});
    const fat_tree full{.nodes = k * k * k / 4, .radix = k};
    CHECK(switches_of(full) == counts{k * k / 2, k * k / 2, k * k / 4});
    CHECK(layout_of(full).links() == 3 * full.nodes);
    CHECK(layout_of(full).most_nodes == full.nodes);
  }
}

TEST_CASE("small, oversubscribed and forced trees, worked by hand") {
  CHECK(switches_of(superpod(8)) == counts{1, 0, 0});
  CHECK(switches_of({.nodes = 8, .radix = 64, .rails = 8, .min_tiers = 2}) == counts{8, 4, 0});
  // 48 down and 16 up: 32 leaves have 512 uplinks.
  const fat_tree thin{.nodes = 1536, .radix = 64, .oversubscription = 3};
  CHECK(switches_of(thin) == counts{32, 8, 0});
  CHECK(layout_of(thin).most_nodes == 64 * 48);
  // Spines of 56 down and 8 up, and 32 of them in each of two pods.
  const fat_tree pods{.nodes = 3584, .radix = 64, .core_oversubscription = 7};
  CHECK(switches_of(pods) == counts{112, 64, 8});
  CHECK(layout_of(pods).core_oversubscription == 7);
  CHECK(layout_of(pods).pod_nodes == 1792);
  // A rack with 18 NICs on each of 4 rails has 4 leaves to itself.
  CHECK(switches_of({.nodes = 8, .radix = 64, .rails = 4, .nics_per_rail = 18}) ==
        counts{32, 9, 0});
  CHECK(switches_of({.nodes = 32, .radix = 64, .rails = 8, .nodes_per_unit = 16}) ==
        counts{16, 4, 0});
}

fat_tree any_tree() {
  return {.nodes = *rc::gen::inRange(1, 20'000),
          .radix = *rc::gen::element(16, 36, 40, 48, 64, 128, 144),
          .rails = *rc::gen::element(1, 2, 4, 8),
          .planes = *rc::gen::element(1, 2, 4),
          .nics_per_rail = *rc::gen::element(1, 2),
          .oversubscription = *rc::gen::element(1.0, 4.0 / 3, 2.0, 3.0),
          .core_oversubscription = *rc::gen::element(1.0, 2.0, 7.0)};
}

TEST_CASE("any tree can be cabled, and keeps its promise") {
  CHECK(rc::check([] {
    const fat_tree tree = any_tree();
    const fat_tree_layout is = layout_of(tree);
    RC_ASSERT(is.node_links + is.leaf_links <= is.leaves * tree.radix);
    RC_ASSERT(is.leaf_links + is.core_links <= is.spines * tree.radix);
    RC_ASSERT(is.core_links <= is.cores * tree.radix);
    RC_ASSERT(static_cast<double>(is.narrowest_links()) * tree.oversubscription *
                  tree.core_oversubscription >=
              static_cast<double>(is.node_links) - 1e-6);
    RC_ASSERT(is.nodes == std::min(tree.nodes, is.most_nodes));
  }));
}

TEST_CASE("the most nodes fit in as many tiers, and one more does not") {
  CHECK(rc::check([] {
    fat_tree tree = any_tree();
    const fat_tree_layout before = layout_of(tree);
    tree.nodes = before.most_nodes;
    RC_ASSERT(layout_of(tree).tiers == before.tiers);
    RC_ASSERT(layout_of(tree).switches() >= before.switches());
    ++tree.nodes;
    const fat_tree_layout after = layout_of(tree);
    if (before.tiers == 3) {
      RC_ASSERT(after.nodes == before.most_nodes);
    } else {
      RC_ASSERT(after.tiers > before.tiers);
    }
  }));
}

TEST_CASE("the bill of a fabric") {
  constexpr fabric_bill bill = fabric_bill_of(fabric_for(h100s(128), catalog::qm9700));
  CHECK(bill.cables() == 2048);
  CHECK(bill.switch_optics == 48 * 32);  // every cage
  CHECK(bill.node_optics == 1024);
  CHECK(near(bill.bisection, 512 * 400_Gbps));
  CHECK(near(*bill.power, 48 * 1.72_kW));

  fabric copper = fabric_for(h100s(128), catalog::qm9700);
  copper.copper_to_nodes = true;
  CHECK(fabric_bill_of(copper).optics() == 1024);
  CHECK(near(*fabric_bill_of(copper).power, 32 * (747_W + 1720_W) / 2 + 16 * 1720_W));
  CHECK(near(copper.needs()[kind::power], *fabric_bill_of(copper).power));
  CHECK(near(copper.needs()[kind::rack_power], 16 * 1720_W));
  CHECK(copper.needs()[kind::racks] == 3_rack);
}

TEST_CASE("split ports share a cable, and an unknown draw is unknown") {
  // NVIDIA's B300 SuperPOD with Spectrum-X, one scalable unit.
  fabric planes{.switch_model = catalog::sn5600,
                .nodes = 64,
                .rails = 8,
                .planes = 2,
                .link_speed = 400_Gbps};
  CHECK(switches_of(planes.topology()) == counts{16, 8, 0});
  CHECK(fabric_bill_of(planes).node_cables == 512);
  CHECK(fabric_bill_of(planes).leaf_cables == 512);
  CHECK(!planes.needs().find(kind::power));
  planes.optic_power = 15_W;
  CHECK(near(planes.needs()[kind::power], 24 * (940_W + 64 * 15_W)));
}

TEST_CASE("a pool that outgrows a built fabric is limited by its ports") {
  constexpr fabric built = fabric_for(h100s(120), catalog::qm9700);
  static_assert(assess(h100s(128), built)[kind::fabric_ports].outcome == outcome::fits);
  static_assert(*assess(h100s(129), built)[kind::fabric_ports].headroom == -8_port);
  CHECK(assess(built, h100s(129)).bottleneck().is(kind::fabric_ports));
  CHECK(assess(h100s(129), built | loss_of(kind::east_west, "congestion", 20_pct))
            .bottleneck()
            .is(kind::fabric_ports));
  CHECK(!assess(h100s(129)).find(kind::fabric_ports));
}

TEST_CASE("a fabric sets the speed that a node sees") {
  const auto seen = [](const pool& cluster, const fabric& network) {
    platform machine = cluster.platform();
    network.equip(machine);
    return machine;
  };
  CHECK(seen(h100s(96), fabric_for(h100s(96), catalog::qm9700, 3)).oversubscription == 3);
  CHECK(seen(h100s(32), fabric_for(h100s(32), catalog::sn4600c)).oversubscription == 4);
  CHECK(!seen(h100s(256), fabric_for(h100s(256), catalog::qm9700)).pod_gpus);
  fabric pods = fabric_for(h100s(3584), catalog::qm9700);
  pods.core_oversubscription = 7;
  CHECK(seen(h100s(3584), pods).oversubscription == 7);
  CHECK(seen(h100s(1792), pods).oversubscription == 1);
  CHECK(seen(h100s(3584), pods).pod_gpus == 1792 * 8);
}

TEST_CASE("nonsense about a fabric is refused") {
  CHECK_REFUSED("fabric.nodes is 0", layout_of({.radix = 64}));
  CHECK_REFUSED("fabric.oversubscription is 0.5",
                layout_of({.nodes = 9, .radix = 8, .oversubscription = 0.5}));
  CHECK_REFUSED("fabric.nodes_per_unit is 33",
                layout_of({.nodes = 99, .radix = 64, .nodes_per_unit = 33}));
  CHECK_REFUSED("network_switch.ports", fabric_bill_of(fabric{.nodes = 4}));
  CHECK_REFUSED(
      "fabric.link_speed",
      fabric_bill_of({.switch_model = catalog::qm9700, .nodes = 4, .link_speed = 800_Gbps}));
}

constexpr interconnect links{{450_GB_s, 1_us}, {50_GB_s, 5_us}};

// Thakur, Rabenseifner and Gropp (2005): lg p alpha + (p - 1) / p n beta, and twice that to
// all-reduce.
TEST_CASE("collectives on one level have their closed forms") {
  for (const int lg : {1, 3, 6}) {
    const std::int64_t p = std::int64_t{1} << lg;
    for (const bool inside : {true, false}) {
      const rank_group group{p, inside ? p : 1};
      const interconnect_link link = inside ? links.scale_up : links.scale_out;
      const duration transfer = 1_GB * (p - 1) / p / link.bandwidth;
      const auto time = [&](collective operation) {
        return time_of(operation, 1_GB, group, links).total();
      };
      CHECK(near(time(collective::all_gather), lg * link.latency + transfer));
      CHECK(near(time(collective::reduce_scatter), lg * link.latency + transfer));
      CHECK(near(time(collective::all_reduce), 2 * (lg * link.latency + transfer)));
      CHECK(near(time(collective::all_to_all), link.latency + transfer));
    }
  }
}

TEST_CASE("collectives over two levels") {
  const collective_time sum = time_of(collective::all_reduce, 8_GB, {32, 8}, links);
  CHECK(near(sum.scale_up, 14_GB / 450_GB_s));
  CHECK(near(sum.scale_out, 1.5_GB / 50_GB_s));
  CHECK(near(sum.latency, 6 * 1_us + 4 * 5_us));
  const collective_time swap = time_of(collective::all_to_all, 32_GB, {32, 8}, links);
  CHECK(near(swap.scale_up, 7_GB / 450_GB_s));
  CHECK(near(swap.scale_out_traffic, 24_GB));
  CHECK(time_of(collective::all_reduce, 1_GB, {}, links).total() == duration{});
  CHECK(near(interconnect_of(h100s(2).platform()).scale_out.bandwidth, 50_GB_s));
  CHECK_REFUSED("scale-out bandwidth",
                time_of(collective::all_gather, 1_GB, {16, 8}, {.scale_up = links.scale_up}));
}

TEST_CASE("an oversubscribed fabric gives each GPU its share of the uplinks") {
  platform machine = h100s(2).platform();
  machine.oversubscription = 4;
  CHECK(near(interconnect_of(machine).scale_out.bandwidth, 12.5_GB_s));
  CHECK(interconnect_of(machine).scale_up.bandwidth == *machine.node.gpu.scale_up_bandwidth);
}

}  // namespace fabric_test
