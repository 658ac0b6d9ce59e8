"""A whole evening with seventeen combatants, each step within its budget of keys and clicks."""

from playwright.sync_api import expect
from support import FIXTURES

from .scenes import button, current, latest, question, row

PREP = """
import rmwidgets as rm

brenna = rm.Combatant("Brenna", level=5, hits=95, at=13, db=10, shield=20, attacks={"broadsword": 90})
torvald = rm.Combatant("Torvald", level=5, hits=110, at=17, db=5, shield=25, attacks={"mace": 85})
pike = rm.Combatant("Pike", level=4, hits=60, at=5, db=30, attacks={"rapier": 75}, skills={"first aid": 45})
isolde = rm.Combatant("Isolde", level=4, hits=65, at=9, db=20, attacks={"long bow": 85, "short sword": 50})
spells = {"sleep": dict(level=1, kind="basic", rounds=6), "fire bolt": dict(level=6, kind="directed", ob=55)}
osric = rm.Combatant("Osric", level=7, hits=45, db=15, pp=42, realm="essence", spells=spells)
foe = rm.Combatant.named

ford = rm.Encounter("Ambush at the ford", map=MAP)
ford.add([brenna, torvald, pike], side="party", near="0807")
ford.add([isolde, osric], side="party", near="0508")
ford.add(foe("orc") * 6, side="raiders", near="1107", hidden=True, parry=20)
ford.add(foe("orc archer", name="Archer") * 2, side="raiders", near="1304", hidden=True)
ford.add(foe("troll"), side="raiders", near="1210", hidden=True)
ford.add(foe("wolf") * 2, side="raiders", near="0810", hidden=True)
ford.add(foe("shaman"), side="raiders", near="1406", hidden=True, cast="shock bolt")
ford.reserve(foe("orc") * 3, side="raiders", near="0504", group="rear", parry=20)
ford.note("Dusk. The river is loud with snowmelt, and the birds have stopped.", secret=False)
ford.note("The ferryman was paid to send them this way.")
"""
START = """
game = rm.Game("greyvale", seed=1)
game.start(ford)
game.declare("Brenna", attack="Orc 6", parry=40)
game.declare("Osric", cast="sleep", target="Orc 1")
"""
PARTY = ["Brenna", "Torvald", "Pike", "Isolde", "Osric"]
CONSOLE, LOG = 2, 3


def test_the_evening(notebook):
    assert len(list(filter(None, PREP.splitlines()))) <= 20
    book = notebook(
        PREP.replace("MAP", repr(str(FIXTURES / "maps" / "ford.rmmap"))), START, "game", "game.log"
    )
    book.run_all()
    assert book.python("ford.warnings") == []
    console = book.show(CONSOLE)
    expect(console.locator("tr")).to_have_count(17)

    the_ambush_is_sprung(book, console)
    the_first_round(book, console)
    the_second_round(book, console)
    console = a_week_passes(book, console)
    afterwards(book, console)


def pass_until(book, console, words):
    for _ in range(25):
        book.settle()
        offered = current(console).inner_text()
        if words in offered:
            return
        book.keys("⏎" if offered.startswith(f"{words.split()[0]} moves") else "n")
    raise AssertionError(f"The roller never came to {words!r}.")


def select(book, console, name):
    book.click(row(console, name))
    expect(console.locator(".rm-orders b")).to_have_text(name)


def the_ambush_is_sprung(book, console):
    with book.budget(3 + 5 * 3):
        book.click(console.locator(".rm-actions"))
        book.click(console.get_by_role("button", name="Alertness"))
        book.click(button(console, "Go"))
        book.keys("00⏎00⏎66⏎00⏎00⏎")
    assert book.python("[name for name in game if game[name].effects]") == ["Pike"]

    expect(question(console)).to_have_text("Initiative for Brenna")
    expect(console.get_by_label("parry", exact=True)).to_have_value("40")
    with book.budget(2):
        book.click(row(console, "Wolf 2"), button="right")
        book.click(console.get_by_label("parry slider"), position={"x": 14, "y": 10})
    expect(row(console, "Brenna")).to_contain_text("Wolf 2, parry")
    expect(row(console, "Brenna")).not_to_contain_text("parry 40")

    with book.budget(15):
        book.keys("20⏎19⏎14⏎11⏎12⏎")
    assert book.python(f"[game[name].initiative for name in {PARTY}]") == [20, 19, 14 - 4, 11, 12]
    assert book.python("int(game.roster().initiative.count())") == 17


