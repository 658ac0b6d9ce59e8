"""The first run, and how the table looks and fits."""

import base64
import io
import re
import shutil

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader
from support import ROOT
from support.maps import picture

import rmwidgets as rm

from .scenes import PREP, START, button, play, row

FIRST = "1-ambush-at-the-ford.ipynb"
CROWD = "game.add(orc * 9, side='raiders', near='1008')\ngame.add(brenna * 11, side='party', near='0410')"
HURT = "game.wound('Orc 1', hits=40, bleed=3, stun=2, no_parry=2, penalty=-25, dies_in=9)"
IS_CUT_OFF = """(element) => [...element.querySelectorAll('.rm-bar button, .rm-badge, .rm-tools button')]
    .filter((each) => {
        const { left, right, top, bottom, width } = each.getBoundingClientRect();
        const ends = [left + 2, right - 2].map((x) => document.elementFromPoint(x, (top + bottom) / 2));
        return width && (each.scrollWidth > each.clientWidth + 1 || !ends.every((end) => each.contains(end)));
    }).map((each) => each.outerHTML)"""


def serious(page, selector="body"):
    found = Axe().run(page, selector).response["violations"]
    grave = (each for each in found if each["impact"] in ("serious", "critical"))
    return [
        (each["id"], node["html"][:200], node["failureSummary"]) for each in grave for node in each["nodes"]
    ]


def players(book, console):
    with book.page.expect_popup() as popup:
        button(console, "Players").click()
    expect(popup.value.locator("li").first).to_be_visible()
    return popup.value


def test_the_first_run_ends_at_the_console_and_a_reopened_notebook_says_what_to_do(notebook, lab):
    folder = shutil.copytree(ROOT / "example_notebooks", lab.folder / "first")
    rm.Game(folder / "greyvale", seed=5).close()
    book = notebook(path=f"first/{FIRST}")
    book.page.evaluate("jupyterapp.shell.expandLeft()")
    book.run_all()
    console = book.page.locator(".rm-console")
    expect(console).to_be_in_viewport(ratio=0.99)
    expect(console.locator(".rm-coach")).to_contain_text("Enter")
    expect(book.page.locator(".rm-no-kernel")).to_be_hidden()
    expect(book.page.locator(".Toastify__toast")).to_have_count(0)
    assert console.bounding_box()["width"] < 940 and console.evaluate(IS_CUT_OFF) == []
    book.photograph("first-run")
    button(console, "Roll").click()
    book.keys("⏎" * 8)
    expect(console.locator(".rm-coach")).to_have_count(0)

    book.command("docmanager:save")
    book.close()
    again = notebook(path=f"first/{FIRST}")
    again.scroll_to(6)
    expect(again.page.locator(".rm-no-kernel")).to_be_visible()
    expect(again.page.get_by_text("model not found").last).to_be_hidden()


def test_no_condition_is_hidden_and_the_panes_resize_and_dock(notebook):
    book, console = play(notebook, START, HURT)
    expect(row(console, "Orc 1").locator(".rm-badge")).to_have_count(5)
    assert console.evaluate(IS_CUT_OFF) == []
    book.python("bool(game.add(orc * 17, side='raiders', near='1008'))")
    expect(row(console, "Orc 1")).to_contain_text("♦3")
    assert console.evaluate(IS_CUT_OFF) == []

    roster, handle = console.locator(".rm-roster"), button(console, "Resize the order of play")
    before, box = roster.bounding_box()["width"], handle.bounding_box()
    book.page.mouse.move(box["x"] + 3, box["y"] + 300)
    book.page.mouse.down()
    book.page.mouse.move(box["x"] - 97, box["y"] + 300, steps=3)
    book.page.mouse.up()
    assert roster.bounding_box()["width"] == pytest.approx(before + 100, abs=2)
    handle.dblclick()
    assert roster.bounding_box()["width"] == before

    button(console, "Dock").click()
    docked = book.page.locator(".rm-console:not(.jp-Notebook *)")
    expect(docked).to_be_in_viewport(ratio=0.99)
    expect(book.page.locator(".jp-Notebook")).to_be_in_viewport()
    button(docked, "End round").click()
    expect(docked.locator(".rm-round")).to_have_text("Round 2")
    book.photograph("docked")
    to_the_notebook = "jupyterapp.shell.activateById([...jupyterapp.shell.widgets('main')][0].id)"
    book.page.locator(".jp-Notebook .jp-InputPrompt").first.click()
    book.restart()
    book.run_all()
    expect(book.page.locator(".rm-console.jupyter-widgets-disconnected")).to_have_count(0)
    button(docked, "End round").click()
    expect(docked.locator(".rm-round")).to_have_text("Round 3")
    book.page.evaluate(to_the_notebook)


