#!/usr/bin/env python3
"""Prints the CPU time to compile each umbrella header, over that of <vector>, <string>, <chrono>.

Usage: tests/benchmarks/compile_time.py [ROW...]    CXX names the compiler; ROW is as printed.
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CXX = os.environ.get("CXX", "g++")
MODELS = ["units", "math", "capacity", "hardware", "facility", "workloads", "cost", "catalog"]
OTHERS = ["simulate", "forecast", "telemetry", "planning", "report", "plenum"]
BASELINE = ["vector", "string", "chrono"]
# A row is repeated until it has had this long, so that the quick ones are a median of many.
SECONDS_A_ROW = 8


def seconds_to_compile(headers: list[str], *flags: str) -> float:
    source = "".join(f"#include <{header}>\n" for header in headers)
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([CXX, "-std=c++20", *flags, "-xc++", "-", "-S", "-o", os.devnull],
                   input=source, text=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def ratio_of(headers: list[str], *flags: str) -> float:
    times: list[float] = []
    baselines: list[float] = []
    while sum(times) + sum(baselines) < SECONDS_A_ROW:
        baselines.append(seconds_to_compile(BASELINE))
        times.append(seconds_to_compile(headers, *flags))
    baselines += [seconds_to_compile(BASELINE) for _ in range(5 - len(baselines))]
    return statistics.median(times) / statistics.median(baselines)


def precompiled_ratio() -> float:
    """Of a unit that takes plenum.hpp as CMake's target_precompile_headers gives it."""
    with tempfile.TemporaryDirectory() as scratch:
        header = Path(scratch, "all.hpp")
        header.write_text("#include <plenum/plenum.hpp>\n", encoding="utf-8")
        flags = [f"-I{ROOT / 'include'}", "-Winvalid-pch"]
        clang = ["-fpch-instantiate-templates"] if "clang" in CXX else []
        subprocess.run([CXX, "-std=c++20", *flags, *clang, "-xc++-header", str(header), "-o",
                        f"{header}.gch"], check=True)
        return ratio_of([], *flags, "-include", str(header))


def main() -> None:
    rows = {name: ("include", [name]) for name in MODELS}
    rows["models"] = ("include", MODELS)
    rows |= {name: ("include", [name]) for name in OTHERS}
    rows["single"] = rows["models_only"] = ("single_include", ["plenum"])
    for row in sys.argv[1:] or [*rows, "precompiled"]:
        if row == "precompiled":
            ratio = precompiled_ratio()
        else:
            folder, names = rows[row]
            macros = ["-DPLENUM_MODELS_ONLY"] if row == "models_only" else []
            ratio = ratio_of([f"plenum/{name}.hpp" for name in names], f"-I{ROOT / folder}",
                             *macros)
        print(f"{row:12} {ratio:6.2f}", flush=True)


if __name__ == "__main__":
    main()
