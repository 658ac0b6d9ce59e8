"""An encounter as it draws itself in prep."""

from playwright.sync_api import expect

FORD = """import rmwidgets as rm
foe, sheet = rm.Combatant.named, rm.Map(24, 12)
sheet.paint("rock", "0904")
ford = rm.Encounter("Ambush at the ford", map=sheet)
ford.add(rm.Character.npc("Osric", profession="magician", level=6), side="party", near="0406")
ford.add(foe("orc") * 6, side="raiders", near="1208", hidden=True, parry=20)
ford.add(foe("troll"), side="raiders", near="0904")
ford.add(foe("shaman", pp=2), side="raiders", near="1803", cast="sleep")
ford.reserve(foe("wolf") * 3, side="raiders", group="rear", near="2208")
ford.note("The river is loud with snowmelt.")
ford.note("The ferryman has $5 and wants $10.", secret=True)"""


def test_warnings_follow_a_drag(notebook):
    book = notebook(FORD, "ford")
    book.run_all()
    book.show(1, ".rm-map")
    warnings = book.page.get_by_role("status").filter(has_text="to check before play")
    expect(warnings).to_contain_text("Troll: stands in rock at 0904")
    book.photograph("prep")
    book.drag((9, 4), (7, 3))
    expect(warnings).to_contain_text("1 to check")
    expect(warnings).to_contain_text("Shaman: cannot cast Sleep")
    book.page.get_by_text("Wolf 1–3").scroll_into_view_if_needed()
    book.photograph("prep-roster")
