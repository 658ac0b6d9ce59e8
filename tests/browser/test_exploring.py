"""Three days on the road and then a dungeon, by mouse, with the players' window open and a restart."""

import json
import math

from playwright.sync_api import expect
from support import samples

from .scenes import button, latest, row

TOWER = samples.MAPS / "red-tower-base.dd2vtt"
PREP = """
import rmwidgets as rm
skills = {"picking locks": 400, "stalking": -400}
pike = rm.Combatant("Pike", hits=300, db=200, attacks={"short sword": 90}, skills=skills, gear={"torch": 2})
brenna = rm.Combatant("Brenna", hits=300, db=200, attacks={"broadsword": 400}, gear={"rations": 9})
goblin = rm.Combatant.named("Goblin", hits=1, helm=False)
orc = rm.Combatant.named("Orc", skills={"alertness": 400}, helm=False)

tower = rm.Encounter("Red Tower", map=PLAN)
tower.room("Passage", "0613")
tower.room("Great hall", "0607", text="The tiles ring underfoot.", secret="Goblins snore to the north.")
tower.room("West closet", "0205", text="Brooms, and a smell of lye.")
tower.room("Guard room", "0502", text="Something stirs in the straw.", dark=True)
tower.trap("loose flagstone", "0608", effects="4 hits")
tower.stairs("0613", "The March")
tower.add(goblin * 2, near="0502", dormant=True)
tower.add(orc * 1, near="1105", dormant=True)

land = rm.Map(16, 9, scale=6, unit="mi")
land.paint("forest", *((c, r) for c in range(5, 10) for r in range(1, 10) if (c * r) % 5))
land.paint("hills", *((c, r) for c in range(10, 14) for r in range(3, 9)))
land.paint("mountains", *((c, r) for c in range(12, 17) for r in range(1, 3)))
land.paint("road", *((c, 5) for c in range(1, 6)))
land.paint("town", "0105")
march = rm.Encounter("The March", map=land)
march.add([brenna, pike], side="party", near="0105")
march.stairs("1105", tower)
game = rm.Game("saved", seed=18)
game.start(march)
"""


def stand_in(folder):
    """A tower with the sample's doors and no picture, for where the sample is not to be had."""
    arc = [(5 + 5 * math.sin(a / 20), 5 + 5 * math.cos(a / 20)) for a in range(4, 122)]
    walls = [
        [(6, 12), (6, 9.9), *arc, (4, 9.9), (4, 12)],
        [(5, 0), (5, 2)],
        [(1, 2), (4, 2)],
        [(6, 2), (9, 2)],
    ]
    walls += [[(x, 1), (x, 4)] for x in (2, 8)] + [[(0, 5), (2, 5)], [(8, 5), (10, 5)]]
    doors = [[(2, 5), (2, 4)], [(4, 2), (5, 2)], [(5, 2), (6, 2)], [(8, 4), (8, 5)]]

    def corners(line):
        return [{"x": x, "y": y} for x, y in line]

    export = {
        "resolution": {"map_size": {"x": 10, "y": 12}, "pixels_per_grid": 128},
        "line_of_sight": list(map(corners, walls)),
        "portals": [{"bounds": corners(each), "closed": True} for each in doors],
    }
    (folder / "tower.dd2vtt").write_text(json.dumps(export))
    return folder / "tower.dd2vtt"


def test_the_road_and_the_tower(notebook, tmp_path):
    plan = TOWER if TOWER.exists() else stand_in(tmp_path)
    book = notebook(PREP.replace("PLAN", repr(str(plan))), "tower", "game")
    book.run_all()
    lock_a_door_in_prep(book)
    console = book.show(2)
    with book.page.expect_popup() as popup:
        button(console, "Players").click()
    screen = popup.value
    three_days_on_the_road(book, console, screen)
    into_the_tower(book, console, screen)

    before = book.python("game.roster().to_json()")
    book.restart()
    book.run_all()
    console = book.show(2)
    assert book.python("game.roster().to_json()") == before
    two_fights_and_a_surrender(book, console, screen)


def step(book, console, title):
    book.click(console.locator(".rm-situation").get_by_role("button", name=title))
    book.settle()


def hex_of(book, name="Brenna"):
    place = book.python(f"game[{name!r}].hex")
    return int(place[:2]), int(place[2:])


def walk(book, place):
    book.drag(hex_of(book), place)
    book.settle()


