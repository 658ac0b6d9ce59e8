"""Prep on the map widget: a throwaway game whose changes go back to a Map or an Encounter."""

from msgspec.structs import replace

from rmwidgets._core import survey
from rmwidgets._core.board import Plan
from rmwidgets._core.errors import RulesError
from rmwidgets._core.scene import TOKENS, Recruit
from rmwidgets._core.steps import Mode, Request
from rmwidgets._game import desk
from rmwidgets._game.engine import Engine
from rmwidgets._prep import arrangement
from rmwidgets._prep.arrangement import Arrangement, Spot
from rmwidgets._prep.encounter import Encounter
from rmwidgets._prep.maps import Map
from rmwidgets._systems import drawing
from rmwidgets._tables.tables import Tables


def _stage(plan: Plan, picture: bytes | None, recruits: list[Recruit]) -> Engine:
    engine = Engine(None, recruits[0].system if recruits else "rmss", 0, Tables())
    engine.bring(plan.board.picture, picture)
    engine.submit(desk.command("start", {"name": "Prep", "plan": plan, "recruits": recruits}), Mode.CELL)
    # Undo goes back as far as the map that was first shown, and no further.
    engine.history.done.clear()
    return engine


def _strokes(engine: Engine) -> list[Request]:
    return [entry.request for entry, _ in engine.history.log if entry.request.do in drawing.ACTIONS]


def of_map(sheet: Map) -> Engine:
    engine = _stage(sheet._plan, sheet._picture, [])
    engine.watchers.append(lambda: survey.lay(sheet._state, survey.plan(engine.state)))
    return engine


def of_encounter(encounter: Encounter) -> Engine:
    saved, key = arrangement.read(encounter._file), arrangement.map_key(encounter._map._plan)
    wanted = {each.name: each.near for each in encounter._recruits()}
    request = encounter._request()
    # Reserves stand on the map in prep, so that they can be put where they will come in.
    recruits = [replace(each, reserve=False, orders={}) for each in request["recruits"]]
    engine = _stage(request["plan"], encounter._map._picture, recruits)

    def keep() -> None:
        spots = {
            name: Spot(wanted[name], token.hex, token.facing)
            for name, token in engine.state.all(TOKENS).items()
        }
        strokes = saved.strokes | {key: [*saved.strokes.get(key, ()), *_strokes(engine)]}
        engine.trouble = ""
        try:
            arrangement.write(encounter._file, Arrangement(spots=spots, strokes=strokes))
        except RulesError as error:
            engine.trouble = str(error)

    engine.watchers.append(keep)
    return engine
