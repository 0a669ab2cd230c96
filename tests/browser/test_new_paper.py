"""The paper in docs/architecture.md, from its one module and one registry entry."""

import json
import re
import subprocess
import sys

from playwright.sync_api import expect

from embedviz.paths import APP_ROOT

PROGRAM = """
from dimensions import DIMENSIONS
from embedviz.cli import main
from embedviz.papers.registry import PAPERS
from embedviz.server.start.view import StartView

PAPERS[DIMENSIONS.name] = DIMENSIONS
StartView.prepare = lambda view, session: None  # the start page's example needs a download
main()
"""


def test_a_new_paper_gets_its_command_prepare_step_card_page_and_handout(visit, tmp_path):
    manual = (APP_ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    (tmp_path / "dimensions.py").write_text(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], encoding="utf-8")
    program = [sys.executable, "-c", PROGRAM]

    def run(*arguments):
        return subprocess.run([*program, *arguments], cwd=tmp_path, capture_output=True, text=True, encoding="utf-8")

    result = json.loads(run("study", "dimensions", "--longest", "8", "--epochs", "1", "--json").stdout)
    assert [(row["condition"], row["seed"]) for row in result["rows"]] == [
        (condition, seed) for condition in ("short", "long") for seed in (1, 2, 3)
    ]
    assert "from 3 to 300" in run("study", "dimensions", "--longest", "2").stderr
    assert "No such option: --dim" in run("study", "dimensions", "--dim", "5").stderr

    prepared = json.loads(run("prepare", "dimensions", "--json").stdout)
    assert prepared[-1] == {"page": "dimensions", "ready": True, "seconds": 0}
    (claim,) = json.loads(run("study", "dimensions", "--json").stdout)["claims"]
    assert claim["verdict"] == "supported"

    page = visit("/", [*program, "app", "--no-browser", "--port"])
    card = page.locator(".st-key-card_dimensions")
    expect(card).to_contain_text("Longer vectors rate word pairs better.")
    expect(card).to_contain_text("Supported")
    card.get_by_role("link").click()
    expect(page.get_by_role("heading", name="Long and short vectors")).to_be_visible()
    expect(page.get_by_role("row", name="Longer vectors")).to_contain_text(f"{claim['estimate']:+.3f}")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save a handout").click()
    handout = download.value.path().read_text(encoding="utf-8")
    assert all(part in handout for part in ["The dimension study", "<td>supported</td>", "Finkelstein"])
