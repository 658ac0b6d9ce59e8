"""A GM and three phones, on a page that is no secure context, through a lost network and a restart."""

import time

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from support import FIXTURES
from support import jupyterlab as driver
from support.campaign import SYSTEMS

from .scenes import button, play

PREP = f"""
import rmwidgets as rm
def fighter(name):
    rq = SYSTEM == "runequest"
    numbers = dict(hit_points=90, armor=9) if rq else dict(hits=900, at=20, db=30, helm=True)
    return rm.Combatant(name, system=SYSTEM, attacks={{"broadsword": 50}}, gear=["torch"], **numbers)
ford = rm.Encounter("Ford", map={str(FIXTURES / "maps" / "ford.rmmap")!r})
for name, place in dict(Ada="0907", Bo="0908", Cy="0707").items():
    ford.add(fighter(name), side="party", near=place)
ford.add(fighter("Orc") * 2, near="1007")
ford.reserve(fighter("Lurker"), near="0101")
game = rm.Game("saved", system=SYSTEM, seed=1)
game.start(ford)

def asked():
    commands = game.invite()._shared.commands
    with game._engine.lock:
        commands.retry()
        free = (name for name in ("Ada", "Bo", "Cy") if commands.asked(name) and name not in commands.answers)
        return game.round, {{name: commands.asked(name).ask.key for name in free}}
"""
SCRIPT = "<img src=x onerror=alert(1)>"


class Phone:
    """Its network is a switch: the page's sockets are cut, and it can open no other."""

    def __init__(self, browser, link, size=(360, 640), touch=True):
        viewport = dict(zip(("width", "height"), size, strict=True))
        self.context = browser.new_context(
            viewport=viewport, has_touch=touch, is_mobile=touch, reduced_motion="reduce"
        )
        self.page, self.errors = self.context.new_page(), []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.add_init_script(
            "window.sockets = []; window.WebSocket = class extends WebSocket {"
            "constructor(to) { super(to); sockets.push(this); if (window.offline) this.close() } }"
        )
        self.page.goto(link)
        self.ask, self.canvas = self.page.locator(".rm-ask"), self.page.locator("canvas")

    def tap(self, name):
        button(self.page, name).tap()

    def answer(self, key, typed):
        question = self.page.locator(f".rm-ask[data-key='{key}']")
        expect(question).to_be_visible()
        if typed and question.locator("input").count():
            question.locator("input").fill(typed)
        question.get_by_role("button").first.tap()
        expect(question).to_have_count(0)

    def drag(self, start, end):
        touch = self.context.new_cdp_session(self.page)
        for kind, place in (("touchStart", start), ("touchMove", end), ("touchEnd", None)):
            points = [dict(zip("xy", driver.spot(self.canvas, place), strict=True))] if place else []
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def flick(self):
        """The events say when they happened, so the finger is as quick on any machine."""
        touch, box, now = self.context.new_cdp_session(self.page), self.canvas.bounding_box(), time.time()
        for step, kind in enumerate(("touchStart", *["touchMove"] * 4, "touchEnd")):
            points = [{"x": box["x"] + 10 + 60 * step, "y": box["y"] + 10}] * (kind != "touchEnd")
            event = {"type": kind, "touchPoints": points, "timestamp": now + step / 100}
            touch.send("Input.dispatchTouchEvent", event)

    def network(self, up):
        self.page.evaluate("up => { window.offline = !up; up || sockets.at(-1).close() }", up)


@pytest.fixture
def phones(browser):
    opened = []
    yield lambda *args, **options: opened.append(Phone(browser, *args, **options)) or opened[-1]
    for each in opened:
        each.context.close()
    assert not [error for each in opened for error in each.errors]


def serious(page):
    violations = Axe().run(page).response["violations"]
    return [
        (each["id"], each["nodes"][0]["html"])
        for each in violations
        if each["impact"] in ("serious", "critical")
    ]


def invite(book, console):
    """By mouse, under a name that leads to loopback, since loopback's own counts as a secure context."""
    port = driver.free_port()
    book.python(f"game.invite('127.0.0.1', {port}).close()")
    button(console, "Seats").click()
    console.get_by_label("listen on").select_option("127.0.0.1")
    console.get_by_label("tunnel's address, if any").fill(f"http://{driver.TABLE}:{port}")
    button(console.locator(".rm-seat-list"), "Go").click()
    links = {}
    for name in book.python("list(game.invite().links)"):
        button(console, name).click()
        expect(box := console.get_by_label(f"The link for {name}")).not_to_have_value("")
        links[name] = box.input_value()
    return links


def play_a_round(book, console, seats):
    """The GM presses Enter only when it is nobody's turn at a phone. Returns who answered there."""
    answered, (begun, keys) = set(), book.python("asked()")
    now = begun
    while now == begun:
        if keys:
            name, key = keys.popitem()
            seats[name].answer(key, "4" * (name == "Ada"))
            answered.add(name)
        else:
            console.locator(".rm-prompt > .rm-primary").click()
        now, keys = book.python("asked()")
    return answered


