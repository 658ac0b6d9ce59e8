"""The mouse is enough, and so are the keys, on any layout."""

import re

import pytest
from playwright.sync_api import expect

from .scenes import PREP, START, button, current, latest, play, question, row

WITH_OSRIC = PREP + 'duel.add(osric, side="party", near="0404")'


def option(form, name):
    return form.get_by_role("option", name=re.compile(rf"^{name}( \d+ PP)?$"))


def test_a_round_by_mouse_alone(notebook):
    book, console = play(notebook, START, prep=WITH_OSRIC)

    def from_menu(place, title, **choices):
        book.page.mouse.dblclick(*book.spot(place))
        button(console.locator(".rm-token-menu"), title).click()
        form = console.get_by_role("form", name=title)
        for field, (value, *others) in choices.items():
            control = form.locator(f"[name={field}]")
            if not others:
                control.select_option(value)
                continue
            control.click()
            for each in others:
                expect(option(form, each)).to_be_attached()
            option(form, value).click()
            expect(control).to_have_value(value)
        button(form, "Go").click()
        book.settle()
        while book.python("bool(game.waiting)"):
            console.locator(".rm-prompt > .rm-primary").click()

    button(console, "Next").click()
    from_menu((4, 4), "Cast", spell=("sleep", "sleep"), target=["Orc 1"])
    from_menu((5, 5), "Maneuver", skill=("climbing", "swimming"))
    from_menu((5, 5), "Resist", against=("poison", "essence", "fear"))
    from_menu((6, 5), "Attack", target=["Brenna"])
    button(console, "End round").click()
    played = book.python("list(game.log.to_pandas().summary)")[2:]
    wanted = ["Osric casts sleep on Orc 1", "climbing", "poison", "Orc 2 → Brenna", "End of round 1"]
    assert all(any(each in summary for summary in played) for each in wanted), played
    assert book.inputs == 0 and book.python("game.round") == 2


def test_a_round_by_keys_alone(notebook):
    book, console = play(notebook, START, prep=WITH_OSRIC)
    book.keys("20⏎19⏎")
    expect(current(console)).to_contain_text("Brenna →")

    def fill(*steps):
        expect(console.locator(".rm-form")).to_be_visible()
        for step in steps:
            (book.press if step[0].isupper() else book.keys)(step)
        book.settle()
        while book.python("bool(game.waiting)"):
            book.keys("⏎")

    book.keys("m")
    fill("Tab", "climb")
    expect(console.get_by_role("option", name="climbing", exact=True)).to_be_visible()
    fill("ArrowDown", "Enter", "Enter")
    expect(latest(console)).to_contain_text("climbing")
    book.keys("r")
    fill("Tab", "Tab", "poison", "Enter")
    expect(latest(console)).to_contain_text("poison")
    book.press("ArrowDown")
    expect(console.locator(".rm-orders b")).to_have_text("Osric")
    book.keys("c")
    fill("Tab", "Shift+Tab", "Enter")
    expect(latest(console)).to_contain_text("Osric casts sleep")
    book.press("Shift+N")
    expect(console.locator(".rm-round")).to_have_text("Round 2")


def test_the_keys_work_on_any_layout_and_a_held_one_acts_once(notebook):
    book, console = play(notebook, START)
    book.keys("20⏎")

    def press(**key):
        script = "(box, key) => box.dispatchEvent(new KeyboardEvent('keydown', {bubbles: true, ...key}))"
        before = book.python("len(game.log)")
        console.locator(".rm-die").evaluate(script, key)
        return book.python(f"list(game.log.to_pandas().action)[{before}:]")

    assert press(key="[", code="Digit5", altKey=True) == ["face"]
    assert press(key="]", code="Digit9", altKey=True, ctrlKey=True) == ["face"]
    assert press(key="х", code="BracketLeft") == ["face"]
    assert press(key="Enter", repeat=True) == press(key="n", repeat=True) == []
    assert not book.python("game.waiting")
    assert press(key="N", code="KeyN", modifierCapsLock=True) == ["next"]
    assert press(key="т", code="KeyN") == ["next"]
    assert press(key="Т", code="KeyN", shiftKey=True) == ["end_round"]
    book.click(row(console, "Brenna"))
    book.page.keyboard.down("Control")
    book.tap((6, 5))
    book.page.keyboard.up("Control")
    expect(row(console, "Brenna")).to_contain_text("Orc 2")
    expect(row(console, "Brenna")).to_have_attribute("aria-selected", "true")


def test_any_entry_is_amended_from_the_history(notebook):
    many = "blow = game.attack('Brenna', 'Orc 1', rolls=[60, 20])\nfor n in range(60): game.note(f'Rain {n}')"
    book, console = play(notebook, START, many)
    button(console, "History").click()
    drawer = console.get_by_label("History", exact=True)
    button(drawer, "Earlier").click()
    drawer.locator(".rm-event", has_text="Brenna → Orc 1").click()
    form = console.get_by_role("form", name="Amend 2")
    form.get_by_label("other dice").fill("60 70")
    button(form, "Go").click()
    book.settle()
    words = drawer.locator(".rm-event i").inner_text()
    expect(latest(console).locator(".rm-text")).to_contain_text(words)
    assert words != book.python("blow.criticals[0].text")
    drawer.get_by_label("Find an entry").fill("rain 17")
    expect(drawer.locator(".rm-event")).to_have_count(2)
    book.photograph("history")


@pytest.mark.parametrize("who", ["Brenna", "Hale"])
def test_slash_searches_a_sheet_from_its_first_page(notebook, who):
    more = "game.add(rm.Character.npc('Hale', profession='thief'), side='party')\n"
    book, console = play(notebook, START, more + "game.edit('Brenna', skills={'stalking': 30, 'riding': 9})")
    row(console, who).dblclick()
    expect(console.locator(".rm-who select")).to_have_value(who)
    entries = book.python("len(game.log)")
    book.keys("/stalking")
    expect(console.locator(".rm-item").first).to_contain_text("stalking")
    expect(console.locator(".rm-item", has_text="riding")).to_have_count(0)
    assert book.python("len(game.log)") == entries
    book.press("Enter")
    expect(question(console)).to_be_visible()
    expect(current(console)).to_contain_text("stalking")


def test_a_token_in_a_doorway_is_clicked_and_a_door_is_cut_into_its_wall(notebook):
    walls = "game.map.door((4, 4), (4, 5))\ngame.map.wall((1.3, 6.3), (7.9, 6.9))"
    book, console = play(notebook, START, walls)
    book.tap((400.0, 450.0))
    expect(row(console, "Brenna")).to_have_attribute("aria-selected", "true")
    assert not book.python("game.map.doors[0].open")
    button(console, "Edit").click()
    button(console, "Door").click()
    book.drag((350.0, 650.0), (460.0, 660.0))
    assert book.python("[len(game.map.doors), len(game.map.walls)]") == [2, 2]
