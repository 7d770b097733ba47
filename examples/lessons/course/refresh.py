#!/usr/bin/env python3
"""refresh.py COURSE FOLDER: rewrites the code, outputs and charts of the course's pages in FOLDER.

COURSE is the program built from main.cpp. A page's `cpp` block is its lesson, and its two `text`
blocks are what the lesson and the answer to its exercise print.
"""

import re
import subprocess
import sys
from pathlib import Path

LESSONS = Path(__file__).resolve().parents[1]


def fill(page: Path, language: str, contents: list[str]) -> None:
    block = re.compile(rf"^```{language}\n.*?^```", re.MULTILINE | re.DOTALL)
    text = page.read_text(encoding="utf-8")
    if len(block.findall(text)) != len(contents):
        sys.exit(f"{page}: a page needs exactly {len(contents)} of the {language} blocks")
    fresh = iter(contents)
    page.write_text(block.sub(lambda _: f"```{language}\n{next(fresh)}```", text), encoding="utf-8")


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    course, folder = sys.argv[1], Path(sys.argv[2])
    for lesson in sorted(LESSONS.glob("[0-9][0-9]_*.cpp")):
        page = folder / f"{lesson.stem}.md"
        fill(page, "cpp", [lesson.read_text(encoding="utf-8")])
        fill(page, "text", [subprocess.check_output([course, kind, lesson.stem], encoding="utf-8")
                            for kind in ["lesson", "answer"]])
    for chart in folder.glob("[0-9][0-9]_*.svg"):
        chart.unlink()
    subprocess.run([course, "charts", folder], check=True)


if __name__ == "__main__":
    main()
