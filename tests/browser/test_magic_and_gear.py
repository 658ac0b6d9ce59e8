"""Spells, arrows, venom, herbs and loot, by mouse alone."""

import re

from playwright.sync_api import expect

from .scenes import button, latest, play, row

PREP = """
import rmwidgets as rm
osric = rm.Combatant(
    "Osric", level=12, hits=45, pp=40, lists={"Hedge Wards": 4},
    spells={"Mend": {"level": 1, "effects": "heal 10"}},
)
gear = {"arrows": 1, "bitterleaf": 2}
pike = rm.Combatant("Pike", hits=60, attacks={"long bow": 300}, gear=gear, money="9 sp")
brenna = rm.Combatant("Brenna", hits=300, attacks={"broadsword": 90})
venom = {"bite": "resist poison level 90; actions -10 for 1 hour"}
adder = rm.Combatant("Adder", level=2, hits=200, attacks={"small bite": 150}, venom=venom)
hoard = {"gold ring": {"looks": "a dull ring", "effects": "db +5 while worn"}, "rope": 1}
thief = rm.Combatant("Thief", hits=5, gear=hoard, money="3 gp")
den = rm.Encounter("The den")
den.add([osric, pike], side="party", near="0505")
den.add(brenna, side="party", near="0507")
den.add(adder, near="0508")
den.add(thief, near="0904")
game = rm.Game("saved", seed=3)
game.start(den)
"""


def test_an_evening_of_spells_and_things(notebook):
    book, console = play(notebook, prep=PREP)

    def open_sheet(name):
        book.click(row(console, name), click_count=2)
        book.settle()

    def item(label):
        return console.locator(".rm-item", has=book.page.get_by_text(label, exact=True))

    def finish():
        """Next rolls whatever is waiting."""
        book.settle()
        if book.python("bool(game.waiting)"):
            book.click(button(console, "Next"))

    def from_the_menu(title, **choices):
        book.click(console.locator(".rm-actions"))
        book.click(console.locator(".rm-menu").get_by_role("button", name=title).first)
        form = console.get_by_role("form", name=title)
        for field, value in choices.items():
            book.choose(form.locator(f"[name={field}]"), value)
        book.click(button(form, "Go"))
        finish()

    with book.budget(4):
        open_sheet("Osric")
        book.choose(item("Blur").get_by_role("combobox"), "Brenna")
        finish()
    expect(row(console, "Brenna")).to_contain_text("Blur")
    expect(latest(console)).to_be_visible()
    book.photograph("spells")

    book.click(row(console, "Pike"))
    from_the_menu("Attack", target="Thief")
    assert book.python("[game['Pike'].gear['arrows'], game['Thief'].conscious]") == [0, False]

    book.click(row(console, "Adder"))
    from_the_menu("Attack", target="Brenna")
    expect(latest(console)).to_contain_text("foe's Blur")
    expect(row(console, "Brenna")).to_contain_text("venom")
    book.click(button(console, "End round"))

    hurt = book.python("game['Brenna'].hits_taken")
    with book.budget(4):
        open_sheet("Pike")
        book.choose(item("bitterleaf").get_by_role("combobox"), "Brenna")
        finish()
    assert book.python("game['Pike'].gear['bitterleaf']") == 1
    assert (soothed := book.python("game['Brenna'].hits_taken")) < hurt

    with book.budget(4):
        open_sheet("Osric")
        book.choose(item("Mend").get_by_role("combobox"), "Brenna")
        finish()
    assert book.python("game['Brenna'].hits_taken") == max(0, soothed - 10)

    book.click(row(console, "Pike"))
    from_the_menu("Loot")
    expect(latest(console)).to_contain_text("a dull ring, rope, 3 gp")
    book.click(console.locator(".rm-actions"))
    book.click(button(console.locator(".rm-menu"), "Split"))
    assert book.python("[game[name].money for name in ('Osric', 'Pike', 'Brenna')]") == [
        10_000,
        19_000,
        10_000,
    ]

    open_sheet("Pike")
    expect(item("a dull ring").locator(".rm-gm-only")).to_contain_text("gold ring")
    item("a dull ring").scroll_into_view_if_needed()
    book.photograph("gear")
    book.click(button(console, "Identify a dull ring"))
    book.click(button(console, "Put on gold ring"))
    expect(item("gold ring").first).to_contain_text("db +5")

    button(console, "Buy…").click()
    form = console.get_by_role("form", name="Buy")
    expect(button(form, "Go")).to_be_in_viewport(ratio=1)
    form.locator("[name=item]").fill("rop")
    expect(console.get_by_role("option").filter(has_text="rope").first).to_contain_text(re.compile(r"\d+ .p"))
    book.photograph("prices")
