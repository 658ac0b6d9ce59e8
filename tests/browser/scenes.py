"""Cells that the browser tests share."""

PREP = """
import rmwidgets as rm
brenna = rm.Combatant("Brenna", hits=95, at=13, db=10, shield=20, helm=True, attacks={"broadsword": 90})
torvald = rm.Combatant("Torvald", level=5, hits=110, at=17, helm=True, attacks={"mace": 85})
osric = rm.Combatant(
    "Osric", level=6, hits=45, pp=30, realm="essence",
    spells={"sleep": {"level": 1, "kind": "basic", "rounds": 3}}
)
orc = rm.Combatant("Orc", level=3, hits=60, at=9, db=10, helm=False, attacks={"scimitar": 60})
troll = rm.Combatant("Troll", hits=220, at=11, db=10, size="large", helm=False, attacks={"club": 110})
duel = rm.Encounter("Duel")
duel.add(brenna, side="party", near="0505")
duel.add(orc * 1, side="raiders", near="0506")
duel.add(orc * 1, side="raiders", near="0605")
"""
START = "game = rm.Game('saved', seed=1)\ngame.start(duel)"


def row(console, name):
    return console.locator(f"tr[data-name='{name}']")


def question(console):
    return console.locator(".rm-question")


def current(console):
    return console.locator(".rm-current")


def latest(console):
    return console.locator(".rm-latest")


def button(widget, name):
    return widget.get_by_role("button", name=name, exact=True)


def play(notebook, *cells, prep=PREP):
    """Run the cells and the console, and put the cursor in the roller."""
    book = notebook(prep, *cells, "game")
    book.run_all()
    console = book.show(len(cells) + 1)
    console.locator(".rm-die").click()
    return book, console
