"""The map: by mouse, finger and keyboard, in prep and in play, and on the players' screen."""

import json
import math

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect
from support import samples

from .scenes import PREP, START, button, current, latest, play

SAMPLES = samples.MAPS
BRENNA_FIRST = "game.initiative(rolls={name: 2 for name in game} | {'Brenna': 20})"
CAMERA = "(canvas) => [...canvas.stage.camera.focus, canvas.stage.camera.zoom]"


def says(widget, text):
    expect(widget.locator("canvas")).to_have_attribute("aria-description", text)


def test_dragging_turning_and_measuring(notebook):
    book, console = play(notebook, START)
    book.drag((5, 5), (3, 5))
    assert book.python("[game['Brenna'].hex, game['Brenna'].activity]") == ["0305", 0]
    book.tap((3, 5))
    before = book.python("game['Brenna'].facing")
    book.keys("]]")
    button(console, "Turn left ([)").click()
    compass = ["N", "NE", "SE", "S", "SW", "NW"]
    assert book.python("game['Brenna'].facing") == compass[(compass.index(before) + 1) % 6]

    button(console, "Ruler").click()
    book.drag((3, 5), (7, 5))
    says(console, "20 ft, 4 hexes")

    button(console, "Select").click()
    book.drag((4, 7), (7, 4))
    book.drag((5, 6), (5, 7))
    assert book.python("[game['Orc 1'].hex, game['Orc 2'].hex]") == ["0507", "0606"]
    book.keys("u")
    assert book.python("[game['Orc 1'].hex, game['Orc 2'].hex]") == ["0506", "0605"]

    canvas = console.locator("canvas")
    x, _, zoom = canvas.evaluate(CAMERA)
    book.drag((3, 3), (5, 3))
    book.page.mouse.wheel(0, 300)
    book.page.wait_for_function(f"document.querySelector('.rm-console canvas').stage.camera.zoom < {zoom}")
    assert canvas.evaluate(CAMERA)[0] < x


def test_the_keyboard_and_a_finger_move_tokens(notebook):
    unopposed = f"game.declare('Orc', action='none')\n{BRENNA_FIRST}"
    book = notebook(PREP, START, unopposed, "game", has_touch=True)
    book.run_all()
    console = book.show(3)
    console.locator(".rm-die").click()
    for key in ("g", "Space", "ArrowUp", "ArrowUp"):
        book.press(key)
    says(console, "10 ft, run, 10%")
    book.press("Space")
    assert book.python("[game['Brenna'].hex, game['Brenna'].activity]") == ["0503", 10]

    fingers = book.page.context.new_cdp_session(book.page)

    def touch(kind, *spots):
        points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(spots)]
        fingers.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    touch("Start", book.spot((5, 6)))
    touch("Move", book.spot((4, 6)))
    touch("Move", book.spot((3, 6)))
    touch("End")
    assert book.python("game['Orc 1'].hex") == "0306"

    canvas, (x, y) = console.locator("canvas"), book.spot((5, 5))
    zoom = canvas.evaluate(CAMERA)[2]
    touch("Start", (x - 30, y), (x + 30, y))
    touch("Move", (x - 60, y), (x + 60, y))
    touch("End")
    assert canvas.evaluate(CAMERA)[2] == pytest.approx(2 * zoom, rel=0.05)


def test_painting_and_drawing_feed_the_rules(notebook):
    archer = "game.add(rm.Combatant('Isolde', hits=65, attacks={'long bow': 85}), side='party', near='0509')"
    orders = "game.remove('Brenna')\ngame.declare('Isolde', attack='Orc 1')"
    book, console = play(notebook, START, archer, orders, BRENNA_FIRST.replace("Brenna", "Isolde"))
    console.get_by_role("button", name="Edit").click()
    console.get_by_label("terrain").select_option("rubble")
    book.drag((4, 6), (5, 6))
    expect(current(console)).to_contain_text("+60 half hard cover")
    button(console, "Switch off half hard cover").click()
    expect(current(console).locator(".rm-sum").last).to_contain_text("= 10")
    button(console, "Drop").click()

    button(console, "Wall").click()
    book.drag((202.0, 750.0), (635.0, 750.0))
    expect(current(console)).to_contain_text("Isolde moves to")
    button(console, "Door").click()
    book.drag((346.0, 750.0), (462.0, 750.0))
    button(console, "Label").click()
    book.tap((7, 9))
    book.keys("Well⏎")
    button(console, "Move").click()
    book.tap((404.0, 750.0))
    assert book.python("[door.open for door in game.map.doors]") == [True]
    expect(current(console)).to_contain_text("Isolde → Orc 1")
    with book.dragging((5, 9), (4, 6)):
        says(console, "25 ft, run, 25%")
        book.photograph("drawing")
    assert book.python("game['Isolde'].activity") == 25

    button(console, "Erase").click()
    book.tap((7, 9))
    expect(latest(console)).to_contain_text("A label is erased")


