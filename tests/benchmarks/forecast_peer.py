#!/usr/bin/env python3
"""forecast_peer.py VALIDATE CASES [EVERY]: CPU time a series, against statsforecast's MSTL.

Needs statsforecast 2.0.3. Takes every EVERY-th case, by default each fifth. The time of VALIDATE is
that of its whole process, with reading, five quantiles a step and printing; MSTL's is that of its
fit and forecast alone, after a warm-up.
"""

import csv
import importlib
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

Case = tuple[list[dict[str, str]], int, int]  # Training rows, season and horizon.


def table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def sample(path: Path, every: int) -> list[Case]:
    cases = table(path)[::every]
    files = {name: table(path.parent / name) for name in {case["file"] for case in cases}}
    return [([row for row in files[case["file"]] if row["series"] == case["series"]]
             [int(case["train_begin"]):int(case["train_end"])],
             int(case["season"]), int(case["horizon"])) for case in cases]


def plenum_seconds(validate: str, cases: list[Case]) -> float:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        series = ["series,time,value"]
        listed = ["case,file,series,season,train_begin,train_end,horizon"]
        for i, (rows, season, horizon) in enumerate(cases):
            series += [f"{i},{row['time']},{row['value']}" for row in rows]
            listed.append(f"{i},series.csv,{i},{season},0,{len(rows)},{horizon}")
        (folder / "series.csv").write_text("\n".join(series), encoding="utf-8")
        (folder / "cases.csv").write_text("\n".join(listed), encoding="utf-8")
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([validate, "forecast", folder / "cases.csv"], check=True,
                       capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def mstl_seconds(case: Case) -> float:
    rows, season, horizon = case
    values = importlib.import_module("numpy").array([float(row["value"]) for row in rows])
    models = importlib.import_module("statsforecast.models")
    periods = [24, 168] if season == 24 and len(rows) > 336 else season
    model = models.MSTL(season_length=periods) if season > 1 else models.AutoETS(model="ZZN")
    start = time.process_time()
    model.forecast(values, horizon, level=[80, 95])
    return time.process_time() - start


def main(validate: str, path: str, every: str = "5") -> None:
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    cases = sample(Path(path), int(every))
    for case in {(case[1], len(case[0]) > 336): case for case in cases}.values():
        mstl_seconds(case)
    theirs = sum(map(mstl_seconds, cases)) / len(cases)
    ours = plenum_seconds(validate, cases) / len(cases)
    version = importlib.import_module("statsforecast").__version__
    print(f"{len(cases)} cases: plenum {1e3 * ours:.2f} ms a series, MSTL of statsforecast "
          f"{version} {1e3 * theirs:.0f} ms, {theirs / ours:.0f} times as long")


if __name__ == "__main__":
    main(*sys.argv[1:])
