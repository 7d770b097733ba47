#!/usr/bin/env python3
"""tidy.py BUILD: runs clang-tidy on all that BUILD compiles, joined into a few units.

clang-tidy spends its time in the headers, once for each unit, so all the programs are read as one.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILT_BY_SCRIPTS = ["tests/compile_fail/*.cpp", "tests/package/consumer/main.cpp",
                    "tests/package/no_exceptions/main.cpp"]


def flags_of(commands: list[str]) -> list[str]:
    """Every include folder and definition that any of the commands has."""
    flags: list[str] = []
    for command in commands:
        words = shlex.split(command.replace("-isystem ", "-isystem"))
        flags += [word for word in words if word.startswith(("-I", "-isystem", "-D"))]
    # The library's own headers come first, even where BUILD uses the single header.
    return ["-std=c++20", "-Wno-return-type", f"-I{ROOT / 'include'}", *dict.fromkeys(flags)]


def parts_of(source: Path) -> list[Path]:
    """The files that a unity source joins, or else the source itself."""
    joined = re.findall(r'^#include "(.*\.cpp)"', source.read_text(encoding="utf-8"), re.MULTILINE)
    return [Path(name) for name in joined] or [source]


def enclosed(source: Path, name: str) -> str:
    """The source under a name of its own, so that one program's names do not meet another's."""
    text = source.read_text(encoding="utf-8")
    if re.search(r"^namespace [\w:]+ \{", text, re.MULTILINE):
        return f'#define main {name}\n#include "{source}"\n#undef main\n'
    headers = [f'"{source.parent / header[1:-1]}"' if (source.parent / header[1:-1]).is_file()
               else header for header in re.findall(r"^#include (\S+)", text, re.MULTILINE)]
    includes = "".join(f"#include {header}  // NOLINT\n" for header in headers)
    return f'{includes}namespace {name} {{  // NOLINT\n#include "{source}"\n}}\n'


def main() -> None:
    build = Path(sys.argv[1]).resolve()
    entries = json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))
    flags = flags_of([entry["command"] for entry in entries])
    # These hold only doctest's own implementation, and the precompiled header.
    sources = [entry["file"] for entry in entries
               if not re.search(r"support/main\.cpp$|/precompiled\.", entry["file"])]
    tests = [source for source in sources if "_tests.dir/" in source]
    parts = [part for source in sources if source not in tests for part in parts_of(Path(source))]
    parts += [path for pattern in BUILT_BY_SCRIPTS for path in sorted(ROOT.glob(pattern))]
    programs = build / "programs.cpp"
    programs.write_text("".join(enclosed(part, f"program_{n}") for n, part in enumerate(parts)),
                        encoding="utf-8")

    def findings_in(unit: Path | str) -> str:
        result = subprocess.run(
            ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", unit, "--", *flags],
            capture_output=True, encoding="utf-8", check=False)
        return f"{unit}:\n{result.stdout}{result.stderr}" if result.returncode else ""

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        findings = "".join(pool.map(findings_in, [programs, *tests]))
    sys.exit(findings or None)


if __name__ == "__main__":
    main()
