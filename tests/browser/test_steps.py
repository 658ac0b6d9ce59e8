"""The steps of a fight in close-up, each within its budget of keys and clicks."""

from playwright.sync_api import expect

from .scenes import START, button, current, latest, play, question, row


def order(*names):
    rolls = {name: 20 - n for n, name in enumerate(names)}
    return f"game.initiative(rolls={{name: 2 for name in game}} | {rolls})"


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


def test_odds_follow_the_parry(notebook):
    book, console = play(notebook, START, "game.declare('Brenna', attack='Orc 1')", order("Brenna"))
    for parry in (0, 60):
        book.keys(f"p{parry}⏎")
        chance = book.python(f"rm.odds('broadsword', ob=100 - {parry}, at=9, db=10).p_critical")
        expect(console.locator(".rm-odds")).to_contain_text(f"critical {chance:.0%}")


def test_slips_of_the_hand(notebook):
    book, console = play(notebook, START, order("Brenna"))
    book.keys("78⏎66⏎")
    expect(question(console)).to_contain_text("Apply to")
    book.keys("u")
    expect(question(console)).to_contain_text("critical")
    button(console, "Drop").click()

    # One combatant's target does not pass to the next who is selected.
    row(console, "Brenna").click()
    row(console, "Orc 2").click(button="right")
    row(console, "Orc 1").click()
    expect(console.locator(".rm-orders b")).to_have_text("Orc 1")
    book.keys("a")
    expect(current(console)).to_contain_text("Orc 1 → Brenna")
    button(console, "Drop").click()

    # A form that is left open does not follow the turn.
    book.keys("w")
    console.locator(".rm-die").click()
    for _ in range(3):
        book.keys("n")
        book.settle()
    expect(console.get_by_role("form")).to_have_count(0)

    expect(current(console)).to_contain_text("End of round 1")
    book.keys("55⏎")
    expect(console.get_by_role("alert")).to_contain_text("Press Enter alone")
    book.keys("⏎")
    expect(console.locator(".rm-round")).to_have_text("Round 2")
