"""The reader of SkyPilot's catalogue on real files, and the shipped prices against their source."""

import csv
import unittest
from pathlib import Path

import harness

FOLDER = harness.data_folder() / "facility"
GOOGLE_GPUS = {"a3-highgpu": "H100", "a3-megagpu": "H100-MEGA", "a3-ultragpu": "H200"}
Row = dict[str, str]


def rows_of(path: Path) -> list[Row]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def total(*cells: str) -> str:
    return f"{sum(map(float, cells)):.6f}" if all(cells) else ""


def offer_of(*parts: Row) -> tuple[object, ...]:
    host, gpus = parts[0], parts[-1]
    return (host["InstanceType"], host["Region"], host.get("AvailabilityZone", ""),
            gpus["AcceleratorName"], float(gpus["AcceleratorCount"]),
            total(*(part["Price"] for part in parts)),
            total(*(part["SpotPrice"] for part in parts)))


def offers_in(path: Path) -> list[tuple[object, ...]]:
    return [(row["instance"], row["region"], row["zone"], row["gpu"], float(row["gpus"]),
             row["on_demand"], row["spot"]) for row in harness.validate("prices", path)]


class Prices(unittest.TestCase):
    def test_every_priced_row_is_an_offer(self) -> None:
        for provider in ("aws", "azure", "lambda", "nebius"):
            with self.subTest(provider):
                path = FOLDER / "skypilot" / provider / "vms.csv"
                priced = [row for row in rows_of(path) if row["Price"] or row["SpotPrice"]]
                self.assertEqual(offers_in(path), [offer_of(row) for row in priced])

    def test_google_hosts_and_gpus_add_within_a_zone(self) -> None:
        path = FOLDER / "skypilot" / "gcp" / "vms.csv"
        rows = rows_of(path)
        expected = [
            offer_of(host, gpus) for host in rows for gpus in rows
            if host["AvailabilityZone"] == gpus["AvailabilityZone"]
            and host["InstanceType"].endswith(f"-{gpus['AcceleratorCount']}g")
            and GOOGLE_GPUS.get(host["InstanceType"].rpartition("-")[0]) == gpus["AcceleratorName"]
        ]
        self.assertTrue(expected)
        self.assertEqual(offers_in(path), expected)

    def test_shipped_offers_are_the_listed_ones_with_date_and_source(self) -> None:
        listed = {(row["instance"], row["term_years"]): row
                  for row in rows_of(FOLDER / "commitments.csv")}
        shipped = harness.validate("shipped-prices")
        self.assertTrue(shipped)
        for offer in shipped:
            with self.subTest(offer):
                row = listed[offer["instance"], offer["term_years"]]
                self.assertEqual(
                    [offer[name] for name in ("gpu", "gpus", "region", "on_demand", "committed")],
                    [row["gpu"], row["gpus"], row["region"], total(row["on_demand_usd_h"]),
                     total(row["committed_usd_h"])])
                self.assertRegex(offer["as_of"], r"^\d{4}-\d\d-\d\d$")
                self.assertTrue(offer["source"])


if __name__ == "__main__":
    unittest.main()
