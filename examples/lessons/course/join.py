#!/usr/bin/env python3
"""join.py FILE: writes every lesson, and the answer to its exercise, as one piece of C++.

An answer is the lesson with the changes in the `diff` block of its page.
"""

import re
import sys
from pathlib import Path

LESSONS = Path(__file__).resolve().parents[1]
PAGES = LESSONS.parents[1] / "docs" / "course"
INCLUDE = re.compile(r"^#include .*", re.MULTILINE)


def answer_of(code: str, page: Path) -> str:
    """A blank line ends a change. Spacing is ignored, so that a lesson may be formatted anew."""
    text = page.read_text(encoding="utf-8") if page.exists() else ""
    diff = re.search(r"^```diff\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    if not diff:
        sys.exit(f"{page}: a lesson needs a page, with its exercise's answer in a diff block")
    for change in diff[1].split("\n\n"):
        old, new = ("\n".join(line[1:] for line in change.splitlines() if line[0] != other)
                    for other in "+-")
        places = list(re.finditer(r"\s+".join(map(re.escape, old.split())), code))
        if len(places) != 1:
            sys.exit(f"{page}: the lesson has this {len(places)} times, rather than once:\n{old}")
        code = code[:places[0].start()] + new.strip() + code[places[0].end():]
    return code


def enclosed(space: str, origin: Path, code: str) -> str:
    body = INCLUDE.sub("", code).replace("int main()", "void run()")
    return f'namespace {space} {{\n#line 1 "{origin}"\n{body}}}\n'


def joined() -> str:
    includes = ["#include <map>", "#include <string>"]
    spaces, entries = [], []
    for lesson in sorted(LESSONS.glob("[0-9][0-9]_*.cpp")):
        code = lesson.read_text(encoding="utf-8")
        answer = answer_of(code, PAGES / f"{lesson.stem}.md")
        for kind, text in [("lesson", code), ("answer", answer)]:
            space = f"{kind}_{int(lesson.stem[:2])}"
            includes += INCLUDE.findall(text)
            spaces.append(enclosed(space, lesson, text))
            entries.append(f'    {{"{kind} {lesson.stem}", {space}::run}},')
    table = ["const std::map<std::string, void (*)()> course_programs{", *entries, "};\n"]
    return "\n".join([*dict.fromkeys(includes), *spaces, *table])


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    file, text = Path(sys.argv[1]), joined()
    # Left untouched, the file is not compiled again after a change to a page's prose.
    if not file.exists() or file.read_text(encoding="utf-8") != text:
        file.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
