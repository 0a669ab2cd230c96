"""Driving the Train page."""

import sys

from playwright.sync_api import expect

APP = (sys.executable, "-m", "embedviz", "app", "--no-browser")


def metric(page, name):
    return page.get_by_test_id("stMetric").filter(has_text=name).get_by_test_id("stMetricValue")


def upload(page, name, data):
    page.get_by_text("Upload your own").click()
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


def set_number(page, label, value):
    """The fold “More settings” must be open."""
    box = page.get_by_role("spinbutton", name=label)
    box.fill(str(value))
    box.press("Enter")


def press_train(page):
    page.get_by_role("button", name="Train").last.click()


def expect_looking_at(page, name):
    expect(page.get_by_role("combobox", name="Look at")).to_have_value(name)
