"""Messages from a page, with no widget in between."""

from support.games import state

from rmwidgets._game.dispatch import Dispatcher

WOUND = {"id": "1", "do": "wound", "args": {"name": "Orc 1", "hits": 5}}


def test_a_message_is_played_once_and_answered(game):
    page = Dispatcher(game._engine)
    replies = [page.reply_to(WOUND), page.reply_to(WOUND)]
    assert [(reply.error, reply.revision) for reply in replies] == [("", 3), ("", 3)]
    assert game["Orc 1"].hits_taken == 5


def test_nobody_but_the_gm_gives_commands_or_asks_questions(game):
    before, page = state(game), Dispatcher(game._engine, sender="Brenna")
    assert page.reply_to(WOUND).error == "Brenna may not wound. Only the GM may."
    asked = page.reply_to({"id": "2", "do": "print?", "args": {"name": "Orc 1"}})
    assert (asked.error, asked.data) == ("Brenna may not print. Only the GM may.", None)
    assert state(game) == before
