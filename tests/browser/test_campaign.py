"""Three evenings of one campaign in three notebooks, with a restart and Run All after each step."""

import shutil

import nbformat
from playwright.sync_api import expect

from browser.scenes import button, latest, row
from browser.test_record_sheet import fill, turn_to

MAP, SHEET, CONSOLE = 1, 3, 6
FIRST = [
    "import rmwidgets as rm",
    "d = rm.Map(14, 10)\nrm.HexMap(d)",
    'd.save("d.rmmap")',
    'mira = rm.Character("Mira")\nrm.CharacterSheet(mira)',
    """
hall = rm.Encounter("The hall", map=d)
hall.add(mira, side="party", near="0405")
hall.add(rm.Combatant.named("orc"), near="0406")
hall.add(rm.Combatant("Ghoul", hits=40), near="1105")
hall.note("A silver key hangs behind the door.")
yard = rm.Encounter("The yard", map=rm.Map(12, 8))
yard.add(mira, side="party", near="0303")
yard.add(rm.Combatant("Lurker", hits=30), near="0905", hidden=True)
""",
    'game = rm.Game("greyvale", seed=1)\ngame.plan(hall, yard)',
    "game",
]
THIRD = [
    """
import rmwidgets as rm
crypt = rm.Encounter("The crypt", map="d.rmmap")
crypt.add(rm.Character.load("mira.toml"), side="party", near="0405")
crypt.add(rm.Combatant("Ghoul", hits=40), near="1105")
game = rm.Game("greyvale")
game.start(crypt)
game.wound("Mira", hits=2)
""",
    "game",
]
SECRETS = ("Ghoul", "Lurker", "Hoard", "traps")
LISTEN = """() => {
    window.heard = [];
    window.ear = new BroadcastChannel(document.body.dataset.channel);
    ear.onmessage = ({ data }) => data.json && heard.push(data.json);
}"""


class Campaign:
    def __init__(self, book):
        self.book, self.console_cell, self.screen = book, CONSOLE, None

    def journal(self):
        return (self.book.folder / "greyvale" / "journal.jsonl").read_bytes()

    def again(self):
        """Restart and Run All, which changes nothing."""
        self.book.settle()
        before = self.journal()
        self.book.restart()
        self.book.run_all()
        assert self.journal() == before
        self.console = self.book.show(self.console_cell)
        return self.console

    def evening(self):
        listed = self.console.get_by_label("The evening", exact=True)
        if not listed.count():
            button(self.console, "Evening").click()
        return listed

    def next_week(self, path):
        """The same page goes on to another notebook, so the players' window stays open."""
        book = self.book
        book.page.evaluate("jupyterapp.shell.currentWidget.dispose()")
        for session in book.server.api("sessions"):
            book.server.api(f"sessions/{session['id']}", "DELETE")
        self.book = type(book)(book.page, book.server, path=f"{book.folder.name}/{path}")

    def mira(self):
        return self.book.python("[game['Mira'].hits_taken, game.character('Mira').gear, game['Mira'].at]")


def test_three_evenings(notebook):
    campaign = Campaign(notebook(*FIRST))
    campaign.book.run_all()
    drawing_and_building(campaign)
    the_first_evening(campaign)
    the_second_in_a_duplicate(campaign)
    the_third_in_a_new_notebook(campaign)
    heard = "".join(campaign.screen.evaluate("heard"))
    assert "Orc" in heard and "Wolf" in heard
    assert [each for each in SECRETS if each in heard] == []


def drawing_and_building(campaign):
    book = campaign.book
    board = book.board = book.show(MAP, ".rm-map")
    button(board, "Show the whole map, or the fight").click()
    button(board, "Wall").click()
    book.drag((690.0, 1030.0), (690.0, 20.0))
    button(board, "Label").click()
    book.tap((12, 5))
    fill(board, "text", "Hoard")
    campaign.again()
    assert book.python("[len(d.walls), len(rm.Map.load('d.rmmap').walls), len(d._plan.labels)]") == [1, 1, 1]

    sheet = book.show(SHEET, ".rm-sheet")
    turn_to(sheet, "Develop")
    sheet.get_by_label("race", exact=True).select_option("Dwarves")
    sheet.get_by_label("profession", exact=True).select_option("Fighter")
    book.settle()
    sheet.get_by_label("Ag", exact=True).click()
    book.keys("25")
    button(sheet, "Save").click()
    expect(sheet.locator("header small")).to_have_text("saved as mira.toml")
    assert book.python("rm.Character.load('mira.toml').stats") == {"Ag": 25}
    fill(sheet, "St", 90)
    campaign.again()
    assert book.python("[mira.race, mira.stats]") == ["Dwarves", {"Ag": 25, "St": 90}]


