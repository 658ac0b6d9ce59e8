"""The play log in a notebook, live and reopened; the recap; and looking back."""

import os
from pathlib import Path

import nbformat
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from .scenes import PREP, START, button, play, row

AMBUSH = """
ground = rm.Map(24, 16)
ground.paint("deep water", *[(12, row) for row in range(1, 17) if row not in (7, 8)])
ground.paint("shallows", (12, 7), (12, 8))
ground.label("The ford", (12, 5))
ford = rm.Encounter("Ambush at the ford", map=ground)
for each in (brenna, torvald, osric):
    ford.add(each, side="party", near="0908")
ford.add(orc * 3, side="raiders", near="1408", parry=10)
ford.add(troll, side="raiders", near="1605", hidden=True)
game = rm.Game("saved", seed=3)
game.start(ford)
"""
FIGHT = """
game.note("Mist lies on the water. Something moves on the far bank.")
game.move("Brenna", "1108")
game.move("Orc 1", "1208")
game.attack("Brenna", "Orc 1", rolls=[97, 41, 73])
game.attack("Orc 1", "Brenna", rolls=[30])
game.note("The troll waits for $5 and $6.", secret=True)
game.end_round()
game.move("Torvald", "1207")
game.move("Orc 2", "1307")
game.attack("Orc 2", "Torvald", rolls=[96, 50, 44])
game.attack("Torvald", "Orc 2", rolls=[94, 91])
game.cast("Osric", "sleep", "Orc 3", rolls=[80, 10])
game.end_round()
game.award("party", 350);
"""


def cell(book, index):
    book.page.evaluate(
        f"jupyterapp.shell.currentWidget.content.scrollToItem({index}, 'start').then(() => null)"
    )
    return book.page.locator(f".jp-Cell[data-windowed-list-index='{index}'] .jp-OutputArea")


def photograph(page, name):
    if folder := os.environ.get("RMWIDGETS_SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{name}.png"), full_page=True)


def reads_well(log):
    expect(log.get_by_text("Round 2", exact=True)).to_be_visible()
    expect(log.get_by_text("The troll waits for $5 and $6.")).to_be_visible()
    picture = log.get_by_alt_text("The map after round 1")
    assert picture.evaluate("(image) => [image.naturalWidth, getComputedStyle(image).float]") == [
        340,
        "right",
    ]
    arithmetic = log.get_by_text("OB 90").first
    expect(arithmetic).to_be_hidden()
    log.get_by_text("Brenna → Orc 1").click()
    expect(arithmetic).to_be_visible()


def test_the_log_follows_clicks_and_says_when_a_reload_has_stopped_it(notebook):
    book, console = play(notebook, START, "game.log")
    book.keys("N")
    expect(console.locator(".rm-round")).to_have_text("Round 2")
    log = cell(book, 2)
    expect(log).to_contain_text("End of round 1")
    button(book.show(3), "Undo").click()
    expect(cell(book, 2)).not_to_contain_text("End of round 1")

    book.reload()
    console = book.show(3)
    console.locator(".rm-die").click()
    book.keys("N")
    expect(console).to_contain_text("the play log on it has stopped")
    book.photograph("log-stopped")
    book.run(2)
    expect(cell(book, 2)).to_contain_text("End of round 1")
    console = book.show(3)
    expect(console).not_to_contain_text("has stopped")
    console.locator(".rm-die").click()
    book.keys("N")
    expect(cell(book, 2)).to_contain_text("End of round 2")


def test_a_saved_notebook_reads_with_no_kernel(notebook):
    book = notebook(PREP + AMBUSH, "game.log", FIGHT, "game.recap()", "game.recap().save('recap.html')")
    book.run_all()
    cell(book, 2)
    book.photograph("cards")
    cell(book, 3)
    book.photograph("recap-in-notebook")
    book.reload()
    reads_well(cell(book, 1))
    book.photograph("log-trusted")

    saved = nbformat.read(book.folder / "evening.ipynb", 4)
    saved.metadata["lent"] = True  # Any change voids the signature.
    nbformat.write(saved, book.folder / "lent.ipynb")
    lent = notebook(path=f"{book.folder.name}/lent.ipynb")
    assert not lent.page.evaluate("jupyterapp.shell.currentWidget.content.model.cells.get(1).trusted")
    reads_well(cell(lent, 1))
    lent.photograph("log-untrusted")

    page = lent.page.context.new_page()
    asked = []
    page.route("**/*", lambda route: (asked.append(route.request.url), route.abort()))
    page.set_content((book.folder / "recap.html").read_text("utf-8"))
    expect(page.get_by_role("heading", level=1)).to_have_text("Ambush at the ford")
    assert (
        page.get_by_alt_text("The map as it then stood").last.evaluate("(image) => image.naturalWidth") == 640
    )
    assert asked == []
    photograph(page, "recap")
    page.set_content(HTMLExporter().from_notebook_node(saved)[0])
    reads_well(page.locator(".jp-OutputArea").nth(1))
    photograph(page, "log-nbconvert")


def test_looking_back_steps_scrubs_and_writes_nothing(notebook):
    later = "game.start(rm.Encounter('Camp'));"
    book = notebook(PREP + AMBUSH, FIGHT + "\n" + later, "game.replay('ambush at the ford')")
    book.run_all()
    journal = (book.folder / "saved" / "journal.jsonl").read_bytes()
    replay = book.show(2, ".rm-map")
    card, slider = replay.locator(".rm-card"), replay.get_by_role("slider")

    def brenna():
        return replay.locator("canvas").evaluate("(c) => c.stage.pieces.find((p) => p.name === 'Brenna').hex")

    expect(card).to_contain_text("Ambush at the ford: begins")
    assert brenna() == [9, 8]
    book.tap((9, 8))
    expect(row(replay, "Brenna")).to_have_attribute("aria-selected", "true")
    for _ in range(4):
        book.press("ArrowRight")
    expect(card).to_contain_text("Brenna → Orc 1")
    expect(row(replay, "Orc 1")).to_contain_text("/60")
    assert brenna() == [11, 8]
    book.photograph("replay")
    book.press("PageDown")
    expect(replay.locator(".rm-round")).to_have_text("Ambush at the ford, round 2")
    slider.fill("3")
    expect(card).to_contain_text("Orc 1 moves")
    expect(row(replay, "Orc 1")).not_to_contain_text("/60")

    box = slider.bounding_box()
    book.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    book.page.mouse.down()
    book.page.mouse.move(box["x"] + box["width"], box["y"] + box["height"] / 2, steps=20)
    book.page.mouse.up()
    expect(card).to_contain_text("Experience")
    book.press("Home")
    button(replay, "Play or pause").click()
    expect(card).to_contain_text("Brenna moves")
    button(replay, "Play or pause").click()

    book.drag((11, 8), (10, 8))
    book.keys("u")
    expect(replay.get_by_role("alert")).to_contain_text("Looking back changes nothing")
    assert (book.folder / "saved" / "journal.jsonl").read_bytes() == journal
