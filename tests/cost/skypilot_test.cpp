// The reader of SkyPilot's catalogue, on made-up prices.

#include <algorithm>
#include <sstream>
#include <string>

#include "plenum/telemetry/read_skypilot_catalog.hpp"
#include "support/checks.hpp"

namespace skypilot_test {

using namespace plenum;
using test::near;

price_list prices_in(const std::string& text) {
  std::istringstream stream(text);
  return read_skypilot_catalog(stream, "vms.csv", {.provider = "some", .as_of = "2026-07-30"});
}

std::int64_t line_noted(const price_list& list, const std::string& part) {
  const auto note = std::ranges::find_if(
      list.report.notes, [&](const row_note& each) { return test::contains(each.reason, part); });
  return note == list.report.notes.end() ? 0 : note->first_line;
}

constexpr const char* header =
    "InstanceType,AcceleratorName,AcceleratorCount,Price,SpotPrice,Region,AvailabilityZone\n";

TEST_CASE("a catalogue gives the same offer however it was saved") {
  for (const char* text :
       {"InstanceType,AcceleratorName,AcceleratorCount,vCPUs,MemoryGiB,GpuInfo,Price,SpotPrice,"
        "Region\n"
        "big,H100,8.0,96.0,768.0,\"{'Gpus': [{'Name': 'H100', 'Count': 8}]}\",40.125,12.5,east\n",
        "Prices\r\n\r\nregion;spot price;PRICE;Memory "
        "(GiB);vcpus;accelerator_count;accelerator_name;instance type\r\n"
        "east;$12,5;40,125;768;96,0;8;H100;big\r\n;;;;;;;\r\n"}) {
    const price_list list = prices_in(text);
    REQUIRE(list.offers.size() == 1);
    const cloud_offer& offer = list.offers[0];
    CHECK((offer.provider == "some" && offer.as_of == "2026-07-30" && offer.region == "east"));
    CHECK((offer.instance == "big" && offer.gpu == "H100" && offer.gpus == 8_gpu));
    CHECK((offer.cores == 96_core && offer.memory == 768_GiB));
    CHECK(near(offer.on_demand.value_or(spend_rate{}), 40.125_usd / 1_h));
    CHECK((offer.spot && near(offer.spot->rate, 12.5_usd / 1_h) && !offer.spot->interruptions));
  }
}

TEST_CASE("Google's hosts are joined with the GPUs of their zone") {
  const price_list list = prices_in(std::string(header) +
                                    "a3-highgpu-8g,,,10,2,r,r-a\n"
                                    "a3-highgpu-8g,,,11,2,r,r-b\n"
                                    "g2-standard-24,,,1,0.5,r,r-a\n"
                                    "a4-highgpu-8g,,,0.0,0.0,r,r-a\n"
                                    "n1-standard-8,,,0.4,0.1,r,r-a\n"
                                    ",H100,2,20,5,r,r-a\n"
                                    ",H100,8,80,20,r,r-a\n"
                                    ",L4,2,2,,r,r-a\n"
                                    ",B200,8,0,30,r,r-a\n");
  REQUIRE(list.offers.size() == 4);
  CHECK((list.offers[0].gpus == 8_gpu &&
         near(list.offers[0].on_demand.value_or(spend_rate{}), 90_usd / 1_h)));
  CHECK((list.offers[1].gpu == "L4" && list.offers[1].gpus == 2_gpu && !list.offers[1].spot));
  CHECK((list.offers[2].gpu == "B200" && !list.offers[2].on_demand && list.offers[2].spot));
  CHECK(list.offers[3].gpus == 0_gpu);
  CHECK((list.accelerators.size() == 1 && list.accelerators[0].gpus == 2_gpu));
  CHECK(line_noted(list, "GPUs have no row") == 3);
}

TEST_CASE("doubtful prices are noted, and nonsense is refused with its line") {
  const price_list list = prices_in(
      std::string(header) +
      "a,H100,8,90,95,r,1\na,H100,8,40,,r,2\na,H100,8,88,0,r,3\nb,H100,12,9,,r,1\nc,T4,1,,,r,1\n");
  CHECK(line_noted(list, "spot costs no less") == 2);
  CHECK(line_noted(list, "far below") == 3);
  CHECK(line_noted(list, "price of zero") == 4);
  CHECK(line_noted(list, "unusual number") == 5);
  CHECK(line_noted(list, "no price") == 6);
  CHECK((list.offers.size() == 4 && list.report.rows_read == 5));
  const auto row = [](const std::string& text) { return prices_in(header + text + ",1,r,z\n"); };
  CHECK_REFUSED("vms.csv:2: \"Price\" is \"-3\"", row("a,T4,1,-3"));
  CHECK_REFUSED("both a name and a count", row("a,T4,,3"));
  CHECK_REFUSED("at most 63 bytes", row(std::string(64, 'a') + ",T4,1,3"));
  CHECK_REFUSED("holds no prices", prices_in(header));
  CHECK_REFUSED("recognised as \"AcceleratorName\"",
                prices_in("InstanceType,Price,Region\na,1,r\n"));
}

}  // namespace skypilot_test
