"""size_training gives answers that agree with published runs and with arithmetic."""

import re
import unittest

import harness

PROGRAM = harness.example("size_training")


def number(pattern: str, text: str) -> float:
    match = re.search(pattern, text)
    if not match:
        raise AssertionError(f"no {pattern!r} in:\n{text}")
    return float(match[1])


class SizeTraining(unittest.TestCase):
    def test_the_default_answer_trains_its_tokens_in_time(self) -> None:
        text = harness.output_of(PROGRAM)
        rate = (number(r"GPUs: (\d+)", text) * number(r"(\d+) tokens/s", text)
                * number(r"goodput +([\d.]+) %", text) / 100)
        days = 1e12 / rate / 86400
        self.assertTrue(24 < days <= 30, days)
        self.assertAlmostEqual(number(r"time +([\d.]+) d", text), days, delta=0.1)
        self.assertIn("do not pay", text)

    def test_llama_3_405b_runs_as_meta_reported(self) -> None:
        # arXiv 2407.21783: 400 TFLOP/s a GPU, or 152 tokens/s, and 419 failures in 54 days.
        text = harness.output_of(PROGRAM, "--model", "llama-3.1-405b", "--gpus", 16384, "--batch",
                                 2048, "--tokens", 15.6e12, "--deadline", "90 days")
        self.assertAlmostEqual(number(r"(\d+) tokens/s", text) / 152, 1.1, delta=0.15)
        self.assertIn("a failure every 3.1 h", text)

    def test_a_measurement_recalibrates_it(self) -> None:
        text = harness.output_of(PROGRAM, "--measured", 500, "--measured-gpus", 512, "--gpus", 512,
                                 "--deadline", "60 d")
        self.assertAlmostEqual(number(r"(\d+) tokens/s", text), 500, delta=2)

    def test_what_cannot_be_done_is_an_answer(self) -> None:
        for arguments, answer in ((("--gpus", 8), "overflows with optimizer state"),
                                  (("--deadline", "1 h"), "No size meets the deadline")):
            result = harness.run(PROGRAM, *arguments)
            self.assertEqual(result.returncode, 3)
            self.assertIn(answer, result.stdout.split("\n\n")[1])

    def test_bad_input_names_its_cause(self) -> None:
        for arguments, cause in ((("--deadline", "30"), "--deadline"), (("--model", "x"), "Llama"),
                                 (("--batch", 0), "global_batch is 0")):
            result = harness.run(PROGRAM, *arguments)
            self.assertNotIn(result.returncode, (0, 3))
            self.assertIn(cause, result.stderr)


if __name__ == "__main__":
    unittest.main()
