"""The queueing models against values computed to 60 digits."""

import csv
import unittest

import harness

TABLE = harness.data_folder() / "forecast" / "queueing.csv"


class Queueing(unittest.TestCase):
    def test_every_value_matches_to_nine_digits(self) -> None:
        with TABLE.open(encoding="utf-8") as file:
            exact = list(csv.DictReader(file))
        computed = harness.validate("queueing", TABLE)
        self.assertGreater(len(exact), 0)
        self.assertEqual(len(computed), len(exact))
        for ours, row in zip(computed, exact):
            with self.subTest(row=row):
                value = float(row["value"])
                self.assertLessEqual(abs(float(ours["value"]) - value), 1e-9 * value)


if __name__ == "__main__":
    unittest.main()
