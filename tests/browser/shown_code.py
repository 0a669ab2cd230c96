"""Runs the code that a page shows, to set its numbers beside the page's."""

import pandas as pd
from playwright.sync_api import expect

from tests.patience import JOB_PATIENCE_MS


def settle(page, timeout=JOB_PATIENCE_MS):
    """Waits until the page has drawn all that it will."""
    expect(page.locator("h1")).to_be_visible(timeout=timeout)
    page.wait_for_function(
        """() => document.querySelector('[data-testid=stApp]').dataset.testScriptState === 'notRunning'
            && !document.querySelector('[data-testid=stProgress], [data-testid=stSkeleton]')""",
        timeout=timeout,
    )


def listed_on(page):
    """Each word of the page's lists, with its similarity."""
    cells = page.locator("section .word").evaluate_all(
        "rows => rows.map(row => ['.text', '.value'].map(part => row.querySelector(part).textContent))"
    )
    return [(word, float(value)) for word, value in cells]


def printed_by_code_on(page):
    folds = page.get_by_text("Show the code")
    blocks = page.locator('[data-testid="stCode"] code')
    for opened, fold in enumerate(folds.all(), 1):
        fold.click()
        expect(blocks).to_have_count(opened)
    printed = []
    for code in blocks.all_text_contents():
        exec(code, {"print": printed.append})
    return printed


def not_reproduced(listed, printed):
    tables = [table.rename(columns={"meaning": "similarity"}) for table in printed if isinstance(table, pd.DataFrame)]
    tables = [table for table in tables if "similarity" in table]
    rows = [row for table in tables for row in zip(table.iloc[:, 0], table["similarity"], strict=True)]
    return [
        (word, value)
        for word, value in listed
        if not any(word == its and abs(value - exact) <= 0.0051 for its, exact in rows)
    ]
