"""The faults still fit the code. Planting them takes minutes, and is left to .ci/faults."""

import unittest

from faults import FAULTS
from planting import ROOT, header_of


class Faults(unittest.TestCase):
    def test_each_has_one_place_and_a_test(self) -> None:
        for fault in FAULTS:
            with self.subTest(fault.slip):
                self.assertTrue(header_of(fault).is_file())
                self.assertTrue((ROOT / "tests" / fault.test).is_file())


if __name__ == "__main__":
    unittest.main()
