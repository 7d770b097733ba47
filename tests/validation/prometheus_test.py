"""Synthetic readings, backfilled into a real Prometheus and read back from its HTTP API."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import unittest
import urllib.error
import urllib.parse
import urllib.request
from pathlib import Path

import harness

STEP = 60
START = (int(time.time()) // 7200 - 2) * 7200
CARD = 'Hostname="n1",modelName="NVIDIA \\"X\\"",gpu='
SERIES = {
    f'DCGM_FI_DEV_GPU_UTIL{{{CARD}"0"}}': [20, 40, 9223372036854775794, 60, 80],
    f'DCGM_FI_DEV_POWER_USAGE{{{CARD}"0"}}': [100, 200, 300, 200, 200],
    f'DCGM_FI_DEV_POWER_USAGE{{{CARD}"1",GPU_I_ID="1"}}': [150] * 5,
    f'DCGM_FI_DEV_POWER_USAGE{{{CARD}"1",GPU_I_ID="2"}}': [150] * 5,
    'node_network_receive_bytes_total{device="ib0"}': [0, 6 * 10**10, 12 * 10**10, 0, 6 * 10**10],
    'vllm:request_success_total{model_name="m"}': [500, 620, 740, 120, 240],
    'vllm:prompt_tokens_total{model_name="m"}': [50000, 62000, 74000, 12000, 24000],
    'vllm:generation_tokens_total{model_name="m"}': [5000, 6200, 7400, 1200, 2400],
}
WITHOUT_PROXY = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def backfill(folder: Path) -> None:
    lines = [f"{name} {value} {START + STEP * index}\n"
             for name, values in SERIES.items() for index, value in enumerate(values)]
    (folder / "samples").write_text("".join(lines) + "# EOF\n", encoding="utf-8")
    harness.output_of("promtool", "tsdb", "create-blocks-from", "openmetrics",
                      folder / "samples", folder / "data")


def free_address() -> str:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"127.0.0.1:{probe.getsockname()[1]}"


class RealPrometheus(unittest.TestCase):
    folder: Path
    address: str

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        backfill(cls.folder)
        (cls.folder / "config").write_text("{}\n", encoding="utf-8")
        cls.address = free_address()
        log = cls.folder / "log"
        with log.open("wb") as output:
            server = subprocess.Popen(
                ["prometheus", f"--config.file={cls.folder / 'config'}",
                 f"--storage.tsdb.path={cls.folder / 'data'}",
                 f"--web.listen-address={cls.address}"], stderr=output)
        cls.addClassCleanup(server.wait)
        cls.addClassCleanup(server.kill)
        deadline = time.monotonic() + 15
        while b"Server is ready to receive web requests" not in log.read_bytes():
            if server.poll() is not None or time.monotonic() > deadline:
                raise AssertionError(f"Prometheus did not start:\n{log.read_text('utf-8')}")
            time.sleep(0.05)

    def answer(self, path: str, **parameters: object) -> Path:
        url = f"http://{self.address}/api/v1/{path}?{urllib.parse.urlencode(parameters)}"
        file = self.folder / "answer"
        try:
            with WITHOUT_PROXY.open(url, timeout=10) as response:
                file.write_bytes(response.read())
        except urllib.error.HTTPError as refusal:
            file.write_bytes(refusal.read())
        return file

    def range_of(self, query: str) -> Path:
        return self.answer("query_range", query=query, start=START, end=START + 4 * STEP, step=STEP)

    def check(self, file: Path, expected: dict[str, float]) -> None:
        found = {row["figure"]: row["value"] for row in harness.validate("evidence", file)}
        for figure, value in expected.items():
            self.assertAlmostEqual(float(found[figure]), value, msg=figure)

    def test_a_range_gives_what_was_stored(self) -> None:
        self.check(self.range_of('{__name__=~"DCGM.*|node_.*|vllm:.*"}'), {
            "physical gpus": 2, "utilization mean": 0.5, "utilization readings": 4,
            "utilization missing": 1, "power total": 350, "received mean": 1e9,
            "received missing": 1, "completed": 480, "busy hour rate": 2, "prompt tokens": 100,
            "output tokens": 10})

    def test_an_instant(self) -> None:
        self.check(self.answer("query", query="DCGM_FI_DEV_POWER_USAGE", time=START),
                   {"power total": 250})

    def test_answers_that_say_too_little_are_refused(self) -> None:
        for query, cause in [("avg(DCGM_FI_DEV_GPU_UTIL)", "no __name__"),
                             ("absent_metric", "matched no series"), ("up{", "refused the query")]:
            result = harness.run(harness.BUILD / "tests" / "validate", "evidence",
                                 self.range_of(query))
            self.assertEqual(result.returncode, 1)
            self.assertIn(cause, result.stderr)


if __name__ == "__main__":
    os.environ["PATH"] += os.pathsep + str(harness.ROOT / "build" / "prometheus" / "usr" / "bin")
    if not (shutil.which("prometheus") and shutil.which("promtool")):
        print("skipped: prometheus and promtool are not installed")
        sys.exit(harness.SKIPPED)
    unittest.main()
