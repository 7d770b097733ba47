"""Opens HTML files in headless Chromium, and lists what a reader would find wrong with them.

    page_check.py [--screenshots FOLDER] PAGE...
"""

import argparse
import base64
import contextlib
import importlib
import importlib.util
import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Optional

# Name, width in CSS pixels, and medium. The printed width is A4 less the page's margins.
VIEWS = [("desktop", 1280, "screen"), ("phone", 375, "screen"), ("print", 688, "print")]
WIDE_FONT = "'DejaVu Sans', Verdana"
FLAGS = [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
    "--disable-background-networking", "--disable-component-update", "--hide-scrollbars",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]

LAYOUT_FAULTS = """
const faults = [], slack = 0.5, smallest = 11;
const page = document.documentElement;
const quoted = node => JSON.stringify(node.textContent.trim().slice(0, 40));
const sticksOut = (a, b) => a.left < b.left - slack || a.right > b.right + slack;
const hangsOut = (a, b) => a.top < b.top - slack || a.bottom > b.bottom + slack;
const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > slack &&
                          Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2 * slack;

for (const root of document.querySelectorAll('body, svg')) root.style.fontFamily = arguments[0];
if (page.scrollWidth > page.clientWidth) faults.push('the page scrolls sideways');

for (const svg of document.querySelectorAll('svg:not(svg svg)')) {
  const frame = svg.getBoundingClientRect();
  const labels = [...svg.querySelectorAll('text')]
      .map(node => ({node, box: node.getBoundingClientRect()})).filter(each => each.box.width > 0);
  labels.forEach(({node, box}, i) => {
    if (sticksOut(box, frame) || hangsOut(box, frame)) faults.push(`${quoted(node)} is clipped`);
    if (parseFloat(getComputedStyle(node).fontSize) * node.getScreenCTM().a < smallest)
      faults.push(`${quoted(node)} is too small to read`);
    for (const other of labels.slice(0, i))
      if (overlap(box, other.box)) faults.push(`${quoted(node)} overlaps ${quoted(other.node)}`);
  });
}

const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
const range = document.createRange();
while (texts.nextNode()) {
  const node = texts.currentNode;
  if (!node.data.trim() || node.parentElement.closest('svg')) continue;
  range.selectNodeContents(node);
  const box = range.getBoundingClientRect();
  for (let outer = node.parentElement; outer && box.width > 0; outer = outer.parentElement) {
    const style = getComputedStyle(outer), frame = outer.getBoundingClientRect();
    if (style.display === 'inline' || style.whiteSpace === 'pre-wrap') continue;
    if (sticksOut(box, frame) || (style.overflowY !== 'visible' && hangsOut(box, frame))) {
      faults.push(`${quoted(node)} runs out of its ${outer.localName}`);
      break;
    }
  }
}
return faults;
"""


def missing() -> str:
    """What must be installed before pages can be checked; empty if nothing."""
    absent = [name for name in ("chromium", "chromedriver") if not shutil.which(name)]
    if importlib.util.find_spec("selenium") is None:
        absent.append("Python's selenium")
    return ", ".join(absent)


@contextlib.contextmanager
def browser() -> Iterator[Any]:
    """Starting one takes seconds, so give it to `problems_in` for each of several pages."""
    webdriver = importlib.import_module("selenium.webdriver")
    service = importlib.import_module("selenium.webdriver.chrome.service")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    options.ignore_local_proxy_environment_variables()
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with tempfile.TemporaryDirectory() as profile:
        for flag in [*FLAGS, f"--user-data-dir={profile}", *(["--no-sandbox"] if as_root else [])]:
            options.add_argument(flag)
        driver = webdriver.Chrome(
            service=service.Service(shutil.which("chromedriver")), options=options)
        try:
            yield driver
        finally:
            driver.quit()


def _requests_of(driver: Any, address: str) -> list[str]:
    events = [json.loads(entry["message"])["message"] for entry in driver.get_log("performance")]
    asked = [
        event["params"]["request"]["url"] for event in events
        if event["method"] == "Network.requestWillBeSent"
        and not event["params"]["documentURL"].startswith("chrome")
    ]
    return [url for url in asked if url != address and not url.startswith("data:")]


def _save_screenshot(driver: Any, width: int, target: Path) -> None:
    height = driver.execute_script("return document.documentElement.scrollHeight")
    clip = {"x": 0, "y": 0, "width": width, "height": height, "scale": 1}
    shot = driver.execute_cdp_cmd(
        "Page.captureScreenshot", {"captureBeyondViewport": True, "clip": clip})
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(base64.b64decode(shot["data"]))


def problems_in(page: Path, screenshots: Optional[Path] = None, driver: Any = None) -> list[str]:
    """Console messages, requests for other files, and faults of layout in each view.

    Layout is checked in the page's font and in a wide one. Screenshots are named PAGE-VIEW.png.
    """
    if driver is None:
        with browser() as started:
            return problems_in(page, screenshots, started)
    address = page.resolve(strict=True).as_uri()
    for log in ("browser", "performance"):
        driver.get_log(log)
    driver.get(address)
    problems: list[str] = []
    for font in (WIDE_FONT, ""):
        for view, width, medium in VIEWS:
            driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": medium})
            driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
                "width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False})
            problems += [f"{view}: {fault}" for fault in driver.execute_script(LAYOUT_FAULTS, font)]
            if screenshots and not font:
                _save_screenshot(driver, width, screenshots / f"{page.stem}-{view}.png")
    problems += [f"console: {entry['message']}" for entry in driver.get_log("browser")]
    problems += [f"request: {url}" for url in _requests_of(driver, address)]
    return list(dict.fromkeys(problems))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path, nargs="+")
    parser.add_argument("--screenshots", type=Path)
    given = parser.parse_args()
    if missing():
        sys.exit(f"not installed: {missing()}")
    with browser() as driver:
        found = [
            f"{page}: {problem}" for page in given.pages
            for problem in problems_in(page, given.screenshots, driver)
        ]
    sys.exit("\n".join(found) or None)


if __name__ == "__main__":
    main()
