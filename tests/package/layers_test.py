"""The folders' order, and what each umbrella may include."""

import re
import unittest
from pathlib import Path

import harness

INCLUDE = harness.ROOT / "include"
FOLDERS = ["units", "math", "capacity", "hardware", "facility", "workloads", "cost", "catalog",
           "simulate", "forecast", "telemetry", "planning", "report"]
HEAVY = re.compile(r"fmt/|boost/math/|nlohmann/|(io|i|o|s|f)stream$")


def includes_of(header: Path) -> list[str]:
    return re.findall(r'^#include [<"]([^>"]+)', header.read_text(encoding="utf-8"), re.MULTILINE)


def reached_from(name: str) -> set[str]:
    reached, pending = {name}, [name]
    while pending:
        for included in set(includes_of(INCLUDE / pending.pop())) - reached:
            reached.add(included)
            if included.startswith("plenum/"):
                pending.append(included)
    return reached


def rank(name: str) -> int:
    if name == "plenum/version.hpp":
        return -1
    return FOLDERS.index(name.split("/")[1].removesuffix(".hpp"))


HEADERS = [path.relative_to(INCLUDE).as_posix() for path in INCLUDE.rglob("*.hpp")]


class Layers(unittest.TestCase):
    def test_a_folder_includes_only_those_before_it(self) -> None:
        for header in set(HEADERS) - {"plenum/plenum.hpp"}:
            for included in includes_of(INCLUDE / header):
                if included.startswith("plenum/"):
                    self.assertLessEqual(rank(included), rank(header), f"{header}: {included}")

    def test_the_model_umbrellas_are_light(self) -> None:
        for folder in FOLDERS[: FOLDERS.index("catalog") + 1]:
            heavy = [name for name in reached_from(f"plenum/{folder}.hpp") if HEAVY.match(name)]
            self.assertEqual(heavy, [], folder)

    def test_the_dependencies_are_boost_and_fmt(self) -> None:
        folders = {name.split("/")[0] for name in reached_from("plenum/plenum.hpp") if "/" in name}
        self.assertEqual(folders, {"plenum", "boost", "fmt"})

    def test_plenum_hpp_has_all_but_json(self) -> None:
        whole = reached_from("plenum/plenum.hpp")
        for header in HEADERS:
            if header.endswith("/json.hpp"):
                whole |= reached_from(header)
        self.assertEqual(set(HEADERS) - whole, set())


if __name__ == "__main__":
    unittest.main()
