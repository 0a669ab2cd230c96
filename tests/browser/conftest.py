import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.patience import PATIENCE_MS, PATIENCE_SECONDS

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    if not (chromium := next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)):
        pytest.skip("no Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])


@contextmanager
def served(command, folder, environment=None):
    """Runs a command that ends in its port option, and yields the address and the process."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with (folder / "server.log").open("w") as log:
        server = subprocess.Popen(
            [*command, str(port)], cwd=folder, env=os.environ | (environment or {}), stdout=log, stderr=log
        )
        try:
            while server.poll() is None:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}", server
        finally:
            server.terminate()
            server.wait(PATIENCE_SECONDS)
    assert "Traceback" not in (folder / "server.log").read_text()


@pytest.fixture
def visit(browser, tmp_path):
    """Starts a server on the test's workspace, and opens a page at an address."""
    with ExitStack() as stack:

        def open_page(path, command=(sys.executable, "-m", "embedviz", "app", "--no-browser", "--port"), **environment):
            address, server = stack.enter_context(served(command, tmp_path, environment))
            context = stack.enter_context(
                browser.new_context(base_url=address, viewport={"width": 1280, "height": 720})
            )
            page = context.new_page()
            page.set_default_timeout(PATIENCE_MS)
            page.on("pageerror", lambda error: problems.append(error.message))
            page.on(
                "request",
                lambda request: request.url.startswith((address, "blob:", "data:")) or problems.append(request.url),
            )
            page.server = server
            page.goto(path)
            return page

        problems = []
        yield open_page
        assert not problems


def words_in(page, title):
    return page.locator(f'section[aria-label="{title}"] .text')


def type_word(page, word, label="Word"):
    box = page.get_by_role("textbox", name=label, exact=True)
    box.fill(word)
    box.press("Enter")


def choose(page, label, option):
    """Any scrolling closes an open list, so the box is clicked once its fold has opened and it is in view."""
    box = page.get_by_role("combobox", name=label)
    box.evaluate(
        """async (box) => {
            const frame = () => new Promise(requestAnimationFrame);
            await frame();
            await Promise.allSettled(box.closest("details")?.getAnimations().map((each) => each.finished) ?? []);
            box.scrollIntoView({block: "center"});
            await frame();
            await frame();
        }"""
    )
    box.click()
    page.get_by_role("option", name=option).first.click()


def use_corpus(page, title, label="Corpus"):
    """Leaves the Settings open."""
    page.get_by_role("button", name="Settings").click()
    choose(page, label, title)
    expect(page.get_by_role("combobox", name=label)).to_have_value(title)
