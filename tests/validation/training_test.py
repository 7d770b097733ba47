"""The training model and the catalogue of models against published runs and parameter counts."""

import csv
import io
import statistics
import tempfile
import unittest
from collections.abc import Iterable
from pathlib import Path

import harness

DATA = harness.data_folder() / "llm"
Rows = list[dict[str, str]]


def read(text: str) -> Rows:
    return list(csv.DictReader(io.StringIO(text)))


RUNS = read((DATA / "training.csv").read_text())


def predict(rows: Rows, blank: Iterable[str] = ()) -> Rows:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "runs.csv")
        with path.open("w", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(row | dict.fromkeys(blank, "") for row in rows)
        return harness.validate("training", path)


def errors(runs: Rows, column: str, blank: Iterable[str] = ()) -> list[float]:
    return [abs(float(ours[column]) / float(run[column]) - 1)
            for ours, run in zip(predict(runs, blank), runs) if run[column]]


class Training(unittest.TestCase):
    def test_parameter_counts_are_exact(self) -> None:
        published = read((DATA / "models.csv").read_text())
        ours = harness.validate("models", DATA / "models.csv")
        self.assertEqual(ours, [{column: row[column] for column in ours[0]} for row in published])

    def test_predictions_ignore_measurements_and_names(self) -> None:
        hidden = ["id", "source", "framework", "version", "model", "notes", "flops_convention",
                  "tokens_from", "step_time_s", "tokens_per_s_per_gpu", "tflops_per_gpu",
                  "mfu_pct", "peak_memory_gib"]
        self.assertEqual(predict(RUNS, hidden), [row | {"id": ""} for row in predict(RUNS)])

    def test_memory(self) -> None:
        memory = errors(RUNS, "peak_memory_gib")
        self.assertLess(statistics.median(memory), 0.02)
        self.assertLess(max(memory), 0.12)

    def test_blank_settings_cost_little(self) -> None:
        for blank in (["micro_batch"], ["virtual_stages"], ["sharding"], ["recompute"],
                      ["sequence_parallel", "overlap", "fused_attention"], ["dp"], ["tp"],
                      ["nic_gbps_per_gpu", "scale_up_gpus"], ["global_batch"],
                      ["tp", "pp", "cp", "ep", "dp", "micro_batch", "virtual_stages"]):
            with self.subTest(blank=blank):
                speed = errors(RUNS[::7], "tokens_per_s_per_gpu", blank)
                self.assertLess(statistics.median(speed), 0.15)

    def test_a_blank_year_costs_more(self) -> None:
        # Over every row: the error depends on a run's age, so a sample's median swings widely.
        self.assertLess(statistics.median(errors(RUNS, "tokens_per_s_per_gpu", ["year"])), 0.15)

    def test_a_bad_row_is_named(self) -> None:
        with self.assertRaisesRegex(AssertionError, r"runs.csv:3: layout.pipeline is 999"):
            predict([RUNS[0], RUNS[1] | {"pp": "999"}])

    def test_left_out_sources_and_shipped_constants(self) -> None:
        harness.output_of("cmake", "--build", harness.BUILD, "--target", "fit_training")
        output = harness.output_of(harness.BUILD / "tests" / "fit_training", DATA / "training.csv")
        constants, groups = map(read, output.split("\n\n"))
        for row in constants:
            self.assertAlmostEqual(float(row["shipped"]) / float(row["fitted"]), 1, delta=0.015,
                                   msg=row["constant"])
        by_group = {row["group"]: row for row in groups}
        self.assertLessEqual(float(by_group["all"]["left_out"]), 8)
        self.assertTrue(70 <= float(by_group["all"]["covered"]) <= 90)
        for source in {run["source"] for run in RUNS}:
            self.assertLessEqual(float(by_group[source]["left_out"]), 15, source)


if __name__ == "__main__":
    unittest.main()
