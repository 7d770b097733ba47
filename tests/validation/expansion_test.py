"""Plans against rules of thumb, rolled over three years of a real fleet's weekly demand."""

import csv
import tempfile
import unittest
from pathlib import Path

import harness

FILE = harness.data_folder() / "forecast" / "vm_weekly.csv"
RULES = ("buy for the peak", "trend plus 20 %")
FIRST_SCORED_WEEK = 60


class BackTest(unittest.TestCase):
    rows: list[dict[str, str]]
    demand: dict[str, list[float]]

    @classmethod
    def setUpClass(cls) -> None:
        cls.rows = harness.validate("expansion", FILE)
        cls.demand = {}
        for row in csv.DictReader(FILE.read_text().splitlines()):
            cls.demand.setdefault(row["series"], []).append(float(row["value"]))

    def column(self, series: str, may_rent: str, name: str) -> dict[str, float]:
        return {row["policy"]: float(row[name]) for row in self.rows
                if (row["series"], row["may_rent"]) == (series, may_rent)}

    def test_the_plan_is_cheapest_at_the_same_service_level(self) -> None:
        self.assertEqual(len(self.demand), 6)
        for series in self.demand:
            with self.subTest(series):
                cost = self.column(series, "yes", "cost")
                self.assertEqual(set(self.column(series, "yes", "service_level").values()), {1})
                for rule in (*RULES, "all on demand"):
                    self.assertLess(cost["plan"], cost[rule])
                self.assertTrue(1 < cost["plan"] / cost["perfect hindsight"] < 1.1, cost)

    def test_without_rental_it_keeps_its_level_and_is_cheaper_in_all(self) -> None:
        costs = [self.column(series, "no", "cost") for series in self.demand]
        for rule in RULES:
            self.assertLess(sum(cost["plan"] for cost in costs), sum(cost[rule] for cost in costs))
        levels = [self.column(series, "no", "service_level")["plan"] for series in self.demand]
        self.assertGreaterEqual(sum(levels) / len(levels), 0.95)

    def test_on_demand_is_the_premium_on_every_unit(self) -> None:
        for series, values in self.demand.items():
            self.assertAlmostEqual(self.column(series, "yes", "cost")["all on demand"],
                                   2.5 * sum(values[FIRST_SCORED_WEEK:]), delta=0.1)

    def test_a_short_series_is_refused(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "short.csv"
            path.write_text("series,time,value\na,0,1\n")
            result = harness.run(harness.BUILD / "tests" / "validate", "expansion", path)
        self.assertNotEqual(result.returncode, 0)
        self.assertIn('series "a" has 1 rows', result.stderr)


if __name__ == "__main__":
    unittest.main()
