"""The C++ in the README and the manual compiles, and their names and links are real."""

import functools
import os
import re
import tempfile
import unittest
from pathlib import Path

import harness

README = harness.ROOT / "README.md"
DOCS = harness.ROOT / "docs"
PAGES = [README, *sorted(DOCS.glob("*.md"))]
INCLUDE = re.compile(r"^#include .*", re.MULTILINE)


def code_of(page: Path) -> str:
    """The page's cpp blocks, joined, with the page's own line numbers."""
    text = page.read_text(encoding="utf-8")
    blocks = []
    for block in re.finditer(r"^```cpp\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        line = text.count("\n", 0, block.start(1)) + 1
        blocks.append(f'#line {line} "{page.name}"\n{block[1]}')
    return "".join(blocks)


def joined(pages: list[Path]) -> str:
    """All the includes, then each page's code in a namespace, so that headers are parsed once."""
    codes = [code_of(page) for page in pages]
    includes = dict.fromkeys(line for code in codes for line in INCLUDE.findall(code))
    return "\n".join([*includes, *(f"namespace page_{n} {{\n{INCLUDE.sub('', code)}}}"
                                   for n, code in enumerate(codes))])


def prose_of(page: Path) -> str:
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def links_of(page: Path) -> list[tuple[Path, str]]:
    """The file and the anchor of each link that stays within the project."""
    links = re.findall(r"(?<!\\)\]\((?!https?:)([^)#]*)#?([^)]*)\)",
                       re.sub(r"`[^`]*`", "", prose_of(page)))
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in links]


@functools.cache
def anchors_of(page: Path) -> set[str]:
    """As GitHub makes them from the headings, apart from the numbers that it gives to repeats."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def headers_reached(code: str, reached: set[str]) -> set[str]:
    """Adds the library's headers that the code includes, however indirectly."""
    for header in re.findall(r'^#include [<"](plenum/.*?)[>"]', code, re.MULTILINE):
        if header not in reached:
            reached.add(header)
            headers_reached((harness.ROOT / "include" / header).read_text("utf-8"), reached)
    return reached


def headers_by_name() -> dict[str, set[str]]:
    """Where the reference says that each name is declared."""
    headers: dict[str, set[str]] = {}
    for page in (DOCS / "reference").glob("*.md"):
        parts = re.split(r"^`#include <(.*)>`$", page.read_text("utf-8"), flags=re.MULTILINE)
        for header, text in zip(parts[1::2], parts[2::2]):
            for name in re.findall(r"(\w+)`", "".join(re.findall(r"^### .*", text, re.MULTILINE))):
                headers.setdefault(name, set()).add(header)
    return headers


class Docs(unittest.TestCase):
    def test_code_compiles(self) -> None:
        # A page compiled alone also shows that its includes are enough, but that takes minutes.
        alone = PAGES if os.environ.get("PLENUM_EACH_PAGE") else []
        units = {page.relative_to(harness.ROOT).as_posix(): code_of(page) for page in alone}
        units["all pages"] = joined(PAGES)
        for name, code in units.items():
            with self.subTest(name), tempfile.TemporaryDirectory() as scratch:
                source = Path(scratch, "page.cpp")
                source.write_text(code, encoding="utf-8")
                result = harness.compile_only(source)
                self.assertEqual(result.returncode, 0, result.stderr)

    def test_a_page_includes_what_it_calls(self) -> None:
        headers = headers_by_name()
        self.assertIn("plenum/capacity/assess.hpp", headers["assess"])
        for page in PAGES:
            with self.subTest(page.name):
                reached = headers_reached(code_of(page), set())
                called = set(re.findall(r"(?<![.>\w])(\w+)[({]", code_of(page))) & headers.keys()
                self.assertEqual({name for name in called if not headers[name] & reached}, set())

    def test_names_in_prose_are_in_the_code(self) -> None:
        known = {"x_of", "memory_mib"}  # a pattern of names, and the title of a column
        for folder in ("include", "examples", "tests"):
            for file in (harness.ROOT / folder).rglob("*"):
                if file.suffix in (".hpp", ".cpp", ".py", ".txt"):
                    code = re.sub(r"// .*", "", file.read_text("utf-8"))
                    known.update(re.findall(r"\w+", f"{file.parent.name} {file.stem} {code}"))
        for page in [*PAGES, *DOCS.glob("course/*.md")]:
            with self.subTest(page.name):
                named = re.findall(r"[`.:]([a-z]\w*_\w+)[`({]", prose_of(page))
                self.assertEqual(set(named) - known, set())

    def test_the_readme_shows_what_its_program_prints(self) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            source, program = Path(scratch, "plan.cpp"), Path(scratch, "plan")
            source.write_text(code_of(README), encoding="utf-8")
            harness.output_of(harness.CXX, "-std=c++20", "-I", harness.ROOT / "include", source,
                              "-lfmt", "-o", program)
            self.assertIn(f"```text\n{harness.output_of(program)}```", README.read_text("utf-8"))

    def test_the_readme_names_the_release(self) -> None:
        header = (harness.ROOT / "include" / "plenum" / "version.hpp").read_text("utf-8")
        version = ".".join(re.findall(r"^#define PLENUM_VERSION_\w+ (\d+)", header, re.MULTILINE))
        self.assertEqual(re.findall(r"release (\d[\d.]*\d)", README.read_text("utf-8")), [version])

    def test_links_resolve(self) -> None:
        broken = [f"{page.relative_to(harness.ROOT)}: {file.name}#{anchor}"
                  for page in [README, *DOCS.rglob("*.md")] for file, anchor in links_of(page)
                  if not file.exists() or anchor and anchor not in anchors_of(file)]
        self.assertFalse(broken, "\n".join(broken))

    def test_an_index_lists_every_page(self) -> None:
        indexes = [README, *DOCS.rglob("README.md")]
        listed = {file for index in indexes for file, _ in links_of(index)}
        self.assertEqual(set(DOCS.rglob("*.md")) - listed, set())


if __name__ == "__main__":
    unittest.main()
