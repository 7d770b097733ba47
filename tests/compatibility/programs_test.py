"""Each program here builds against the installed package, and prints what it always has."""

import tempfile
import unittest
from pathlib import Path

import harness

HERE = Path(__file__).resolve().parent


def built_in(scratch: Path) -> Path:
    if harness.HEADERS != harness.ROOT / "include":
        return harness.BUILD / "tests" / "compatibility"
    harness.output_of("cmake", "--install", harness.BUILD, "--prefix", scratch / "prefix")
    harness.output_of("cmake", "-S", HERE, "-B", scratch / "build", "-G", "Ninja",
                      f"-DCMAKE_PREFIX_PATH={scratch / 'prefix'}")
    harness.output_of("cmake", "--build", scratch / "build", "--parallel", 1)
    return scratch / "build"


class Programs(unittest.TestCase):
    def test_output_is_unchanged(self) -> None:
        folders = sorted(main.parent for main in HERE.glob("*/main.cpp"))
        self.assertTrue(folders)
        with tempfile.TemporaryDirectory() as scratch:
            build = built_in(Path(scratch))
            for folder in folders:
                with self.subTest(folder.name):
                    given = folder / "input.txt"
                    result = harness.run(build / folder.name,
                                         stdin=given.read_text("utf-8") if given.exists() else "")
                    self.assertEqual((result.returncode, result.stderr), (0, ""))
                    self.assertEqual(result.stdout, (folder / "expected.txt").read_text("utf-8"))


if __name__ == "__main__":
    unittest.main()
