import os

import pytest
from playwright.sync_api import sync_playwright
from support import jupyterlab as driver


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


@pytest.fixture(scope="package")
def usual_page(browser, lab):
    """Without a GPU, motion costs more than everything else on the page. The tests of motion ask for it."""
    return driver.new_page(browser, reduced_motion="reduce")


@pytest.fixture
def notebook(browser, lab, usual_page):
    """Opens a notebook of the given cells. A script error in a widget fails the test."""
    opened, errors = [], []

    def note(error):
        errors.append(error.stack or error.message)

    def open_notebook(*cells, path=None, **options):
        own = {"reduced_motion": "reduce"} | options
        page = driver.new_page(browser, **own) if options or opened else usual_page
        page.on("pageerror", note)
        opened.append(driver.Notebook(page, lab, cells or None, path))
        return opened[-1]

    yield open_notebook
    for each in opened:
        each.page.remove_listener("pageerror", note)
        each.close()
        if each.page is not usual_page:
            each.page.context.close()
    assert not [error for error in errors if "blob:" in error]
