"""The steps of an evening's fight, each within its budget of keys and clicks."""

from playwright.sync_api import expect

from .scenes import START, button, current, latest, play, question, row

PARTY = ["Brenna", "Torvald", "Pike", "Isolde", "Osric"]


def order(*names):
    rolls = {name: 20 - n for n, name in enumerate(names)}
    return f"game.initiative(rolls={{name: 2 for name in game}} | {rolls})"


def test_the_example_notebook_is_a_fight_ready_to_play(notebook):
    book = notebook(path="1-ambush-at-the-ford.ipynb")
    book.run_all()
    console = book.show(6)
    expect(console.locator("tr")).to_have_count(17)

    with book.budget(3 + 5 * 3):
        book.click(console.locator(".rm-actions"))
        book.click(console.get_by_role("button", name="Alertness"))
        book.click(button(console, "Go"))
        book.keys("66⏎00⏎00⏎00⏎00⏎")
    assert book.python("[name for name in game if game[name].effects]") == ["Brenna"]

    expect(question(console)).to_have_text("Initiative for Brenna")
    expect(console.get_by_label("parry", exact=True)).to_have_value("40")
    with book.budget(4):
        book.click(row(console, "Orc 2"), button="right")
        book.click(console.get_by_label("parry slider"), position={"x": 36, "y": 10})
    expect(row(console, "Brenna")).to_contain_text("Orc 2, parry")
    expect(row(console, "Brenna")).not_to_contain_text("parry 40")

    with book.budget(15):
        book.keys("19⏎20⏎14⏎11⏎12⏎")
    assert book.python(f"[game[name].initiative for name in {PARTY}]") == [19 - 4, 20, 14, 11, 12]
    assert book.python("int(game.roster().initiative.count())") == 17

    now, names = console.locator(".rm-now b").inner_text(), book.python("list(game)")
    with book.budget(2):
        book.click(button(console, "Enter"))
    expect(console.locator("tr")).to_have_count(20)
    expect(console.locator(".rm-now b")).to_have_text(now)
    assert book.python("list(game)") == names

    while "Now Torvald" not in console.locator(".rm-now").inner_text():
        book.keys("n")
        book.settle()
    book.keys("97⏎41⏎73⏎")
    expect(question(console)).to_contain_text("Apply to")
    console.evaluate("(element) => { element.style.width = '1180px' }")
    assert (console.bounding_box()["width"], console.bounding_box()["height"]) == (1180, 540)
    for pane in (console, console.locator(".rm-roster"), console.locator(".rm-roller")):
        assert pane.evaluate("(e) => [e.scrollHeight - e.clientHeight, e.scrollWidth - e.clientWidth]") == [
            0,
            0,
        ]
    expect(book.page.locator("dialog, .jp-Dialog")).to_have_count(0)
    book.photograph("console")
    book.keys("⏎?")
    expect(console.get_by_label("Keys").and_(console.locator("dl"))).to_contain_text("undo, redo")
    book.photograph("keys")


def test_moves_and_attacks(notebook):
    setup = """
game.add(orc * 1, side="raiders", near="0501")
game.declare("Brenna", attack="Orc 1", parry=40, shield="Orc 2")
game.declare("Orc 3", attack="Brenna", snap="move 20", style="plain")
"""
    book, console = play(notebook, START, setup, order("Orc 1", "Brenna", "Orc 2", "Orc 3"))
    with book.budget(1), book.dragging((5, 1), (4, 4)):
        expect(console.locator("canvas")).to_have_attribute("aria-description", "20 ft, run, 20%")
        book.photograph("drag")
    assert book.python("[game['Orc 3'].hex, game['Orc 3'].facing, game['Orc 3'].activity]") == [
        "0404",
        "SE",
        20,
    ]

    # Parry meets the orc she fights, the shield the one it faces, and neither the one at her flank.
    with book.budget(0):
        expect(current(console)).to_contain_text("Orc 1 → Brenna")
        expect(current(console)).to_contain_text("= 50")
    book.keys("n")
    with book.budget(7):
        book.keys("78⏎66⏎⏎")
    expect(latest(console)).to_contain_text("78 +60 -10 = 128")
    expect(latest(console).locator(".rm-text")).to_contain_text("66")
    expect(current(console)).to_contain_text("Orc 2 → Brenna")
    expect(current(console)).to_contain_text("= 30")
    book.keys("n")
    expect(current(console)).to_contain_text("+15 flank")
    expect(current(console).locator(".rm-sum").last).to_have_text("DB 10AT 13")

    button(console, "Switch off flank").click()
    expect(current(console).locator(".rm-ruling")).to_contain_text("flank from 15 to 0")
    book.keys("+300⏎")
    with book.budget(2):
        book.keys("⏎⏎")
    assert book.python("game['Brenna'].hits_taken") > 0
    expect(latest(console).locator(".rm-text")).to_be_visible()

    expect(current(console)).to_contain_text("End of round 1")
    with book.budget(1):
        book.keys("⏎")
    expect(console.locator(".rm-round")).to_have_text("Round 2")


