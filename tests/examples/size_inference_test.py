"""The answer of size_inference, against arithmetic on what it prints and its own load test."""

import math
import re
import unittest

import harness

PROGRAM = harness.example("size_inference")


def numbers(pattern: str, text: str) -> list[float]:
    match = re.search(pattern, text)
    if match is None:
        raise AssertionError(f"{pattern!r} is not in:\n{text}")
    return [float(group) for group in match.groups()]


class Launch(unittest.TestCase):
    def test_the_fleet_carries_a_spike_after_losing_a_zone(self) -> None:
        text = harness.output_of(PROGRAM)
        gpus, nodes, low, high = numbers(r"(\d+) GPUs on (\d+) nodes .*: (\d+) to (\d+) GPUs", text)
        (size,) = numbers(r"Replicas of (\d+) GPUs", text)
        each, flat_out = numbers(r"One takes ([\d.]+) req/s.*flat out, ([\d.]+)", text)
        self.assertTrue(low < gpus < high and gpus <= 8 * nodes)
        left = (gpus - 8 * math.ceil(nodes / 3)) / size
        self.assertGreaterEqual(left * each, 100 * 1.2 * 1.1)
        self.assertLess((left - 4) * each, 100 * 1.2 * 1.1 + 2 * each)

        # Two FLOPs a parameter for 1,800 tokens take from 30 to 80 % of an H100's FP8 peak.
        self.assertTrue(0.3 < flat_out * 1800 * 2 * 70e9 / (size * 1979e12) < 0.8)
        self.assertIn("At a spike of 120 req/s the promise holds", text)
        (breaks,) = numbers(r"first breaks at ([\d.]+) req/s", text)
        self.assertTrue(120 < breaks < 145, breaks)

    def test_any_accelerator_of_the_catalogue_can_serve(self) -> None:
        text = harness.output_of(PROGRAM, "--gpu", "l40s", "--model", "llama-3.1-8b", "--tensor", 1,
                                 "--rate", 5000)
        self.assertIn("on 8 x L40S", text)
        self.assertTrue(40 < sum(numbers(r"([\d.]+) GB of weights and ([\d.]+) GB", text)) < 48)

    def test_no_fleet_is_an_answer_that_says_why(self) -> None:
        for arguments, reason in [
            (["--tensor", "1", "--weights", "BF16"], "No room for the weights"),
            (["--per-token", "3 ms"], "Even idle, it misses the time per token"),
            (["--tensor", "4", "--measured-clients", "1", "--measured-per-token", "80ms"],
             "Even idle, it misses"),
        ]:
            with self.subTest(arguments):
                result = harness.run(PROGRAM, *arguments)
                self.assertEqual(result.returncode, 3)
                self.assertIn(reason, result.stdout)

    def test_bad_input_is_named(self) -> None:
        for arguments, message in [
            (["--first-token", "500"], "--first-token: .*no unit"),
            (["--rate", "-5"], "--rate"),
            (["--model", "gpt-9"], "Llama-3.1-70B"),
            (["--share", "100%"], "promise.share"),
            (["--tensor", "2", "--measured-clients", "8"], "needs first_token"),
        ]:
            with self.subTest(arguments):
                result = harness.run(PROGRAM, *arguments)
                self.assertNotIn(result.returncode, (0, 3))
                self.assertEqual(result.stdout, "")
                self.assertRegex(result.stderr, message)


if __name__ == "__main__":
    unittest.main()
