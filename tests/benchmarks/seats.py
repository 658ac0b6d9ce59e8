"""With 8 seats: a tap on a phone to the GM's changed screen, and what the seats cost the GM's own clicks.

The seats are bare sockets, since phones do not share the GM's cores. The one that taps is a page as well.

Run: python tests/benchmarks/seats.py
"""

import statistics
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))
from benchmarks.click_to_screen import MEASURE
from support import jupyterlab as driver
from support.seats import Phone

TAP_TARGET, CLICK_TARGET = 2, 1.2
BATCHES, CLICKS = 4, 30
FIGHT = """
import rmwidgets as rm
game = rm.Game("saved", seed=1)
fighter = dict(hits=5000, at=20, db=60, shield=20, helm=True, attacks={"broadsword": 60, "short bow": 40})
game.add(rm.Combatant("Guard", **fighter) * 8, side="party", near="0808", parry=20)
game.add(rm.Combatant("Orc", **fighter) * 12, side="raiders", near="1008", parry=20)
game
"""
CLICK = [".rm-prompt > .rm-primary", ".rm-roller", CLICKS]
WATCH = """(widget) => { window.changed = new Promise((done) => new MutationObserver(() => {
    widget.offsetHeight;
    done(performance.timeOrigin + performance.now());
}).observe(widget.querySelector(".rm-feed"), { subtree: true, childList: true, characterData: true })) }"""
TAP = """async (button) => {
    await new Promise((done) => setTimeout(done, 100));
    const now = performance.timeOrigin + performance.now();
    button.click();
    return now;
}"""


def listen(phone):
    with suppress(Exception):
        while phone.socket.recv():
            pass


def seat(book):
    """Open the table, fill its seats, and return its links."""
    links = book.python("game.invite('127.0.0.1').links")
    phones = [Phone(link) for link in links.values()]
    for phone in phones:
        phone.socket.settimeout(None)
        threading.Thread(target=listen, args=[phone], daemon=True).start()
    return links


def main():
    alone, seated, taps = [], [], []
    with (
        tempfile.TemporaryDirectory() as home,
        sync_playwright() as playwright,
        driver.server(Path(home)) as lab,
    ):
        browser = driver.chromium(playwright)
        book = driver.Notebook(driver.new_page(browser), lab, [FIGHT])
        book.run_all()
        console = book.show(0)
        for _ in range(BATCHES):
            alone += console.evaluate(MEASURE, CLICK)
            seat(book)
            seated += console.evaluate(MEASURE, CLICK)
            assert len(book.python("game.invite().connected")) == 8
            book.python("game.invite().close()")
        book.python("[game.waiting and bool(game.next()), bool(game.end_round())]")
        phone = browser.new_page(viewport={"width": 360, "height": 640}, reduced_motion="reduce")
        phone.goto(seat(book)["Guard 1"])
        for _ in range(2 * CLICKS):
            console.evaluate(WATCH)
            start = phone.get_by_label("Turn left").evaluate(TAP)
            taps.append(book.page.evaluate("window.changed") - start)
    click, with_seats, tap = map(statistics.median, (alone, seated, taps))
    print(f"a click with no seats {click:5.1f} ms")
    print(
        f"a click with 8 seats  {with_seats:5.1f} ms, ratio {with_seats / click:.2f} (target {CLICK_TARGET})"
    )
    print(f"a tap on a seat       {tap:5.1f} ms, ratio {tap / click:.2f} (target {TAP_TARGET})")
    return with_seats > CLICK_TARGET * click or tap > TAP_TARGET * click


if __name__ == "__main__":
    sys.exit(main())
