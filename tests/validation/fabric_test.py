"""`validate fabric` against published designs."""

import csv
import tempfile
import unittest
from pathlib import Path

import harness

EXAMPLES = harness.data_folder() / "facility" / "fabric_examples.csv"
COLUMNS = ["design", "leaf", "spine", "core"]
INPUTS = ["design", "nodes", "rails", "planes", "endpoints", "switch_radix", "port_gbps"]


class Fabric(unittest.TestCase):
    def test_every_design_is_reproduced_without_its_answers(self) -> None:
        with EXAMPLES.open(encoding="utf-8") as file:
            rows = list(csv.DictReader(file))
        published = [{column: row[column] for column in COLUMNS} for row in rows]
        with tempfile.TemporaryDirectory() as folder:
            blanked = Path(folder) / "designs.csv"
            with blanked.open("w", encoding="utf-8", newline="") as file:
                writer = csv.DictWriter(file, list(rows[0]))
                writer.writeheader()
                writer.writerows({column: row[column] for column in INPUTS} for row in rows)
            self.assertEqual(harness.validate("fabric", blanked), published)
        self.assertEqual(harness.validate("fabric", EXAMPLES), published)


if __name__ == "__main__":
    unittest.main()
