"""Shows in one parse by clang that each header includes what it needs.

Each header becomes a submodule, which sees the names of those that it includes and no others.
"""

import re
from pathlib import Path

OWN_INCLUDE = re.compile(r'^#include "(.+)"', re.MULTILINE)
OTHER_INCLUDE = re.compile(r"^#include <(.+)>", re.MULTILINE)
# What each of a library's headers includes anyway, and clang cannot merge if it is parsed twice.
FOUNDATIONS = {"boost": "boost/config.hpp", "fmt": "fmt/format.h"}


def lay_out(headers: list[Path], include: Path, scratch: Path) -> list[str]:
    """Writes a module of `headers` into `scratch`, and returns the flags that compile it."""
    # Another library's header gets a stand-in submodule, or it would be parsed at every include.
    texts = {f"others/{name}": f"#include <{name}>\n" for name in FOUNDATIONS.values()}

    def add(name: str) -> None:
        if name in texts:
            return
        text = (include / name).read_text(encoding="utf-8")
        for other in OTHER_INCLUDE.findall(text):
            foundation = FOUNDATIONS.get(other.split("/")[0])
            first = f'#include "others/{foundation}"\n' if foundation else ""
            texts.setdefault(f"others/{other}", f"{first}#include <{other}>\n")
        for own in OWN_INCLUDE.findall(text):
            add(own)
        texts[name] = OTHER_INCLUDE.sub(r'#include "others/\1"', text)

    for header in headers:
        add(header.relative_to(include).as_posix())
    for name, text in texts.items():
        (scratch / name).parent.mkdir(parents=True, exist_ok=True)
        (scratch / name).write_text(text, encoding="utf-8")
    members = "".join(f'  module m{n} {{ header "{name}" export * }}\n'
                      for n, name in enumerate(texts))
    (scratch / "map").write_text(f"module all {{\n{members}}}\n", encoding="utf-8")
    return ["-fmodules", "-fno-implicit-module-maps", "-fmodule-name=all", f"-iquote{scratch}",
            "-Xclang", "-fmodules-local-submodule-visibility", "-Xclang", "-emit-module",
            "-xc++", "-c", str(scratch / "map"), "-o", str(scratch / "all.pcm")]