def test_a_refused_form_keeps_the_keys(notebook):
    book, console = play(notebook, START)
    row(console, "Orc 1").click()
    button(console, "Actions for Orc 1 .").click()
    button(console, "Rename").click()
    book.keys("Brenna⏎")
    expect(console.get_by_role("alert")).to_contain_text("There is a Brenna here already")
    book.keys("ugluk⏎")
    expect(row(console, "ugluk")).to_be_visible()


def test_axe_finds_nothing_serious(notebook):
    hale = "game.add(rm.Character.npc('Hale', profession='magician', level=3), side='party', near='0404')"
    alone = (
        "rm.CharacterSheet(rm.Character('Ann'))",
        "rm.CriticalRoller()",
        "rm.HexMap(duel)",
        "game.replay()",
    )
    book = notebook(
        PREP, START, f"{HURT}\n{hale}\ngame.attack('Brenna', 'Orc 2', rolls=[60, 30])", "game", *alone
    )
    book.run_all()
    console, found = book.show(3), []
    found += serious(players(book, console))
    for theme in ("Dark", "Light"):
        book.change_theme(theme)
        book.show(3)
        for name in ("History", "Evening", "Edit", "Actions for", "Menu of"):
            console.get_by_role("button", name=re.compile(f"^{name}")).first.click()
            book.settle()
            found += serious(book.page, ".rm-console")
            console.get_by_role("button", name=re.compile(f"^{name}")).first.click()
        book.press("Escape")
        row(console, "Hale").dblclick()
        for page in ("Skills", "Gear", "Combat"):
            console.get_by_role("tab", name=page).click()
            expect(console.get_by_role("tab", name=page)).to_have_attribute("aria-selected", "true")
            found += serious(book.page, ".rm-console")
        book.photograph("sheet-in-console") if theme == "Light" else button(console, "Sheet").click()
        for cell in range(4, 8):
            book.show(cell, ".rm-widget")
            found += serious(book.page, f".jp-Cell[data-windowed-list-index='{cell}'] .rm-widget")
    assert list(dict.fromkeys(found)) == []


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_token_glides_the_view_follows_and_a_critical_has_its_moment(notebook, motion):
    book = notebook(PREP, START, "game", reduced_motion=motion)
    book.run_all()
    console = book.show(2)
    canvas = console.locator("canvas")
    canvas.evaluate(
        """({stage}) => {
            window.glided = false;
            stage.afterDraw = () => { glided ||= stage.glides.get('Orc 1').moving };
        }"""
    )
    book.python("bool(game.move('Orc 1', '2218'))")
    book.python("bool(game.initiative(rolls={'Orc 1': 20, 'Brenna': 2, 'Orc 2': 3}))")
    expect(console.locator(".rm-now b")).to_have_text("Orc 1")
    (x, y), box = book.spot((22, 18)), canvas.bounding_box()
    assert 0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"]
    assert book.page.evaluate("glided") == (motion != "reduce")

    words = book.python("game.attack('Brenna', 'Orc 2', rolls=[60, 30]).criticals[0].text")
    expect(console.locator(".rm-moment")).to_contain_text(words)
    assert canvas.evaluate("({stage}) => stage.flashes.length") == 1
    button(console, "Undo").click()
    expect(console.locator(".rm-moment")).to_have_count(0)


def test_a_picture_dropped_on_a_token_is_its_portrait(notebook, tmp_path):
    book, console = play(notebook, START)
    picture(tmp_path / "face.png")
    data = base64.b64encode((tmp_path / "face.png").read_bytes()).decode()
    console.locator("canvas").evaluate(
        """(canvas, [data, [clientX, clientY]]) => {
            const dataTransfer = new DataTransfer();
            const bytes = Uint8Array.from(atob(data), (each) => each.charCodeAt(0));
            dataTransfer.items.add(new File([bytes], "face.png"));
            canvas.dispatchEvent(new DragEvent("drop", { dataTransfer, clientX, clientY, bubbles: true }));
        }""",
        [data, book.spot((5, 5))],
    )
    expect(row(console, "Brenna").locator("image")).to_have_attribute("href", re.compile("^data:image/jpeg"))


