"""The committed single header, and a standalone one of a few headers."""

import re
import sys
import tempfile
import unittest
from pathlib import Path

import harness

SINGLE = harness.ROOT / "single_include"
GENERATE = (sys.executable, SINGLE / "generate.py")
UNITS = ("plenum/units/literals.hpp", "plenum/units/format.hpp")


class Vendoring(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.header = self.folder / "plenum.hpp"
        self.standalone = (*GENERATE, "--standalone", self.header)

    def test_the_single_header_is_current(self) -> None:
        harness.output_of(*GENERATE, "--check")

    def test_an_unknown_header_is_refused(self) -> None:
        self.assertIn("there is no header units", harness.run(*self.standalone, "units").stderr)

    def test_stubs_replace_only_stubs(self) -> None:
        own = self.folder / "plenum" / "version.hpp"
        command = (*self.standalone, "--stubs", "plenum/version.hpp")
        harness.output_of(*command)
        harness.output_of(*command)
        own.write_text("// The user's.", encoding="utf-8")
        self.assertIn("a stub would replace", harness.run(*command).stderr)
        self.assertEqual(own.read_text("utf-8"), "// The user's.")

    def test_a_standalone_header_keeps_the_licences(self) -> None:
        harness.output_of(*self.standalone, *UNITS)
        text = self.header.read_text("utf-8")
        words = " ".join(re.sub(r"^//", "", text, flags=re.MULTILINE).split())
        for licence in [harness.ROOT / "LICENSE", SINGLE / "licences" / "boost.txt",
                        SINGLE / "licences" / "fmt.txt"]:
            self.assertTrue(" ".join(licence.read_text("utf-8").split()) in words, licence)
        self.assertTrue("Copyright (C) 2003-2008 Matthias Christian Schabel" in words)

    def test_a_standalone_header_beside_the_users_own_libraries(self) -> None:
        harness.output_of(*self.standalone, *UNITS)
        build = (harness.CXX, "-std=c++20", f"-I{self.folder}",
                 Path(__file__).parent / "beside" / "main.cpp")
        harness.output_of(*build, "-DPLENUM_FIRST", "-fsyntax-only")
        harness.output_of(*build, "-lfmt", "-o", self.folder / "beside")
        self.assertEqual(harness.output_of(self.folder / "beside"),
                         "40.8 kW is 41 kW\n81.6 kW is 82 kW\n")


if __name__ == "__main__":
    unittest.main()
