#!/usr/bin/env python3
"""large_log.py PROGRAM [ROWS]: reading and totalling a sacct file, against pandas only loading it.

PROGRAM is the built `large_log`. Ten million rows, the default, take 3 GB of temporary disk.
Times are user and system CPU time, and memory is the whole process's peak. Other work on
the machine only adds time, so the ratios take the best of plenum's three runs; all are printed.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

PANDAS = "import sys, pandas; print(len(pandas.read_csv(sys.argv[1], sep='|')))"


def measure(name: str, rows: int, *command: str) -> float:
    with subprocess.Popen(command, stdout=subprocess.PIPE) as program:
        assert program.stdout
        printed = program.stdout.read()
        usage = os.wait4(program.pid, 0)[2]
    if printed.strip() != str(rows).encode():
        sys.exit(f"{name} gave {printed!r} for {rows} rows")
    seconds: float = usage.ru_utime + usage.ru_stime
    print(f"{name}: {rows} rows in {seconds:.2f} s ({usage.ru_stime:.2f} s in the kernel), "
          f"{rows / seconds / 1e6:.2f} million a second, "
          f"{1024 * usage.ru_maxrss / rows:.0f} bytes a job", flush=True)
    return seconds


def main(program: str, size: str = "10000000") -> None:
    rows = int(size)
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder) / "sacct.txt")
        seconds = []
        for count in (rows // 10, rows):
            subprocess.run([program, path, str(count)], check=True)
            seconds.append(min(measure("plenum", count, program, path) for _ in range(3)))
        print(f"ten times the rows take {seconds[1] / seconds[0]:.1f} times as long", flush=True)
        pandas = measure("pandas", rows, sys.executable, "-c", PANDAS, path)
        print(f"pandas takes {pandas / seconds[1]:.1f} times as long")


if __name__ == "__main__":
    main(*sys.argv[1:])
