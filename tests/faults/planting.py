"""Finds the header that a fault belongs in."""

from pathlib import Path

from faults import Fault

ROOT = Path(__file__).resolve().parents[2]


def header_of(fault: Fault) -> Path:
    folder = ROOT / "include" / "plenum" / Path(fault.test).parent
    places = [header for header in folder.rglob("*.hpp")
              for _ in range(header.read_text(encoding="utf-8").count(fault.right))]
    if len(places) != 1:
        raise LookupError(f"{fault.right!r} stands {len(places)} times in {folder}, not once")
    return places[0]
