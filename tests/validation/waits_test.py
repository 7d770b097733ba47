"""Calibrated waits against those that real sites recorded."""

import gzip
import tempfile
import unittest
from pathlib import Path

import harness

TRACES = harness.data_folder() / "traces"


def prediction(log: Path, units: int) -> dict[str, str]:
    (row,) = harness.validate("waits", log, units)
    return row


class Waits(unittest.TestCase):
    def check(self, log: Path, units: int, recorded: float) -> None:
        row = {name: float(cell) for name, cell in prediction(log, units).items()}
        self.assertAlmostEqual(row["recorded_mean_s"], recorded, delta=1)
        self.assertTrue(1 / 1.5 <= row["predicted_mean_s"] / recorded <= 1.5, row)
        self.assertTrue(row["low_s"] <= recorded <= row["high_s"], row)

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.log = Path(scratch.name) / "log.swf"

    def test_kth(self) -> None:
        self.check(TRACES / "KTH-SP2.swf", 100, 9_649)

    def test_theta_in_nodes(self) -> None:
        self.check(TRACES / "data_theta.csv", 4_392, 19_128)

    def test_sdsc(self) -> None:
        packed = TRACES / "SDSC-BLUE-2000-4.2-cln.swf.gz"
        self.log.write_bytes(gzip.decompress(packed.read_bytes()))
        self.check(self.log, 1_152, 42_329)

    def test_the_second_halfs_waits_are_not_read(self) -> None:
        lines = (TRACES / "KTH-SP2.swf").read_text(encoding="utf-8").splitlines()
        jobs = [line.split() for line in lines if line.strip() and not line.startswith(";")]
        for job in jobs[len(jobs) // 2:]:
            job[2] = "-1"
        self.log.write_text("".join(" ".join(job) + "\n" for job in jobs), encoding="utf-8")
        seen = prediction(TRACES / "KTH-SP2.swf", 100)
        self.assertEqual(prediction(self.log, 100), seen | {"recorded_mean_s": ""})


if __name__ == "__main__":
    unittest.main()
