"""Thirty browsers ask for neighbours while a model trains: `python benchmarks/classroom.py`. Linux only."""

import re
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import Page
from serving import WORDS, answered, ask, chromium, served
from timing import report

import embedviz
from embedviz.paths import home

VISITORS = 30
PAUSES = [20, 20, 20, 10, 10, 10]  # in each round, the seconds in which every visitor asks once


def resident_megabytes(pid: int) -> float:
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1000


def start_training(page: Page, address: str) -> None:
    page.goto(f"{address}/train")
    page.get_by_role("combobox", name="Corpus").fill("General")
    page.get_by_role("option").first.click()
    page.get_by_text("More settings").click()
    page.get_by_role("spinbutton", name="Passes").fill(str(200 + int(time.time()) % 50))
    page.get_by_role("spinbutton", name="Passes").press("Enter")
    page.wait_for_timeout(3000)
    page.get_by_role("button", name="Train").last.click()
    page.get_by_text("Training, pass").wait_for()


if __name__ == "__main__":
    embedviz.map_table(embedviz.train("general-english", "classroom benchmark", epochs=2))
    with served(str(home()), "--classroom") as (address, pid), chromium() as browser:
        pages = [browser.new_context().new_page() for _ in range(VISITORS + 1)]
        for page in pages[1:]:
            page.goto(f"{address}/explore?model=classroom+benchmark")
            page.wait_for_selector("canvas[aria-label^=Map]", timeout=120_000)
        start_training(trainer := pages.pop(0), address)
        rows, waits = [], {pause: [] for pause in PAUSES}
        for pause, word in zip(PAUSES, WORDS, strict=False):
            started = time.monotonic()
            for place, page in enumerate(pages):
                time.sleep(max(0, started + pause * place / VISITORS - time.monotonic()))
                ask(page, word)
            waits[pause] += (own := [answered(page)["neighbours"] for page in pages])
            errors = sum(
                page.locator("[data-testid=stAlertContentError], [data-testid=stException]").count() for page in pages
            )
            rows.append(
                {
                    "seconds": pause,
                    "median": np.median(own),
                    "worst": max(own),
                    "errors": errors,
                    "server MB": resident_megabytes(pid),
                }
            )
        assert trainer.get_by_text("Training, pass").count(), "the training ended too soon"
    embedviz.delete("classroom benchmark")
    report(rows)
    for pause, own in waits.items():
        print(
            f"A word from each every {pause} s: the 95th percentile of {len(own)} waits is {np.quantile(own, 0.95):.2f} s"
        )
