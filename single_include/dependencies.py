"""Inlines the Boost and fmt headers that some code includes, under names of their own.

A header is inlined wherever the preprocessor enters it, with its conditions and comments intact.
"""

import re
import shlex
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

LICENCES = Path(__file__).resolve().parent / "licences"
LIBRARIES = ["boost", "fmt"]
FOLDERS = "|".join(LIBRARIES)
NAMESPACES = "boost|mpl_|fmt"
MACROS = r"(?:BOOST|FMT)_\w*|[A-Z]\w*_HPP"
SETTINGS = "#define FMT_HEADER_ONLY 1\n"

DEPENDENCY_INCLUDE = re.compile(rf"^#include <((?:{FOLDERS})/.+)>.*\n", re.MULTILINE)
INCLUDE = re.compile(r'\s*#\s*include\s*(?:<(.+?)>|"(.+?)"|(\w+))')
LINE_MARKER = re.compile(r'# (\d+) "(.*)"(?: ([12]))?(?: [34])*$')
# Boost chooses a header for the compiler, one for its library and one for the platform.
CONFIG_CHOICE = re.compile(r'(#\s*define\s+BOOST_(\w+)_CONFIG\s+)"boost/config/\w+/(\w+)\.hpp"')
CONFIG_INCLUDE = re.compile(r"\s*#\s*include BOOST_(COMPILER|STDLIB|PLATFORM)_CONFIG")
CONFIG_PART = re.compile(r'^[ \t]*#\s*include [<"](boost/config/.+?)[>"].*', re.MULTILINE)
NOT_CODE = r"""//[^\n]*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|include\W*<[^>\n]*>"""


@dataclass
class Visit:
    """One passage of the preprocessor through a file."""

    path: Path
    has_effect: bool = False
    entered_at_line: dict[int, "Visit"] = field(default_factory=dict)


def trace_of(source: str, compiler: str) -> Visit:
    result = subprocess.run([*shlex.split(compiler), "-std=c++20", "-E", "-dD", "-xc++", "-"],
                            input=source, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    if result.returncode != 0:
        sys.exit("Boost and fmt must be found: install them, or put -I into CXXFLAGS")
    stack = [Visit(Path())]
    for line in result.stdout.split("\n"):
        if not (marker := LINE_MARKER.match(line)):
            stack[-1].has_effect |= bool(line.strip())
        elif marker[3] == "1":
            stack.append(Visit(Path(marker[2])))
        elif marker[3] == "2":
            left = stack.pop()
            stack[-1].entered_at_line[int(marker[1]) - 1] = left
            stack[-1].has_effect |= left.has_effect
    return stack[0]


class Inliner:
    def __init__(self, roots: set[Path]) -> None:
        self.roots = roots
        self.seen: set[str] = set()
        self.config_numbers: dict[str, int] = defaultdict(lambda: len(self.config_numbers) + 1)

    def name_of(self, path: Path) -> str | None:
        """As it is included, if it is a dependency's."""
        names = (path.relative_to(root) for root in self.roots if path.is_relative_to(root))
        return next((name.as_posix() for name in names if name.parts[0] in LIBRARIES), None)

    def text_of(self, visit: Visit) -> str:
        name = self.name_of(visit.path)
        assert name is not None
        if name in self.seen and not visit.has_effect:
            return ""
        self.seen.add(name)
        lines = [f"// ---- {name}"]
        text = visit.path.read_text(encoding="utf-8", errors="replace")
        for number, line in enumerate(text.split("\n"), 1):
            entered = visit.entered_at_line.get(number)
            if config := CONFIG_INCLUDE.match(line):
                lines.append(self.every_config(config[1]))
            elif entered and self.name_of(entered.path):
                lines.append(self.text_of(entered))
            elif not entered and (include := INCLUDE.match(line)):
                lines.append(self.not_entered(include, name))
            elif not re.match(r"\s*#\s*pragma once", line):
                lines.append(CONFIG_CHOICE.sub(self.numbered_choice, line))
        return "\n".join(lines)

    def not_entered(self, include: re.Match[str], includer: str) -> str:
        """An include that was guarded against a second passage, or is in a branch not taken."""
        name = include[1] or include[2] or include[3]
        if include[1] and not re.match(f"({FOLDERS})/", name):
            return include.string
        if {name, Path(includer).with_name(Path(name).name).as_posix()} & self.seen:
            return ""
        return f'#error "{name} is not inlined: generate this header with your CXX and CXXFLAGS"'

    def numbered_choice(self, choice: re.Match[str]) -> str:
        return f"{choice[1]}{self.config_numbers[f'{choice[2]}/{choice[3]}'.lower()]}"

    def every_config(self, kind: str) -> str:
        """All of Boost's choices, so that the result suits more than the compiler at hand."""
        return "\n".join(
            f"#if BOOST_{kind}_CONFIG == {number}\n"
            f"{self.in_full(f'boost/config/{name}.hpp')}\n#endif"
            for name, number in self.config_numbers.items() if name.startswith(kind.lower()))

    def in_full(self, name: str) -> str:
        path = next(root / name for root in self.roots if (root / name).exists())
        text = path.read_text(encoding="utf-8", errors="replace")
        text = CONFIG_PART.sub(lambda line: self.in_full(line[1]), text)
        return f"// ---- {name}\n{text}"


def renamed(code: str, names: str) -> str:
    """With a prefix on each of `names`, outside comments, strings and the names of headers."""
    def prefixed(found: re.Match[str]) -> str:
        name = found["name"]
        if not name:
            return found[0]
        # Boost.Preprocessor pastes one macro's name after another's, prefix and all.
        pasted = name.replace("_BOOST_", "_PLENUM_BOOST_")
        return f"PLENUM_{pasted}" if name[0].isupper() else f"plenum_{name}"
    return re.sub(rf"{NOT_CODE}|(?<!\bstd::)\b(?P<name>{names})\b", prefixed, code)


def as_comment(text: str) -> str:
    return "".join(f"// {line}".rstrip() + "\n" for line in text.splitlines())


def bundled_with(code: str, compiler: str) -> str:
    """The licences, then the dependencies that `code` includes, then `code` turned to use them."""
    names = list(dict.fromkeys(DEPENDENCY_INCLUDE.findall(code)))
    trace = trace_of(SETTINGS + "".join(f"#include <{name}>\n" for name in names), compiler)
    visits = [(name, visit) for visit in trace.entered_at_line.values() for name in names
              if visit.path.match(name)]
    inliner = Inliner({visit.path.parents[name.count("/")] for name, visit in visits})
    inlined = SETTINGS + "\n".join(inliner.text_of(visit) for _, visit in visits)
    libraries = sorted({name.split("/")[0] for name in inliner.seen})
    return "\n".join([
        *(as_comment(f"Parts of {name} follow, with their namespaces and macros renamed, under "
                     f"this licence:\n\n{(LICENCES / f'{name}.txt').read_text(encoding='utf-8')}")
          for name in libraries),
        "// As quiet as the libraries are where they are installed.",
        "#if defined(__GNUC__)\n#pragma GCC system_header\n#endif\n",
        renamed(inlined, f"{NAMESPACES}|{MACROS}"),
        renamed(DEPENDENCY_INCLUDE.sub("", code), f"(?:{NAMESPACES})(?=::)|{MACROS}")])
