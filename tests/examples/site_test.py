"""The sample site files, through cluster_review and hall_check."""

import json
import re
import tempfile
import unittest
from pathlib import Path

import harness

DATA = harness.ROOT / "examples" / "data"
SITE = DATA / "site.toml"
PLANNED = DATA / "planned_work.toml"
LOG = DATA / "synthetic_gpu_cluster.txt"


def words_of(program: str, *arguments: object) -> str:
    """The output on one line, so that wrapping and column widths do not matter."""
    return " ".join(harness.output_of(harness.example(program), *arguments).split())


class Review(unittest.TestCase):
    def test_storage_and_power_limit_the_recommended_size(self) -> None:
        text = words_of("cluster_review", LOG, "--site", SITE)
        self.assertIn("falls short in storage read throughput, power, storage write", text)
        self.assertIn("today's 128 GPUs", text)
        # 176 busy GPUs at 0.5 GB/s, against two appliances of 20 GB/s.
        self.assertRegex(text, r"storage 88 GB/s 40 GB/s")
        self.assertRegex(text, r"add scratch appliances\W+3")
        # Four usable UPS modules of 80 kW, less the existing 150 kW.
        self.assertRegex(text, r"power facility [\d.]+ kW 170 kW")
        # 23 nodes at 290,000 and 420,000 for the rest, over five years.
        self.assertIn("hardware €1,418,000/yr", text)

    def test_flags_override_the_file(self) -> None:
        text = words_of("cluster_review", LOG, "--site", SITE, "--units", 144, "--wait", "12 h")
        self.assertIn("today's 144 GPUs", text)
        self.assertIn("within 12 h", text)

    def test_every_class_of_planned_work_adds_to_the_size(self) -> None:
        text = words_of("cluster_review", LOG, "--site", PLANNED)
        names = re.findall(r'class = .*\nname = "(.*)"', PLANNED.read_text(encoding="utf-8"))
        self.assertEqual(len(names), 6)
        needs = [float(re.findall(name + r"(?: [\d.]+){3} ([\d.]+)", text)[0]) for name in names]
        self.assertGreater(min(needs), 0)
        self.assertAlmostEqual(needs[0], 200 * 40 / 730.5 / 0.85, delta=0.06)
        logged, in_all = (int(gpus) for gpus in re.findall(r"(\d+) GPUs \(\d+ x DGX", text)[:2])
        self.assertAlmostEqual(in_all, logged + sum(needs) + 4, delta=4.3)  # whole nodes of 8


class OwnFiles(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.site = Path(folder.name) / "site.toml"

    def test_a_model_is_read_from_beside_the_file(self) -> None:
        text = PLANNED.read_text(encoding="utf-8")
        self.site.write_text(
            text.replace('"Llama-3.1-8B"', '{ config = "config.json" }'), encoding="utf-8")
        refused = harness.run(harness.example("cluster_review"), "--site", self.site)
        self.assertRegex(refused.stderr, r"planned\[5\]\.job\.model\.config: .*cannot be opened")
        self.site.with_name("config.json").write_text(json.dumps({
            "architectures": ["LlamaForCausalLM"], "model_type": "llama", "hidden_size": 4096,
            "num_hidden_layers": 32, "num_attention_heads": 32, "num_key_value_heads": 8,
            "intermediate_size": 14336, "vocab_size": 128256, "tie_word_embeddings": False}))
        self.assertEqual(words_of("cluster_review", LOG, "--site", self.site),
                         words_of("cluster_review", LOG, "--site", PLANNED))

    def test_the_answer_names_work_whose_promise_no_size_keeps(self) -> None:
        text = PLANNED.read_text(encoding="utf-8").replace('"10 days"', '"1 day"\ngpus = 8')
        self.site.write_text(text.replace('"50 ms"', '"0.1 ms"'), encoding="utf-8")
        answer = words_of("cluster_review", LOG, "--site", self.site)
        self.assertEqual(re.findall(r"No size keeps the promise of (.*?)\.", answer),
                         ["8B continued pre-training", "70B assistant"])

    def test_a_bad_file_stops_both_programs(self) -> None:
        self.site.write_text("format = 1\n[hall]\npower = 600\n")
        for program in ("cluster_review", "hall_check"):
            result = harness.run(harness.example(program), "--site", self.site)
            self.assertGreater(result.returncode, 0)
            self.assertEqual(result.stdout, "")
            self.assertRegex(result.stderr, r'site\.toml:3: hall\.power: .*"600 kW"')

    def test_hall_check_takes_the_quotes(self) -> None:
        self.site.write_text(
            'format = 1\nnode = "DGX H100"\nnodes = 10\nhall.cooling = "50 kW"\n[[upgrades]]\n'
            'lifts = "cooling"\naction = "hire chillers"\nlead_time = "3 weeks"\n'
            'increment = "20 kW"\n')
        self.assertIn("hire chillers: 3 more (3 weeks)",  # for 102 - 50 kW
                      words_of("hall_check", "--site", self.site))


class HallCheck(unittest.TestCase):
    def test_the_hall_takes_the_nodes_of_today_and_no_more(self) -> None:
        text = words_of("hall_check", "--site", SITE)
        self.assertIn("Can room B take 16 x DGX H100? Yes.", text)
        self.assertIn("the hall takes 16,", text)  # 170 kW at 10.2 kW each

    def test_flags_override_the_file_wherever_they_stand(self) -> None:
        text = words_of("hall_check", "--count", 20, "--cooling", "200kW", "--site", SITE)
        self.assertIn("20 x DGX H100? No.", text)
        self.assertIn("cooling: 204 kW needed, 50 kW supplied", text)
        self.assertIn("add UPS modules: 1 more (20 weeks)", text)
        self.assertIn("1 x HPE GB200 NVL72? No.", words_of(
            "hall_check", "--site", SITE, "--system", "hpe-gb200-nvl72", "--count", 1))


if __name__ == "__main__":
    unittest.main()
