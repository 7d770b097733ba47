"""`validate replicas` on a few light cases; the whole grid takes a minute."""

import unittest

import harness


class Replicas(unittest.TestCase):
    def test_the_analytic_count_is_safe_and_within_one_replica(self) -> None:
        rows = harness.validate("replicas", 75)
        self.assertEqual([row["case"] for row in rows], ["0", "75", "150"])
        for row in rows:
            self.assertIn(int(row["analytic"]) - int(row["simulated"]), (0, 1), row)


if __name__ == "__main__":
    unittest.main()