def the_first_evening(campaign):
    book, console = campaign.book, campaign.console
    expect(button(console, "Start The yard")).to_be_visible()
    book.photograph("planned")
    button(console, "Start The hall").click()
    with book.page.expect_popup() as popup:
        button(console, "Players").click()
    screen = campaign.screen = popup.value
    expect(screen.locator("li b")).to_have_text(["Mira", "Orc"])
    screen.evaluate(LISTEN)
    book.page.bring_to_front()

    console = campaign.again()
    console.locator(".rm-die").click()
    book.keys("w7⏎")
    book.settle()
    button(console, "Secret").click()
    expect(button(console, "Secret")).to_have_attribute("aria-pressed", "true")
    book.keys("m")
    fill(console.locator(".rm-form"), "skill", "disarming traps")
    book.keys("70⏎")
    expect(latest(console)).to_contain_text("traps")
    expect(button(console, "Secret")).to_have_attribute("aria-pressed", "false")
    campaign.evening().get_by_role("button", name="Show").click()
    expect(screen.locator("blockquote.note")).to_contain_text("silver key")
    button(console, "Their view").click()
    expect(console.frame_locator("iframe").locator("li b")).to_have_text(["Mira", "Orc"])
    book.photograph("their-view")
    book.photograph("shown", screen)
    button(console, "Curtain").click()
    expect(screen.locator("aside")).to_have_text("The curtain is drawn.")

    console = campaign.again()
    expect(screen.locator("aside")).to_have_text("The curtain is drawn.")
    button(console, "Lift").click()
    expect(console.locator(".rm-evening")).to_have_count(0)
    button(console, "Sheet").click()
    turn_to(console, "Gear")
    console.get_by_role("region", name="Gear", exact=True).get_by_role("button", name="add").click()
    fill(console.get_by_role("form", name="Carry"), "item", "silver key")
    expect(console.locator(".rm-sheet header small")).to_have_text("mira.toml is behind")
    book.photograph("file-behind")
    button(campaign.evening(), "Start The yard").click()
    expect(screen.locator("li b")).to_have_text(["Mira"])

    console = campaign.again()
    assert campaign.mira() == [7, {"silver key": {}}, 1]
    listed = campaign.evening()
    expect(listed).to_contain_text("left in round 1, with foes standing")
    button(listed, "Save Mira").click()
    button(listed, "Recap").click()
    expect(console.locator(".rm-notices")).to_contain_text("recap-the-hall-to-the-yard.html")
    book.photograph("evening")
    recap = (book.folder / "recap-the-hall-to-the-yard.html").read_text("utf-8")
    assert "silver key" in recap and [each for each in SECRETS if each in recap] == []
    book.command("docmanager:save")


def the_second_in_a_duplicate(campaign):
    shutil.copy(campaign.book.folder / "evening.ipynb", campaign.book.folder / "evening-Copy1.ipynb")
    campaign.next_week("evening-Copy1.ipynb")
    book = campaign.book
    book.edit(4, '"The hall"', '"The kennels"')
    book.edit(4, 'named("orc")', 'named("wolf")')
    book.edit(5, "hall, yard", "hall")
    book.run_all()
    console = campaign.console = book.show(CONSOLE)
    button(console, "Start The kennels").click()
    expect(campaign.screen.locator("li b")).to_have_text(["Mira", "Wolf"])

    console = campaign.again()
    assert campaign.mira() == [7, {"silver key": {}}, 1]
    button(campaign.evening(), "Rest…").click()
    fill(console.get_by_role("form", name="Rest"), "hours", 2)
    expect(latest(console)).to_contain_text("Rest")

    campaign.again()
    assert book.python("[game.clock[:-3], len(d.walls)]") == ["day 1, 10", 1]


def the_third_in_a_new_notebook(campaign):
    third = nbformat.read(campaign.book.folder / "evening.ipynb", 4)
    third.cells = [nbformat.v4.new_code_cell(each.strip()) for each in THIRD]
    nbformat.write(third, campaign.book.folder / "third.ipynb")
    hits = campaign.mira()[0]
    campaign.next_week("third.ipynb")
    book, campaign.console_cell = campaign.book, 1
    book.run_all()
    console = campaign.console = book.show(1)
    expect(console.get_by_label("Not played")).to_contain_text("wound(name='Mira', hits=2)")
    book.photograph("not-played")
    button(console, "Start The crypt").click()
    expect(campaign.screen.locator("li b")).to_have_text(["Mira"])
    campaign.evening().get_by_role("button", name="Play").click()

    console = campaign.again()
    assert campaign.mira() == [hits + 2, {"silver key": {}}, 1]
    console.locator(".rm-event", has_text="The crypt").click()
    button(console, "Strike out").click()
    expect(console.get_by_role("alert")).to_contain_text("takes 1 later command")
    book.photograph("strike-out")
    button(console, "Do it anyway").click()
    expect(row(console, "Wolf")).to_be_visible()


def test_a_renamed_character_takes_over_its_clicks(notebook):
    book = notebook("import rmwidgets as rm\nbo = rm.Character('Bo')\nrm.CharacterSheet(bo)")
    book.run(0)
    sheet = book.show(0, ".rm-sheet")
    turn_to(sheet, "Develop")
    fill(sheet, "St", 90)
    book.settle()
    book.edit(0, "'Bo'", "'Bo Ironfoot'")
    book.run(0)
    button(book.show(0, ".rm-sheet"), "Use them").click()
    expect(sheet.get_by_role("status").filter(has_text="Run the cell again")).to_be_visible()
    book.run(0)
    assert book.python("[bo.name, bo.stats]") == ["Bo Ironfoot", {"St": 90}]


def test_a_notebook_with_no_cell_ids_plays_nothing_again_after_a_reload(notebook, lab):
    cells = "import rmwidgets as rm\ngame = rm.Game('saved')", "game.add(rm.Combatant('Orc', hits=60) * 1)"
    old = nbformat.v4.new_notebook(nbformat_minor=4)
    old.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    old.cells = [nbformat.v4.new_code_cell(each) for each in cells]
    for each in old.cells:
        del each["id"]
    (lab.folder / "old").mkdir()
    nbformat.write(old, lab.folder / "old" / "old.ipynb")
    book = notebook(path="old/old.ipynb")
    book.run_all()
    assert "no lasting ids" in book.output(0)
    book.reload()
    book.run_all()
    assert (book.python("list(game)"), "Already played" in book.output(1)) == (["Orc 1"], True)
