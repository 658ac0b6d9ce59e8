"""After the fight, by clicks alone."""

from playwright.sync_api import expect

from .scenes import START, button, latest, play, question, row


def test_first_aid_a_rest_and_experience(notebook):
    hurt = "game.wound('Brenna', hits=20, bleed=3, location='leg')\ngame.attack('Brenna', 'Orc 1', cell='60')"
    book, console = play(notebook, START, hurt)

    def from_the_menu(title):
        book.keys(".")
        book.click(button(console.locator(".rm-menu"), title))
        book.click(button(console.get_by_role("form", name=title), "Go"))

    from_the_menu("Rest")
    expect(question(console)).to_have_text("Someone is in danger")
    book.keys("⏎")
    expect(latest(console)).to_contain_text("Brenna is bleeding 3 a round")

    book.click(row(console, "Brenna"))
    book.keys("s")
    book.click(button(console, "First aid 1. leg"))
    book.keys("97⏎50⏎")
    assert book.python("game['Brenna'].bleed") == 0

    from_the_menu("Rest")
    book.keys("50⏎")
    assert book.python("[game.clock, game['Brenna'].hits_taken]") == ["day 1, 16:00", 12]

    from_the_menu("Experience")
    expect(question(console)).to_have_text("Award these")
    box = console.locator(".rm-review").get_by_label("Brenna")
    expect(box).to_have_value("735")
    box.fill("800")
    book.photograph("experience")
    book.keys("⏎")
    expect(latest(console)).to_contain_text("Brenna 800")
