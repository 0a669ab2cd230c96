import re

import pytest
from playwright.sync_api import expect

from tests.browser.train_page import APP

LINK = "/explore?projection=PCA&model=large&recipe=wikipedia~method.cbow~dim.{}~min_count.1~epochs.{}~name.large"


@pytest.mark.parametrize("flags", [(), ("--classroom",)])
def test_a_link_asks_before_it_trains_a_large_model(visit, home, flags):
    page = visit(LINK.format(2048, 1), (*APP, *flags, "--port"))
    expect(page.get_by_text("It will store about 318 MB")).to_be_visible()
    page.reload()
    expect(page.get_by_role("button", name="Start it")).to_be_visible()
    assert not list(home.glob("models/*"))
    if flags:
        page.goto(LINK.format(100, 1000))
        expect(page.get_by_text(re.compile(r"takes about \d+ (s|min)"))).to_be_visible()
        page.get_by_role("button", name="Start it").click()
        expect(page.get_by_text("Training, pass")).to_be_visible()
