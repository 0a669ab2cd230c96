"""What a person waits for, in Chromium, from an empty workspace: `python benchmarks/pages.py`."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time

from playwright.sync_api import Error, Page, sync_playwright
from timing import report

PORT = 8599
WORDS = ["film", "king", "water", "president", "happy", "slowly", "paris", "doctor", "money", "green", "horse"]


def until(page: Page, selector: str) -> float:
    page.wait_for_selector(selector, state="attached", timeout=400_000)
    return time.perf_counter()


def typing(page: Page) -> dict[str, float]:
    """Timed inside the browser, from the Enter key to the frame in which the change is there."""
    watch = """(word) => { window.seen = {}; document.addEventListener("keydown", () => {
        const start = performance.now();
        const hosts = [...document.querySelectorAll("div")].map((div) => div.shadowRoot).filter(Boolean);
        const has = (selector) => hosts.some((root) => root.querySelector(selector));
        (function poll() {
          if (has(`section[aria-label="Nearest to “${word}”"]`)) seen.neighbours ??= performance.now() - start;
          if (has(`canvas[aria-label*="marking ${word},"]`)) seen.highlight ??= performance.now() - start;
          if (!seen.neighbours || !seen.highlight) requestAnimationFrame(poll);
        })(); }, {once: true}); }"""
    seen = []
    for word in WORDS:
        page.evaluate(watch, word)
        box = page.get_by_role("textbox", name="Word", exact=True)
        box.fill(word)
        box.press("Enter")
        seen.append(page.wait_for_function("seen.neighbours && seen.highlight && seen").json_value())
        page.wait_for_timeout(700)
    return {
        f"Explore, new word: {what} (median)": statistics.median(each[what] for each in seen) / 1000 for what in seen[0]
    }


def measure(page: Page, started: float, command: list[str]) -> dict[str, float]:
    while True:
        try:
            page.goto(f"http://127.0.0.1:{PORT}")
            break
        except Error:
            time.sleep(0.1)
    times = {"Server start to first progress bar": until(page, "[data-testid=stProgress]") - started}
    times["Server start to style neighbours"] = until(page, "section .word") - started
    subprocess.run(
        [*command, "train", "general-english", "--name", "large", "--min-count", "4", "--epochs", "2"], check=True
    )
    page.wait_for_function("!document.querySelector('[data-testid=stProgress]')", timeout=400_000)
    page.goto(f"http://127.0.0.1:{PORT}/explore?model=large")
    listed = until(page, "section .word")
    times["Explore, neighbours to first picture"] = until(page, "canvas[aria-label^=Map]") - listed
    times["Explore, neighbours to UMAP"] = until(page, "text=UMAP of 10,000 words") - listed
    return times | typing(page)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        os.environ["EMBEDVIZ_HOME"] = home
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        program, begun = [sys.executable, "-m", "embedviz"], time.perf_counter()
        with subprocess.Popen([*program, "app", "--no-browser", "--port", str(PORT)]) as server:
            try:
                report([{"wait": name, "seconds": seconds} for name, seconds in measure(tab, begun, program).items()])
            finally:
                server.terminate()
