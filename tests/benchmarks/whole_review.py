#!/usr/bin/env python3
"""whole_review.py BUILD [LOG...]: cluster_review's CPU time and peak memory, from log to record.

It runs on each LOG, and then on a synthetic year of about a million jobs.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path


def measure(review: Path, log: Path, *options: str) -> None:
    with subprocess.Popen([review, log, "--format", "json", *options],
                          stdout=subprocess.PIPE) as program:
        assert program.stdout
        record = json.load(program.stdout)
        usage = os.wait4(program.pid, 0)[2]
    jobs = next(each["value"] for each in record["assumptions"] if each["name"] == "workload")
    print(f"{log.name}: {jobs}, {usage.ru_utime + usage.ru_stime:.1f} s, "
          f"{usage.ru_maxrss / 1000:.0f} MB: {record['decision']['kind']}", flush=True)


def main(build: str, *logs: str) -> None:
    examples = Path(build, "examples")
    for log in logs:
        measure(examples / "cluster_review", Path(log))
    with tempfile.TemporaryDirectory() as folder:
        year = Path(folder, "synthetic.txt")
        with year.open("wb") as file:
            subprocess.run([examples / "synthetic_log", "--days", "365", "--scale", "66", "--gpus",
                            "5600"], stdout=file, check=True)
        measure(examples / "cluster_review", year, "--units", "5600")


if __name__ == "__main__":
    main(*sys.argv[1:])
