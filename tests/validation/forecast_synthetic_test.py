"""`validate forecast` on small files, and the calibration of peaks on synthetic demand."""

import math
import subprocess
import tempfile
import unittest
from pathlib import Path
from statistics import fmean

import harness

DAYS = [f"2025-03-{day:02},{100 + day + 30 * (day % 7 < 5)}" for day in range(1, 32)]


def forecast(rows: list[str], train_end: int = 24) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "demand.csv").write_text(
            "series,time,value\n" + "".join(f"gpus,{row}\n" for row in rows), encoding="utf-8")
        (folder / "cases.csv").write_text(
            "case,file,series,season,train_begin,train_end,horizon\n"
            f"march,demand.csv,gpus,7,0,{train_end},7\n", encoding="utf-8")
        return harness.run(harness.BUILD / "tests" / "validate", "forecast", folder / "cases.csv")


class Command(unittest.TestCase):
    def test_only_the_training_rows_are_read(self) -> None:
        whole = forecast(DAYS)
        self.assertEqual([line.split(",")[1] for line in whole.stdout.splitlines()],
                         ["step", *"1234567"])
        self.assertIn("MASE", whole.stderr)
        blank = DAYS[:24] + [row.split(",")[0] + "," for row in DAYS[24:]]
        indexed = [f"{i},{row.split(',')[1]}" for i, row in enumerate(DAYS[:24])]
        for rows in (DAYS[:24], blank, indexed):
            result = forecast(rows)
            self.assertEqual((result.returncode, result.stdout), (0, whole.stdout))
            self.assertNotIn("MASE", result.stderr)

    def test_a_bad_series_is_refused_with_its_cause(self) -> None:
        for cause, result in {
            "too short: a forecast needs": forecast(DAYS, train_end=2),
            "too short: it has 9 rows": forecast(DAYS[:9]),
            "not in order": forecast([DAYS[1], DAYS[0], *DAYS[2:]]),
            "duplicated": forecast([DAYS[0], *DAYS]),
            "not finite": forecast(["2025-02-28,NaN", *DAYS]),
            'demand.csv:2: value is "many"': forecast(["2025-02-28,many", *DAYS]),
        }.items():
            self.assertEqual(result.returncode, 1, cause)
            self.assertIn(cause, result.stderr)


class Calibration(unittest.TestCase):
    def test_quantiles_of_the_peak_and_of_the_exhaustion_date(self) -> None:
        """Sampling error passes 3.8 standard errors in one of these 60 checks once in 100 runs.

        One law's bias, 12 points at the median in docs/forecast.md, is allowed for as well.
        """
        trials = 200
        rows = harness.validate("peaks", trials)
        sound = [row for row in rows if row["law"] != "growth and lasting noise"]
        self.assertEqual((len(rows), len(sound)), (10, 8))
        for level in (0.1, 0.25, 0.5, 0.75, 0.9):
            error = 3.8 * math.sqrt(level * (1 - level) / trials)
            for row in rows:
                bias = 0 if row in sound else 0.48 * level * (1 - level)
                self.assertAlmostEqual(float(row[f"q{level}"]), level, delta=error + bias, msg=row)
            for figure in ("peak", "date"):
                shares = [float(row[f"q{level}"]) for row in sound if row["figure"] == figure]
                self.assertAlmostEqual(fmean(shares), level, msg=figure,
                                       delta=error / math.sqrt(len(shares)))


if __name__ == "__main__":
    unittest.main()
