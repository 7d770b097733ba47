"""Builds the lessons and the compatibility programs with a given compiler, and runs them."""

import difflib
import re
import sys
from pathlib import Path

import harness

COMPATIBILITY = sorted(main.parent for main in harness.ROOT.glob("tests/compatibility/*/main.cpp"))
PAGES = sorted(harness.ROOT.glob("docs/course/[0-9][0-9]_*.md"))
RUN_ONE = "int main(int, char** words) { course_programs.at(words[1])(); }\n"


def difference_of(name: str, expected: str, *command: object, stdin: str = "") -> str:
    """Nothing, if the command succeeds and prints just what is expected."""
    result = harness.run(*command, stdin=stdin)
    if result.returncode != 0 or result.stderr:
        return f"{name} ended with {result.returncode}:\n{result.stderr}\n"
    return "".join(difflib.unified_diff(expected.splitlines(True), result.stdout.splitlines(True),
                                        f"{name}, expected", f"{name}, printed"))


def compatibility_failure_of(folder: Path, program: Path) -> str:
    given = folder / "input.txt"
    return difference_of(folder.name, (folder / "expected.txt").read_text("utf-8"), program,
                         stdin=given.read_text("utf-8") if given.exists() else "")


def compatibility_failures(compiler: list[str], scratch: Path) -> str:
    return "".join(
        difference_of(compiler[0], "", *compiler, folder / "main.cpp", "-o", scratch / folder.name)
        or compatibility_failure_of(folder, scratch / folder.name) for folder in COMPATIBILITY)


def lesson_failures(compiler: list[str], scratch: Path) -> str:
    """The lessons are joined, so that the headers are parsed once."""
    assert PAGES
    source, program = scratch / "lessons.cpp", scratch / "lessons"
    harness.output_of(sys.executable, harness.ROOT / "examples/lessons/course/join.py", source)
    source.write_text(source.read_text("utf-8") + RUN_ONE, encoding="utf-8")
    return difference_of(compiler[0], "", *compiler, source, "-o", program) or "".join(
        difference_of(page.stem, re.findall(r"```text\n(.*?)```", page.read_text("utf-8"), re.S)[0],
                      program, f"lesson {page.stem}") for page in PAGES)