def test_stuns_a_fumble_and_a_ruling(notebook):
    setup = "game.add(torvald, side='party', near='0406')"
    book, console = play(notebook, START, setup, order("Torvald", "Brenna", "Orc 1", "Orc 2"))
    with book.budget(7):
        book.keys("02⏎50⏎⏎")
    expect(latest(console)).to_contain_text("weapon fumble, one-handed 50")
    assert book.python("[game['Torvald'].hits_taken, game['Orc 1'].hits_taken]") == [1, 0]

    for name in ("Torvald", "Orc 1"):
        row(console, name).click()
        expect(console.locator(".rm-orders b")).to_have_text(name)
        book.keys("w")
        console.get_by_label("effects").fill("2 stun")
        book.press("Enter")
    expect(row(console, "Torvald")).to_contain_text("stun R2-3")
    expect(row(console, "Orc 1")).to_contain_text("stun R1-2")
    expect(row(console, "Orc 1").locator(".rm-slots")).to_have_attribute("title", "normal: lost")
    expect(console.locator(".rm-now")).to_have_text("Now Brenna, then Orc 2")

    book.keys("N")
    with book.budget(6):
        book.click(row(console, "Torvald"))
        expect(console.locator(".rm-orders b")).to_have_text("Torvald")
        book.keys("a-30⏎")
    expect(current(console).locator(".rm-ruling")).to_have_text(["Torvald is stunned.", "The GM adds -30."])
    book.keys("90⏎20⏎")
    expect(question(console)).to_have_text("Apply to Orc 1")
    console.get_by_label("wording").fill("The mace rings like a bell.")
    current(console).get_by_label("bleed").fill("4")
    book.press("Enter")
    expect(latest(console)).to_contain_text("The mace rings like a bell.")
    assert book.python("game['Orc 1'].bleed") == 4
    assert "Torvald is stunned." in book.python("game.log.to_pandas().rulings.iloc[-1]")


def test_a_spell_and_a_troll(notebook):
    setup = """
game.add(osric, side="party")
game.add(troll, side="raiders")
game.declare("Osric", cast="sleep", target="Orc 2")
game.declare("Brenna", attack="Troll", style="plain")
only_a = next(n for n in range(85, 150) if rm.Tables().attack("broadsword", n, at=11).severity == "A")
"""
    book, console = play(notebook, START, setup, order("Osric", "Brenna"))
    expect(current(console)).to_contain_text("Not automatic: it needs 1 round of preparation, and has 0.")
    with book.budget(8):
        book.keys("60⏎90⏎")
        expect(question(console)).to_contain_text("Resistance roll for Orc 2")
        book.keys("9⏎")
    expect(row(console, "Orc 2")).to_contain_text("sleep R1-3")
    assert book.python("game['Osric'].pp_spent") == 1

    book.keys(f"{book.python('only_a') - 80}⏎")
    expect(latest(console)).to_contain_text("Ignored: large")
    book.keys("u60⏎97⏎")
    expect(question(console)).to_have_text("large critical, normal: 97, roll again")


def test_amending_a_wrong_target_three_actions_ago(notebook):
    played = """
game.attack("Brenna", "Orc 1", rolls=[50, 8])
game.attack("Orc 1", "Brenna", rolls=[70, 3])
game.attack("Orc 2", "Brenna", rolls=[80, 3])
"""
    book, console = play(notebook, START, played)
    hurt = book.python("game['Orc 1'].hits_taken")
    with book.budget(5):
        book.click(console.locator(".rm-event").nth(2))
        book.choose(console.locator(".rm-feed").get_by_label("target"), "Orc 2")
        book.press("Enter")
    assert book.python("[game['Orc 1'].hits_taken, game['Orc 2'].hits_taken]") == [0, hurt]
    expect(latest(console)).to_contain_text("⟶ Brenna → Orc 2")
    expect(latest(console)).to_contain_text("⟶ Orc 1 → Brenna")
    book.photograph("amend")


def test_a_missing_table_asks_for_the_book(notebook):
    setup = "game.edit('Brenna', attacks={'moon blade': 90})"
    book, console = play(notebook, START, setup, order("Brenna"))
    book.keys("58⏎")
    expect(question(console)).to_have_text("138 against AT 9")
    book.keys("18ES⏎50⏎")
    expect(question(console)).to_contain_text("Apply to")
    book.keys("+5H 2 stun 3 bleed -10⏎")
    numbers = (
        "[(o.hits_taken, o.stun, o.bleed, o.penalty) for o in map(game.__getitem__, game) if o.hits_taken]"
    )
    assert book.python(numbers) == [[23, 2, 3, -10]]
