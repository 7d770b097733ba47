"""Real exports of one Slurm cluster: 48 H100s and 16 A100s on eight nodes, one of them drained."""

import unittest

import harness

FORMATS = harness.data_folder() / "slurm" / "formats"


def figures(name: str) -> dict[str, str]:
    return {row["figure"]: row["value"] for row in harness.validate("evidence", FORMATS / name)}


class RealExports(unittest.TestCase):
    def test_every_full_listing_gives_the_inventory(self) -> None:
        for name in ["sinfo_N.txt", "sinfo_N_fixed.txt", "scontrol_nodes.txt",
                     "scontrol_nodes_oneline.txt"]:
            with self.subTest(name):
                found = figures(name)
                self.assertAlmostEqual(float(found.pop("memory")) / 2**40, 4)
                self.assertEqual(found, {
                    "nodes": "8", "out of service": "1", "cores": "512", "gpus a100": "16",
                    "gpus h100": "48", "partition a100": "2", "partition cpu": "6",
                    "partition gpu": "6"})

    def test_the_summary_leaves_sizes_unknown(self) -> None:
        found = figures("sinfo_default.txt")
        self.assertEqual([found[key] for key in ["nodes", "cores", "gpus"]], ["8", "", ""])

    def test_downtime(self) -> None:
        self.assertEqual(figures("sacctmgr_events.txt"), {
            "seconds out node06": "0", "seconds out node08": "28",
            "out since node05": "1798201307"})

    def test_wait_reasons_count_array_tasks(self) -> None:
        tasks = {"Resources": 8, "Priority": 2, "AssocMaxJobsLimit": 1, "Dependency": 1,
                 "QOSMaxGRESPerUser": 1, "JobArrayTaskLimit": 6, "JobHeldUser": 1}
        expected = {f"waiting {reason}": str(count) for reason, count in tasks.items()}
        for name in ["squeue_default.txt", "squeue_reasons.txt"]:
            self.assertEqual(figures(name), {"samples": "1", **expected}, name)

    def test_a_public_list_of_nodes(self) -> None:
        found = figures("../../traces/openb_node_list_all_node.csv")
        gpus = {"g2": 4392, "t4": 842, "g3": 312, "p100": 265, "v100m32": 204, "v100m16": 195,
                "a10": 2}
        del found["memory"]
        self.assertEqual(found, {"nodes": "1523", "out of service": "0", "cores": "125514",
                                 **{f"gpus {model}": str(count) for model, count in gpus.items()}})

    def test_public_series(self) -> None:
        path = harness.data_folder() / "forecast" / "hpc_weekly.csv"
        names = [line.split(",")[0] for line in path.read_text().splitlines()[1:]]
        self.assertEqual(figures(str(path)),
                         {f"points {name}": str(names.count(name)) for name in set(names)})

    def test_job_logs_are_taken_for_nothing_else(self) -> None:
        for name in ["sacct_P_D.txt", "sacct_all_fields.txt", "sacct_noheader.txt",
                     "sacct_fixed_wide.txt", "sacct_raw_fields.txt", "sacct.json"]:
            self.assertEqual(
                figures(name), {"jobs": "38", "gpu seconds": "4553", "core seconds": "15124"}, name)


if __name__ == "__main__":
    unittest.main()
