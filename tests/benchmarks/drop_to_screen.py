"""From dropping the party in a great dungeon to the changed screen, against a click in an ambush.

Run: python tests/benchmarks/drop_to_screen.py
"""

import statistics
import sys
import tempfile
from pathlib import Path

from click_to_screen import MEASURE
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))
from support import jupyterlab as driver

TARGET = 3
BATCHES, EACH = 4, 7

AMBUSH = """
import rmwidgets as rm
tough = dict(hits=5000, at=20, db=60, helm=True, attacks={"broadsword": 60})
ford = rm.Encounter("Ambush", map=rm.Map(24, 16))
ford.add(rm.Combatant("Guard", **tough) * 5, side="party", near="0808", player=False)
ford.add(rm.Combatant("Orc", **tough) * 12, near="1208")
ambush = rm.Game("ambush", seed=1)
ambush.start(ford)
ambush
"""
# Ten rows of six rooms. The party walks along the first two rows, and the foes are in the others.
DUNGEON = """
import rmwidgets as rm
plan = rm.Map(100, 100, dark=True)
wide, high = 14.4, 10
for n in range(1, 6):
    plan.wall((n * wide, 0), (n * wide, 101))
for n in range(1, 10):
    plan.wall((0, n * high + 0.25), (88, n * high + 0.25))
deep = rm.Encounter("The deep", map=plan)
for row in range(10):
    for column in range(6):
        middle = round((column + 0.5) * wide / 0.866), row * high + 5
        if column:
            plan.door((column * wide, row * high + 4), (column * wide, row * high + 5.5))
        if row and column in (0, 5):
            plan.door((column * wide + 6, row * high + 0.25), (column * wide + 7.5, row * high + 0.25))
        deep.room(f"Room {row}{column}", middle, text="Dust.")
        if (row + column) % 2:
            deep.light((middle[0], middle[1] - 2), 30)
        if 2 <= row < 7:
            deep.add(rm.Combatant.named("orc") * 5, near=middle, dormant=True)
hero = rm.Combatant("Hero", hits=90, attacks={"broadsword": 60}, gear={"torch": 1})
deep.add(hero * 5, side="party", near="0305")
game = rm.Game("deep", seed=1)
game.start(deep)
game.use("Hero 1", "torch")
game
"""
WAY = [(column, 5) for column in range(9, 94, 6)] + [(column, 15) for column in range(93, 8, -6)]
WATCH = """(widget) => {
    window.dropped = new Promise((done) => {
        let start;
        widget.addEventListener("pointerup", () => { start = performance.now() }, true);
        const observer = new MutationObserver(() => {
            observer.disconnect();
            widget.querySelector("canvas").stage.draw();
            widget.offsetHeight;
            done(performance.now() - start);
        });
        observer.observe(widget.querySelector(".rm-feed"), { subtree: true, childList: true });
    });
}"""


def drop(book, console, goal):
    """Returns the milliseconds, and whether the party got there."""
    start = tuple(book.python("game._engine.state.all(rm._maps.scene.TOKENS)['Hero 1'].hex"))
    console.locator("canvas").evaluate(
        "({stage}, hexes) => { stage.camera.frame(stage.ground.layout.around(hexes, 5)) }",
        [start, goal],
    )
    with book.dragging(start, goal):
        book.settle()
        book.page.wait_for_timeout(100)
        console.evaluate(WATCH)
    return book.page.evaluate("window.dropped"), book.python("game['Hero 1'].hex") == "{:02}{:02}".format(
        *goal
    )


def main():
    clicks, drops, way = [], [], list(WAY)
    with (
        tempfile.TemporaryDirectory() as home,
        sync_playwright() as playwright,
        driver.server(Path(home)) as lab,
    ):
        book = driver.Notebook(driver.new_page(driver.chromium(playwright)), lab, [AMBUSH, DUNGEON])
        book.run_all()
        for _ in range(BATCHES):
            clicks += book.show(0).evaluate(MEASURE, [".rm-prompt > .rm-primary", ".rm-roller", 2 * EACH])
            book.board = console = book.show(1)
            for _ in range(EACH):
                time, arrived = drop(book, console, way[0])
                drops.append(time)
                way = way[arrived:]
        assert book.python("[game.mode, len(list(game))]") == ["exploring", 155]
    for name, times in (("a click", clicks), ("a drop", drops)):
        p95 = statistics.quantiles(times, n=20)[-1]
        print(f"{name:8} median {statistics.median(times):5.1f} ms, p95 {p95:5.1f} ms")
    ratio = statistics.median(drops) / statistics.median(clicks)
    print(f"ratio {ratio:.2f} (target {TARGET}), over {len(drops)} drops")
    return ratio > TARGET


if __name__ == "__main__":
    sys.exit(main())
