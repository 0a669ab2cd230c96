"""A server of our own and a browser, for the benchmarks of pages."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, sync_playwright

PROGRAM = [sys.executable, "-m", "embedviz"]


@contextmanager
def served(home: str, *options: str) -> Iterator[tuple[str, int]]:
    """Its address and its process's id, once it listens."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [*PROGRAM, "app", "--no-browser", "--port", str(port), *options]
    with subprocess.Popen(command, env=os.environ | {"EMBEDVIZ_HOME": home}, stdout=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None and socket.socket().connect_ex(("127.0.0.1", port)):
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}", server.pid
        finally:
            server.terminate()


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )


# Timed inside the browser, from the Enter key to the frame in which each selector matches in one of our widgets.
WATCH = """(selectors) => { window.seen = {}; window.allSeen = false;
    document.addEventListener("keydown", () => {
      const start = performance.now();
      (function poll() {
        const roots = [...document.querySelectorAll("div")].map((div) => div.shadowRoot).filter(Boolean);
        for (const [name, selector] of Object.entries(selectors))
          if (roots.some((root) => root.querySelector(selector))) seen[name] ??= (performance.now() - start) / 1000;
        window.allSeen = Object.keys(selectors).every((name) => name in seen);
        if (!allSeen) setTimeout(poll, 15);
      })();
    }, {once: true}); }"""
WORDS = ["film", "king", "water", "president", "happy", "slowly", "paris", "doctor", "money", "green", "horse"]


def ask(page: Page, word: str, **selectors: str) -> None:
    """Enters a word. `answered` then gives the times."""
    page.evaluate(WATCH, {"neighbours": f'section[aria-label="Nearest to “{word}”"]'} | selectors)
    box = page.get_by_role("textbox", name="Word", exact=True)
    box.fill(word)
    box.press("Enter")


def answered(page: Page) -> dict[str, float]:
    return page.wait_for_function("allSeen && seen", polling=100, timeout=120_000).json_value()
