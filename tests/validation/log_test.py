"""`validate log` on real Slurm exports and public traces, against independently computed totals."""

import gzip
import tempfile
import unittest
from pathlib import Path
from typing import Optional

import harness

DATA = harness.data_folder()
FORMATS = DATA / "slurm" / "formats"

# GPU-seconds and core-seconds of one history, in which 38 jobs started.
EXPORTS: dict[str, tuple[Optional[int], int]] = {
    **dict.fromkeys(
        ["P_D_X", "P_D", "units_G", "all_fields", "trailing_pipe", "epoch", "raw_fields",
         "noheader", "by_jobid", "fixed_wide", "comma"], (4553, 15124)),
    "P": (4455, 14928),
    "P_X": (4455, 14928),
    "final": (5993, 19012),
    "fixed": (None, 15124),
}

# GPU-seconds, core-seconds and mean wait of 250 jobs.
RUNS = {
    "backfill": (74957, 599656, 79.8),
    "backfill-repeat": (74961, 599688, 85.1),
    "multifactor": (70407, 563256, 69.6),
    "multifactor-repeat": (70411, 563288, 77.4),
}

# The usable jobs of each trace: their unit, then the figures below, computed independently.
FIGURES = ["read", "jobs", "hours", "mean_wait_s", "median_wait_s", "p95_wait_s", "span_s"]
TRACES: dict[str, tuple[str, list[Optional[float]]]] = {
    "KTH-SP2.swf": ("cpu", [28481, 28481, 559224.74, 15385.26, 300, 84780, 29364870]),
    "data_theta.csv": ("node", [14374, 14374, 11335551.16, 29601.67, 61, 104732.8, 14604864.6]),
    "itp_cluster04.csv": ("gpu", [15802, 15802, 705682.89, None, None, None, 5175866]),
    "phillips.log": ("cpu", [4285, 4024, 11767.99, 16845.86, 15087.5, 34212.1, 923993]),
    "openb_pod_list_default.csv": ("gpu", [8152, 6203, 51470.67, 69.95, 2, 276.9, 12902960]),
}
BLUE: list[Optional[float]] = [243306, 232536, 20716659.03, 31170.38, 66, 181832.5, 84289746]


def summary_of(path: Path) -> dict[str, str]:
    """The split of the rows, and the totals of the usable ones."""
    lines = harness.run(harness.BUILD / "tests" / "validate", "log", path).stderr.splitlines()
    pairs = [line.split()[1:] for line in lines if line.startswith(("rows: ", "usable: "))]
    return dict(pair.split("=") for line in pairs for pair in line)


class LogTotals(unittest.TestCase):
    def check(self, path: Path, jobs: int, gpu_s: Optional[int], core_s: int) -> dict[str, str]:
        [row] = harness.validate("log", path)
        self.assertEqual(int(row["jobs"]), jobs)
        self.assertEqual(round(3600 * float(row["gpu_hours"])) if row["gpu_hours"] else None, gpu_s)
        self.assertEqual(round(3600 * float(row["cpu_hours"])), core_s)
        return row

    def check_trace(self, path: Path, jobs: int, hours: float, wait: float) -> None:
        [row] = harness.validate("log", path)
        self.assertEqual((int(row["jobs"]), row["gpu_hours"]), (jobs, ""))
        self.assertAlmostEqual(float(row["cpu_hours"]), hours, places=2)
        self.assertAlmostEqual(float(row["mean_wait_s"]), wait, places=2)

    def refusal(self, path: Path) -> str:
        result = harness.run(harness.BUILD / "tests" / "validate", "log", path)
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn(f"{path}:1: ", result.stderr)
        return result.stderr

    def test_every_form_of_one_history(self) -> None:
        for name, (gpu_s, core_s) in EXPORTS.items():
            with self.subTest(name):
                self.check(FORMATS / f"sacct_{name}.txt", 38, gpu_s, core_s)

    def test_overlapping_exports_give_the_later_totals(self) -> None:
        first, last = ((FORMATS / f"sacct_{name}.txt").read_bytes() for name in ("P_D_X", "final"))
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "both.txt"
            for both in (first + last, last + first):
                path.write_bytes(both)
                self.check(path, 38, 5993, 19012)

    def test_json_alone_and_as_the_text_gives_it(self) -> None:
        row = self.check(FORMATS / "sacct.json", 38, 4553, 15124)
        self.assertEqual([row], harness.validate("log", FORMATS / "sacct_P_D_X.txt"))

    def check_usable(self, path: Path, unit: str, expected: list[Optional[float]]) -> None:
        found = summary_of(path)
        found["hours"] = found[f"{unit}_hours"]
        for figure, value in zip(FIGURES, expected):
            with self.subTest(f"{path.name} {figure}"):
                if value is None:
                    self.assertNotIn(figure, found)
                else:
                    rounding = 0.051 if figure in ("p95_wait_s", "span_s") else 0.0051
                    self.assertAlmostEqual(float(found[figure]), value, delta=rounding)

    def test_traces(self) -> None:
        for name, (unit, expected) in TRACES.items():
            self.check_usable(DATA / "traces" / name, unit, expected)

    def test_why_jobs_are_not_usable(self) -> None:
        for name, split in [("phillips.log", [239, 261 - 239, 0]),
                            ("openb_pod_list_default.csv", [897, 0, 1052])]:
            found = summary_of(DATA / "traces" / name)
            causes = ["not_started", "no_run_time", "no_gpu"]
            self.assertEqual([int(found[cause]) for cause in causes], split, name)

    def test_no_other_export_is_taken_for_jobs(self) -> None:
        self.assertIn("downtime", self.refusal(FORMATS / "sacctmgr_events.txt"))
        others = [path for path in FORMATS.glob("s*.txt") if not path.name.startswith("sacct_")]
        for path in others + [DATA / "traces" / "openb_node_list_all_node.csv"]:
            result = harness.run(harness.BUILD / "tests" / "validate", "log", path)
            self.assertEqual((result.returncode, result.stdout), (1, ""), path.name)

    def test_refusals(self) -> None:
        self.assertIn("sacct -a -D -P", self.refusal(FORMATS / "sacct_default.txt"))
        self.assertIn("gzip", self.refusal(DATA / "traces" / "SDSC-BLUE-2000-4.2-cln.swf.gz"))

    def test_real_schedules(self) -> None:
        for name, (gpu_s, core_s, wait) in RUNS.items():
            with self.subTest(name):
                row = self.check(DATA / "slurm" / "runs" / name / "sacct.txt", 250, gpu_s, core_s)
                self.assertAlmostEqual(float(row["mean_wait_s"]), wait, places=1)

    def test_kth(self) -> None:
        self.check_trace(DATA / "traces" / "KTH-SP2.swf", 28481, 559224.74, 15385.26)

    def test_sdsc_blue(self) -> None:
        packed = (DATA / "traces" / "SDSC-BLUE-2000-4.2-cln.swf.gz").read_bytes()
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "blue.swf"
            path.write_bytes(gzip.decompress(packed))
            self.check_trace(path, 232536, 20716659.03, 31170.38)
            self.check_usable(path, "cpu", BLUE)

    def test_xdmod_log_without_a_header(self) -> None:
        [row] = harness.validate("log", DATA / "traces" / "phillips.log")
        self.assertEqual(int(row["jobs"]), 4285 - 239)  # All but those never given a node.
        self.assertAlmostEqual(float(row["gpu_hours"]), 506.91, places=2)
        self.assertAlmostEqual(float(row["cpu_hours"]), 11767.99, places=2)


if __name__ == "__main__":
    unittest.main()
