"""cluster_review on real logs, against the totals that their sources state."""

import re
import tempfile
import unittest
from pathlib import Path

import harness

DATA = harness.data_folder()
FORMATS = DATA / "slurm" / "formats"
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

    def test_accounts_have_the_stated_gpu_seconds(self) -> None:
        stated = {"vision": 3206, "speech": 702, "physics": 387, "genomics": 237, "platform": 21}
        with tempfile.TemporaryDirectory() as folder:
            site = Path(folder) / "site.toml"  # At 3600 each, an hour shown is a GPU-second.
            site.write_text('format = 1\n[measures.gpus]\nreference = "unit"\nweights = ['
                            '{type = "h100", weight = 3600}, {type = "a100", weight = 3600}]\n',
                            encoding="utf-8")
            report = harness.output_of(REVIEW, FORMATS / "sacct_P_D_X.txt", "--site", site,
                                       "--by", "account")
        for account, seconds in stated.items():
            self.assertRegex(report, rf"\n  {account} +\d+ +{seconds:,}(\.00)? ")
        self.assertRegex(report, r"suspended jobs .* 144\n")

    def test_slurms_exports_together(self) -> None:
        names = ["sinfo_N.txt", "sacct.json", "sacctmgr_events.txt", "squeue_reasons.txt"]
        report = harness.output_of(REVIEW, *(FORMATS / name for name in names))
        self.assertIn("4,553 GPU-seconds", report)
        self.assertIn("48 h100 GPUs", report)
        # The 8 GPUs of node05 were drained for the last 101 of the log's 213 seconds.
        self.assertRegex(report, r"- maintenance +3\.8 ")


if __name__ == "__main__":
    unittest.main()
