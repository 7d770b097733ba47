"""`validate commitment` against the example of Stokely and others, "Shaved Ice" (ICPE 2025)."""

import csv
import tempfile
import unittest
from pathlib import Path

import harness

DATA = harness.data_folder()


def rows_of(name: str) -> list[dict[str, str]]:
    with open(DATA / "facility" / name, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def best(path: Path, premium: float) -> tuple[float, float]:
    (row,) = harness.validate("commitment", path, premium)
    return float(row["level"]), float(row["cost"])


class Commitment(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.path = Path(folder.name) / "demand.csv"

    def write(self, values: list[float]) -> Path:
        lines = [f"demand,{hour},{value}\n" for hour, value in enumerate(values)]
        self.path.write_text("series,time,value\n" + "".join(lines), encoding="utf-8")
        return self.path

    def test_the_published_example(self) -> None:
        hours = [float(row["demand"]) for row in rows_of("shaved_ice_demand.csv")
                 if row["hour_utc"] >= "2024-01-07"][:336]
        level, cost = best(self.write([100 * each / max(hours) for each in hours[:335]]), 2.1)
        self.assertAlmostEqual(level, 77.45373, delta=5e-6)
        self.assertAlmostEqual(cost, 29326.43, delta=5e-3)

    def test_no_level_is_cheaper_at_any_listed_discount(self) -> None:
        demand = [float(row["demand"]) for row in rows_of("shaved_ice_demand.csv")]
        above = {level: sum(each - level for each in demand if each > level)
                 for level in set(demand)}
        for offer in rows_of("commitments.csv"):
            if not offer["on_demand_usd_h"]:
                continue
            premium = float(offer["on_demand_usd_h"]) / float(offer["committed_usd_h"])
            costs = {level: level * len(demand) + premium * over for level, over in above.items()}
            level, cost = best(DATA / "facility" / "shaved_ice_demand.csv", premium)
            self.assertAlmostEqual(cost, min(costs.values()), delta=1e-4)
            self.assertAlmostEqual(cost, costs[level], delta=1e-4)

    def test_without_a_premium_nothing_is_committed(self) -> None:
        self.assertEqual(best(self.write([4, 6]), 0.5), (0, 5))

    def test_bad_input_names_its_cause(self) -> None:
        for text, premium, cause in (("a,0,1\nb,0,2\n", 2, "holds 2 series"),
                                     ("a,0,1\n", "much", "PREMIUM"),
                                     ("a,0,1\n", -1, "premium is -1"),
                                     ("a,0,-3\n", 2, f"{self.path.name}: a value is -3")):
            self.path.write_text("series,time,value\n" + text, encoding="utf-8")
            result = harness.run(harness.BUILD / "tests" / "validate", "commitment", self.path,
                                 premium)
            self.assertEqual(result.returncode, 1)
            self.assertIn(cause, result.stderr)


if __name__ == "__main__":
    unittest.main()
