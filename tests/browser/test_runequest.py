"""RuneQuest in the same four widgets."""

from playwright.sync_api import expect

from .scenes import button, current, latest, play, question, row

PREP = """
import rmwidgets as rm
yrsa = rm.Character(
    "Yrsa", system="runequest", STR=13, CON=14, SIZ=11, INT=13, DEX=14, armor="cuirbouilli",
    shield="target shield", parry=45, attacks={"broadsword": 55}, spells={"blight": {"damage": "1d3"}},
)
raider = rm.Combatant(
    "Raider", system="runequest", constitution=16, armor=2, dodge=20, attacks={"shortsword": 40}
)
duel = rm.Encounter("Duel", map=rm.Map(12, 10))
duel.add(yrsa, side="party", near="0503")
duel.add(raider, near="0509")
game = rm.Game("saved", system="runequest", seed=1)
game.start(duel)
"""
ROSTER = "repr(game.roster().to_dict('records'))"


def test_two_rounds_and_a_restart(notebook):
    book, console = play(notebook, prep=PREP)
    expect(current(console)).to_contain_text("Yrsa moves to 0508")
    book.drag((5, 3), (5, 6))
    expect(current(console)).to_contain_text("Raider moves to 0507")
    book.keys("⏎30⏎")
    expect(question(console)).to_have_text("Raider's answer")
    book.photograph("runequest-answer")
    book.click(console.get_by_role("button", name="dodge"))
    book.keys("90⏎2⏎4⏎")
    expect(latest(console)).to_contain_text("3 to the right leg")
    expect(row(console, "Raider")).to_contain_text("10/13")
    book.keys("100⏎50⏎")
    expect(latest(console)).to_contain_text("dropped shortsword")
    book.photograph("runequest-fumble")
    book.keys("⏎")
    expect(console.locator(".rm-round")).to_have_text("Round 2")

    book.keys("⏎10⏎")
    expect(question(console)).to_have_text("Raider's answer")
    before = book.python(ROSTER)
    book.restart()
    book.run_all()
    console = book.show(1)
    assert book.python(ROSTER) == before
    expect(question(console)).to_have_text("Raider's answer")
    book.click(button(console, "Resume"))
    book.keys("3⏎13⏎3⏎")
    expect(latest(console)).to_contain_text("special, 6 to the right arm, right arm disabled")
    book.click(button(console, "End round"))
    expect(console.locator(".rm-round")).to_have_text("Round 3")
    book.click(row(console, "Raider"))
    book.keys("s")
    expect(console.get_by_label("right leg", exact=True)).to_have_value("3")
    book.photograph("runequest-stat-line")


def test_a_character_is_rolled_and_trained_by_clicks(notebook):
    book = notebook(PREP, "rm.CharacterSheet(yrsa)")
    book.run_all()
    sheet = book.show(1, ".rm-sheet")
    for page in ("Combat", "Skills", "Gear", "Character"):
        book.click(sheet.get_by_role("tab", name=page))
        book.photograph(f"runequest-{page.lower()}")
    book.click(button(sheet, "Roll characteristics"))
    expect(question(sheet)).to_have_text("STR")
    book.keys("11⏎12⏎7⏎7⏎13⏎14⏎15⏎16⏎")
    expect(sheet.locator("[name=charisma]")).to_have_value("16")
    book.click(sheet.get_by_role("tab", name="Improve"))
    book.click(button(sheet, "Training broadsword"))
    expect(question(sheet)).to_have_text("broadsword: gain roll")
    book.keys("10⏎5⏎")
    expect(sheet).to_contain_text("broadsword 55 → 59")
    assert book.python("yrsa.attacks['broadsword']") == 59
    book.photograph("runequest-improve")
