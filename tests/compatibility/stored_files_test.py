"""cluster_review takes the files that the first release stored."""

import json
import unittest

import harness

STORED = harness.ROOT / "tests" / "compatibility" / "format_1"
LOG = harness.ROOT / "examples" / "data" / "synthetic_gpu_cluster.txt"


class StoredFiles(unittest.TestCase):
    def test_a_review_with_the_stored_site_follows_on_from_the_stored_record(self) -> None:
        record = json.loads(harness.output_of(
            harness.example("cluster_review"), LOG, "--site", STORED / "record_site.toml",
            "--previous", STORED / "record.json", "--units", 256, "--format", "json"))
        self.assertEqual((record["currency"], record["promise"]),
                         ("CHF", {"within_s": 3 * 3600, "share": 0.9}))
        self.assertIn({"what": "installed", "before": "128", "now": "256"},
                      record["follow_up"]["changes"])


if __name__ == "__main__":
    unittest.main()
