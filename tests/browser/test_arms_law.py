"""Arms Law in the console."""

from playwright.sync_api import expect

from .scenes import button, current, latest, play, question, row

PREP = """
import rmwidgets as rm
brenna = rm.Combatant("Brenna", hits=95, at=13, shield=20, helm=True, quickness=80, attacks={"mace": 110})
ilse = rm.Combatant("Ilse", hits=70, at=9, helm=True, attacks={"composite bow": 70})
orc = rm.Combatant("Orc", hits=60, at=9, db=10, helm=False, attacks={"short bow": 40})
boar = rm.Combatant("Boar", hits=110, at=4, db=20, helm=False, attacks="50MHo100/40MBa<")
glade = rm.Encounter("The glade")
glade.add(brenna, side="party", near="0505")
glade.add(ilse, side="party", near="0304")
glade.add(orc, side="raiders", near="1205")
glade.add(boar, side="raiders", near="0509")
"""
START = "game = rm.Game('saved', system='arms_law', seed=1)\ngame.start(glade)"
ROSTER = "game.roster().to_dict('records')"


def test_two_rounds_and_a_restart(notebook):
    book, console = play(notebook, START, prep=PREP)
    now, phase = console.locator(".rm-now"), console.locator(".rm-phases [aria-current=step]")
    expect(current(console)).to_contain_text("Initiative for round 1")
    book.keys("⏎")
    expect(phase).to_have_text("fire A")
    expect(now).to_contain_text("Orc")
    book.photograph("arms-law-fire")
    book.keys("10⏎12⏎")
    expect(phase).to_have_text("move")
    book.keys("⏎")
    expect(phase).to_have_text("melee")
    expect(current(console)).to_contain_text("Brenna → Boar")
    expect(current(console)).to_contain_text("moved")
    book.keys("60⏎10⏎")
    expect(question(console)).to_have_text("Apply to Boar")
    book.photograph("arms-law-melee")
    book.keys("⏎")
    hurt = book.python("game['Boar'].hits_taken")
    assert hurt > 0
    expect(row(console, "Boar")).to_contain_text(f"{110 - hurt}/110")
    book.click(button(console, "End round"))
    expect(console.locator(".rm-round")).to_have_text("Round 2")
    book.keys("⏎")
    expect(current(console)).to_contain_text("reloading")

    before = book.python(ROSTER)
    book.restart()
    book.run_all()
    console = book.show(2)
    assert book.python(ROSTER) == before
    book.click(button(console, "Resume"))
    expect(console.locator(".rm-phases [aria-current=step]")).to_have_text("fire A")
    book.keys("10⏎12⏎60⏎10⏎⏎")
    expect(latest(console)).to_contain_text("Brenna → Boar")
    book.click(row(console, "Boar"))
    book.keys("s")
    expect(console.get_by_text("same round")).to_be_visible()
    book.photograph("arms-law-sheet")
    book.click(button(console, "End round"))
    expect(console.locator(".rm-round")).to_have_text("Round 3")
