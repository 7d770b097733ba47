"""Generating a standalone header, and building programs from it."""

import re
import sys
from pathlib import Path

import harness

GENERATE = (sys.executable, harness.ROOT / "single_include" / "generate.py")
BESIDE_ANSWER = "40.8 kW is 41 kW\n81.6 kW is 82 kW\n"


def generate(folder: Path, *headers: str) -> Path:
    harness.output_of(*GENERATE, "--standalone", folder / "plenum.hpp", *headers)
    return folder / "plenum.hpp"


def output_beside_own_libraries(compiler: list[str], header: Path) -> str:
    program = header.with_name("beside")
    harness.output_of(*compiler, f"-I{header.parent}", "-DFMT_HEADER_ONLY",
                      harness.ROOT / "tests" / "package" / "beside" / "main.cpp", "-o", program)
    return harness.output_of(program)


def bare_compiler(scratch: Path) -> list[str]:
    """The compiler with its usual include folders, less Boost, fmt and range-v3."""
    said = harness.run(harness.CXX, "-E", "-v", "-xc++", "-").stderr
    folders = re.findall(r"<\.\.\.> search starts here:\n(.*)End of search", said, re.DOTALL)[0]
    compiler = [harness.CXX, "-std=c++20", "-nostdinc"]
    for number, folder in enumerate(folders.split()):
        mirror = scratch / "system" / str(number)
        mirror.mkdir(parents=True)
        for entry in Path(folder).iterdir():
            if not (entry.is_dir() and entry.name in {"boost", "fmt", "range", "meta", "concepts"}):
                (mirror / entry.name).symlink_to(entry)
        compiler += ["-isystem", str(mirror)]
    for header in ["boost/version.hpp", "fmt/core.h", "range/v3/version.hpp", "vector"]:
        result = harness.run(*compiler, "-E", "-xc++", "-", stdin=f"#include <{header}>\n")
        assert (result.returncode == 0) == (header == "vector"), f"{header}: {result.stderr}"
    return compiler
