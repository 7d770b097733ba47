"""cluster_review as its users run it."""

import csv
import tempfile
import unittest
from pathlib import Path

import harness

REVIEW = harness.example("cluster_review")
BUNDLED = harness.ROOT / "examples" / "data" / "synthetic_gpu_cluster.txt"


def seconds_of(elapsed: str) -> int:
    days, _, clock = elapsed.rpartition("-")
    hours, minutes, seconds = map(int, clock.split(":"))
    return ((int(days or 0) * 24 + hours) * 60 + minutes) * 60 + seconds


class ClusterReview(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def test_the_bundled_log_is_the_generators(self) -> None:
        generated = harness.output_of(harness.example("synthetic_log"))
        self.assertEqual(generated, BUNDLED.read_text(encoding="utf-8"))

    def test_with_no_argument(self) -> None:
        rows = list(csv.DictReader(BUNDLED.read_text("utf-8").splitlines(), delimiter="|"))
        gpu_seconds = sum(
            int(row["AllocTRES"].split("gres/gpu=")[1].split(",")[0]) * seconds_of(row["Elapsed"])
            for row in rows
        )
        report = harness.output_of(REVIEW)
        self.assertIn("synthetic", report.splitlines()[0])
        self.assertRegex(report, rf"jobs that started +{len(rows):,}\n")
        self.assertIn(f"{gpu_seconds / 3600:,.2f} GPU-hours", report)
        self.assertRegex(report, r"node +DGX H100 +assumed")
        self.assertLessEqual(max(map(len, report.splitlines())), 100)

    def test_the_readme_shows_the_real_answer(self) -> None:
        readme = (harness.ROOT / "README.md").read_text(encoding="utf-8")
        shown = readme.split("```text\n")[1].split("```")[0]
        self.assertIn(shown, harness.output_of(REVIEW))

    def test_a_pipe_and_a_file_agree(self) -> None:
        piped = harness.run(REVIEW, "-", "--format", "markdown", stdin=BUNDLED.read_text("utf-8"))
        written = self.folder / "review.md"
        harness.output_of(REVIEW, BUNDLED, "--format", "markdown", "--output", written)
        self.assertIn("| jobs that started |", piped.stdout)
        self.assertEqual(piped.stdout.split("## Answer")[1],
                         written.read_text(encoding="utf-8").split("## Answer")[1])

    def test_bad_input_names_the_file_and_spares_the_output(self) -> None:
        whole = BUNDLED.read_text(encoding="utf-8")
        output = self.folder / "review.txt"
        output.write_text("last month's", encoding="utf-8")
        cases = {"empty.txt": ("", "empty.txt"),
                 "cut.txt": (whole[: whole.index("\n3|") + 30], "cut.txt:4"),
                 "foreign.txt": ("<html></html>\n", "foreign.txt"),
                 "impossible.txt": (whole.replace("-03-02T", "-13-02T", 1), "impossible.txt:2")}
        for name, (text, place) in cases.items():
            with self.subTest(name):
                (self.folder / name).write_text(text, encoding="utf-8")
                result = harness.run(REVIEW, self.folder / name, "--output", output)
                self.assertEqual((result.returncode, result.stdout), (1, ""))
                self.assertIn(place, result.stderr)
        self.assertIn("absent.txt", harness.run(REVIEW, self.folder / "absent.txt").stderr)
        self.assertEqual(output.read_text(encoding="utf-8"), "last month's")

    def test_bad_options(self) -> None:
        self.assertIn("no unit", harness.run(REVIEW, "--wait", "4").stderr)
        self.assertNotEqual(harness.run(REVIEW, "--units", "0").returncode, 0)
        unwritable = harness.run(REVIEW, "--output", self.folder / "absent" / "review.txt")
        self.assertIn("cannot be written", unwritable.stderr)


if __name__ == "__main__":
    unittest.main()
