"""The decision record, as an operator gets it from cluster_review."""

import csv
import io
import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

import harness
import page_check

REVIEW = harness.example("cluster_review")
DATA = harness.ROOT / "examples" / "data"
LOG = DATA / "synthetic_gpu_cluster.txt"
SITES = DATA / "sites"
RESEARCH = (SITES / "research_cluster.txt", "--site", SITES / "research_cluster.toml")
INFERENCE = ("--site", SITES / "inference_service.toml", "--as-of", "2027-01-04")
TRAINING = ("--site", SITES / "training_build_out.toml", "--as-of", "2027-01-04")


def record_of(*arguments: object) -> Any:
    return json.loads(harness.output_of(REVIEW, *arguments, "--format", "json"))


def due_now(record: Any) -> dict[str, Any]:
    actions = record["decision"]["actions"]
    return {each["kind"]: each for each in actions if each["order_by"]["from_today_s"] == 0}


class ThreeSites(unittest.TestCase):
    def test_a_queue_that_is_a_policy_problem(self) -> None:
        self.assertEqual(RESEARCH[0].read_text(encoding="utf-8"), harness.output_of(
            harness.example("synthetic_log"), "--gpus", 192, "--jobs-per-user", 1, "--seed", 2))
        record = record_of(*RESEARCH)
        self.assertEqual(record["decision"]["kind"], "change_policy")
        self.assertEqual(list(due_now(record)), ["policy"])
        self.assertIn("caps on each user", due_now(record)["policy"]["what"])
        self.assertEqual({each["cause"] for each in record["classes"] if not each["keeps_promise"]},
                         {"policy"})

    def test_a_service_that_needs_reserve(self) -> None:
        record = record_of(*INFERENCE)
        # 600 requests a second at 20 each fill 30 replicas of 2 GPUs. A spike makes 38, a rollout
        # 42, and those must be left when a third of the nodes are lost: at least 126 GPUs.
        self.assertEqual((record["decision"]["kind"], record["capacity"]["installed"]), ("buy", 72))
        self.assertIn("The load alone takes 60;", record["decision"]["reason"])
        order = due_now(record)["purchase"]
        self.assertTrue(126 <= 72 + order["units"] <= 160, order)
        self.assertEqual(order["price"], 260_000 * order["units"] / 8)
        self.assertEqual(order["ready"]["date"][:7], "2027-05")  # 3 months, and one to validate

    def test_a_build_out_that_power_limits(self) -> None:
        record = record_of(*TRAINING)
        self.assertEqual(record["decision"]["kind"], "upgrade_facility")
        module = due_now(record)["upgrade"]
        self.assertEqual((module["what"], module["price"]), ("add a power module", 1_900_000))
        ready = module["ready"]["from_today_s"]
        before = [month["capacity"] for month in record["outlook"]["months"]
                  if month["start"]["from_today_s"] < ready]
        self.assertLessEqual(max(before) / 8 * 10.2, 380)  # kW
        self.assertGreater(record["outlook"]["months"][-1]["capacity"] / 8 * 10.2, 380)


