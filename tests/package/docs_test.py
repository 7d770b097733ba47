"""The C++ in the README and the manual compiles, and their links lead somewhere."""

import re
import tempfile
import unittest
from pathlib import Path

import harness

README = harness.ROOT / "README.md"
PAGES = [README, *sorted((harness.ROOT / "docs").glob("*.md"))]


def code_of(page: Path) -> str:
    """The page's cpp blocks, joined, with the page's own line numbers."""
    text = page.read_text(encoding="utf-8")
    blocks = []
    for block in re.finditer(r"^```cpp\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        line = text.count("\n", 0, block.start(1)) + 1
        blocks.append(f'#line {line} "{page.name}"\n{block[1]}')
    return "".join(blocks)


class Docs(unittest.TestCase):
    def test_code_compiles(self) -> None:
        self.assertTrue(code_of(README))
        for page in filter(code_of, PAGES):
            with self.subTest(page.name), tempfile.TemporaryDirectory() as scratch:
                source = Path(scratch, "page.cpp")
                source.write_text(code_of(page), encoding="utf-8")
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
