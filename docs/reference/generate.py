#!/usr/bin/env python3
"""Rewrites the API reference, one page for each folder, from the headers' `///` comments."""

import argparse
import re
import sys
from pathlib import Path
from typing import Iterator

from declarations import Declaration, Header

HERE = Path(__file__).resolve().parent
FOLDERS = ["units", "math", "capacity", "hardware", "facility", "workloads", "cost", "catalog",
           "simulate", "forecast", "telemetry", "planning", "report"]
CONTAINER_FUNCTIONS = {"size", "empty", "begin", "end", "front", "back", "data", "operator[]"}
Run = list[Declaration]


def headers_of(root: Path, folder: str) -> dict[str, Header]:
    """The folder's headers that declare something public, by the name that includes them."""
    include = root / "include"
    headers = {path.relative_to(include).as_posix(): Header(path.read_text(encoding="utf-8"))
               for path in sorted((include / "plenum" / folder).rglob("*.hpp"))}
    return {name: header for name, header in headers.items() if header.declarations}


def continues(before: Declaration, this: Declaration) -> bool:
    """Whether the comment that serves `before` serves `this` too."""
    if this.comment or this.kind in ("field", "enumerator"):
        return False
    if this.name == before.name or all(d.name.startswith("operator") for d in (before, this)):
        return True
    if {before.name, this.name} <= CONTAINER_FUNCTIONS:
        return True
    alike = this.kind == before.kind and this.kind in ("constant", "literal", "alias")
    instance = this.kind == "constant" and before.name == f"{this.name}_t"
    return this.follows_closely and (alike or instance)


def runs_of(declarations: list[Declaration]) -> list[Run]:
    """The declarations, grouped so that each group has one comment."""
    runs: list[Run] = []
    for each in declarations:
        if runs and continues(runs[-1][-1], each):
            runs[-1].append(each)
        else:
            runs.append([each])
    return runs


def undocumented(declarations: list[Declaration], owner: str = "") -> Iterator[tuple[int, str]]:
    """The line and name of each run that needs a comment and has none."""
    optional = ("field", "enumerator", "alias") if owner else ()
    for run in runs_of(declarations):
        written = [d for d in run if not d.code.endswith(("= default;", "= delete;"))]
        if written and run[0].kind not in optional and not any(d.comment for d in run):
            yield written[0].line, owner + written[0].scope + written[0].name
        for each in run:
            yield from undocumented(each.members, f"{owner}{each.name}::")


def escaped(comment: str) -> str:
    """Markdown that shows the comment as it is, apart from its `code`."""
    parts = re.split(r"(`[^`]+`)", comment)
    parts[::2] = [re.sub(r"[\\*<>\[\]&~$#`]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", part)
                  for part in parts[::2]]
    return re.sub(r"^(\d*)([-+.)] )", r"\1\\\2", "".join(parts))


def member_rows(members: list[Declaration], owner: str = "") -> Iterator[str]:
    for run in runs_of(members):
        code = "<br>".join(f"{owner}`{' '.join(d.code.split()).rstrip(';')}`" for d in run)
        cells = (cell.replace("|", r"\|") for cell in (code, escaped(run[0].comment)))
        yield f"| {' | '.join(cells)} |"
        for each in run:
            yield from member_rows(each.members, f"{owner}in `{each.name}`: ")


def entry_of(run: Run) -> list[str]:
    """The paragraphs that describe one run."""
    names = dict.fromkeys(f"`{each.scope}{each.name}`" for each in run)
    code = "\n".join(each.code for each in run)
    rows = [row for each in run for row in member_rows(each.members)]
    table = "\n".join(["| member | |", "| --- | --- |", *rows]) if rows else ""
    return [f"### {', '.join(names)}", f"```cpp\n{code}\n```", escaped(run[0].comment), table]


def page_of(folder: str, headers: dict[str, Header]) -> str:
    def short(name: str) -> str:
        return name.removeprefix(f"plenum/{folder}/")

    paragraphs = [
        f"# Reference: {folder}/",
        "Written by `docs/reference/generate.py` from the comments in the headers. Names are in "
        f"namespace `plenum`. The [manual](../README.md#{folder}) has the guide to this folder.",
        "Fields are in the order that designated initialisers must follow. Set each one whose "
        "default is `detail::required`. Otherwise, names in `detail` are not for use.",
        " · ".join(f"[{short(name)}](#{re.sub('[./]', '', short(name))})" for name in headers),
    ]
    for name, header in headers.items():
        paragraphs += [f"## {short(name)}", f"`#include <{name}>`", escaped(header.summary)]
        for run in runs_of(header.declarations):
            paragraphs += entry_of(run)
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", default=FOLDERS, metavar="FOLDER")
    parser.add_argument("--root", type=Path, default=HERE.parents[1], help="the checkout to read")
    only = parser.add_mutually_exclusive_group()
    only.add_argument("--check", action="store_true", help="only list the pages that are stale")
    only.add_argument("--undocumented", action="store_true",
                      help="only list the public names that lack a comment")
    options = parser.parse_args()
    if unknown := set(options.folders) - set(FOLDERS):
        parser.error(f"no such folder: {', '.join(sorted(unknown))}")

    faults = []
    for folder in options.folders:
        headers = headers_of(options.root, folder)
        page = options.root / "docs" / "reference" / f"{folder}.md"
        if options.undocumented:
            faults += [f"include/{name}:{line} {what}" for name, header in headers.items()
                       for line, what in undocumented(header.declarations)]
        elif not options.check:
            page.write_text(page_of(folder, headers), encoding="utf-8")
        elif not page.exists() or page.read_text(encoding="utf-8") != page_of(folder, headers):
            faults.append(f"docs/reference/{page.name} is stale: run docs/reference/generate.py")
    sys.stdout.writelines(f"{fault}\n" for fault in faults)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
