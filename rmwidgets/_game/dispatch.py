"""Answering the messages from one of the GM's widgets."""

import logging
from collections import deque
from typing import Any

import msgspec

from rmwidgets._core.errors import NeedsConfirming, RulesError
from rmwidgets._core.names import match
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.validation import check
from rmwidgets._engine.engine import Engine
from rmwidgets._engine.replay_engine import ReplayEngine
from rmwidgets._files.builtin import builtin_csv
from rmwidgets._game import click_commands, history_list, map_queries, seat_list
from rmwidgets._game.character import Character
from rmwidgets._maps import map_state
from rmwidgets._prep.map import fitted_grid
from rmwidgets._views import character_sheet, hex_map, replay, roller
from rmwidgets._views.wire import Message, Reply

_IDS_REMEMBERED = 200


class Dispatcher:
    """Answers one page. `character` is given if the page is the sheet of one who is in no game."""

    def __init__(self, engine: Engine, character: Character | None = None) -> None:
        self._engine, self._character = engine, character
        self._handled: deque[str] = deque(maxlen=_IDS_REMEMBERED)

    def reply_to(self, content: Any) -> Reply:
        """Act on a message. An error goes into the reply, since the page cannot see exceptions."""
        reply = Reply(str(content.get("id")) if isinstance(content, dict) else "", 0)
        with self._engine.lock:
            try:
                self._handle(msgspec.convert(content, Message), reply)
            except NeedsConfirming as error:
                reply.error, reply.confirm = error.cost, error.option
            except RulesError as error:
                reply.error = str(error)
            except Exception as error:
                logging.getLogger("rmwidgets").exception("A command from a widget failed")
                reply.error = f"Something went wrong inside rmwidgets: {type(error).__name__}: {error}"
            reply.revision = self._engine.history.revision
        return reply

    def _handle(self, message: Message, reply: Reply) -> None:
        if message.do.endswith("?"):
            reply.data = self._query(message.do, message.args)
        elif message.id not in self._handled:
            self._handled.append(message.id)
            if message.seen not in (None, self._engine.history.revision):
                raise RulesError("The game moved on before that arrived, so it was not applied.")
            if message.do == "save" and self._character:
                replace = message.args.get("replace") is True
                reply.notice = click_commands.save(self._character, replace=replace)
            else:
                reply.notice = click_commands.run(self._engine, message)

    def _query(self, question: str, args: dict[str, Any]) -> Any:
        """Answer a question, which changes nothing in the game."""
        engine, game = self._engine, self._engine.snapshot()
        match question:
            case "reach?":
                return hex_map.reach(game, args["name"])
            case "way?":
                return map_queries.way(engine, args)
            case "form?":
                return map_queries.form(engine, args)
            case "menu?":
                return roller.token_menu(game, args["name"])
            case "seats?":
                return seat_list.forms(engine)
            case "history?":
                return history_list.find(engine, args)
            case "skills?":
                return [
                    row["skill"]
                    for row in builtin_csv("characters/skills")
                    if row["kind"] in ("static", "moving")
                ]
            case "fit?":
                return fitted_grid(game.state, engine.picture(map_state.board(game.state).picture), args)
            case "print?":
                name = match(args["name"], game.state.all(ROSTER), "combatant")
                return character_sheet.to_print(game, name)
            case "step?" if isinstance(engine, ReplayEngine):
                return engine.seek(check(args, replay.Seek, "step").step)
        raise RulesError(f"There is no answer to {question!r} here.")
