"""Plays the first example through an installed command: python tests/installed.py VENV/bin/rmwidgets"""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright
from support import jupyterlab as driver

command = Path(sys.argv[1]).absolute()
with (
    tempfile.TemporaryDirectory() as home,
    sync_playwright() as playwright,
    driver.server(Path(home), [command]) as lab,
):
    book = driver.Notebook(
        driver.new_page(driver.chromium(playwright)), lab, path="1-ambush-at-the-ford.ipynb"
    )
    book.run_all()
    console = book.page.locator(".rm-console")
    expect(console.locator(".rm-coach")).to_be_in_viewport()
    console.locator(".rm-die").click()
    book.keys("19⏎10⏎14⏎9⏎")
    # The foes' dice are not scripted, so the blow is asked for out of turn.
    console.locator("tr[data-name='Brenna']").click()
    book.settle()
    book.keys("a97⏎41⏎73⏎")
    expect(console.locator(".rm-current")).to_contain_text("built-in")
    assert Path(book.python("rm.__file__")).is_relative_to(command.parents[1])
    print(f"{command} plays.")
