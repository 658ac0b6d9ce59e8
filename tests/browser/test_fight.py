"""A fight in the console, and everything that Jupyter can do to one."""

from playwright.sync_api import expect

from .scenes import PREP, START, button, current, latest, play, question, row

BRENNA_FIRST = "game.initiative(rolls={'Brenna': 20, 'Orc 1': 10, 'Orc 2': 5})"
ROSTER = "game.roster().to_dict('records')"


def journal(book):
    return (book.folder / "saved" / "journal.jsonl").read_bytes()


def test_two_rounds_with_a_typed_critical_an_undo_and_a_restart(notebook):
    book, console = play(notebook, START)
    expect(question(console)).to_have_text("Initiative for Brenna")
    book.keys("20⏎")
    expect(console.locator(".rm-now")).to_contain_text("Now Brenna")
    book.tap((5, 6), button="right")
    expect(current(console)).to_contain_text("Brenna → Orc 1")
    book.keys("30⏎40⏎")
    expect(question(console)).to_have_text("Apply to Orc 1")
    expect(current(console)).to_contain_text("30 +100 -10 = 120")
    book.photograph("critical")
    book.keys("⏎")
    hurt = book.python("game['Orc 1'].hits_taken")
    assert hurt > 0
    expect(row(console, "Orc 1")).to_contain_text(f"{60 - hurt}/60")

    book.click(button(console, "Undo"))
    assert book.python("game['Orc 1'].hits_taken") == 0
    book.keys("y")
    assert book.python("game['Orc 1'].hits_taken") == hurt
    book.click(button(console, "End round"))
    expect(console.locator(".rm-round")).to_have_text("Round 2")

    before, saved = book.python(ROSTER), journal(book)
    book.restart()
    book.run_all()
    console = book.show(2)
    assert (book.python(ROSTER), journal(book)) == (before, saved)
    expect(console.locator(".rm-event")).to_have_count(5)
    book.click(button(console, "Resume"))
    book.keys("20⏎30⏎15⏎⏎")
    expect(latest(console)).to_contain_text("Brenna → Orc 1")
    book.click(button(console, "Next"))
    book.keys("N")
    expect(console.locator(".rm-round")).to_have_text("Round 3")


def test_a_cell_and_a_click_leave_the_same_state(notebook):
    twin = "twin = rm.Game(seed=1)\ntwin.start(duel)\n" + BRENNA_FIRST.replace("game", "twin")
    typed = "twin.declare('Brenna', target='Orc 2')\ntwin.attack('Brenna', 'Orc 2', rolls=[97, 12, 73])"
    book, console = play(notebook, START, BRENNA_FIRST, f"{twin}\n{typed}\ntwin.end_round()")
    book.click(row(console, "Orc 2"), button="right")
    book.keys("97⏎12⏎73⏎⏎N")
    assert book.python("game['Orc 2'].hits_taken") > 0
    assert book.python(ROSTER) == book.python(ROSTER.replace("game", "twin"))
    assert book.python("list(game.log.to_pandas().summary)") == book.python(
        "list(twin.log.to_pandas().summary)"
    )


def test_running_cells_again_doubles_nothing(notebook):
    book, _ = play(notebook, START, "game.wound('Orc 1', hits=5)")
    saved = journal(book)
    book.run(2)
    assert "Already played" in book.output(2)
    book.run_all()
    assert journal(book) == saved
    assert book.python("game['Orc 1'].hits_taken") == 5
    assert book.python("len(game._engine.watchers)") == 4


def test_restart_and_run_all_keeps_a_critical_waiting(notebook):
    book = notebook(PREP, START, BRENNA_FIRST, "game", "game.wound('Brenna', hits=50)")
    for index in range(4):
        book.run(index)
    console = book.show(3)
    console.locator(".rm-die").click()
    book.keys("50⏎")
    expect(question(console)).to_contain_text("critical")
    asked, saved = question(console).inner_text(), journal(book)

    book.restart()
    book.run_all()
    console = book.show(3)
    expect(question(console)).to_have_text(asked)
    assert "Not applied" in book.output(4)
    assert journal(book) == saved
    book.photograph("paused")
    console.locator(".rm-die").click()
    book.keys("15⏎⏎")
    expect(latest(console)).to_contain_text("50 +90 -10 = 130")
    assert book.python("game['Brenna'].hits_taken") == 0


