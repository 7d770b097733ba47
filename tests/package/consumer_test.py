"""A user's program, from the installed package and from the single header."""

import re
import sys
import tempfile
import unittest
from pathlib import Path

import harness

CONSUMER = Path(__file__).parent / "consumer"
SINGLE = harness.ROOT / "single_include"
ANSWER = "power: 652.8 kW needed, 600 kW supplied (fails)\n"


class Consumers(unittest.TestCase):
    def test_find_package(self) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            prefix, build = Path(scratch, "prefix"), Path(scratch, "build")
            harness.output_of("cmake", "--install", harness.BUILD, "--prefix", prefix)
            harness.output_of("cmake", "-S", CONSUMER, "-B", build, "-G", "Ninja",
                              f"-DCMAKE_PREFIX_PATH={prefix}")
            harness.output_of("cmake", "--build", build, "--parallel", 1)
            self.assertEqual(harness.output_of(build / "consumer"), ANSWER)

    def test_the_single_header_is_current(self) -> None:
        check = harness.run(sys.executable, SINGLE / "generate.py", "--check")
        self.assertEqual(check.returncode, 0, check.stderr)

    def test_the_single_header_links(self) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            unit, program = Path(scratch, "main.o"), Path(scratch, "consumer")
            harness.output_of(harness.CXX, "-std=c++20", f"-I{SINGLE}", "-DSINGLE_HEADER", "-c",
                              CONSUMER / "main.cpp", "-o", unit)
            # Any other strong symbol would clash in a program of two units.
            symbols = harness.output_of("nm", "--extern-only", "--demangle", unit)
            self.assertEqual(re.findall(r"^\w+ [TDBR] (.*)", symbols, re.MULTILINE), ["main"])
            harness.output_of(harness.CXX, unit, "-lfmt", "-o", program)
            self.assertEqual(harness.output_of(program), ANSWER)


if __name__ == "__main__":
    unittest.main()
