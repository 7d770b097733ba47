#!/usr/bin/env python3
"""plant.py [WORD...]: plants each fault in a copy of its header, and fails unless a test notices.

With words, only the faults whose slip or test has one of them. Run it when the tests pass.
"""

import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from faults import FAULTS, Fault
from planting import ROOT, header_of

COMPILE = ["clang++", "-std=c++20", f"-I{ROOT / 'tests'}"]
LIBRARIES = ["-lrapidcheck", "-lfmt", "-lglpk", "-pthread"]


def run(*command: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run([str(word) for word in command], capture_output=True, encoding="utf-8",
                          errors="replace", check=False, env=os.environ | {"RC_PARAMS": "seed=1"})


def what_catches(fault: Fault, test_main: Path) -> str | None:
    header = header_of(fault)
    with tempfile.TemporaryDirectory() as scratch:
        copy, program = Path(scratch, header.relative_to(ROOT / "include")), Path(scratch, "test")
        copy.parent.mkdir(parents=True)
        copy.write_text(header.read_text(encoding="utf-8").replace(fault.right, fault.wrong),
                        encoding="utf-8")
        built = run(*COMPILE, f"-I{scratch}", f"-I{ROOT / 'include'}", ROOT / "tests" / fault.test,
                    test_main, *LIBRARIES, "-o", program)
        if built.returncode != 0:
            # Any other error is the fault's own bad C++, which proves nothing of the tests.
            if not re.search(r"error: static.assert(ion)? failed", built.stderr):
                raise RuntimeError(f"{fault.slip}: does not compile\n{built.stderr}")
            return "a static_assert"
        failure = re.search(r"^TEST CASE: +(.*)", (result := run(program)).stdout, re.MULTILINE)
        return f'"{failure[1]}"' if failure and result.returncode != 0 else None


def main() -> None:
    chosen = [fault for fault in FAULTS
              if any(word in fault.slip + fault.test for word in sys.argv[1:] or [""])]
    caught = 0
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        test_main = Path(scratch, "main.o")
        subprocess.run([*COMPILE, "-c", str(ROOT / "tests/support/main.cpp"), "-o", str(test_main)],
                       check=True)
        for fault, catcher in zip(chosen, pool.map(lambda f: what_catches(f, test_main), chosen)):
            caught += catcher is not None
            outcome = f"caught by {catcher}" if catcher else "MISSED"
            print(f"{fault.test}: {fault.slip}: {outcome}", flush=True)
    print(f"{caught} of {len(chosen)} caught")
    sys.exit(caught < len(chosen))


if __name__ == "__main__":
    main()