def test_a_static_picture_matches_the_live_map(notebook):
    ford = PREP.replace('"Duel")', f'"Duel", map={str(ROOT / "example_notebooks" / "ford.rmmap")!r})')
    book, console = play(notebook, START, prep=ford)
    address = re.search(r'src="([^"]+)"', book.python("game.map._repr_html_()"))[1]
    drawn = console.locator("canvas").evaluate(
        """async (canvas, src) => {
            const { stage } = canvas;
            stage.camera.frame(stage.ground.bounds);
            stage.backdrop.discard();
            stage.draw();
            const [image, other] = [Object.assign(new Image(), { src }), canvas.cloneNode()];
            await image.decode();
            const [[x, y], context] = [stage.camera.toScreen([0, 0]), other.getContext("2d")];
            context.drawImage(canvas, 0, 0);
            context.drawImage(image, x, y, ...stage.ground.view.size.map((each) => each * stage.camera.zoom));
            return [canvas, other].map((each) => each.toDataURL().split(",")[1]);
        }""",
        address,
    )
    live, static = (
        np.asarray(Image.open(io.BytesIO(base64.b64decode(each))).convert("RGB"), int) for each in drawn
    )
    assert (
        0
        < (abs(live - static).max(axis=2) > 50).mean()
        < 0.03
        < (abs(live - live[::-1]).max(axis=2) > 50).mean()
    )


def test_the_players_screen_reads_across_a_room_and_the_gm_can_lead_it(notebook, tmp_path):
    book, console = play(notebook, START, f"{CROWD}\n{HURT}\ngame.add(troll, side='raiders', near='2520')")
    screen = players(book, console)
    screen.set_viewport_size({"width": 1920, "height": 1080})
    expect(screen.locator("li")).to_have_count(24)
    expect(screen.locator("li").last).to_be_in_viewport(ratio=1)
    assert screen.locator("li b").first.evaluate("(e) => parseFloat(getComputedStyle(e).fontSize)") >= 24
    hex_pixels = "({stage}) => stage.camera.zoom * stage.ground.layout.width"
    assert screen.locator("canvas").evaluate(hex_pixels) >= 60
    book.photograph("players-crowd", screen)

    button(console, "Lead").click()
    button(console, "Show the whole map, or the fight").click()
    screen.wait_for_function(f"({hex_pixels})(document.querySelector('canvas')) < 50")
    button(console, "Point").click()
    book.tap((5, 5))
    screen.wait_for_function("document.querySelector('canvas').stage.flashes.length")
    with book.page.expect_file_chooser() as chooser:
        button(console, "Picture").click()
    chooser.value.set_files(picture(tmp_path / "idol.png"))
    expect(screen.locator("img")).to_be_visible()
    button(console, "Picture").click()
    expect(screen.locator("img")).to_be_hidden()


def test_the_players_window_says_when_its_game_has_gone_and_the_next_takes_it_over(notebook):
    book = notebook(PREP, "game = rm.Game()\ngame.start(duel)\ngame")
    book.run_all()
    screen = players(book, book.show(1))
    book.edit(1, "(duel)", "(duel)\ngame.add(troll)")
    book.run(1)
    console = book.show(1)
    expect(screen.get_by_role("status")).to_contain_text("lost its game")
    expect(console).to_contain_text("No players' window is showing this game")
    button(console, "Players").click()
    expect(screen.locator("ol")).to_contain_text("Troll")


def test_a_handout_prints_as_a_record_sheet(browser, tmp_path):
    rm.Character.npc("Žofie", race="Wood Elves", profession="Ranger", level=5).save(tmp_path / "sheet.html")
    page = browser.new_page()
    page.set_content((tmp_path / "sheet.html").read_text("utf-8"))
    assert serious(page) == []
    pages = [each.extract_text() for each in PdfReader(io.BytesIO(page.pdf(format="A4"))).pages]
    page.close()
    assert 1 <= len(pages) <= 3
    assert re.search(r"Žo(fi|ﬁ)e\s+Level 5 · Wood Elves · Ranger", pages[0])
    assert all(each in "".join(pages) for each in ("Quickness", "tracking", "game-icons.net"))
