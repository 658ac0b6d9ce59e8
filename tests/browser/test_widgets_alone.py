"""Each widget in a cell of its own."""

from playwright.sync_api import expect

from .scenes import PREP, START, button, row


def test_the_roller_rolls_any_table_with_no_game(notebook):
    book = notebook("import rmwidgets as rm\nrm.CriticalRoller()")
    book.run_all()
    roller = book.show(0, ".rm-roller")
    roller.get_by_label("table", exact=True).select_option("krush")
    button(roller, "C").click()
    roller.get_by_label("roll", exact=True).click()
    book.keys("66⏎")
    expect(roller).to_contain_text(book.python("rm.Tables().critical('krush', 'C', 66).text"))
    book.photograph("roller")
    roller.get_by_label("table", exact=True).select_option("large")
    roller.get_by_label("roll", exact=True).click()
    book.keys("97⏎")
    expect(roller).to_contain_text("97, roll again")
    book.keys("20⏎")
    expect(roller).to_contain_text(book.python("rm.Tables().critical('large', 'normal', 117).text"))


def test_the_sheet_edits_and_the_tracker_keeps_in_step(notebook):
    book = notebook(PREP, START, "rm.InitiativeTracker(game)", "rm.CharacterSheet(game, 'orc 1')")
    book.run_all()
    sheet = book.show(3, ".rm-sheet")
    for label, typed in (("hits taken", "12"), ("bleed", "2"), ("DB", "25"), ("OB", "75")):
        sheet.get_by_label(label, exact=True).fill(typed)
        book.press("Enter")
    assert book.python("[game['Orc 1'].hits_taken, game['Orc 1'].bleed, game['Orc 1'].db]") == [12, 2, 25]
    sheet.get_by_label("AT", exact=True).fill("21")
    book.press("Enter")
    expect(sheet.get_by_role("alert")).to_contain_text("<= 20")
    expect(sheet.get_by_label("AT", exact=True)).to_have_value("9")
    button(sheet, "add").click()
    book.keys("spear")
    book.press("Tab")
    book.keys("45⏎")
    expect(sheet.locator(".rm-item", has_text="spear").get_by_label("OB")).to_have_value("45")
    book.photograph("sheet")

    tracker = book.show(2, ".rm-tracker")
    expect(row(tracker, "Orc 1")).to_contain_text("48/60")
    button(tracker, "Next").click()
    expect(tracker.locator(".rm-now")).to_contain_text("Now")
    book.photograph("tracker")
    book.keys("nnnn")
    expect(tracker.locator(".rm-round")).to_have_text("Round 2")
    book.keys("u")
    expect(tracker.locator(".rm-round")).to_have_text("Round 1")


def test_selected_and_target_go_both_ways(notebook):
    widgets = "import traitlets\nboard, sheet = rm.HexMap(game), rm.CharacterSheet(game)"
    link = "traitlets.link((board, 'selected'), (sheet, 'selected'))\nboard"
    book = notebook(PREP, START, f"{widgets}\n{link}", "board.selected = 'orc 2'\nsheet")
    for index in range(3):
        book.run(index)
    book.show(2, ".rm-map")
    book.tap((5, 5))
    book.tap((5, 6), button="right")
    assert book.python("[sheet.selected, board.target]") == ["Brenna", "Orc 1"]
    book.run(3)
    expect(book.show(3, ".rm-sheet").get_by_label("combatant")).to_have_value("Orc 2")
