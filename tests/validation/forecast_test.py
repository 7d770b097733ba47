"""Forecasts of real series, against statsforecast's scores on them."""

import csv
import unittest
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import harness

DATA = harness.data_folder() / "forecast"
LEVELS = (0.025, 0.1, 0.5, 0.9, 0.975)
Row = dict[str, str]


def table(path: Path) -> list[Row]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def grouped(rows: list[Row], column: str) -> dict[str, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[column]].append(row)
    return groups


def scores(steps: list[Row], actual: list[float], scale: float) -> dict[str, float]:
    pairs = [({name: float(cell) for name, cell in step.items() if name != "case"}, value)
             for step, value in zip(steps, actual, strict=True)]
    return {
        "mase": fmean(abs(y - f["point"]) for f, y in pairs) / scale,
        "scaled_pinball": fmean(max(q * (y - f[f"q{q}"]), (q - 1) * (y - f[f"q{q}"]))
                                for f, y in pairs for q in LEVELS) / scale,
        "cover80": fmean(f["q0.1"] <= y <= f["q0.9"] for f, y in pairs),
        "cover95": fmean(f["q0.025"] <= y <= f["q0.975"] for f, y in pairs),
    }


class RealSeries(unittest.TestCase):
    def test_against_statsforecast(self) -> None:
        forecasts = grouped(harness.validate("forecast", DATA / "cases.csv"), "case")
        scales = {row["case"]: float(row["scale"]) for row in table(DATA / "peer_results.csv")}
        peers = grouped(table(DATA / "peer_summary.csv"), "file")
        every = []
        for file, cases in grouped(table(DATA / "cases.csv"), "file").items():
            series = grouped(table(DATA / file), "series")
            ours = []
            for case in cases:
                later = series[case["series"]][int(case["train_end"]):][:int(case["horizon"])]
                ours.append(scores(forecasts[case["case"]], [float(row["value"]) for row in later],
                                   scales[case["case"]]))
            best = min(float(peer["scaled_pinball"]) for peer in peers[file])
            self.assertLessEqual(fmean(each["scaled_pinball"] for each in ours), 1.25 * best, file)
            every += ours
        mean = {name: fmean(each[name] for each in every) for name in every[0]}
        for name, share in (("scaled_pinball", 0.85), ("mase", 0.95)):
            best = min(float(peer[name]) for peer in peers["ALL"])
            self.assertLessEqual(mean[name], share * best, name)
        self.assertTrue(0.75 <= mean["cover80"] <= 0.85, mean)
        self.assertTrue(0.92 <= mean["cover95"] <= 0.98, mean)


if __name__ == "__main__":
    unittest.main()
