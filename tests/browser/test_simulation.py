"""A simulation in a kernel: its bar, the stop button and its chart."""

import re

from playwright.sync_api import expect

from .scenes import PREP, START, button


def test_a_long_run_shows_progress_and_keeps_what_it_has_when_stopped(notebook):
    book = notebook(PREP, "result = rm.simulate(duel, 1_000_000, seed=1)\nresult")
    book.run_all(wait=False)
    bar = book.page.locator(".jp-OutputArea progress")
    bar.wait_for(timeout=60_000)
    expect(bar).to_have_attribute("max", "1000000")
    expect(book.page.locator(".jp-OutputArea")).to_contain_text(["won by party"])
    book.photograph("progress")
    book.command("notebook:interrupt-kernel")
    book.idle()

    assert 0 < book.python("len(result)") < 1_000_000
    assert "interrupted" in book.output(1)
    expect(bar).to_have_count(0)
    expect(book.page.locator(".jp-OutputArea img")).to_be_visible()
    assert book.python("len(rm.simulate(duel, 50))") == 50
    book.scroll_to(1)
    book.photograph("simulation")


def test_a_gauge_fills_in_and_the_console_gives_the_chances_and_advice(notebook):
    book = notebook(PREP, "duel", START, "game")
    book.run_all()
    book.board = book.show(1, ".rm-map")
    gauge = book.page.locator(".rm-gauge")
    expect(gauge).to_contain_text(re.compile(r"simulated fights\s+won by party"), timeout=60_000)
    book.scroll_to(1)
    book.photograph("gauge")
    before = gauge.inner_text()
    book.drag((5, 6), (5, 9))
    expect(gauge).not_to_have_text(before, use_inner_text=True)

    console = book.show(3)
    for action, words in (
        ("Chances", "From here the party wins"),
        ("Parry advice", "From no parry to all"),
    ):
        console.locator(".rm-actions").click()
        button(console, action).click()
        expect(console.locator(".rm-notices")).to_contain_text(words, timeout=60_000)
    book.photograph("advice")
    button(console, "End round").click()
    expect(console.locator(".rm-notices")).not_to_contain_text("parry")
