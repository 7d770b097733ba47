"""cluster_review as its users run it."""

import csv
import os
import subprocess
import tempfile
import time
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
        self.assertIn("synthetic", report.splitlines()[1])
        self.assertRegex(report, rf"jobs that started +{len(rows):,}\n")
        self.assertIn(f"{gpu_seconds / 3600:,.2f} GPU-hours", report)
        self.assertRegex(report, r"node +DGX H100 +default")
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
        self.assertEqual(piped.stdout.split("## Decision")[1],
                         written.read_text(encoding="utf-8").split("## Decision")[1])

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

    def write(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.folder / name

    def test_a_whole_breakdown_for_a_period(self) -> None:
        log = self.write("jobs.txt", "JobID|Account|Start|Elapsed|AllocTRES\n"
                         "1|vision|2025-01-31T21:00:00|08:00:00|cpu=8,gres/gpu=2\n")
        report = harness.output_of(REVIEW, "--by", "account", log, "--from", "2025-02-01")
        self.assertRegex(report.split("By account")[1], r"vision +1 +10.00 +100.0 %")

    def test_pseudonyms(self) -> None:
        site = self.write("site.toml", 'format = 1\n[[measures.programmes]]\nname = "Moonshot"\n'
                          'accounts = ["vision", "physics"]\n')
        given = (REVIEW, BUNDLED, "--site", site, "--by", "user,programme")
        plain, hidden = harness.output_of(*given), harness.output_of(*given, "--anonymize")
        for name in ["Moonshot", "vision", "lang3", "synthetic_gpu_cluster"]:
            self.assertIn(name, plain)
            self.assertNotIn(name, hidden)
        self.assertEqual(plain.split("Moonshot")[1].split()[:3],
                         hidden.split("programme-1")[1].split()[:3])

    def test_a_refusal_names_the_flag_that_cures_it(self) -> None:
        cases = [("7|01:00:00|2\n", "--fields", "JobID,Elapsed,NCPUS"),
                 ("JobID|Start|Elapsed|NCPUS\n7|03/04/2025 08:00:00|01:00:00|2\n",
                  "--dates", "day-first"),
                 ("job_id,cpus,Zeitbedarf\n7,2,60\n", "--column", "run_time:min=Zeitbedarf")]
        for text, flag, value in cases:
            with self.subTest(flag):
                log = self.write("jobs.txt", text)
                self.assertIn(flag, harness.run(REVIEW, log).stderr)
                self.assertIn("2.00 processor-hours", harness.output_of(REVIEW, flag, value, log))

    def test_a_long_read_shows_progress_only_on_a_terminal(self) -> None:
        screen, terminal = harness.terminal()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        reviews = [subprocess.Popen([REVIEW, "-"], stdin=subprocess.PIPE, stderr=errors,
                                    stdout=subprocess.DEVNULL)
                   for errors in (terminal, subprocess.PIPE)]
        for review in reviews:  # A full pipe blocks, so both are reading after this.
            assert review.stdin is not None
            review.stdin.write(BUNDLED.read_bytes())
        time.sleep(1.1)
        errors = [review.communicate(BUNDLED.read_bytes())[1] for review in reviews]
        self.assertEqual(errors[1], b"")
        os.write(terminal, b"end")
        self.assertIn(b"Read 0 MB", os.read(screen, 1000))

    def test_bad_options(self) -> None:
        self.assertIn("no unit", harness.run(REVIEW, "--wait", "4").stderr)
        self.assertNotEqual(harness.run(REVIEW, "--units", "0").returncode, 0)
        unwritable = harness.run(REVIEW, "--output", self.folder / "absent" / "review.txt")
        self.assertIn("cannot be written", unwritable.stderr)


if __name__ == "__main__":
    unittest.main()
