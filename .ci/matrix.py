"""Compiles each header alone, with warnings as errors, in each cell of the compiler matrix.

A cell is COMPILER/STANDARD/LIBRARIES, such as clang19-libc++/23/newest: `debian` is the system's
Boost and fmt, and `newest` is conda-forge's. With no cell named, eight are run in which
each compiler meets both standards and both sets of libraries; `all` runs the sixteen.
"""

import argparse
import itertools
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import programs
import submodules

INCLUDE = Path(__file__).resolve().parents[1] / "include"
NEWEST = Path(os.environ["PLENUM_NEWEST"]).resolve()
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]
COMPILERS = {"gcc12": ["g++-12"], "clang14": ["clang++-14"], "clang19": ["clang++-19"],
             "clang19-libc++": ["clang++-19", "-stdlib=libc++"]}
STANDARDS = {"20": "-std=c++20", "23": "-std=c++2b"}
ALL_CELLS = ["/".join(cell)
             for cell in itertools.product(COMPILERS, STANDARDS, ["debian", "newest"])]
USUAL_CELLS = ["gcc12/20/debian", "gcc12/23/newest", "clang14/20/debian", "clang14/23/newest",
               "clang19/20/newest", "clang19/23/debian", "clang19-libc++/20/debian",
               "clang19-libc++/23/newest"]

Check = Callable[[list[str], list[Path]], str]


def compiler_of(cell: str) -> list[str]:
    compiler, standard, libraries = cell.split("/")
    command = [*COMPILERS[compiler], STANDARDS[standard], *WARNINGS]
    if libraries == "debian":
        return command
    if not (NEWEST / "include").is_dir():
        subprocess.run(["micromamba", "create", "--quiet", "--yes", f"--prefix={NEWEST}",
                        "--channel=conda-forge", "libboost-headers", "fmt"], check=True)
    return [*command, "-isystem", str(NEWEST / "include")]


def failure_of(command: list[str], source: str = "") -> str:
    result = subprocess.run(command, input=source, capture_output=True, encoding="utf-8",
                            check=False)
    return (result.stderr or f"{command[0]} failed\n") if result.returncode else ""


def in_one_unit(compiler: list[str], headers: list[Path]) -> str:
    return failure_of([*compiler, f"-I{INCLUDE}", "-fsyntax-only", "-xc++", "-"],
                      "".join(f'#include "{header}"\n' for header in headers))


def each_alone(compiler: list[str], headers: list[Path]) -> str:
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return "".join(pool.map(lambda header: in_one_unit(compiler, [header]), headers))


def as_submodules(compiler: list[str], headers: list[Path]) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        flags = submodules.lay_out(headers, INCLUDE, Path(scratch))
        return failure_of([*compiler, *flags]).replace(scratch, str(INCLUDE))


def programs_failure_of(compiler: list[str]) -> str:
    # A built fmt suits only its own standard library.
    command = [*compiler, f"-I{INCLUDE}", "-DFMT_HEADER_ONLY"]
    with tempfile.TemporaryDirectory() as scratch:
        return (programs.lesson_failures(command, Path(scratch))
                + programs.compatibility_failures(command, Path(scratch)))


def passed(what: str, failure: str) -> bool:
    print(f"{failure}{what}: {'FAILED' if failure else 'passed'}", flush=True)
    return not failure


def check_for(cell: str, quick: bool) -> Check:
    if not quick:
        return each_alone
    return as_submodules if cell == "clang19/20/newest" else in_one_unit


def headers_in(folders: list[str]) -> list[Path]:
    library = INCLUDE / "plenum"
    return [header for header in sorted(library.rglob("*.hpp"))
            if not folders or header.relative_to(library).parts[0].removesuffix(".hpp") in folders]


def main() -> None:
    parser = argparse.ArgumentParser(".ci/matrix", description=__doc__)
    parser.add_argument("cells", nargs="*", metavar="CELL", default=USUAL_CELLS)
    parser.add_argument("--folder", action="append", default=[], help="only this folder's headers",
                        choices=sorted(path.name for path in INCLUDE.glob("plenum/*")
                                       if path.is_dir()))
    parser.add_argument("--quick", action="store_true",
                        help="one parse a cell; in clang19/20/newest, one in which each header "
                        "sees only what it includes")
    parser.add_argument("--programs", action="store_true",
                        help="also build and run the lessons and the compatibility programs")
    arguments = parser.parse_args()
    cells = ALL_CELLS if arguments.cells == ["all"] else arguments.cells
    for cell in set(cells) - set(ALL_CELLS):
        parser.error(f"{cell} is not one of {', '.join(ALL_CELLS)}")
    headers = headers_in(arguments.folder)
    failed = False
    for cell in cells:
        check, compiler = check_for(cell, arguments.quick), compiler_of(cell)
        failed |= not passed(f"{cell}: {len(headers)} headers {check.__name__.replace('_', ' ')}",
                             check(compiler, headers))
        if arguments.programs:
            failed |= not passed(f"{cell}: programs", programs_failure_of(compiler))
    sys.exit(failed)


if __name__ == "__main__":
    main()
