"""A program of two translation units, from the installed package and from the single header."""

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
            program = Path(scratch, "consumer")
            harness.output_of(harness.CXX, "-std=c++20", f"-I{SINGLE}", *CONSUMER.glob("*.cpp"),
                              "-lfmt", "-o", program)
            self.assertEqual(harness.output_of(program), ANSWER)


if __name__ == "__main__":
    unittest.main()
