"""The headers where exceptions and RTTI are off, and where `min` and `max` are macros."""

import re
import signal
import tempfile
import unittest
from pathlib import Path

import harness
from layers_test import FOLDERS, HEADERS, INCLUDE, includes_of, rank

MODELS_ONLY = [f"-I{harness.ROOT / 'single_include'}", "-DPLENUM_MODELS_ONLY"]
PROGRAM = Path(__file__).parent / "no_exceptions" / "main.cpp"


def including(names: list[str]) -> str:
    return "".join(f"#include <{name}>\n" for name in names)


def lines_that_meet_macros(code: str) -> list[str]:
    """Code that never expands a macro is the same with it, so preprocessing is proof enough."""
    others = {name for header in HEADERS for name in includes_of(INCLUDE / header)} - set(HEADERS)
    macros = "#define min(...) MACRO_MET\n#define max(...) MACRO_MET\n"
    result = harness.run(harness.CXX, "-std=c++20", f"-I{INCLUDE}", "-E", "-xc++", "-",
                         stdin=including(sorted(others)) + macros + code)
    assert result.returncode == 0, result.stderr
    return re.findall(r"^.*MACRO_MET.*", result.stdout, re.MULTILINE)


class Environments(unittest.TestCase):
    def test_min_and_max_macros(self) -> None:
        mistake = "int larger = std::max(1, 2);"
        self.assertEqual(lines_that_meet_macros(including(HEADERS) + mistake),
                         ["int larger = std::MACRO_MET;"])

    def test_models_only_keeps_every_header_down_to_the_catalog(self) -> None:
        models = {header for header in HEADERS
                  if header == "plenum/plenum.hpp" or rank(header) <= FOLDERS.index("catalog")}
        kept = harness.output_of(harness.CXX, "-std=c++20", *MODELS_ONLY, "-E", "-C", PROGRAM)
        self.assertEqual(set(re.findall(r"^// ---- (plenum/.*)", kept, re.MULTILINE)), models)

    def test_the_models_without_exceptions_or_rtti(self) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            program = Path(scratch, "program")
            harness.output_of(harness.CXX, "-std=c++20", "-fno-exceptions", "-fno-rtti",
                              *MODELS_ONLY, PROGRAM, "-lfmt", "-o", program)
            self.assertEqual(harness.output_of(program, "0.6 MW"),
                             "power: 652.8 kW needed, 600 kW supplied (fails)\n")
            refusal = harness.run(program, "-1 MW")
            self.assertEqual(refusal.returncode, -signal.SIGABRT)
            self.assertRegex(refusal.stderr, r"^plenum: .*power is -1000000 W; it must be")


if __name__ == "__main__":
    unittest.main()
