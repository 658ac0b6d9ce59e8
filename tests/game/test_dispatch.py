"""Messages from a page, with no widget in between."""

from rmwidgets._game.dispatch import Dispatcher

WOUND = {"id": "1", "do": "wound", "args": {"name": "Orc 1", "hits": 5}}


def test_a_message_is_played_once_and_answered(game):
    page = Dispatcher(game._engine)
    replies = [page.reply_to(WOUND), page.reply_to(WOUND)]
    assert [(reply.error, reply.revision) for reply in replies] == [("", 3), ("", 3)]
    assert game["Orc 1"].hits_taken == 5
