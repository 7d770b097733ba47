"""The lessons build from the standalone header, where no Boost, fmt or range-v3 can be found.

This takes a minute, so .ci/run runs it and tests/run does not.
"""

import re
import sys
import tempfile
from pathlib import Path

import harness
import programs

HIDDEN = {"boost", "fmt", "range"}


def bare_compiler(scratch: Path) -> list[str]:
    """The compiler with its usual include folders, less Boost, fmt and range-v3."""
    said = harness.run(harness.CXX, "-E", "-v", "-xc++", "-").stderr
    folders = re.findall(r"<\.\.\.> search starts here:\n(.*)End of search", said, re.DOTALL)[0]
    compiler = [harness.CXX, "-std=c++20", "-nostdinc"]
    for number, folder in enumerate(folders.split()):
        mirror = scratch / "system" / str(number)
        mirror.mkdir(parents=True)
        for entry in Path(folder).iterdir():
            if not (entry.is_dir() and entry.name in HIDDEN):
                (mirror / entry.name).symlink_to(entry)
        compiler += ["-isystem", str(mirror)]
    for header in ["boost/version.hpp", "fmt/core.h", "range/v3/version.hpp", "vector"]:
        result = harness.run(*compiler, "-E", "-xc++", "-", stdin=f"#include <{header}>\n")
        assert (result.returncode == 0) == (header == "vector"), f"{header}: {result.stderr}"
    return compiler


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        harness.output_of(sys.executable, harness.ROOT / "single_include" / "generate.py",
                          "--standalone", scratch / "vendor" / "plenum.hpp", "--stubs")
        compiler = [*bare_compiler(scratch), f"-I{scratch / 'vendor'}"]
        sys.exit(programs.lesson_failures(compiler, scratch) or None)


if __name__ == "__main__":
    main()
