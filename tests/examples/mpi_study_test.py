"""The MPI example on this machine alone: any split of the futures gives the same bits."""

import csv
import os
import shutil
import subprocess
import sys
import tempfile
import unittest

import harness

NOBODY = 65534
# Shared memory between ranks, and loopback for the launcher.
LOCAL_ONLY = {
    "OMPI_MCA_pml": "ob1", "OMPI_MCA_btl": "self,vader", "OMPI_MCA_oob_tcp_if_include": "lo",
    "OMPI_MCA_plm": "isolated", "OMPI_MCA_rmaps_base_oversubscribe": "1",
}


class Ranks(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = scratch.name
        self.program = shutil.copy(harness.example("mpi_study"), self.folder)
        # Open MPI is not to be run as root, so in a container the test gives that up.
        self.user = NOBODY if os.geteuid() == 0 else None
        if self.user:
            os.chown(self.folder, self.user, self.user)

    def launch(self, *command: str, **variables: str) -> subprocess.CompletedProcess[str]:
        place = {"PATH": os.environ["PATH"], "HOME": self.folder, "TMPDIR": self.folder}
        place["ASAN_OPTIONS"] = "detect_leaks=0"  # Open MPI does not free its own tables.
        return subprocess.run(
            command, env=place | LOCAL_ONLY | variables, cwd=self.folder, user=self.user,
            group=self.user, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8",
            timeout=120, check=False,
        )

    def study(self, ranks: int, *options: str) -> subprocess.CompletedProcess[str]:
        return self.launch("mpirun", "-np", str(ranks), self.program, *options)

    def test_every_split_gives_the_same_bits(self) -> None:
        one = self.study(1, "--futures", "450")
        self.assertEqual(one.returncode, 0, one.stderr)
        costs = [float(row["cost_usd"]) for row in csv.DictReader(one.stdout.splitlines())]
        self.assertEqual(len(set(costs)), 100)
        for ranks in (2, 4):
            self.assertEqual(self.study(ranks, "--futures", "450").stdout, one.stdout)
        script = shutil.copy(harness.ROOT / "examples/mpi_study/study.sbatch", self.folder)
        batch = self.launch("bash", script, "450", MPI_STUDY=self.program, SLURM_NTASKS="2",
                            SLURM_CPUS_PER_TASK="2")
        self.assertEqual(batch.stdout, one.stdout, batch.stderr)

    def test_bad_input_is_reported_once(self) -> None:
        result = self.study(2, "--futures", "0")
        self.assertEqual(result.returncode, 2)
        self.assertEqual(result.stderr.count("futures is 0; it must be above zero"), 1)


if __name__ == "__main__":
    if not harness.example("mpi_study").exists() or not shutil.which("mpirun"):
        print("skipped: mpi_study was not built, or mpirun is missing")
        sys.exit(harness.SKIPPED)
    unittest.main()
