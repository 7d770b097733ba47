"""Rack circuits against their published capacities."""

import csv
import unittest

import harness

TABLE = harness.data_folder() / "facility" / "rack_circuits.csv"


class Circuits(unittest.TestCase):
    def test_every_row_is_reproduced_or_explained(self) -> None:
        with TABLE.open(encoding="utf-8") as file:
            rows = list(csv.DictReader(file))
        predictions = harness.validate("circuits", TABLE)
        self.assertEqual(len(predictions), len(rows))
        self.assertTrue(rows)
        for row, predicted in zip(rows, predictions):
            with self.subTest(row):
                ours = float(predicted[row["unit"].lower()])
                self.assertAlmostEqual(ours, float(row["recomputed_capacity"]), delta=0.0011)
                # As docs/facility.md explains: the 208 V figure is that of two circuits, and the
                # publishers cut their figures to a tenth.
                circuits = 2 if row["volts"] == "208" else 1
                cut = circuits * ours - float(row["published_capacity"])
                self.assertTrue(0 <= cut < 0.1, cut)


if __name__ == "__main__":
    unittest.main()
