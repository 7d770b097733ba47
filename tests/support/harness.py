"""What the Python tests share: where things are, and how to run a built program."""

import csv
import importlib.util
import io
import os
import subprocess
import sys
import unittest
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("PLENUM_BUILD", ROOT / "build"))
# What stands for include/: in a build from the single header, the files that forward to it.
HEADERS = Path(os.environ.get("PLENUM_HEADERS", ROOT / "include"))
FROM_SINGLE_HEADER = HEADERS.resolve() != ROOT / "include"
CXX = os.environ.get("CXX", "g++")
SKIPPED = 77


def data_folder() -> Path:
    """The folder of measurements. Without it, the calling script ends as skipped."""
    folder = os.environ.get("PLENUM_DATA", "")
    if not os.path.isdir(folder):
        print(f"skipped: PLENUM_DATA ({folder!r}) is not a folder")
        sys.exit(SKIPPED)
    return Path(folder)


def run(*command: object, stdin: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [str(word) for word in command], input=stdin, capture_output=True,
        encoding="utf-8", errors="replace", check=False,
    )


def output_of(*command: object) -> str:
    """The standard output of a command that must succeed."""
    result = run(*command)
    if result.returncode != 0:
        raise AssertionError(f"{command} ended with {result.returncode}:\n"
                             f"{result.stdout[-4000:]}{result.stderr[:8000]}")
    return result.stdout


def compile_only(source: Path, *flags: str) -> subprocess.CompletedProcess[str]:
    """From the project's root, so that messages do not grow with the checkout's path."""
    return subprocess.run(
        [CXX, "-std=c++20", "-fsyntax-only", f"-I{os.path.relpath(HEADERS, ROOT)}", *flags,
         os.path.relpath(source, ROOT)],
        cwd=ROOT, capture_output=True, encoding="utf-8", check=False,
    )


def module(name: str) -> Any:
    """A Python package. Without it, the calling test is skipped."""
    if importlib.util.find_spec(name) is None:
        raise unittest.SkipTest(f"{name} is not installed")
    return importlib.import_module(name)


def terminal() -> tuple[int, int]:
    """The two ends of a pseudo-terminal. A bare chroot has none, and the test is then skipped."""
    try:
        return os.openpty()
    except OSError as error:
        raise unittest.SkipTest(f"no pseudo-terminal: {error}") from error


def example(name: str) -> Path:
    return BUILD / "examples" / name


def validate(*arguments: object) -> list[dict[str, str]]:
    """The rows that `validate` prints."""
    return list(csv.DictReader(io.StringIO(output_of(BUILD / "tests" / "validate", *arguments))))
