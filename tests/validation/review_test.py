"""cluster_review on real logs, against the totals that their sources state."""

import re
import unittest

import harness

DATA = harness.data_folder()
REVIEW = harness.example("cluster_review")


class RealLogs(unittest.TestCase):
    def test_kth_is_sized_in_processors(self) -> None:
        report = harness.output_of(REVIEW, DATA / "traces" / "KTH-SP2.swf")
        for figure in ["28,481", "559,224.74 processor-hours", "15,385.26 s", "29,364,870 s"]:
            self.assertIn(figure, report)
        self.assertIsNone(re.search(r"\$|\d [kM]?W", report))
        size = re.search(r"(\d+) processors is the smallest", report)
        assert size is not None
        self.assertGreater(int(size[1]), 100)  # the reference schedule on 100 misses the target

    def test_a_short_slurm_run_is_only_totalled(self) -> None:
        report = harness.output_of(REVIEW, DATA / "slurm" / "runs" / "backfill" / "sacct.txt")
        for figure in ["74,957 GPU-seconds", "599,656 core-seconds", "79.82 s", "1,576 s",
                       "59 s as replayed", "No size and no yearly figure"]:
            self.assertIn(figure, report)


if __name__ == "__main__":
    unittest.main()
