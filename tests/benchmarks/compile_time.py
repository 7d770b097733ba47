#!/usr/bin/env python3
"""Prints the CPU time to compile one include, over that of <vector>, <string> and <chrono>.

Usage: tests/benchmarks/compile_time.py [HEADER...]    (plenum/units.hpp by default)
"""

import os
import resource
import statistics
import subprocess
import sys
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[2] / "include"
ROUNDS = 9


def seconds_to_compile(*headers: str) -> float:
    source = "".join(f"#include <{header}>\n" for header in headers)
    command = [os.environ.get("CXX", "g++"), "-std=c++20", f"-I{INCLUDE}", "-xc++", "-", "-S"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([*command, "-o", os.devnull], input=source, text=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    for header in sys.argv[1:] or ["plenum/units.hpp"]:
        ratios = [seconds_to_compile(header) / seconds_to_compile("vector", "string", "chrono")
                  for _ in range(ROUNDS)]
        print(f"{header}: {statistics.median(ratios):.2f}")


if __name__ == "__main__":
    main()
