"""The C++ in the README and the manual compiles, and their links lead somewhere."""

import os
import re
import tempfile
import unittest
from pathlib import Path

import harness

README = harness.ROOT / "README.md"
PAGES = [README, *sorted((harness.ROOT / "docs").glob("*.md"))]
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


class Docs(unittest.TestCase):
    def test_code_compiles(self) -> None:
        self.assertTrue(code_of(README))
        # A page compiled alone also shows that its includes are enough, but that takes minutes.
        alone = PAGES if os.environ.get("PLENUM_EACH_PAGE") else [README]
        units = {page.name: code_of(page) for page in alone} | {"all pages": joined(PAGES)}
        for name, code in units.items():
            with self.subTest(name), tempfile.TemporaryDirectory() as scratch:
                source = Path(scratch, "page.cpp")
                source.write_text(code, encoding="utf-8")
                result = harness.compile_only(source)
                self.assertEqual(result.returncode, 0, result.stderr)

    def test_links_resolve(self) -> None:
        for page in PAGES:
            prose = re.sub(r"```.*?```|`.*?`", "", page.read_text("utf-8"), flags=re.DOTALL)
            for target in re.findall(r"\]\((?!https?:)([^)#]+)", prose):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")

    def test_the_readme_lists_every_page(self) -> None:
        for page in PAGES[1:]:
            self.assertIn(f"(docs/{page.name})", README.read_text(encoding="utf-8"))


if __name__ == "__main__":
    unittest.main()
