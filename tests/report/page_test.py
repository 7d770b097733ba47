"""The HTML form in a real browser."""

import contextlib
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

import harness
import page_check
import sample_forms

FAULTY = """<!DOCTYPE html><meta charset="utf-8">
<style>@media print { #paper { width: 20px } }</style>
<script>console.error("complaint")</script>
<img src="absent.png" alt="">
<div style="width: 500px">wide</div>
<div id="paper">unbreakable</div>
<div style="height: 5px; overflow: hidden">hidden</div>
<svg width="200" height="60">
  <text x="0" y="20">first</text><text x="10" y="25">second</text><text x="180" y="50">edge</text>
</svg>
<svg viewBox="0 0 1000 50" style="width: 100%"><text x="5" y="30">shrunk</text></svg>
"""


class PageTest(unittest.TestCase):
    folder: Path
    driver: Any

    @classmethod
    def setUpClass(cls) -> None:
        stack = contextlib.ExitStack()
        cls.addClassCleanup(stack.close)
        cls.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        sample_forms.write_into(cls.folder)
        cls.driver = stack.enter_context(page_check.browser())

    def problems(self, name: str) -> list[str]:
        return page_check.problems_in(self.folder / f"{name}.html", driver=self.driver)

    def test_layout(self) -> None:
        for name in ["ordinary", "hard_figures", "hard_names"]:
            with self.subTest(name):
                self.assertEqual(self.problems(name), [])

    def test_names_stay_text(self) -> None:
        self.assertEqual(self.problems("active_text"), [])
        script = self.driver.execute_script
        self.assertEqual(script("return document.querySelectorAll('script, img').length"), 0)
        self.assertEqual(script("return document.title"), "<script>console.error(1)</script>")
        self.assertEqual(
            script("return document.querySelector('#section-2 .cards td').dataset.title"),
            '"><img src=absent.png>')

    def test_the_check_finds_each_kind_of_fault(self) -> None:
        (self.folder / "faulty.html").write_text(FAULTY, encoding="utf-8")
        found = "\n".join(self.problems("faulty"))
        for fault in [
            "console: .*complaint", "request: .*absent.png", "phone: the page scrolls sideways",
            'print: "unbreakable" runs out of its div', 'desktop: "hidden" runs out of its div',
            'desktop: "second" overlaps "first"', 'desktop: "edge" is clipped',
            'phone: "shrunk" is too small',
        ]:
            self.assertRegex(found, fault)
        self.assertNotRegex(found, 'desktop: (the page|"unbreakable"|"shrunk")')


if __name__ == "__main__":
    if page_check.missing():
        print(f"skipped: not installed: {page_check.missing()}")
        sys.exit(harness.SKIPPED)
    unittest.main()
