"""renew_or_buy gives answers that agree with arithmetic."""

import re
import unittest

import harness

PROGRAM = harness.example("renew_or_buy")
DATES = ("--today", "2027-01-01", "--expires", "2027-10-01")
STEADY = (*DATES, "--low", "256 GPUs", "--growth", "0 %", "--growth-spread", "0 %",
          "--discount", "0 %")


def total(option: str, text: str) -> float:
    (row,) = re.findall(rf"^  {option} .*", text, re.MULTILINE)
    return float(re.findall(r"\$([\d,.]+)", row)[-1].replace(",", ""))


class RenewOrBuy(unittest.TestCase):
    def test_steady_demand_costs_what_arithmetic_gives(self) -> None:
        text = harness.output_of(PROGRAM, *STEADY)
        server_year = 250141.80 * (1 / 5 + 0.12) + 8 * 1.58 * 0.12 * 8760 + 12 * 2500
        self.assertAlmostEqual(total("renew", text), 32 * 43.16 * 8760 * 3, delta=1)
        self.assertAlmostEqual(total("lapse", text), 32 * 98.32 * 8760 * 3, delta=1)
        self.assertAlmostEqual(total("buy", text), 32 * server_year * 3, delta=1)
        self.assertIn("buy 32 servers", text)
        self.assertRegex(text, rf"break-even.*\${server_year / 8760 / 8:.2f}/GPU-h")
        self.assertIn("Decide by 2027-04-02", text)  # 26 weeks before

    def test_the_answer_turns_at_the_quotes_that_it_gives(self) -> None:
        text = harness.output_of(PROGRAM, *DATES)
        even, walk_away = map(float, re.findall(r"quote, at .*\$([\d.]+)", text))
        for step in (-0.01, 0.01):
            near = harness.output_of(PROGRAM, *DATES, "--quote", f"${even + step}/GPU-h")
            self.assertEqual(total("renew", near) < total("buy", near), step < 0)
            near = harness.output_of(PROGRAM, *DATES, "--quote", f"${walk_away + step}/GPU-h")
            self.assertEqual(near.startswith("Let it lapse"), step > 0)

    def test_each_option_can_win(self) -> None:
        dear = ("--server-price", "$5,000,000")
        for arguments, answer in (((*STEADY, *dear), "Renew all 256 GPUs.\nDecide by 2027-08-02"),
                                  ((*STEADY, *dear, "--peak", "356 GPUs"), "commitment to 312"),
                                  ((*dear, "--quote", "$13/GPU-h"), "rent on demand")):
            self.assertIn(answer, harness.output_of(PROGRAM, *arguments))

    def test_demand_that_nothing_can_meet_is_an_answer(self) -> None:
        result = harness.run(PROGRAM, *STEADY, "--committed", "64 GPUs", "--peak", "256 GPUs",
                             "--quota", "128 GPUs", "--room", 4)
        self.assertEqual(result.returncode, 3)
        self.assertIn("quota of 128 GPUs binds, and so does the room", result.stdout)
        self.assertIn(f"{96 * 8760 * 3} GPU-h is short", result.stdout.replace(",", ""))
        self.assertIn("more than renewing as it is, and meets", result.stdout)

    def test_buying_is_left_out_if_no_server_can_run_in_the_term(self) -> None:
        for arguments in (("--room", "0"), ("--lead-time", "5 years")):
            text = harness.output_of(PROGRAM, *STEADY, *arguments)
            self.assertIn("Renew all 256 GPUs.", text)
            self.assertIn("Buying is left out", text)
            self.assertNotIn("  buy ", text)

    def test_bad_input_names_its_cause(self) -> None:
        for arguments, cause in ((("--term", "3"), "--term"),
                                 (("--expires", "2027-02-30"), "--expires must be a date"),
                                 (("--expires", "2001-01-01"), "before today"),
                                 (("--committed", "12 GPUs"), "whole instances"),
                                 (("--low", "300 GPUs"), "--low"),
                                 (("--term", "0 years"), "--term must be above zero"),
                                 (("--room", "-1"), "--room must be zero or more"),
                                 (("--quote", "4 EUR/GPU-h"), "--staff must be in one currency")):
            result = harness.run(PROGRAM, *arguments)
            self.assertNotEqual(result.returncode, 0)
            self.assertIn(cause, result.stderr)
            self.assertEqual(result.stdout, "")


if __name__ == "__main__":
    unittest.main()