@pytest.mark.parametrize("system", SYSTEMS)
def test_two_rounds_with_three_phones(notebook, phones, system):
    book, console = play(notebook, prep=f"SYSTEM = {system!r}{PREP}")
    links = invite(book, console)
    ada, bo, cy = (seats := {name: phones(link) for name, link in links.items()}).values()
    expect(button(console, "Seats")).to_contain_text("3/3")
    assert ada.page.evaluate("isSecureContext") is False
    if system == "rmss":
        book.photograph("seats")
    button(console, "Whisper to Bo").click()
    book.keys(f"{SCRIPT}⏎")
    expect(bo.page.locator(".rm-whisper")).to_contain_text(SCRIPT)
    book.photograph(f"seat-whisper-{system}", bo.page)
    bo.tap("Got it")

    ada.page.touchscreen.tap(*driver.spot(ada.canvas, (10, 7)))
    bo.page.get_by_label("target", exact=True).select_option("Orc 2")
    expect(ada.page.get_by_label("target", exact=True)).to_have_value("Orc 1")
    cy.drag((7, 7), (8, 7))
    if system != "runequest":  # There it is Cy's turn already.
        expect(cy.page.locator("footer")).to_contain_text("Move waits for your turn")
        button(console, "Allow").click()
    expect(console.locator(".rm-feed")).to_contain_text("Cy moves to 0807")
    assert play_a_round(book, console, seats) == set(seats)

    ada.network(up=False)
    expect(ada.page.locator(".rm-alarm")).to_contain_text("keeps trying")
    ada.page.get_by_label("target", exact=True).select_option("Orc 2")
    ada.network(up=True)
    expect(console.locator(".rm-feed")).to_contain_text(" Ada: Orc 2")

    book.restart()
    expect(cy.page.locator(".rm-alarm")).to_contain_text("keeps trying")
    book.run_all()
    console = book.show(1)
    expect(button(console, "Seats")).to_contain_text("3/3")
    assert play_a_round(book, console, seats) >= {"Ada"}
    expect(cy.page.locator("header")).to_contain_text("Round 3")
    assert "Ada" in book.python("game.log.to_pandas().typed_by.tolist()")
    cy.tap("Log")
    expect(cy.page.locator(".rm-story")).to_contain_text("Ada")
    book.photograph(f"seat-log-{system}", cy.page)
    assert "Lurker" not in cy.page.content()
    book.command("docmanager:save")
    assert links["Ada"][-22:] not in (book.folder / "evening.ipynb").read_text()


def test_a_laptop_a_display_two_characters_on_one_phone_and_a_revoked_link(notebook, phones):
    hale = "game.add(rm.Character.npc('Hale', profession='magician', level=3), side='party', near='0606')"
    book = notebook(f"SYSTEM = 'rmss'{PREP}{hale}", "table = game.invite('127.0.0.1')\ntable")
    book.run_all()
    listed = book.show(1, ".rm-seats")
    links = book.python("{**table.links, '': table.screen}")
    laptop, display = (phones(links[name], (1366, 768), touch=False) for name in ("Hale", ""))
    phone = phones(links["Ada"])
    phone.page.goto(links["Hale"])
    expect(phone.ask).to_have_count(2)
    expect(display.page.locator("li")).to_have_count(6)
    expect(laptop.page.get_by_role("region", name="Spells")).to_be_visible()
    for name, each in {"laptop": laptop, "display": display, "phone": phone}.items():
        book.photograph(f"seat-{name}", each.page)
        assert serious(each.page) == []
    book.python("[game.note('A bell tolls.', secret=True).outcome, game.show().outcome]")
    expect(phone.page.locator(".rm-play")).to_contain_text("A bell tolls.")
    expect(phone.page.get_by_text("A bell tolls.").locator("visible=true")).to_have_count(1)
    laptop.page.get_by_role("button", name="Cast…").click()
    expect(laptop.page.locator(".rm-deeds [name=spell]")).to_contain_text(" · 1 PP")
    book.photograph("seat-spells", laptop.page)
    phone.tap("Sheet")
    expect(phone.page.get_by_role("region", name="Spells")).to_be_attached()
    book.photograph("seat-sheet", phone.page)
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 360

    phone.page.get_by_role("tab", name="Skills").tap()
    phone.tap("Roll alertness")
    expect(listed.locator(".rm-request")).to_contain_text("Hale: Maneuver, alertness")
    book.photograph("seats-alone")
    button(listed, "Refuse").click()
    expect(phone.page.locator("footer")).to_contain_text("The GM says no.")

    button(listed, "Hale").click()
    button(listed, "Revoke").click()
    button(listed, "Really revoke").click()
    expect(laptop.page.locator(".rm-alarm")).to_contain_text("Ask the GM for a new one")
    expect(phone.page.get_by_role("heading", name="Ada")).to_be_visible()


def test_the_tap_that_follows_a_flick_of_the_map_is_not_lost(notebook, phones):
    book = notebook(f"SYSTEM = 'rmss'{PREP}", "table = game.invite('127.0.0.1')")
    book.run_all()
    phone = phones(book.python("table.links['Ada']"))
    expect(phone.canvas).to_be_visible()
    phone.flick()
    phone.tap("Log")
    expect(phone.page.locator(".rm-story")).to_be_visible()