def lock_a_door_in_prep(book):
    editor = book.board = book.show(1, ".rm-map")
    button(editor, "Show the whole map, or the fight").click()
    button(editor, "Door").click()
    book.tap((4.5 * 128, 2.0 * 128))
    form = editor.get_by_role("form", name="Door")
    form.get_by_label("locked").check()
    button(form, "Go").click()
    button(editor, "Room").click()
    book.tap((7, 2))
    form = editor.get_by_role("form", name="Room at 0702")
    form.get_by_label("name").fill("Privy")
    form.get_by_label("read aloud").fill("A plank with a hole in it.")
    book.photograph("keying")
    button(form, "Go").click()
    assert book.python("[tower.warnings, len(tower._plan().rooms)]") == [[], 5]
    book.board = book.page.locator(".rm-console .rm-map")


def three_days_on_the_road(book, console, screen):
    button(console, "Show the whole map, or the fight").click()
    with book.dragging((1, 5), (11, 5)):
        expect(console.locator("canvas")).to_have_attribute(
            "aria-description", "60 miles, 4 days, 6 rations of 9"
        )
        book.photograph("road")
    expect(button(console, "Set the scene")).to_be_visible()
    assert book.python("game.clock").startswith("day 3")
    book.photograph("road-players", screen)
    with book.budget(1):
        step(book, console, "Set the scene")
    assert book.python("len(list(game))") > 2
    book.photograph("meeting")
    book.click(console.locator(".rm-actions"))
    book.click(console.get_by_role("button", name="Stance"))
    form = console.get_by_role("form", name="Stance")
    book.choose(form.get_by_label("who"), "foes")
    book.choose(form.get_by_label("is now"), "fled")
    book.click(button(form, "Go"))
    step(book, console, "Back to The March")
    while book.python("game['Brenna'].hex") != "1105":
        step(book, console, "Go on to 1105")
    step(book, console, "Go to Red Tower")


def into_the_tower(book, console, screen):
    situation = console.locator(".rm-situation")
    expect(console.locator(".rm-round")).to_have_text("exploring")
    walk(book, (6, 8))
    expect(situation).to_contain_text("Goblins snore")
    expect(screen.locator("body")).not_to_contain_text("tiles")
    step(book, console, "Show")
    expect(screen.locator(".note")).to_contain_text("tiles ring")
    book.photograph("hall")
    walk(book, (6, 8))
    expect(latest(console)).to_contain_text("Brenna springs loose flagstone")
    assert book.python("game['Brenna'].hits_taken") == 4

    with book.budget(3):
        walk(book, (2, 5))
        expect(situation).to_contain_text("Brooms")
        step(book, console, "Search")
        walk(book, (6, 5))
    walk(book, (5, 2))
    expect(latest(console)).to_contain_text("the door is locked")
    book.photograph("hall-players", screen)


def two_fights_and_a_surrender(book, console, screen):
    step(book, console, "Pick the lock")
    book.click(row(console, "Pike"), click_count=2)
    book.click(button(console, "Use torch"))
    expect(row(console, "Pike")).to_contain_text("torch")
    book.click(button(console, "Sheet"))
    expect(screen.locator("ol")).not_to_contain_text("Goblin")
    walk(book, (5, 2))
    expect(console.locator(".rm-situation")).to_contain_text("Roused: Goblin 1, Goblin 2")
    expect(screen.locator("ol")).to_contain_text("Goblin")
    book.photograph("roused")

    book.click(button(console, "End round"))
    expect(latest(console)).to_contain_text("Orc 1 joins the fight, having heard the fight")
    expect(screen.locator("ol")).not_to_contain_text("Orc")
    for _ in range(60):
        if not screen.locator("li", has_text="Orc 1").count():
            book.click(console.locator(".rm-prompt > .rm-primary"))
            book.settle()
    assert book.python("[game[name].conscious for name in ('Goblin 1', 'Goblin 2')]") == [False, False]
    book.photograph("two-fights")
    book.photograph("two-fights-players", screen)
    while book.python("bool(game.waiting)"):
        book.click(button(console, "Next"))
    book.click(row(console, "Orc 1"))
    book.click(console.locator(".rm-actions"))
    book.click(console.get_by_role("button", name="Stance"))
    book.click(button(console.get_by_role("form", name="Stance"), "Go"))
    expect(console.locator(".rm-aftermath")).to_contain_text("Victory")
    expect(screen.locator("li", has_text="Orc 1")).to_contain_text("surrendered")
    book.photograph("victory")
    assert "Orc 1 surrenders." in book.python("repr(game.recap())")
