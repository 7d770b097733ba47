"""The catalogue's accelerators and switches against the tables of published figures.

Each figure becomes a static_assert, so the compiler reads the catalogue as a user's code would.
"""

import csv
import unittest
from pathlib import Path

import harness

DATA = harness.data_folder()
PRELUDE = """
#include <algorithm>
#include "plenum/catalog/accelerators.hpp"
#include "plenum/catalog/switches.hpp"
using namespace plenum;
constexpr auto named(const auto& all, std::string_view name) {
  return *std::ranges::find_if(all, [&](const auto& each) { return each.name == name; });
}
"""

# Column: the field, and the literal of the column's unit.
ACCELERATORS = {
    **{f"{p}_tflops": (f"peak.{p}", "Tflop_s") for p in "fp32 tf32 fp16 bf16 fp8 fp4".split()},
    **{f"best_matmul_{p}_tflops": (f"best_matmul.{p}", "Tflop_s") for p in ("bf16", "fp8")},
    "int8_tops": ("peak.int8", "Tflop_s"),
    "memory_gb": ("memory", "GB"),
    "memory_bandwidth_gb_s": ("memory_bandwidth", "GB_s"),
    "scale_up_gb_s_per_direction": ("scale_up_bandwidth", "GB_s"),
    "tdp_w": ("power", "W"),
}
SWITCHES = {
    "ports": ("ports * 1_port", "port"),
    "port_gbps": ("port_speed", "Gbps"),
    "rack_units": ("rack_units", "U"),
    "typical_kw": ("typical_power", "kW"),
    "max_kw": ("power", "kW"),
    "weight_kg": ("weight", "kg"),
}


def assertions(table: Path, key: str, entries: str, fields: dict[str, tuple[str, str]]) -> str:
    """A blank cell must be absent from the catalogue too."""
    with table.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    claims = [f"catalog::{entries}.size() == {len(rows)}"]
    for row in rows:
        for column, (field, unit) in fields.items():
            figure = f"{row[column]}_{unit}" if row[column] else "std::nullopt"
            claims.append(f'named(catalog::{entries}, "{row[key]}").{field} == {figure}')
    return "".join(f'static_assert({claim}, R"({claim})");\n' for claim in claims)


class Figures(unittest.TestCase):
    def test_every_figure_matches_its_table(self) -> None:
        source = (
            PRELUDE
            + assertions(DATA / "llm" / "accelerators.csv", "gpu", "accelerators", ACCELERATORS)
            + assertions(DATA / "facility" / "switches.csv", "name", "switches", SWITCHES)
        )
        result = harness.run(harness.CXX, "-std=c++20", "-fsyntax-only", "-I",
                             harness.HEADERS, "-DPLENUM_MODELS_ONLY", "-xc++", "-", stdin=source)
        self.assertEqual(result.returncode, 0, result.stderr)


if __name__ == "__main__":
    unittest.main()
