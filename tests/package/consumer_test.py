"""A user's program, outside the checkout, in each way of taking the library."""

import json
import re
import shlex
import shutil
import tarfile
import tempfile
import unittest
from pathlib import Path

import harness

LIBRARIES = ["Boost", "fmt"]


class Consumers(unittest.TestCase):
    def setUp(self) -> None:
        self.scratch = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.scratch)
        self.source, self.build = self.scratch / "consumer", self.scratch / "build"
        shutil.copytree(Path(__file__).parent / "consumer", self.source)
        package = (harness.BUILD / "plenumConfigVersion.cmake").read_text(encoding="utf-8")
        self.version: str = re.findall(r'PACKAGE_VERSION "([\d.]+)"', package)[0]

    def installed(self) -> Path:
        """A prefix that has moved since the install."""
        harness.output_of("cmake", "--install", harness.BUILD, "--prefix", self.scratch / "first")
        return (self.scratch / "first").rename(self.scratch / "moved")

    def configure(self, *options: str) -> None:
        harness.output_of("cmake", "-S", self.source, "-B", self.build, "-G", "Ninja",
                          "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", f"-DVERSION={self.version}",
                          *options)

    def cache(self) -> dict[str, str]:
        text = (self.build / "CMakeCache.txt").read_text(encoding="utf-8")
        return dict(re.findall(r"^([\w-]+):\w+=(.*)", text, re.MULTILINE))

    def flags(self) -> list[str]:
        """Those of the one file that is compiled."""
        [entry] = json.loads((self.build / "compile_commands.json").read_text(encoding="utf-8"))
        return shlex.split(entry["command"].split(" -o ")[0])[1:]

    def assert_answers(self, program: Path) -> None:
        number = int("".join(part.zfill(2) for part in self.version.split(".")))
        self.assertEqual(harness.output_of(program), f"{self.version} is {number}: 652.8 kW\n")

    def assert_builds(self) -> None:
        harness.output_of("cmake", "--build", self.build)
        self.assert_answers(self.build / "consumer")

    def test_find_package(self) -> None:
        prefix = self.installed()
        self.configure(f"-DCMAKE_PREFIX_PATH={prefix}")
        self.assertIn(str(prefix / "include"), self.flags())
        self.assert_builds()

    def test_pkg_config(self) -> None:
        prefix = self.installed()
        flags = harness.output_of("env", f"PKG_CONFIG_PATH={prefix / 'share' / 'pkgconfig'}",
                                  "pkg-config", "--cflags", "--libs", f"plenum = {self.version}")
        harness.output_of(harness.CXX, "-std=c++20", self.source / "main.cpp", *shlex.split(flags),
                          "-o", self.scratch / "program")
        self.assert_answers(self.scratch / "program")

    def test_archive(self) -> None:
        harness.output_of("cpack", "--config", harness.BUILD / "CPackConfig.cmake",
                          "-B", self.scratch)
        prefix = self.scratch / f"plenum-{self.version}"
        with tarfile.open(f"{prefix}.tar.gz") as archive:
            archive.extractall(self.scratch)
        self.assertTrue((prefix / "share" / "doc" / "plenum" / "LICENSE").is_file())
        self.configure(f"-DCMAKE_PREFIX_PATH={prefix}")
        self.assertIn(str(prefix / "include"), self.flags())
        self.assert_builds()

    def test_fetch_content(self) -> None:
        repository = self.scratch / "plenum"
        harness.output_of("git", "init", repository)
        git = ("git", "-C", harness.ROOT, f"--git-dir={repository / '.git'}", "--work-tree=.",
               "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false")
        harness.output_of(*git, "add", "CMakeLists.txt", "LICENSE", "include")
        harness.output_of(*git, "commit", "--message=The working tree")
        harness.output_of(*git, "branch", "release")
        self.configure(f"-DREPOSITORY={repository.as_uri()}")
        self.assert_builds()

    def test_add_subdirectory(self) -> None:
        self.configure(f"-DFOLDER={harness.ROOT}")
        self.assert_builds()
        own_flags = re.compile(r"-std=\w+\+\+2\w|-DFMT_\w+|-DBOOST_\w+")
        self.assertEqual([flag for flag in self.flags() if not own_flags.fullmatch(flag)],
                         [f"-I{harness.ROOT / 'include'}"])
        self.assertIn("Total Tests: 0", harness.output_of("ctest", "--test-dir", self.build, "-N"))
        harness.output_of("cmake", "--install", self.build, "--prefix", self.scratch / "prefix")
        self.assertFalse((self.scratch / "prefix").exists())
        self.assertEqual(list(self.build.rglob("CPack*")), [])

    def test_a_subproject_caches_only_its_options_and_libraries(self) -> None:
        (self.scratch / "empty").mkdir()
        (self.scratch / "empty" / "CMakeLists.txt").write_text(
            "add_library(plenum::plenum INTERFACE IMPORTED GLOBAL)\n", encoding="utf-8")
        self.configure(f"-DFOLDER={self.scratch / 'empty'}")
        without = self.cache()
        self.configure(f"-DFOLDER={harness.ROOT}")
        changed = {name: value for name, value in self.cache().items() - without.items()
                   if not re.fullmatch(r"FOLDER|plenum_\w+|.*-ADVANCED", name)}
        for library in [*LIBRARIES, "boost_headers"]:
            del changed[f"{library}_DIR"]
        self.assertEqual(changed, {"PLENUM_BUILD_EXAMPLES": "OFF", "PLENUM_BUILD_TESTS": "OFF",
                                   "PLENUM_INSTALL": "OFF"})

    def test_the_parents_own_libraries_are_used(self) -> None:
        no_search = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{library}=ON" for library in LIBRARIES]
        for way in [f"-DCMAKE_PREFIX_PATH={self.installed()}", f"-DFOLDER={harness.ROOT}"]:
            with self.subTest(way):
                self.configure(way, "-DOWN_LIBRARIES=ON", *no_search)
                self.assertIn("-DFROM_OWN_FMT", self.flags())


if __name__ == "__main__":
    unittest.main()
