"""Each file here compiles as it is, and fails with -DMISTAKE. Its first line lists the words that
the first error, with its context and notes, must hold. docs/compile-errors.md shows each."""

import re
import unittest
from pathlib import Path

import harness

MAX_ERROR_BYTES = 2500
CASES = sorted(Path(__file__).parent.glob("*.cpp"))
MANUAL = (harness.ROOT / "docs" / "compile-errors.md").read_text(encoding="utf-8")


def first_error(output: str) -> str:
    """All that the compiler prints before its second error."""
    errors = list(re.finditer(r"^.*\berror:", output, re.MULTILINE))
    return output[: errors[1].start()] if len(errors) > 1 else output


def change_of(case: Path) -> str:
    """The mistake and its fix as a diff, without the lines that only set the file up."""
    marks = {"#ifdef MISTAKE": "-", "#ifndef MISTAKE": "+", "#else": "+", "#endif": " "}
    mark, shown = " ", ""
    for line in case.read_text(encoding="utf-8").splitlines()[1:]:
        if line in marks:
            mark = marks[line]
        elif line and (mark != " " or not line.startswith(("#", "using namespace"))):
            shown += f"{mark} {line}\n"
    return shown


def block_of(case: Path, language: str) -> str:
    """The first such block after the manual's link to the case."""
    after_link = MANUAL.partition(f"/compile_fail/{case.name})")[2]
    return after_link.partition(f"```{language}\n")[2].partition("```")[0]


def compiler() -> str:
    """As the manual names it: "g++ 12"."""
    family = "clang" if "clang" in harness.output_of(harness.CXX, "--version") else "g++"
    return f"{family} {harness.output_of(harness.CXX, '-dumpversion').strip().split('.')[0]}"


class CompileErrors(unittest.TestCase):
    def test_each_mistake(self) -> None:
        self.assertGreaterEqual(len(CASES), 5)
        for case in CASES:
            with self.subTest(case.name):
                if harness.FROM_SINGLE_HEADER and "+ #include" in change_of(case):
                    self.skipTest("the single header leaves no include to forget")
                self.assertEqual(harness.compile_only(case, "-DPLENUM_MODELS_ONLY").stderr, "")
                mistaken = harness.compile_only(case, "-DPLENUM_MODELS_ONLY", "-DMISTAKE")
                self.assertNotEqual(mistaken.returncode, 0)
                error = first_error(mistaken.stderr)
                print(f"{case.name}: {len(error.encode())} bytes")
                # A message from within fmt is as long as its version makes it, and one from the
                # single header lists every overload in the library.
                if "fmt/" not in case.read_text("utf-8") and not harness.FROM_SINGLE_HEADER:
                    self.assertLessEqual(len(error.encode()), MAX_ERROR_BYTES, error)
                # The quoted source lines do not count: the compiler must say it itself.
                said = re.sub(r"^\s*\d*\s+\|.*$", "", error, flags=re.MULTILINE)
                heading = case.read_text(encoding="utf-8").splitlines()[0]
                for word in heading.removeprefix("// error: ").split(", "):
                    self.assertIn(word, said)
                for line in block_of(case, "text").splitlines():
                    who, _, message = line.partition(": ")
                    if who == compiler():
                        for part in message.strip().split(" ... "):
                            self.assertIn(part, re.sub("[‘’]", "'", said))

    def test_the_manual_shows_each(self) -> None:
        for case in CASES:
            with self.subTest(case.name):
                self.assertEqual(block_of(case, "diff"), change_of(case))
                quoted = {line.partition(":")[0] for line in block_of(case, "text").splitlines()}
                self.assertEqual(quoted, {"g++ 12", "clang 14"})


if __name__ == "__main__":
    unittest.main()
