"""A simulation in a kernel: its bar, the stop button and its chart."""

from playwright.sync_api import expect

from .scenes import PREP


def test_a_long_run_shows_progress_and_keeps_what_it_has_when_stopped(notebook):
    book = notebook(PREP, "result = rm.simulate(duel, 1_000_000, seed=1)\nresult")
    book.run_all(wait=False)
    bar = book.page.locator(".jp-OutputArea progress")
    bar.wait_for(timeout=60_000)
    expect(bar).to_have_attribute("max", "1000000")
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
