"""Faults reported against other log readers: each input of telemetry-cases.md, as it stands.

The unit tests have inputs of their own for every kind, and for the cases that are only tables.
"""

import csv
import io
import re
import unittest
from typing import Optional

import harness

TEXT = (harness.data_folder() / "telemetry-cases.md").read_text()
INPUTS = {int(section.split(".")[0]): block[1] for section in TEXT.split("\n### ")[1:]
          if (block := re.search(r"```\n(.*?)```", section, re.DOTALL))}

# Jobs, GPU-hours and CPU-hours. Hours that the input cannot show are None.
TOTALS: dict[int, tuple[int, Optional[float], float]] = {
    1: (1, 6, 24), 2: (1, 4, 8), 3: (3, None, 17), 4: (1, 2, 8), 5: (2, 3, 4), 6: (1, 8, 32),
    7: (1, 2, 8), 8: (2, None, 12), 9: (2, 1.5, 3), 10: (1, 10, 40), 11: (2, 2, 20),
    13: (1, 4, 40), 14: (1, 16, 64), 15: (2, 4.5, 9), 16: (1, None, 4), 23: (2, None, 196608),
    24: (2, None, 20),
}
WAITS = {7: 3600, 16: 1200, 24: 600}
FIGURES: dict[int, dict[str, float]] = {
    17: {"nodes": 3, "cores": 160, "gpus a100": 4, "gpus ": 8},
    18: {"physical gpus": 3, "utilization mean": 0.6, "power total": 310.5, "power readings": 2},
    19: {"utilization mean": 0.5, "utilization readings": 2},
    20: {"physical gpus": 1, "power total": 180},
    21: {"utilization mean": 0.4},
}


def rows_of(command: str, case: int) -> list[dict[str, str]]:
    result = harness.run(harness.BUILD / "tests" / "validate", command, "-", stdin=INPUTS[case])
    if result.returncode != 0:
        raise AssertionError(result.stderr)
    return list(csv.DictReader(io.StringIO(result.stdout)))


class ReportedFaults(unittest.TestCase):
    def test_no_input_is_left_out(self) -> None:
        self.assertEqual(set(INPUTS), set(TOTALS) | set(FIGURES))

    def test_job_logs(self) -> None:
        for case, expected in TOTALS.items():
            with self.subTest(case):
                [row] = rows_of("log", case)
                found = {name: float(cell) if cell else None for name, cell in row.items()}
                self.assertEqual((found["jobs"], found["gpu_hours"], found["cpu_hours"]), expected)
                self.assertEqual(found["mean_wait_s"] if case in WAITS else None, WAITS.get(case))

    def test_nodes_and_metrics(self) -> None:
        for case, expected in FIGURES.items():
            with self.subTest(case):
                found = {row["figure"]: row["value"] for row in rows_of("evidence", case)}
                self.assertEqual({name: float(found[name]) for name in expected}, expected)


if __name__ == "__main__":
    unittest.main()
