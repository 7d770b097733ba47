"""Each file here compiles as it is, and fails with -DMISTAKE. Its first line lists the words that
the first error, with its context and notes, must hold."""

import re
import unittest
from pathlib import Path

import harness

MAX_ERROR_BYTES = 2500


def first_error(output: str) -> str:
    """All that the compiler prints before its second error."""
    errors = list(re.finditer(r"^.*\berror\b:", output, re.MULTILINE))
    return output[: errors[1].start()] if len(errors) > 1 else output


class CompileErrors(unittest.TestCase):
    def test_each_mistake(self) -> None:
        cases = sorted(Path(__file__).parent.glob("*.cpp"))
        self.assertGreaterEqual(len(cases), 5)
        for case in cases:
            with self.subTest(case.name):
                self.assertEqual(harness.compile_only(case).stderr, "")
                mistaken = harness.compile_only(case, "-DMISTAKE")
                self.assertNotEqual(mistaken.returncode, 0)
                error = first_error(mistaken.stderr)
                print(f"{case.name}: {len(error.encode())} bytes")
                self.assertLessEqual(len(error.encode()), MAX_ERROR_BYTES, error)
                # The quoted source lines do not count: the compiler must say it itself.
                said = re.sub(r"^\s*\d*\s+\|.*$", "", error, flags=re.MULTILINE)
                heading = case.read_text(encoding="utf-8").splitlines()[0]
                for word in heading.removeprefix("// error: ").split(", "):
                    self.assertIn(word, said)


if __name__ == "__main__":
    unittest.main()
