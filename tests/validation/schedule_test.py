"""Every start time of the reference schedules."""

import gzip
import tempfile
import unittest
from pathlib import Path

import harness

TRACES = harness.data_folder() / "traces"
CASES = [
    ("KTH-SP2.swf", "fcfs", 100, "KTH-SP2.fcfs.csv"),
    ("KTH-SP2.swf", "easy", 100, "KTH-SP2.easy.csv"),
    ("KTH-SP2.swf", "conservative", 100, "KTH-SP2.conservative.csv"),
    ("SDSC-BLUE-2000-4.2-cln.swf.gz", "easy", 1152, "SDSC-BLUE.easy.csv.gz"),
    ("expected/theta.input.swf.gz", "easy", 4392, "theta.easy.csv"),
]


def contents(path: Path) -> bytes:
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


class ReferenceSchedules(unittest.TestCase):
    def test_every_start(self) -> None:
        for log, policy, units, reference in CASES:
            with self.subTest(reference), tempfile.NamedTemporaryFile() as plain:
                Path(plain.name).write_bytes(contents(TRACES / log))
                rows = harness.validate("schedule", plain.name, policy, units)
                expected = contents(TRACES / "expected" / reference).decode().split()
                self.assertEqual(len(rows), len(expected))
                for row, line in zip(rows, expected):
                    self.assertEqual(f"{row['id']},{row['start']}", line)


if __name__ == "__main__":
    unittest.main()
