"""The course shows its lessons' real code, output and charts, and quotes their figures."""

import re
import shutil
import sys
import tempfile
import unittest
from pathlib import Path

import harness

LESSONS = harness.ROOT / "examples" / "lessons"
COURSE = harness.ROOT / "docs" / "course"
PAGES = sorted(COURSE.glob("[0-9][0-9]_*.md"))
NAMES = sorted(lesson.stem for lesson in LESSONS.glob("*.cpp"))
NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


def files_in(folder: Path) -> dict[str, str]:
    return {file.name: file.read_text(encoding="utf-8") for file in folder.iterdir()}


def figures_in(pattern: str, page: Path) -> set[str]:
    parts = re.findall(pattern, page.read_text(encoding="utf-8"), re.DOTALL)
    return set(NUMBER.findall(" ".join(parts)))


class Course(unittest.TestCase):
    maxDiff = 4000

    def test_code_output_and_charts_are_the_real_ones(self) -> None:
        # Only the prose and the diffs are copied, so all the rest must be made again to match.
        with tempfile.TemporaryDirectory() as scratch:
            shutil.copy(COURSE / "README.md", scratch)
            for page in PAGES:
                bare = re.sub(r"^(```(?:cpp|text)\n).*?^```", r"\1```", page.read_text("utf-8"),
                              flags=re.MULTILINE | re.DOTALL)
                Path(scratch, page.name).write_text(bare, encoding="utf-8")
            harness.output_of(sys.executable, LESSONS / "course" / "refresh.py",
                              harness.example("course"), scratch)
            real, shown = files_in(Path(scratch)), files_in(COURSE)
        for name in sorted({*real, *shown}):
            with self.subTest(name):
                self.assertEqual(shown.get(name), real.get(name),
                                 "run: cmake --build build --target refresh_course")

    def test_figures_in_bold_are_in_the_output(self) -> None:
        for page in PAGES:
            with self.subTest(page.name):
                quoted = figures_in(r"\*\*(.*?)\*\*", page)
                self.assertTrue(quoted)
                self.assertEqual(quoted - figures_in(r"```text\n(.*?)```", page), set())

    def test_each_answer_changes_the_output(self) -> None:
        for page in PAGES:
            with self.subTest(page.name):
                lesson, answer = re.findall(r"```text\n(.*?)```", page.read_text("utf-8"), re.S)
                self.assertNotEqual(lesson, answer)

    def test_the_index_has_a_page_for_each_lesson_in_order(self) -> None:
        self.assertEqual([page.stem for page in PAGES], NAMES)
        index = (COURSE / "README.md").read_text(encoding="utf-8")
        self.assertEqual(re.findall(r"\]\((\d\d_\w+)\.md\)", index), NAMES)

    def test_each_chart_is_on_its_page(self) -> None:
        for chart in COURSE.glob("*.svg"):
            self.assertIn(f"]({chart.name})", chart.with_suffix(".md").read_text(encoding="utf-8"))

    def test_run_lists_the_lessons_when_a_name_is_wrong(self) -> None:
        result = harness.run(harness.ROOT / "examples" / "run", "05_cues")
        self.assertEqual(result.returncode, 2)
        self.assertEqual(re.findall(r"\d\d_\w+$", result.stderr, re.MULTILINE), NAMES)


if __name__ == "__main__":
    unittest.main()
