"""What a person waits for, in Chromium: `python benchmarks/pages.py [empty] [prepared]`.

`prepared` first runs `embedviz prepare` on your workspace, if that is still to do.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator

from playwright.sync_api import Browser, Page
from serving import PROGRAM, WORDS, answered, ask, chromium, served
from timing import report, timed

import embedviz
from embedviz.paths import home

PAGES = ["", "style", "window", "crosslingual", "triplets", "ngrams", "preprocessing", "train", "explore", "compare"]
AT_REST = """document.querySelector("h1") && document.querySelector("[data-test-script-state=notRunning]")
    && !document.querySelector("[data-testid=stProgress], [data-testid=stSkeleton]")"""
# From a change to the end of the run that it starts.
RERUN = """() => { window.took = null; const app = document.querySelector("[data-test-script-state]");
    document.addEventListener("keydown", () => { const start = performance.now();
      new MutationObserver((_, observer) => {
        if (app.dataset.testScriptState === "notRunning") (window.took = (performance.now() - start) / 1000), observer.disconnect();
      }).observe(app, { attributeFilter: ["data-test-script-state"] });
    }, { once: true }); }"""
SENTENCES = [
    "A man is chasing a dog.",
    "The girl is not happy.",
    "A boy threw the ball.",
    "She wrote a letter.",
    "A cat sees a bird.",
]


def until(page: Page, selector: str) -> float:
    page.wait_for_selector(selector, state="attached", timeout=400_000)
    return time.perf_counter()


def empty(browser: Browser) -> Iterator[dict[str, object]]:
    page, started = browser.new_page(), time.perf_counter()
    with tempfile.TemporaryDirectory() as workspace, served(workspace) as (address, _):
        page.goto(address)
        times = {"Server start to first progress bar": until(page, "[data-testid=stProgress]") - started}
        times["Server start to style neighbours"] = until(page, "section .word") - started
        train = ["train", "general-english", "--name", "large", "--min-count", "4", "--epochs", "2"]
        subprocess.run(
            [*PROGRAM, *train], check=True, env=os.environ | {"EMBEDVIZ_HOME": workspace}, capture_output=True
        )
        page.goto(f"{address}/explore?model=large")
        listed = until(page, "section .word")
        times["Explore, neighbours to first picture"] = until(page, "canvas[aria-label^=Map]") - listed
        times["Explore, neighbours to UMAP"] = until(page, "text=UMAP of 10,000 words") - listed
        seen = []
        for word in WORDS:
            ask(page, word, highlight=f'canvas[aria-label*="marking {word},"]')
            seen.append(answered(page))
            page.wait_for_timeout(700)
        times |= {
            f"Explore, new word: {what} (median)": statistics.median(each[what] for each in seen) for what in seen[0]
        }
    return ({"wait": name, "seconds": seconds} for name, seconds in times.items())


def prepared(browser: Browser) -> Iterator[dict[str, object]]:
    """The first view is on a server that has just started. The others are in a new session each."""
    embedviz.prepare()
    with served(str(home())) as (address, _):
        page = browser.new_page(base_url=address, viewport={"width": 1280, "height": 720})

        def view(path: str) -> float:
            return timed(lambda: (page.goto(path), page.wait_for_function(AT_REST, timeout=400_000)))[1]

        first = {name: view(f"/{name}") for name in PAGES}
        for name in PAGES:
            row = {"page": f"/{name}", "first ever": first[name], "view": view(f"/{name}"), "change": _change(page)}
            if name in PAGES[1:7]:
                row |= {tab: view(f"/{name}?tab={tab}") for tab in ("Lesson", "Measure it")}
            yield row


def _change(page: Page) -> float:
    """The median time to answer a new word or sentence."""
    box, times = (
        page.get_by_role("textbox").last if page.url.endswith("train") else page.get_by_role("textbox").first,
        [],
    )
    for text in SENTENCES if " " in box.input_value() else WORDS[:5]:
        page.evaluate(RERUN)
        box.fill(text)
        box.press("Enter")
        times.append(page.wait_for_function("window.took").json_value())
        page.wait_for_timeout(500)
    return statistics.median(times)


if __name__ == "__main__":
    with chromium() as launched:
        for part in sys.argv[1:] or ["empty", "prepared"]:
            report(list({"empty": empty, "prepared": prepared}[part](launched)))
