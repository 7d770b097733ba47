"""The answers of hall_check, against arithmetic done by hand."""

import re
import unittest

import harness

PROGRAM = harness.example("hall_check")
AIR_HALL = (
    "--system dgx_h100 --per-rack 4 --power 0.6MW --rack-power 41kW --cooling 200tons --racks 20 "
    "--rack-air-cooling 45kW --airflow 100000CFM --inlet 75F --rack-units 48U "
    "--floor-loading 250lb/ft2"
).split()


class SampleHall(unittest.TestCase):
    """Four racks of 132 kW on top of 560 kW make 1,088 kW."""

    def setUp(self) -> None:
        self.text = harness.output_of(PROGRAM)

    def test_answers_no_and_says_that_the_hall_is_assumed(self) -> None:
        question, answer = self.text.splitlines()[:2]
        self.assertIn("assumptions", question)
        self.assertIn("4 x HPE GB200 NVL72", question)
        self.assertEqual(answer, "No.")
        # HPE does not say how many of the rack's supplies it needs.
        self.assertIn("Unchecked, for want of a figure: spare power supplies.\n", self.text)

    def test_orders_come_longest_lead_time_first(self) -> None:
        self.assertIn("Order first: add transformers.", self.text)
        self.assertEqual(re.findall(r"^  \d\. (.*) \((\d+) weeks", self.text, re.M), [
            ("add transformers: 2 more", "128"),  # one on each path
            ("add UPS modules: 1 more", "40"),
            ("add coolant distribution units and pipework", "35"),
        ])

    def test_the_transformer_carries_losses_and_cooling(self) -> None:
        kilowatts = (1088 / 0.985 / 0.97 + 6 * 2) * 1.25 + 20
        self.assertIn(f"{kilowatts / 1000:.3f} MW needed, 1.425 MW supplied", self.text)

    def test_three_racks_fit(self) -> None:
        # 400 kW of CDUs take three racks of 115 kW, and 1,000 kW of UPS gives the racks 985 kW.
        self.assertIn("takes at most 3. With one more, power: 528 kW needed, 425 kW", self.text)
        self.assertIn("strands 29 kW of power, 344 kW of cooling, 15 racks", self.text)
        self.assertIn("\nNot known: nothing fails", harness.output_of(PROGRAM, "--count", 3))


class OwnHall(unittest.TestCase):
    def test_58_servers_fit_in_600_kw_and_59_do_not(self) -> None:
        self.assertIn("\nYes.\n", harness.output_of(PROGRAM, *AIR_HALL, "--count", 58))
        text = harness.output_of(PROGRAM, *AIR_HALL, "--count", 59)
        self.assertIn("\nNo.\n", text)
        self.assertIn("takes 58, at 4 a rack", text)

    def test_thinner_racks_come_before_an_order(self) -> None:
        crowded = " ".join(AIR_HALL).replace("--per-rack 4", "--per-rack 5").split()
        text = harness.output_of(PROGRAM, *crowded, "--count", 10)
        self.assertIn("No.\nBut nothing fails at 4 a rack, in place of 5.", text)

    def test_a_missing_figure_is_no_pass(self) -> None:
        text = harness.output_of(PROGRAM, "--power", "2 MW")
        self.assertIn("\nNot known", text)
        self.assertIn("takes at most 15.", text)
        self.assertRegex(text, "Unchecked.*liquid cooling")

    def test_bad_input_is_named(self) -> None:
        for arguments, message in [
            (["--power", "600"], "--power: .*no unit"),
            (["--power", "600 kVA"], "--power: .*apparent power"),
            (["--system", "gb900"], "dgx-gb200-nvl72"),
            (["--count", "0"], "nodes is 0"),
            (["--per-rack", "2"], "whole rack"),
        ]:
            with self.subTest(arguments):
                result = harness.run(PROGRAM, *arguments)
                self.assertEqual((result.returncode, result.stdout), (2, ""))
                self.assertRegex(result.stderr, message)


if __name__ == "__main__":
    unittest.main()
