"""Published config.json files against the models' known shapes and parameter counts."""

import csv
import unittest

import harness

FOLDER = harness.data_folder() / "llm"


class ModelConfigs(unittest.TestCase):
    def test_shapes_and_counts_are_exact(self) -> None:
        with (FOLDER / "models.csv").open(encoding="utf-8") as file:
            known = {row["model"]: row for row in csv.DictReader(file)}
        configs = sorted((FOLDER / "hf-configs").glob("*.json"))
        self.assertGreater(len(configs), 0)
        for config in configs:
            with self.subTest(model=config.stem):
                (read,) = harness.validate("model", config)
                self.assertEqual(read, {column: known[config.stem][column] for column in read})


if __name__ == "__main__":
    unittest.main()
