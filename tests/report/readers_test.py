"""Each form of the sample documents, as another program's parser reads it."""

import csv
import html
import io
import re
import shutil
import tempfile
import unicodedata
import unittest
from pathlib import Path
from xml.etree import ElementTree

import harness
import sample_forms

# What a reader must see of `active_names` in sample_documents.hpp.
SHOWN = [
    "<script>console.error(1)</script>", '"><img src=absent.png>',
    "</title></desc></svg></style>&amp;", "a|b **c** `d` [e](f) ~~g~~ $h$ \\",
    "www.example.org, https://example.org and ann@example.org", "# a", "1. a", "---", "```",
    "=SUM(A1)", "+1+a", "- a", "@SUM(A1)", "a;=SUM(A1)", "a?[2Jb????c", "a????z", "a????????z??",
]


def columns_in(line: str) -> int:
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in line)


class ReadersTest(unittest.TestCase):
    files: dict[str, str]

    @classmethod
    def setUpClass(cls) -> None:
        with tempfile.TemporaryDirectory() as folder:
            sample_forms.write_into(Path(folder))
            cls.files = {
                each.name: each.read_bytes().decode("utf-8") for each in Path(folder).iterdir()
            }

    def test_no_form_holds_a_control(self) -> None:
        self.assertEqual(len(self.files), 4 * len(sample_forms.NAMES))
        for name, text in self.files.items():
            kinds = {unicodedata.category(each) for each in set(text) - {"\n"}}
            self.assertEqual(kinds & {"Cc", "Cf", "Cn", "Zl", "Zp"}, set(), name)

    def test_text(self) -> None:
        for name in sample_forms.NAMES:
            self.assertLessEqual(max(map(columns_in, self.files[f"{name}.txt"].split("\n"))), 100)
        for name in SHOWN:
            self.assertIn(f"\n  - {name}\n", self.files["active_text.txt"])

    def test_csv(self) -> None:
        text = self.files["active_text.csv"]
        for delimiter in ",;":
            for row in csv.reader(io.StringIO(text), delimiter=delimiter):
                for cell in row:
                    self.assertNotRegex(cell, r"^\s*[=+@-]")
        rows = list(csv.DictReader(io.StringIO(text)))
        self.assertEqual(len(rows), len(SHOWN) * (3 + 2 + 12))
        for field in ["section", "name", "text"]:
            self.assertEqual({row[field].replace("'", "") for row in rows}, set(SHOWN))

    def test_svg(self) -> None:
        titles = set()
        for name in sample_forms.NAMES:
            page = self.files[f"{name}.html"]
            for svg in re.findall(r"<svg xmlns.*?</svg>(?=\n</div>)", page, re.DOTALL):
                title, description, *shapes = ElementTree.fromstring(svg)
                self.assertTrue(description.text)
                titles.add(title.text)
                for shape in shapes:
                    self.assertNotRegex(" ".join(shape.attrib.values()), "nan|inf")
        self.assertLessEqual(set(SHOWN), titles)

    @unittest.skipUnless(shutil.which("cmark-gfm"), "cmark-gfm is not installed")
    def test_markdown(self) -> None:
        page = harness.run(
            "cmark-gfm", "--unsafe", "-e", "table", "-e", "autolink", "-e", "strikethrough",
            stdin=self.files["active_text.md"]).stdout.replace("<!---->", "")
        sections = page.split("<h2>")[1:]
        self.assertEqual(len(sections), len(SHOWN))
        tags = [re.findall(r"<(\w+)", section) for section in sections]
        for name, section, own_tags in zip(SHOWN, sections, tags):
            texts = {html.unescape(each.strip()) for each in re.split("<[^>]*>", section)}
            self.assertEqual(texts - {"", "[!!]"}, {name})
            self.assertEqual(own_tags, tags[0], name)


if __name__ == "__main__":
    unittest.main()
