"""Frames while panning and zooming 300 × 300 hexes with 200 tokens in real JupyterLab, against idle frames.

Run: python tests/benchmarks/map_frames.py
"""

import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))
from support import jupyterlab as driver

TARGET = 1.25
FRAMES = 300

BATTLE = """
import random
import rmwidgets as rm
random.seed(1)
field = rm.Map(300, 300)
for terrain in ("trees", "brush", "rough", "shallows"):
    field.paint(terrain, *((random.randint(1, 300), random.randint(1, 300)) for _ in range(4000)))
for _ in range(200):
    x, y = random.uniform(0, 250), random.uniform(0, 290)
    field.wall((x, y), (x + 6, y), (x + 6, y + 6))
battle = rm.Encounter("Battle", map=field)
soldier = dict(hits=60, attacks={"spear": 50})
battle.add(rm.Combatant("Guard", **soldier) * 100, side="guards", near=(144, 150))
battle.add(rm.Combatant("Orc", **soldier) * 100, side="raiders", near=(157, 150), attack="Guard 1")
game = rm.Game()
game.start(battle)
rm.HexMap(game)
"""
# One step a frame. The zoom sweeps between the whole map and 60 pixels a hex, as wheel events.
MEASURE = """async (widget, [motion, frames]) => {
    const canvas = widget.querySelector("canvas");
    const { stage } = canvas;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    canvas.focus();
    stage.frameTokens();
    if (motion === "pan, whole map") stage.camera.frame(stage.ground.bounds);
    const times = [];
    let [last, way] = [await new Promise(requestAnimationFrame), 1];
    for (let n = 0; n < frames; n++) {
        if (motion.startsWith("pan")) {
            stage.camera.pan([8 * Math.cos(n / 15), 8 * Math.sin(n / 15)]);
            stage.redraw();
        } else if (motion === "zoom") {
            const pixels = stage.camera.zoom * stage.ground.layout.width;
            way = pixels < height / 300 ? -1 : pixels > 60 ? 1 : way;
            const at = { clientX: left + width / 2, clientY: top + height / 2 };
            canvas.dispatchEvent(new WheelEvent("wheel", { deltaY: 25 * way, ...at }));
        }
        const now = await new Promise(requestAnimationFrame);
        times.push(now - last);
        last = now;
    }
    return times;
}"""


def main():
    with (
        tempfile.TemporaryDirectory() as home,
        sync_playwright() as playwright,
        driver.server(Path(home)) as lab,
    ):
        book = driver.Notebook(driver.new_page(driver.chromium(playwright)), lab, [BATTLE])
        book.run_all()
        widget = book.show(0, ".rm-map")
        motions = ("idle", "pan, all tokens", "pan, whole map", "zoom")
        frames = {motion: widget.evaluate(MEASURE, [motion, FRAMES]) for motion in motions}
    ratios = {
        motion: statistics.median(each) / statistics.median(frames["idle"]) for motion, each in frames.items()
    }
    for motion, times in frames.items():
        median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"{motion:16} median {median:5.1f} ms, p95 {p95:5.1f} ms, ratio {ratios[motion]:.2f}")
    return max(ratios.values()) > TARGET


if __name__ == "__main__":
    sys.exit(main())