def the_first_round(book, console):
    pass_until(book, console, "Brenna → Wolf 2")
    with book.budget(7):
        book.keys("83⏎45⏎⏎")
    expect(latest(console).locator(".rm-text")).to_contain_text("45")
    expect(row(console, "Wolf 2")).to_contain_text("stun R1")
    expect(row(console, "Wolf 2").locator(".rm-slots")).to_have_attribute("title", "normal: lost")

    pass_until(book, console, "Torvald → Wolf 2")
    with book.budget(7):
        book.keys("02⏎50⏎⏎")
    expect(latest(console)).to_contain_text("weapon fumble")

    now, names = console.locator(".rm-now b").inner_text(), book.python("list(game)")
    with book.budget(1):
        book.click(button(console, "Enter"))
    expect(console.locator("tr")).to_have_count(20)
    expect(console.locator(".rm-now b")).to_have_text(now)
    assert book.python("list(game)") == names

    with book.budget(1), book.dragging((12, 10), (9, 8)):
        expect(console.locator("canvas")).to_have_attribute("aria-description", "20 ft, jog, 24%")

    select(book, console, "Orc 6")
    book.keys("a+70⏎")
    with book.budget(2):
        book.keys("⏎⏎")
    expect(latest(console)).to_contain_text("Orc 6 → Pike")
    expect(latest(console).locator(".rm-text")).to_be_visible()

    # It was meant for Torvald, and two more have acted since.
    book.keys("nn")
    book.settle()
    with book.budget(4):
        book.click(console.locator(".rm-event").nth(2))
        book.choose(console.locator(".rm-feed").get_by_label("target"), "Torvald")
        book.press("Enter")
    expect(latest(console)).to_contain_text("⟶ Orc 6 → Torvald")
    assert book.python("game['Pike'].hits_taken") == 0

    pass_until(book, console, "Osric casts sleep on Orc 1")
    expect(current(console)).to_contain_text("Automatic.")
    with book.budget(5):
        book.keys("90⏎9⏎")
    expect(row(console, "Orc 1")).to_contain_text("sleep R")
    assert book.python("game['Osric'].pp_spent") == 1

    pass_until(book, console, "End of round 1")
    with book.budget(1):
        book.keys("⏎")
    expect(console.locator(".rm-round")).to_have_text("Round 2")


def the_second_round(book, console):
    select(book, console, "Torvald")
    book.keys("w")
    console.get_by_label("effects").fill("2 stun 3 bleed")
    book.press("Enter")
    expect(row(console, "Torvald")).to_contain_text("♦")
    row(console, "Orc 6").click(button="right")
    book.keys("n")
    book.settle()
    with book.budget(5):
        book.keys("a-30⏎")
    expect(current(console).locator(".rm-ruling")).to_have_text(
        ["Torvald is stunned.", "Orc 6 is 15 ft away, out of reach.", "The GM adds -30."]
    )
    book.keys("97⏎41⏎73⏎")
    expect(question(console)).to_contain_text("Apply to Orc 6")

    console.evaluate("(element) => { element.style.width = '1180px' }")
    book.photograph("console")
    assert (console.bounding_box()["width"], console.bounding_box()["height"]) == (1180, 540)
    for pane in (console, console.locator(".rm-roster"), console.locator(".rm-roller")):
        overflow = pane.evaluate("(e) => [e.scrollHeight - e.clientHeight, e.scrollWidth - e.clientWidth]")
        assert overflow == [0, 0], pane
    expect(book.page.locator("dialog, .jp-Dialog")).to_have_count(0)
    book.keys("⏎?")
    expect(console.get_by_label("Keys").and_(console.locator("dl"))).to_contain_text("undo, redo")
    book.photograph("keys")
    book.press("Escape")

    only_a = book.python(
        "next(n for n in range(150) if game.tables.attack('rapier', n, at=11).severity == 'A')"
    )
    select(book, console, "Pike")
    row(console, "Troll").click(button="right")
    expect(row(console, "Pike")).to_contain_text("Troll")
    book.keys("a")
    expect(current(console)).to_contain_text("Pike → Troll")
    book.keys(f"{only_a - (75 + 10 - 10)}⏎")
    expect(latest(console)).to_contain_text("Ignored: large")


def a_week_passes(book, console):
    select(book, console, "Isolde")
    book.keys("a95⏎")
    expect(question(console)).to_contain_text("critical")
    asked, events = question(console).inner_text(), console.locator(".rm-event").all_inner_texts()

    book.restart()
    with book.budget(0):
        book.run_all()
        console = book.show(CONSOLE)
    expect(console.locator(".rm-round")).to_have_text("Round 2")
    expect(question(console)).to_have_text(asked)
    assert len(events) == 5 and console.locator(".rm-event").all_inner_texts() == events
    book.photograph("resumed")
    button(console, "Resume").click()
    console.locator(".rm-die").click()
    book.keys("20⏎⏎")
    return console


def afterwards(book, console):
    book.keys(".")
    expect(console.get_by_label("Find an action", exact=True)).to_be_focused()
    book.keys("remo⏎")
    console.get_by_role("form", name="Remove").get_by_label("who").select_option("raiders")
    book.press("Enter")
    aftermath = console.get_by_label("After the fight")
    expect(aftermath).to_contain_text("Torvald bleeds")
    book.photograph("aftermath")

    with book.budget(3):
        book.click(button(aftermath, "Experience"))
        book.keys("⏎⏎")
    assert book.python("int(game.levels().experience['Brenna'])") > 50_000

    for _wound in range(2):
        button(aftermath, "First aid for Torvald").click()
        book.keys("00⏎")
        book.settle()
    expect(aftermath).not_to_contain_text("bleeds")
    with book.budget(2):
        book.click(button(aftermath, "Rest"))
        book.press("Enter")
    expect(question(console)).to_contain_text("Torvald")
    book.keys("n")
    assert book.python("game.clock") == "day 1, 16:00"

    with book.budget(1):
        book.click(button(aftermath, "Recap"))
    expect(console.locator(".rm-notice")).to_contain_text("recap-ambush-at-the-ford.html")
    recap = (book.folder / "recap-ambush-at-the-ford.html").read_text("utf-8")
    assert all(each in recap for each in ("snowmelt", "Osric casts sleep", "Experience", "data:image"))
    assert not any(each in recap for each in ("ferryman", "Shaman", "Archer", "hits Pike"))
    expect(book.page.locator(f".jp-Cell[data-windowed-list-index='{LOG}']")).to_contain_text("ferryman")
    book.scroll_to(LOG)
    book.photograph("log")
