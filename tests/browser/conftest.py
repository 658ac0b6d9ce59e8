import os

import jupyterlab_driver as driver
import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        chromium = driver.chromium(playwright)
        if chromium is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(driver.NO_BROWSER)
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def lab(browser, tmp_path_factory):
    with driver.server(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture
def notebook(browser, lab):
    """Opens a notebook of the given cells. A script error in a widget fails the test."""
    opened = []

    def open_notebook(*cells, **options):
        opened.append(driver.Notebook(browser, lab, cells or None, **options))
        return opened[-1]

    yield open_notebook
    for each in opened:
        each.close()
    assert not [error for each in opened for error in each.errors if "blob:" in error]
