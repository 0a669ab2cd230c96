"""Every view, from a copy of a prepared workspace and with no network: `python -m benchmarks.prepared [--code]`.

Run `embedviz prepare` first. A view fails if it shows an error or a button to run a study, or stores anything new.
With --code, the code that each view shows is run too, and must give the numbers shown, with nothing new to store.
"""

import os
import shutil
import socket
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import Page, sync_playwright

from benchmarks.timing import report
from embedviz.papers.registry import PAPERS
from embedviz.paths import home
from tests.browser.conftest import served
from tests.browser.shown_code import listed_on, not_reproduced, printed_by_code_on, settle

_OTHER_VIEWS = {
    "train": [],
    "explore": [{"tool": "Analogies", "check_seeds": "true"}, {"tool": "Odd one out"}, {"tool": "Your own axes"}],
    "compare": [{"view": "Maps"}, {"view": "Settings and scores"}],
}
_WATCH = """new MutationObserver(() => {
    window.bar ||= document.querySelector('[data-testid=stProgress]')?.textContent;
}).observe(document, {subtree: true, childList: true})"""


def addresses() -> list[str]:
    found = ["/"]
    for page in dict.fromkeys([*PAPERS, *_OTHER_VIEWS]):
        queries = [{}, *_OTHER_VIEWS.get(page, [])]
        if paper := PAPERS.get(page):
            views = [*paper.more_views, *(exercise.view for exercise in paper.lesson.exercises)]
            queries += [{"tab": "Lesson", "step": "Reveal"}, {"tab": "Measure it"}, *(view.query() for view in views)]
        found += [f"/{page}?{urlencode(query, doseq=True)}".rstrip("?") for query in queries]
    return list(dict.fromkeys(found))


def results_in(workspace: Path) -> set[Path]:
    return {
        path
        for pattern in ("models/*", "corpora/*", "cache/derived/*/*", "downloads/**/*")
        for path in workspace.glob(pattern)
    }


def visit(page: Page, address: str, with_code: bool) -> dict[str, object]:
    before, started = results_in(home()), time.perf_counter()
    page.goto(address)
    settle(page)
    seconds = time.perf_counter() - started
    faults = page.locator('[data-testid="stAlertContentError"], [class*="st-key-run-"]').all_inner_texts()
    row = {"view": address[:70], "seconds": seconds, "bar": (page.evaluate("window.bar") or "")[:50]}
    if with_code and address != "/train":  # whose code trains a new model
        page.wait_for_timeout(500)
        listed, printed = listed_on(page), printed_by_code_on(page)
        row |= {"numbers": len(listed), "printed": len(printed)}
        faults += [f"the code lacks {word} {value}" for word, value in not_reproduced(listed, printed)]
        cosines = [
            each for table in printed if "encoder" in getattr(table, "columns", ()) for each in table.values[:, 1:].flat
        ]
        faults += [f"the page lacks {each:.3f}" for each in cosines if not page.get_by_text(f"{each:.3f}").count()]
    faults += [f"stored {path.relative_to(home())}" for path in results_in(home()) - before]
    return row | {"faults": "; ".join(faults)[:150]}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, socket.socket() as refusing, sync_playwright() as playwright:
        copy = shutil.copytree(home(), Path(scratch, "copy"), copy_function=shutil.copyfile)  # without the files' dates
        refusing.bind(("127.0.0.1", 0))
        for name in [name for name in os.environ if name == "EMBEDVIZ_MIRROR" or name.lower().endswith("_proxy")]:
            del os.environ[name]
        proxy = f"http://127.0.0.1:{refusing.getsockname()[1]}"
        os.environ.update(EMBEDVIZ_HOME=str(copy), http_proxy=proxy, https_proxy=proxy, no_proxy="127.0.0.1")
        command = [sys.executable, "-m", "embedviz", "app", "--no-browser", "--port"]
        with served(command, Path(scratch)) as (origin, _):
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            tab = browser.new_context(base_url=origin, viewport={"width": 1280, "height": 720}).new_page()
            tab.add_init_script(_WATCH)
            rows = [visit(tab, address, "--code" in sys.argv) for address in addresses()]
    report(rows)
    sys.exit(any(row["faults"] for row in rows))
