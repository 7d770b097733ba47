"""The committed single header, and a standalone one of a few folders."""

import re
import tempfile
import unittest
from pathlib import Path

import harness
import standalone

SINGLE = harness.ROOT / "single_include"


class Vendoring(unittest.TestCase):
    def test_the_single_header_is_current(self) -> None:
        harness.output_of(*standalone.GENERATE, "--check")

    def test_an_unknown_header_is_refused(self) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            result = harness.run(*standalone.GENERATE, "--standalone", Path(scratch, "x"), "units")
        self.assertIn("there is no header units", result.stderr)

    def test_a_standalone_header_keeps_the_licences(self) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            text = standalone.generate(Path(scratch), "plenum/units/format.hpp").read_text("utf-8")
        words = " ".join(re.sub(r"^//", "", text, flags=re.MULTILINE).split())
        for licence in [harness.ROOT / "LICENSE", SINGLE / "licences" / "boost.txt",
                        SINGLE / "licences" / "fmt.txt"]:
            self.assertTrue(" ".join(licence.read_text("utf-8").split()) in words, licence)
        self.assertTrue("Copyright (C) 2003-2008 Matthias Christian Schabel" in words)

    def test_a_standalone_header_beside_the_users_own_libraries(self) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            header = standalone.generate(Path(scratch), "plenum/units.hpp",
                                         "plenum/units/format.hpp")
            for order in ["-DPLENUM_FIRST", "-UPLENUM_FIRST"]:
                with self.subTest(order):
                    output = standalone.output_beside_own_libraries(
                        [harness.CXX, "-std=c++20", order], header)
                    self.assertEqual(output, standalone.BESIDE_ANSWER)


if __name__ == "__main__":
    unittest.main()