def test_a_ball_shows_its_template(notebook):
    mage = """
spells = {"fire ball": {"level": 8, "kind": "area", "radius": 5}}
mage = rm.Combatant("Mage", level=20, hits=40, spells=spells)
game.add(mage, side="party", near="0501", cast="fire ball", target="Orc 1")
"""
    book, console = play(notebook, START, mage, BRENNA_FIRST.replace("Brenna", "Mage"))
    assert console.locator("canvas").evaluate("(canvas) => canvas.stage.area.length") == 7
    expect(current(console)).to_contain_text("Caught: Orc 1, Brenna")
    book.photograph("template")
    book.keys("60⏎n")
    assert book.python("[name for name in game if game[name].hits_taken]") == ["Brenna", "Orc 1", "Orc 2"]


def test_a_grid_is_fitted_by_two_clicks_and_prep_survives_a_restart(notebook):
    prep = """
import rmwidgets as rm
cave = rm.Encounter("Cave", map="printed.png")
cave.add(rm.Combatant("Orc", hits=60) * 2, near="0303")
cave
"""
    book = notebook(prep, "game = rm.Game()\ngame.start(cave)")
    across, down = 61.3, 53.4
    centers = {
        (c, r): (40 + (c + r % 2 / 2) * across, 45 + r * down) for c in range(-1, 21) for r in range(-1, 16)
    }
    picture = Image.new("RGB", (1200, 800), "#cdbf9a")
    for x, y in centers.values():
        turns = (n * math.pi / 3 for n in range(6))
        corners = [(x + across * math.sin(a) / math.sqrt(3), y + 2 * down * math.cos(a) / 3) for a in turns]
        ImageDraw.Draw(picture).polygon(corners, outline="#40382a")
    picture.save(book.folder / "printed.png")

    book.run(0)
    board = book.show(0, ".rm-map")
    button(board, "Show the whole map, or the fight").click()
    button(board, "Fit grid").click()
    book.tap(centers[8, 6])
    book.tap(centers[9, 6])
    expect(button(board, "Move")).to_have_attribute("aria-pressed", "true")
    far = centers[18, 13]
    fitted = "({stage: {ground: {layout}}}, point) => layout.center(layout.hexAt(point))"
    book.settle()
    assert math.dist(board.locator("canvas").evaluate(fitted, far), far) < across / 10

    button(board, "Paint").click()
    book.drag((10, 8), (13, 8))
    button(board, "Move").click()
    start = board.locator("canvas").evaluate("({stage}) => stage.pieces[0].hex")
    book.drag(tuple(start), (12, 10))
    book.photograph("prep")
    book.settle()
    book.restart()
    book.run_all()
    assert book.python("[game['Orc 1'].hex, game.map.cost((10, 7), (10, 8))]") == ["1210", 2]


def test_the_players_window_is_told_no_secrets(notebook):
    secrets = """
game.add(rm.Combatant("Assassin", hits=47, attacks={"dagger": 70}), side="raiders", near="0404", hidden=True)
game.add(rm.Combatant("Sleeper", hits=47), side="raiders", near="0510")
game.map.wall((0, 7.5), (30, 7.5))
game.map.paint("trees", "0302", "0303", "0803")
game.map.label("Trapdoor", "0403", secret=True)
game.map.set(fog="sight", sight=6)
game.note("The ferryman lies", secret=True)
"""
    book, console = play(notebook, START, secrets, BRENNA_FIRST)
    listen = """(name) => {
        window.heard = [];
        new BroadcastChannel(name).onmessage = ({ data }) => data.json && heard.push(data.json);
    }"""
    book.page.evaluate(listen, f"rmwidgets-{book.python('game._engine.channel')}")
    with book.page.expect_popup() as popup:
        button(console, "Players").click()
    screen = popup.value
    expect(screen.locator("li")).to_have_text(
        ["Brenna 95/95", "Orc 1 unhurt", "Orc 2 unhurt"], use_inner_text=False
    )

    book.page.bring_to_front()
    console.locator(".rm-die").click()
    book.keys("50⏎40⏎⏎")
    expect(screen.locator("blockquote")).to_contain_text(
        latest(console).locator(".rm-text span").inner_text()
    )
    heard = book.page.evaluate("heard")
    assert heard
    for secret in ("Assassin", "Sleeper", "Trapdoor", "ferryman", "/60"):
        assert secret not in "".join(heard)
    assert "10" not in json.loads(heard[-1])["fog"]
    book.photograph("fog")
    book.photograph("players", screen)

    book.restart()
    book.run_all()
    book.show(4)
    book.python("game.attack('Assassin', 'Brenna', rolls=[20]).total")
    expect(screen.locator("li", has_text="Assassin")).to_have_count(1)


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="needs the sample maps")
@pytest.mark.parametrize(("name", "width"), [("red-tower-base", 1280), ("desert", 6144)])
def test_a_real_battle_map_shows(notebook, name, width):
    fight = f"""
real = rm.Encounter("Real", map={str(SAMPLES / f"{name}.dd2vtt")!r})
real.add([brenna, torvald], side="party", near="0605")
real.add([*orc * 3, troll], side="raiders", near="0608")
game = rm.Game("saved")
game.start(real)
"""
    book, console = play(notebook, fight)
    book.page.wait_for_function(
        f"document.querySelector('.rm-console canvas').stage.picture?.full.width === {width}"
    )
    button(console, "Show the whole map, or the fight").click()
    book.photograph(name)
    assert book.python("len(game.map.doors)") == (4 if "tower" in name else 0)
