"""Click to changed screen in real JupyterLab: the console with 30 combatants against a bare anywidget.

Run: python tests/benchmarks/click_to_screen.py
"""

import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))
from support import jupyterlab as driver

TARGET = 2
BATCHES, CLICKS = 5, 30

BARE = '''
import anywidget, traitlets
class Bare(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
        el.innerHTML = "<div class=bare><button>Next</button><output>0</output></div>";
        el.querySelector("button").onclick = () => model.send({});
        model.on("change:count", () => { el.querySelector("output").textContent = model.get("count") });
    } }"""
    count = traitlets.Int().tag(sync=True)
bare = Bare()
bare.on_msg(lambda widget, *_: setattr(widget, "count", widget.count + 1))
bare
'''
FIGHT = """
import rmwidgets as rm
game = rm.Game("saved", seed=1)
fighter = dict(hits=5000, at=20, db=60, shield=20, helm=True, attacks={"broadsword": 60, "short bow": 40})
game.add(rm.Combatant("Guard", **fighter) * 15, side="guards", near="0808", parry=20)
game.add(rm.Combatant("Orc", **fighter) * 15, side="raiders", near="1208", parry=20)
game
"""
# The clock stops when the element's text has changed and the page has been laid out again. The console
# draws its widgets together, so by then they have all changed.
MEASURE = """async (widget, [button, changing, clicks]) => {
    const times = [];
    for (let n = 0; n < clicks; n++) {
        const watched = widget.querySelector(changing);
        const changed = new Promise((done) => {
            const observer = new MutationObserver(() => { observer.disconnect(); done() });
            observer.observe(watched, { subtree: true, childList: true, characterData: true });
        });
        const start = performance.now();
        widget.querySelector(button).click();
        await changed;
        widget.offsetHeight;
        times.push(performance.now() - start);
        await new Promise((done) => setTimeout(done, 100));
    }
    return times;
}"""


def main():
    bare, console = [], []
    with (
        tempfile.TemporaryDirectory() as home,
        sync_playwright() as playwright,
        driver.server(Path(home)) as lab,
    ):
        book = driver.Notebook(driver.new_page(driver.chromium(playwright)), lab, [BARE, FIGHT])
        book.run_all()
        for _ in range(BATCHES):
            bare += book.show(0, ".bare").evaluate(MEASURE, ["button", "output", CLICKS])
            # Each click is an attack, a critical, initiative or the upkeep, and is saved to disk.
            console += book.show(1).evaluate(MEASURE, [".rm-prompt > .rm-primary", ".rm-roller", CLICKS])
        entries = book.python("len(game.log)")
    for name, times in (("bare anywidget", bare), ("console", console)):
        p95 = statistics.quantiles(times, n=20)[-1]
        print(f"{name:15} median {statistics.median(times):5.1f} ms, p95 {p95:5.1f} ms")
    ratio = statistics.median(console) / statistics.median(bare)
    print(f"ratio {ratio:.2f} (target {TARGET}), over {len(console)} clicks that made {entries} log entries")
    return ratio > TARGET


if __name__ == "__main__":
    sys.exit(main())
