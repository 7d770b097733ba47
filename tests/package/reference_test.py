"""The API reference is current and whole, and every public name has a comment."""

import html
import re
import shutil
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Iterator
from xml.etree import ElementTree

import harness

REFERENCE = harness.ROOT / "docs" / "reference"
GENERATE = (sys.executable, REFERENCE / "generate.py")

SAMPLE = """#pragma once
namespace plenum {
namespace detail {
struct hidden {};
}  // namespace detail
/// Holds <b>a * b</b> & _c_ * [d](e), as `x<y>` does.
class box {
 public:
  int width = 3;  ///< Either | or.
  int area() const { return width; }

 private:
  int secret() const;
};
/// Of a box.
inline int size_of(box) { return 1; }
inline int size_of(int) { return 1; }
inline int weight_of(box) { return 1; }
/// Two boxes.
inline constexpr box small{};
inline constexpr box large{};

inline constexpr box apart{};
/// Declared early.
int depth_of(box, int scale = 1);
/// Constrained.
template <class T>
requires requires(T t) { t.width; }
int width_of(T t) { return t.width; }
inline int box::secret() const { return 1; }
inline int depth_of(box, int scale) { return scale; }
}  // namespace plenum
"""


def doxygen_names(scratch: Path) -> Iterator[tuple[str, str]]:
    """The header and the name of all that Doxygen takes to be public."""
    settings = f"""INPUT = "{harness.ROOT / 'include'}"
        OUTPUT_DIRECTORY = "{scratch}"
        RECURSIVE = YES
        EXTRACT_ALL = YES
        EXCLUDE_SYMBOLS = detail
        MACRO_EXPANSION = YES
        PREDEFINED = PLENUM_INLINE= PLENUM_COLD=
        GENERATE_HTML = NO
        GENERATE_LATEX = NO
        GENERATE_XML = YES
        XML_PROGRAMLISTING = NO
        """
    harness.run("doxygen", "-", stdin=settings).check_returncode()
    for file in (scratch / "xml").glob("*plenum*.xml"):
        compound = ElementTree.parse(file).getroot()[0]
        scope = compound.findtext("compoundname", "")
        if not scope.startswith("plenum") or "detail" in scope or compound.get("prot") == "private":
            continue
        named = [] if compound.get("kind") in ("namespace", "file") else [(compound, scope)]
        for member in compound.iterfind(".//memberdef[@prot='public']"):
            # The reference gives a dimension's members as a sentence.
            if member.get("kind") != "friend" and not scope.startswith("plenum::dim::"):
                named += [(member, name.text or "") for name in member.iter("name")]
        for element, name in named:
            location = element.find("location")
            assert location is not None
            yield location.attrib["file"], name.partition("<")[0].rpartition("::")[2]


class Reference(unittest.TestCase):
    def test_pages_are_current(self) -> None:
        result = harness.run(*GENERATE, "--check")
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def test_every_public_name_has_a_comment(self) -> None:
        result = harness.run(*GENERATE, "--undocumented")
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    @unittest.skipUnless(shutil.which("doxygen"), "doxygen is not installed")
    def test_no_name_that_doxygen_finds_is_missing(self) -> None:
        listed: dict[str, set[str]] = {}
        for page in REFERENCE.glob("*.md"):
            parts = re.split(r"^`#include <(.*)>`$", page.read_text("utf-8"), flags=re.MULTILINE)
            for header, text in zip(parts[1::2], parts[2::2]):
                code = re.findall(r"^### .*|^\| .*?` \|", text, re.MULTILINE)
                listed[header] = set(re.findall(r"\w+", " ".join(code)))
        with tempfile.TemporaryDirectory() as scratch:
            found = {(file[file.rindex("include/plenum/"):].removeprefix("include/"), name)
                     for file, name in doxygen_names(Path(scratch))}
        print(f"Doxygen finds {len(found)} names")
        self.assertGreater(len(found), 2000)
        self.assertEqual(sorted((header, name) for header, name in found if not
                                set(re.findall(r"\w+", name.removeprefix('operator""')))
                                <= listed.get(header, set())), [])


class Sample(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        root = Path(scratch.name)
        self.header = root / "include" / "plenum" / "math" / "box.hpp"
        self.page = root / "docs" / "reference" / "math.md"
        for file in (self.header, self.page):
            file.parent.mkdir(parents=True)
        self.header.write_text(SAMPLE, encoding="utf-8")
        self.generate = (*GENERATE, "--root", root, "math")
        harness.output_of(*self.generate)

    def test_names_without_a_comment_are_found(self) -> None:
        result = harness.run(*self.generate, "--undocumented")
        self.assertEqual(result.returncode, 1)
        self.assertEqual(result.stdout.replace("include/plenum/math/box.hpp:", "").splitlines(),
                         ["10 box::area", "18 weight_of", "23 apart"])

    def test_an_edit_makes_the_page_stale(self) -> None:
        harness.output_of(*self.generate, "--check")
        self.header.write_text(SAMPLE.replace("= 3", "= 4"), encoding="utf-8")
        self.assertEqual(harness.run(*self.generate, "--check").returncode, 1)

    def test_only_what_is_public_is_listed(self) -> None:
        self.assertIn("int width = 3", self.page.read_text(encoding="utf-8"))
        self.assertNotRegex(self.page.read_text(encoding="utf-8"), "hidden|secret")

    @unittest.skipUnless(shutil.which("cmark-gfm"), "cmark-gfm is not installed")
    def test_comments_stay_text(self) -> None:
        shown = harness.output_of("cmark-gfm", "--extension", "table", self.page)
        self.assertIn(html.escape("Holds <b>a * b</b> & _c_ * [d](e), as "), shown)
        self.assertIn("<td>Either | or.</td>", shown)


if __name__ == "__main__":
    unittest.main()