class Files(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.folder / name

    def planned(self, terms: str, top: str = "nodes = 8") -> Any:
        """For work that keeps 82 GPUs busy, and so needs 11 nodes."""
        return record_of("--site", self.write("site.toml", f"""format = 1
            node = "DGX H100"
            planned = [{{class="batch", name="w", volume="300 jobs/month", intensity="200 GPU-h"}}]
            {top}
            [decision]
            {terms}"""))

    def test_an_order_that_rests_on_a_guess_waits_for_confirmation(self) -> None:
        facts = ("--units", 128, "--wait", "4 h")
        for given, guesses in (((), 2), (facts[:2], 1), (facts, 0)):
            decision = record_of(LOG, *given)["decision"]
            self.assertEqual((decision["kind"], len(decision["to_confirm"])),
                             ("confirm_first" if guesses else "buy", guesses))

    def test_an_unmet_need_is_never_buy_nothing(self) -> None:
        on_order = 'holdings = [{name = "PO 7", kind = "on order", units = 80, ready = "2 months"}]'
        for terms, kind, words in (('budget = "$100,000"', "falls_short", "the budget"),
                                   ('lead_time = "40 months"', "falls_short", "in service sooner"),
                                   ('shortfall_price = "$0.01/h"', "falls_short", "costs less"),
                                   ('rental_price = "$0.50/h"', "rent", "Rent for"),
                                   (on_order, "buy_nothing", "80 GPUs that the site has already")):
            decision = self.planned(terms)["decision"]
            self.assertEqual(decision["kind"], kind, terms)
            self.assertIn(words, decision["headline"] + decision["reason"])

    def batch_site(self, top: str, footprint: str = "") -> Path:
        """Ten jobs a month of 500 GPU-hours keep 6.85 GPUs busy."""
        return self.write("site.toml", f"""format = 1
            {top}
            [[planned]]
            class = "batch"
            name = "w"
            volume = "10 jobs/month"
            intensity = "500 GPU-h"
            footprint = {{{footprint}}}""")

    def test_a_limit_that_no_order_cures_falls_short(self) -> None:
        dgx = 'node = "DGX H100"\nnodes = '
        large = 'gpu_memory = "140 GB"'
        for top, footprint, limit, demand, supply in (
                (dgx + "16", large, ("GPU memory", "B"), 140e9, 80e9),
                (dgx + "0", large, ("GPU memory", "B"), 140e9, 80e9),  # though an order is due
                ('node = {name = "cpu", cores = 128}\nnodes = 9', "", ("GPUs", "GPU"), 6.85, 0),
                (dgx + "2", "cores = 50", ("host cores", "core"), 6.85 * 50, 2 * 112),
                (dgx + '2\nhall = {power = "5 kW"}', "", ("power", "W"), 10_200, 5_000)):
            result = harness.run(REVIEW, "--site", self.batch_site(top, footprint), "--check",
                                 "--format", "json")
            self.assertEqual(result.returncode, 3, result.stderr)
            self.assertIn(f"shortfall in {limit[0]}", result.stderr)
            record = json.loads(result.stdout)
            decision = record["decision"]
            self.assertEqual(decision["kind"], "falls_short", top)
            self.assertIn(f"falls short in {limit[0]}", decision["headline"])
            self.assertNotIn("lasts to the end", decision["reason"])
            self.assertNotIn("Now: order", decision["headline"])
            (unmet,) = decision["unmet_limits"]
            self.assertEqual((unmet["name"], unmet["unit"], unmet["supply"]), (*limit, supply))
            self.assertAlmostEqual(unmet["demand"] / demand, 1, places=3)
            self.assertEqual(record["classes"][0]["limited_by"], limit[0])
            self.assertEqual(record["capacity"]["needed"], 8 if supply else 0)

    def test_spare_nodes_supply_what_the_fewest_would_lack(self) -> None:
        # The work takes 342 cores: one node has 112, and sixteen have 1,792.
        site = self.batch_site('node = "DGX H100"\nnodes = 16', "cores = 50")
        record = record_of("--site", site, "--check")
        self.assertEqual(record["decision"]["kind"], "buy_nothing")
        (work,) = record["classes"]
        self.assertEqual([work[key] for key in ("keeps_promise", "limited_by", "cause", "promise")],
                         [True, None, None, "short_queue"])

    def test_a_project_that_will_not_fit_falls_short(self) -> None:
        decision = record_of("--site", self.batch_site("""node = "DGX H100"
            nodes = 16
            [[pipeline]]
            probability = "100 %"
            start = {likely = "6 months"}
            [pipeline.work]
            class = "batch"
            name = "large"
            volume = "1 job/month"
            intensity = "500 GPU-h"
            footprint = {gpu_memory = "140 GB"}"""))["decision"]
        self.assertEqual(decision["kind"], "falls_short")
        (unmet,) = decision["unmet_limits"]
        self.assertEqual(unmet["name"], "GPU memory")
        self.assertAlmostEqual(unmet["from"]["from_today_s"] / (730 * 3600), 6)

    def test_a_resource_has_one_name_and_a_number_with_its_unit(self) -> None:
        record = record_of(*TRAINING)
        for rows in (record["capacity"]["resources"], record["outlook"]["limits"]):
            supplies = {each["name"]: (each["supply"], each["unit"]) for each in rows}
            self.assertEqual(supplies[record["resource"]], (32 * 8, "GPU"))
            self.assertEqual(supplies["power"], (380_000, "W"))
        self.assertEqual(due_now(record)["upgrade"]["lifts"], ["power"])

    def test_a_cluster_that_is_yet_to_be_built(self) -> None:
        for top in ("", "nodes = 0"):
            record = self.planned("", top)
            self.assertEqual(record["capacity"]["installed"], 0)
            self.assertEqual(due_now(record)["purchase"]["count"], 11)

    def test_the_years_add_up_to_the_expected_cost(self) -> None:
        record = self.planned('rental_price = "$2.00/h"\ndiscount_rate = "0 %"')
        costs = record["costs"]
        for part in ("running", "energy", "rental"):
            self.assertAlmostEqual(sum(year[part] for year in costs["years"])
                                   / costs["expected"][part], 1, delta=0.03, msg=part)
        self.assertAlmostEqual(sum(year["orders"] for year in costs["years"]),
                               record["decision"]["outlay"])
        chosen = next(each for each in record["options"] if each["chosen"])
        self.assertAlmostEqual(sum(costs["expected"].values()), chosen["expected_cost"], delta=1)
        # A GPU costs $31,268 over five years and $4,740 a year to hold, or $1.25 an hour. A busy
        # one draws 1.02 kW more, at a PUE of 1.58 and $0.12, and so saves $1.81 of the rent.
        self.assertAlmostEqual(costs["rental"]["buy_above"], 1.25 / 1.81, delta=0.01)

    def test_a_likely_generation_is_ordered(self) -> None:
        record = self.planned("", """nodes = 11
            drivers = {users = "40 %", retraining = "40 %"}
            scenarios = [{name = "next", generation = {after = "6 months", speed_up = 3}}]""")
        self.assertIn("successor to DGX H100",
                      [each["what"] for each in record["decision"]["actions"]])

    def test_measured_traffic_reaches_the_plan(self) -> None:
        site = self.write("site.toml", """format = 1
            node = "DGX H100"
            nodes = 1
            [[planned]]
            class = "inference"
            name = "chat"
            model = "Llama-3.1-70B"
            volume = "0.1 req/s"
            requests = { prompt.mean = 2000, output.mean = 400 }""")
        rows = "".join(f"{n / 50},2000,400\n" for n in range(500))
        requests = self.write("requests.csv", "time,prompt_tokens,output_tokens\n" + rows)
        needs = [record_of(*files, "--site", site)["capacity"]["needed"]
                 for files in ((), (requests,))]
        self.assertGreater(needs[1], 2 * needs[0])

    def test_a_log_of_minutes_yields_no_plan(self) -> None:
        rows = "".join(f"{n}|2026-01-05T10:0{n}:00|2026-01-05T10:0{n}:30|00:01:00|gres/gpu=8\n"
                       for n in range(1, 9))
        log = self.write("jobs.txt", "JobID|Submit|Start|Elapsed|AllocTRES\n" + rows)
        record = record_of(log, "--units", 8, "--check")
        self.assertEqual((record["decision"]["kind"], record["decision"]["actions"]),
                         ("no_conclusion", []))
        self.assertIn("14 days", record["to_collect"][0])

    def test_no_waits_and_no_size_yield_an_uncalibrated_table(self) -> None:
        rows = "".join(f"{n},{n * 3600},{5000 + n % 7 * 4000},{2 ** (n % 4)}\n" for n in range(500))
        log = self.write("jobs.csv", "job_id,submit_time,duration,num_gpu\n" + rows)
        text = harness.output_of(REVIEW, log).split("Appendix")[0]
        self.assertIn("No conclusion", text)
        self.assertRegex(text, r"Size against wait, uncalibrated\n.*\n( +\d+ .*\n){5}")
        self.assertRegex(text, r"utilization +unknown")

    def test_a_size_that_the_log_contradicts_is_to_be_confirmed(self) -> None:
        decision = record_of(LOG, "--units", 64, "--wait", "4 h")["decision"]
        self.assertEqual(decision["kind"], "confirm_first")
        self.assertIn("only 64 GPUs, though its jobs held 128", decision["headline"])

    def test_the_forms_agree_and_repeat(self) -> None:
        given = (LOG, "--site", DATA / "site.toml")
        record = record_of(*given)
        decision = record["decision"]
        prices = [each["price"] or 0 for each in decision["actions"]]
        self.assertEqual(decision["outlay"], sum(prices))
        forms = {form: harness.output_of(REVIEW, *given, "--format", form)
                 for form in ("text", "markdown", "html", "csv")}
        for form, text in forms.items():
            self.assertIn(f"€{decision['outlay']:,.0f}", text, form)
        self.assertLessEqual(max(map(len, forms["text"].splitlines())), 100)
        cells = {(row["section"], row["name"]): row["number"]
                 for row in csv.DictReader(io.StringIO(forms["csv"])) if row["number"]}
        self.assertEqual(float(cells["Capacity", "needed"]), record["capacity"]["needed"])
        self.assertEqual(record_of(*given), record)
        self.assertNotEqual(record_of(*given, "--seed", 2)["outlook"], record["outlook"])

    def test_the_json_follows_the_schema(self) -> None:
        jsonschema = harness.module("jsonschema")
        schema = json.loads((harness.ROOT / "docs" / "record.schema.json").read_text("utf-8"))
        record = record_of(*TRAINING)
        jsonschema.validate(record, schema)
        record["decision"]["kind"] = "panic"
        self.assertRaises(jsonschema.ValidationError, jsonschema.validate, record, schema)

    def test_a_month_later(self) -> None:
        log = self.write("jobs.txt", harness.output_of(harness.example("synthetic_log"),
                                                       "--days", 60))
        last = self.folder / "last.json"
        harness.output_of(REVIEW, log, "--to", "2026-04-01", "--format", "json", "--output", last)
        later = harness.run(REVIEW, log, "--previous", last, "--view", "monthly", "--check")
        self.assertEqual(later.returncode, 3)
        self.assertRegex(later.stdout, r"date +2026-04-01 +2026-05-0")
        self.assertRegex(later.stdout, r"Over \d\d days, submitted work ran")
        self.assertRegex(later.stdout, r"forecast drift +clear")
        self.assertNotIn("The last week", later.stdout)
        refused = harness.run(REVIEW, log, "--to", "2026-03-25", "--previous", last)
        self.assertIn("is after this one's", refused.stderr)

    def test_the_starter_site_file_reads_back_as_it_is_and_filled_in(self) -> None:
        site = self.folder / "site.toml"
        first = record_of(LOG, "--units", 144, "--write-site", site)
        self.assertEqual(record_of(LOG, "--site", site), first)
        text = site.read_text(encoding="utf-8")
        filled = self.write("filled.toml", re.sub(r"(?m)^# (\w+ = |\[)", r"\1", text))
        self.assertEqual(record_of(LOG, "--site", filled)["site_name"], "Our cluster")
        self.assertEqual(harness.run(REVIEW, LOG, "--write-site", site).returncode, 2)
        self.assertEqual(harness.run(REVIEW, LOG, "--site", site, "--output", site).returncode, 1)
        self.assertEqual(site.read_text(encoding="utf-8"), text)

    def test_the_starter_site_file_of_processors_keeps_the_promise_given(self) -> None:
        site = self.folder / "site.toml"
        record_of(LOG, "--unit", "processors", "--wait", "2 h", "--write-site", site)
        text = site.read_text(encoding="utf-8")
        self.assertIn('\nwait = "2 h"', text)
        filled = self.write("filled.toml", text.replace("# node", "node"))
        self.assertIn("CPU node", harness.output_of(REVIEW, LOG, "--site", filled))

    def test_names_stay_text(self) -> None:
        name = "=1+1<script>x</script>|*a*\x1b[2J"
        log = self.write("jobs.txt", LOG.read_text(encoding="utf-8").replace("|", "^")
                         .replace("^synthetic^", f"^{name}^").replace("^vision^", f"^{name}^"))
        forms = {form: harness.output_of(REVIEW, log, "--delimiter", "^", "--format", form)
                 for form in ("text", "markdown", "html", "csv", "json")}
        for form, text in forms.items():
            self.assertIn("1+1", text, form)
            self.assertNotIn("\x1b", text, form)
        self.assertNotIn("<script", forms["html"])
        self.assertNotRegex(forms["markdown"], r"(?<!\\)<script|(?<!\\)\|\\?\*a")
        for row in csv.reader(io.StringIO(forms["csv"])):
            self.assertEqual([cell for cell in row if cell.startswith("=")], [])
        self.assertEqual(json.loads(forms["json"])["last_week"]["jobs"][0]["name"], name)

    def test_colour_only_on_a_terminal_that_wants_it(self) -> None:
        for refusal, coloured in (("", True), ("1", False)):
            screen, terminal = harness.terminal()
            self.addCleanup(os.close, screen)
            self.addCleanup(os.close, terminal)
            subprocess.run([REVIEW, *map(str, INFERENCE), "--view", "weekly"], stdout=terminal,
                           env=os.environ | {"NO_COLOR": refusal}, check=True)
            self.assertEqual(b"\x1b[" in os.read(screen, 4000), coloured)

    @unittest.skipIf(page_check.missing(), page_check.missing())
    def test_the_pages_in_a_browser(self) -> None:
        page = self.folder / "record.html"
        with page_check.browser() as driver:
            for given, charts in (((LOG, "--site", DATA / "site.toml"), 7), (TRAINING, 5)):
                harness.output_of(REVIEW, *given, "--format", "html", "--output", page)
                self.assertEqual(page.read_text(encoding="utf-8").count("<figure"), charts)
                self.assertEqual(page_check.problems_in(page, driver=driver), [])


if __name__ == "__main__":
    unittest.main()
