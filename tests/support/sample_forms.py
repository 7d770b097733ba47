"""The sample documents of tests/report/sample_documents.hpp, in every form."""

import os
import subprocess
from pathlib import Path

import harness

NAMES = ["ordinary", "hard_figures", "hard_names", "active_text"]


def write_into(folder: Path) -> None:
    """Writes NAME.html, NAME.md, NAME.txt and NAME.csv."""
    programs = [harness.BUILD / "tests" / name for name in ("report_tests", "operation_tests")]
    newest = max((each for each in programs if each.exists()), key=os.path.getmtime)
    subprocess.run(
        [str(newest), "--no-skip", "--minimal", "--test-case=forms: write the samples"],
        env={**os.environ, "PLENUM_SAMPLES": str(folder)}, check=True,
    )
