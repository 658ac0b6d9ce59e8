"""A full character in the sheet: created, fought with, rewarded, rested and taken up a level."""

from playwright.sync_api import expect

from browser.scenes import button, latest, play, question, row

STATS = {"Ag": 70, "Co": 90, "Me": 40, "Re": 50, "SD": 70, "Em": 40, "In": 60, "Pr": 50, "Qu": 90, "St": 90}
FIGHT = """
game = rm.Game("saved", seed=1)
game.add(rm.Character.load("hilde.toml"), side="party", near="0505")
game.add(rm.Combatant("Orc", level=3, hits=12, helm=False, attacks={"club": 20}), near="0506")
"""


def turn_to(sheet, page):
    tab = sheet.get_by_role("tab", name=page)
    tab.click()
    expect(tab).to_have_attribute("aria-selected", "true")


def section(sheet, title):
    return sheet.get_by_role("region", name=title, exact=True)


def fill(within, label, value):
    within.get_by_label(label, exact=True).fill(str(value))
    within.get_by_label(label, exact=True).press("Enter")


def create(book):
    sheet = book.show(1, ".rm-sheet")
    turn_to(sheet, "Develop")
    sheet.get_by_label("race", exact=True).select_option("Dwarves")
    sheet.get_by_label("profession", exact=True).select_option("Fighter")
    for stat, value in STATS.items():
        fill(sheet, stat, value)
    book.settle()
    button(sheet, "Roll potentials").click()
    expect(sheet.locator(".rm-die")).to_be_focused()
    book.keys("20⏎")
    button(sheet, "Roll the rest").click()
    expect(sheet.get_by_label("St potential", exact=True)).not_to_have_value("")
    book.photograph("creation")

    level = section(sheet, "Level 1")
    expect(level.locator("h3")).to_contain_text("64 of 64 DP")
    fill(level, "Find a skill for level 1", "broads")
    expect(level.locator(".rm-item").first).to_contain_text("1 here")
    for _ in range(2):
        button(level, "+ broadsword").click()
    expect(section(sheet, "Rules broken")).to_contain_text("broadsword")
    button(sheet, "Undo").click()
    expect(level.locator(".rm-item").first).to_contain_text("2 here")
    button(sheet, "Take broadsword").click()
    button(sheet, "Save").click()
    expect(sheet.locator("header small")).to_have_text("saved as hilde.toml")


def test_a_character_is_created_fights_is_rewarded_rests_and_goes_up_a_level(notebook):
    new = "import rmwidgets as rm\nhilde = rm.Character('Hilde')"
    book = notebook(new, "rm.CharacterSheet(hilde)", FIGHT, "game")
    book.run(0)
    book.run(1)
    create(book)
    assert book.python("rm.Character.load('hilde.toml')['broadsword'] == hilde['broadsword'] > 0")

    book.run(2)
    book.run(3)
    console = book.show(3)
    console.locator(".rm-die").click()
    book.keys("w9⏎20⏎")
    expect(question(console)).to_have_text("Attack roll")
    book.keys("95⏎40⏎⏎")
    expect(row(console, "Orc")).to_contain_text("unconscious")

    def act(title, **fields):
        console.locator(".rm-actions").click()
        button(console.locator(".rm-menu"), title).click()
        for label, value in fields.items():
            console.locator(".rm-form").get_by_label(label, exact=True).fill(str(value))
        button(console.locator(".rm-form"), "Go").click()
        book.settle()

    act("Experience")
    book.photograph("experience")
    book.keys("⏎")
    book.settle()
    assert book.python("game.character('Hilde').experience") > 10_000
    act("Award", points=10_000)
    expect(latest(console)).to_contain_text("level 2")
    assert book.python("game['Hilde'].hits_taken") == 9
    act("Rest", hours=9)
    assert book.python("game['Hilde'].hits_taken") == 0

    row(console, "Hilde").click()
    button(console, "Sheet").click()
    turn_to(console, "Develop")
    button(console, "Level up").click()
    expect(console.locator(".rm-die")).to_be_focused()
    book.keys("n")
    book.settle()
    assert book.python("game.character('Hilde').level") == 2
    book.keys("s")
    expect(section(console, "Level 2").locator("h3")).to_contain_text("DP left")
    book.photograph("level-up")


def test_the_sheet_finds_explains_rolls_and_prints(notebook):
    prep = """
import rmwidgets as rm
game = rm.Game(seed=1)
game.add(rm.Character.npc("<b>Ketil", race="Dwarves", profession="Fighter", level=4), side="party")
game.critical("slash", "D", "<b>Ketil", rolls=[75])
ketil = game.character("<b>Ketil")
"""
    book, console = play(notebook, prep=prep)
    book.keys("s")
    expect(console.locator(".rm-body .rm-hurt")).to_have_count(1)
    book.photograph("record-combat")
    book.keys(">")
    expect(section(console, "Skills")).to_be_visible()
    book.keys("/alertn")
    alertness = book.python("ketil['alertness']")
    button(console, f"alertness is {alertness:+}: why").click()
    terms = console.locator(".rm-terms b").all_inner_texts()
    assert sum(int(term.replace("−", "-")) for term in terms) == alertness
    book.photograph("record-skills")
    book.keys("⏎")
    expect(console.locator(".rm-die")).to_be_focused()
    book.keys("50⏎")
    expect(latest(console)).to_contain_text("alertness")

    book.keys("s")
    turn_to(console, "Gear")
    laden = book.python("ketil['load']")
    button(console, "Drop backpack").click()
    console.get_by_label("AT", exact=True).select_option("1")
    book.settle()
    assert book.python("game['<b>Ketil'].at") == 1
    assert book.python("ketil['load']") < laden

    button(console, "Print").click()
    printed = book.page.frame_locator(".rm-print").locator("body")
    expect(printed).to_contain_text("<b>Ketil")
    expect(printed).to_contain_text("Self Discipline")
