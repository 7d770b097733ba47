"""`validate inference` against published measurements."""

import csv
import statistics
import tempfile
import unittest
from pathlib import Path

import harness

MEASUREMENTS = harness.data_folder() / "llm" / "inference.csv"
MEASURED = ["ttft_ms", "tpot_ms", "output_tokens_per_s", "batch_latency_s"]


def write(rows: list[dict[str, str]], folder: Path) -> Path:
    path = folder / "runs.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


def predict(rows: list[dict[str, str]], blank: list[str]) -> list[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        path = write([row | dict.fromkeys(blank, "") for row in rows], Path(folder))
        return [[row[name] for name in MEASURED] for row in harness.validate("inference", path)]


class Inference(unittest.TestCase):
    def setUp(self) -> None:
        with MEASUREMENTS.open(encoding="utf-8") as file:
            self.rows = list(csv.DictReader(file))

    def test_median_errors_are_within_the_targets(self) -> None:
        predictions = harness.validate("inference", MEASUREMENTS)
        self.assertEqual([row["id"] for row in predictions], [row["id"] for row in self.rows])
        for name, target in zip(MEASURED, [0.35, 0.12, 0.10, 0.10]):
            errors = [abs(float(predicted[name]) / float(row[name]) - 1)
                      for predicted, row in zip(predictions, self.rows) if row[name]]
            self.assertLess(statistics.median(errors), target, name)

    def test_predictions_ignore_measurements_and_names(self) -> None:
        self.assertEqual(predict(self.rows, MEASURED + ["id", "source", "model", "notes"]),
                         predict(self.rows, []))

    def test_blank_settings_still_give_predictions(self) -> None:
        blank = ["engine", "version", "year", "kv_precision", "min_length_ratio", "tp", "ep"]
        for figures in predict(self.rows, blank):
            self.assertTrue(all(0 < float(figure) < 1e9 for figure in figures), figures)

    def test_a_refused_row_does_not_stop_the_others(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = write([self.rows[0] | {"gpu": "abacus"}, self.rows[1]], Path(folder))
            result = harness.run(harness.BUILD / "tests" / "validate", "inference", path)
        self.assertNotEqual(result.returncode, 0)
        self.assertIn("runs.csv:2: gpu", result.stderr)
        rows = csv.DictReader(result.stdout.splitlines())
        self.assertEqual([bool(row["tpot_ms"]) for row in rows], [False, True])


if __name__ == "__main__":
    unittest.main()