def test_resume_in_the_middle_of_run_all_leaves_queued_cells_paused(notebook):
    gate = "import pathlib, time\nwhile not pathlib.Path('go').exists(): time.sleep(0.02)"
    book = notebook(PREP, START, "game", gate, "game.wound('Brenna', hits=50)")
    book.run(0)
    book.run(1)
    book.restart()
    book.run_all(wait=False)
    console = book.show(2)
    button(console, "Resume").click()
    book.page.wait_for_timeout(300)
    (book.folder / "go").touch()
    expect(button(console, "Resume")).to_have_count(0)
    assert book.python("game['Brenna'].hits_taken") == 0
    assert "Not applied" in book.output(4)
    book.run(4)
    assert book.python("game['Brenna'].hits_taken") == 50


def test_a_page_reload_keeps_the_console_alive(notebook):
    book, console = play(notebook, START, BRENNA_FIRST)
    book.keys("50⏎")
    expect(question(console)).to_contain_text("critical")
    book.reload()
    console = book.show(3)
    expect(question(console)).to_contain_text("critical")
    console.locator(".rm-die").click()
    book.keys("15⏎⏎")
    assert book.python("game.roster().hits_taken.sum() > 0") == "True"


def test_a_dead_kernel_shows_a_banner(notebook):
    book, console = play(notebook, START)
    book.restart()
    button(console, "Next").click()
    expect(console.get_by_role("alert")).to_contain_text("The kernel is gone")


def test_a_mistake_shows_in_the_widget_and_is_handed_back(notebook):
    book, console = play(notebook, START)
    book.keys("77⏎")
    expect(console.get_by_role("alert")).to_contain_text("'77' is not a roll of 2d10")
    expect(console.locator(".rm-die")).to_have_value("77")
    book.keys("17⏎")
    expect(console.get_by_role("alert")).to_have_count(0)
    assert book.python("game['Brenna'].initiative") == 17


def test_keys_never_reach_the_notebook(notebook):
    book, console = play(notebook, START)
    cells = "jupyterapp.shell.currentWidget.content.widgets.map((cell) => cell.model.type)"
    for place in (console.locator(".rm-die"), console.locator(".rm-round"), console.locator("canvas")):
        place.click()
        for key in ("d", "d", "Escape", "z", "m", "Escape", "ArrowUp", "x", "Shift+M", "v"):
            book.press(key)
        assert book.page.evaluate(cells) == ["code"] * 3
        assert book.page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex") == 2


def test_a_double_click_acts_once(notebook):
    book, console = play(notebook, START)
    button(console, "End round").dblclick(delay=80)
    assert book.python("game.round") == 2


def test_rolls_typed_while_the_kernel_is_busy_are_not_lost(notebook):
    gate = "import pathlib, time\nwhile not pathlib.Path('go').exists(): time.sleep(0.02)"
    book = notebook(PREP, START, "game", gate)
    book.run_all(wait=False)
    console = book.show(2)
    console.locator(".rm-die").click()
    book.keys("20⏎97⏎41⏎73⏎⏎")
    (book.folder / "go").touch()
    assert book.python("game.log.to_pandas().total.dropna().tolist()") == [97 + 41 + 90 - 10]


def test_a_long_loop_leaves_the_widgets_current(notebook):
    book = notebook(PREP, START, "game", "for _ in range(2000): game.end_round()")
    book.run_all()
    expect(book.show(2).locator(".rm-round")).to_have_text("Round 2001")
    assert book.output(3).count("End of round") == 30


def test_odd_names_show_as_typed(notebook):
    name = 'Orc (chief) <b>"2" $x$'
    book, console = play(
        notebook, START, f"game.add(rm.Combatant({name!r}, hits=30))\ngame.wound({name!r}, hits=10)"
    )
    expect(console.locator("tr", has_text=name)).to_contain_text("20/30")
    expect(console.locator(".rm-event").first).to_contain_text(name)
    expect(book.page.locator(".jp-RenderedHTML", has_text=f"{name} is wounded")).to_have_count(1)


def test_runequest_plays_in_the_same_widgets(notebook):
    prep = """
import rmwidgets as rm
game = rm.Game(system="runequest", seed=1)
vasha = rm.Combatant("Vasha", system="runequest", dexterity=16, attacks={"broadsword": 70})
game.add(vasha, side="party", near="0505")
game.add(rm.Combatant("Raider", system="runequest", armor=2, dodge=20, attacks={"dagger": 40}), near="0506")
"""
    book, console = play(notebook, prep=prep)
    book.keys("30⏎")
    expect(question(console)).to_have_text("Raider's answer")
    book.photograph("runequest")
    book.keys("1⏎90⏎2⏎3⏎")
    expect(latest(console)).to_contain_text("2 to the right leg")
    expect(row(console, "Raider")).to_contain_text("8/10")
    book.keys("s")
    expect(console.get_by_label("right leg", exact=True)).to_have_value("2")
