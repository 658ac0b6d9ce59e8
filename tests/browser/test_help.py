"""Shift+Tab in a notebook."""

from playwright.sync_api import expect


def test_shift_tab_shows_the_options_of_this_games_system(notebook):
    book = notebook('import rmwidgets as rm\ngame = rm.Game(system="runequest")', "")
    book.run(0)
    book.page.locator(".jp-Cell[data-windowed-list-index='1'] .cm-content").click()
    book.page.keyboard.type("game.attack(")
    book.press("Shift+Tab")
    tooltip = book.page.locator(".jp-Tooltip")
    expect(tooltip).to_contain_text("defense: The target's answer")
    expect(tooltip).to_contain_text('game.attack("Brenna", "Orc 1"')
    expect(tooltip).not_to_contain_text("style")
