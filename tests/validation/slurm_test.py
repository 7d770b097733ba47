"""Waits and makespans of a real Slurm, from its configuration and its jobs alone."""

import csv
import shutil
import tempfile
import unittest
from datetime import datetime
from pathlib import Path
from statistics import mean

import harness

RUNS = harness.data_folder() / "slurm" / "runs"


def jobs_of(run: Path) -> list[dict[str, str]]:
    with open(run / "sacct.txt", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="|"))


def measures(run: Path, simulated: bool) -> tuple[float, float]:
    """The mean wait and the makespan."""
    jobs = jobs_of(run)
    origin = min(datetime.fromisoformat(job["Submit"]) for job in jobs)
    submit, start, end = (
        [(datetime.fromisoformat(job[column]) - origin).total_seconds() for job in jobs]
        for column in ("Submit", "Start", "End")
    )
    if simulated:
        starts = {row["id"]: float(row["start"]) for row in harness.validate("slurm", run)}
        end = [starts[job["JobID"]] + e - s for job, s, e in zip(jobs, start, end)]
        start = [starts[job["JobID"]] for job in jobs]
    return mean(start) - mean(submit), max(end)


class RealSlurm(unittest.TestCase):
    def test_each_run_and_its_repeat(self) -> None:
        for name in ("backfill", "multifactor"):
            pair = [RUNS / name, RUNS / f"{name}-repeat"]
            recorded = zip(*(measures(run, False) for run in pair))
            simulated = zip(*(measures(run, True) for run in pair))
            for real, model, tolerance in zip(recorded, simulated, (0.10, 0.05)):
                with self.subTest(name, tolerance=tolerance):
                    self.assertAlmostEqual(mean(model) / mean(real), 1, delta=tolerance)

    def test_recorded_starts_play_no_part(self) -> None:
        run = RUNS / "multifactor"
        jobs = [job | {"Start": "", "End": "", "NodeList": ""} for job in jobs_of(run)]
        with tempfile.TemporaryDirectory() as folder:
            for name in ("slurm.conf", "associations.txt"):
                shutil.copyfile(run / name, Path(folder) / name)
            lines = ["|".join(jobs[0])] + ["|".join(job.values()) for job in jobs]
            (Path(folder) / "sacct.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
            self.assertEqual(harness.validate("slurm", folder), harness.validate("slurm", run))


if __name__ == "__main__":
    unittest.main()
