"""Each program here builds against the installed package, and prints what it always has."""

import tempfile
import unittest
from pathlib import Path

import harness
import programs

HERE = Path(__file__).resolve().parent


def built_in(scratch: Path) -> Path:
    if harness.FROM_SINGLE_HEADER:
        return harness.BUILD / "tests" / "compatibility"
    harness.output_of("cmake", "--install", harness.BUILD, "--prefix", scratch / "prefix")
    harness.output_of("cmake", "-S", HERE, "-B", scratch / "build", "-G", "Ninja",
                      f"-DCMAKE_PREFIX_PATH={scratch / 'prefix'}")
    harness.output_of("cmake", "--build", scratch / "build", "--parallel", 1)
    return scratch / "build"


class Programs(unittest.TestCase):
    def test_output_is_unchanged(self) -> None:
        self.assertTrue(programs.COMPATIBILITY)
        with tempfile.TemporaryDirectory() as scratch:
            build = built_in(Path(scratch))
            for folder in programs.COMPATIBILITY:
                with self.subTest(folder.name):
                    failure = programs.compatibility_failure_of(folder, build / folder.name)
                    self.assertFalse(failure, failure)


if __name__ == "__main__":
    unittest.main()
