"""A full character, as a GM holds it."""

import os
from collections.abc import Mapping
from pathlib import Path
from random import Random
from typing import Any, Self

from rmwidgets import _cells
from rmwidgets._core.cards import Card, Line
from rmwidgets._core.checking import plain
from rmwidgets._core.errors import RulesError
from rmwidgets._core.files import path_of
from rmwidgets._core.modifiers import as_additions, spelled_out
from rmwidgets._core.names import match
from rmwidgets._core.scene import PARTY, PORTRAITS, Recruit
from rmwidgets._game import desk
from rmwidgets._game.commands import Rolls
from rmwidgets._game.engine import Engine
from rmwidgets._game.results import Result
from rmwidgets._maps import pictures
from rmwidgets._prep import character_file
from rmwidgets._prep.combatant import Combatant, checked_name
from rmwidgets._systems import characters
from rmwidgets._systems.catalog import ruleset
from rmwidgets._tables.tables import Tables
from rmwidgets._views import record_sheet


def _storable(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {key: os.fspath(each) if isinstance(each, os.PathLike) else each for key, each in fields.items()}


class Character(Combatant):
    """A full record sheet, from which every total follows. It fits wherever a `Combatant` does.

    Each change is checked against the rules, and a broken rule is a warning. `CharacterSheet(character)`
    makes the same changes by clicks.

    Args:
        name: Shown as typed.
        system: "rmss" or "runequest".
        portrait: A picture for its token.
        **fields: Those of its file, which the manual lists, such as `race`, `profession` and `stats`.
    """

    __module__ = "rmwidgets"
    __slots__ = ("_engine", "_in_play", "_path")

    def __init__(
        self,
        name: str,
        /,
        *,
        system: str = "rmss",
        portrait: str | os.PathLike[str] | None = None,
        **fields: Any,
    ) -> None:
        picture = "" if portrait is None else pictures.portrait(path_of(portrait))
        self._make(character_file.Saved(checked_name(name, "Character"), system, picture, _storable(fields)))

    def _make(self, saved: character_file.Saved, path: Path | None = None) -> None:
        """Outside a game it has one to itself, in memory, which gives it the same actions, dice and undo."""
        rules = ruleset(saved.system)
        kept = characters.kept_by(rules)
        record = kept.read(saved.name, saved.fields)
        engine = Engine(None, rules.name, None, Tables())
        numbers = kept.numbers(record)
        recruit = Recruit(
            saved.name, numbers, rules.name, PARTY, portrait=saved.portrait, record=plain(record)
        )
        engine.begin_with(desk.command("add", {"recruits": [recruit]}))
        self._join(engine, saved.name, in_play=False)
        self._path = path

    def _join(self, engine: Engine, name: str, *, in_play: bool) -> None:
        self._engine, self._name, self._in_play = engine, name, in_play
        self._system, self._number, self._path = engine.rules.name, 0, None

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read a character from its TOML file."""
        file, character = path_of(path), cls.__new__(cls)
        saved = character_file.read(file)
        try:
            character._make(saved, file.resolve())
        except RulesError as error:
            raise RulesError(f"{file}: {error}") from None
        return character

    @classmethod
    def npc(cls, name: str, /, *, system: str = "rmss", seed: int | str | None = None, **wishes: Any) -> Self:
        """A plausible character, complete. For RMSS, give its `race`, `profession` and `level`.

        The same name and wishes give the same character, unless the `seed` differs.
        """
        name = checked_name(name, "Character")
        record = characters.kept_by(ruleset(system)).npc(name, _storable(wishes), Random(f"{name}:{seed}"))
        return cls(name, system=system, **plain(record))

    def save(self, path: str | os.PathLike[str] | None = None) -> None:
        """Write it as TOML: to `path`, or else to where it was last loaded or saved. Comments are kept."""
        file = self._path if path is None else path_of(path)
        if file is None:
            raise RulesError(f"Say where to save {self.name}, as in save('party/{self.name.lower()}.toml').")
        character_file.write(file, self._saved())
        self._path = file.resolve()

    def _saved(self) -> character_file.Saved:
        return character_file.Saved(self._name, self._system, self._portrait, self._record)

    # Reading

    def _now(self) -> Any:
        with self._engine.lock:
            record = self._engine.rules.record(self._engine.state, self._name)
        if record is None:
            raise RulesError(f"{self._name} is no longer in this game.")
        return record

    @property
    def _record(self) -> dict[str, Any]:
        record: dict[str, Any] = plain(self._now())
        return record

    @property
    def _sheet(self) -> Any:
        self._now()
        return self._engine.state[self._engine.rules.sheets, self._name]

    @property
    def _portrait(self) -> str:
        return self._engine.state[PORTRAITS, self._name]

    def __getattr__(self, field: str) -> Any:
        if not field.startswith("_") and field not in self._sheet.__struct_fields__:
            record = self._now()
            if field in record.__struct_fields__:
                return plain(getattr(record, field))
        return super().__getattr__(field)

    def __setattr__(self, field: str, value: object) -> None:
        if not field.startswith("_"):
            raise AttributeError(f"A change can be undone, so it is a command: use set({field}=...).")
        super().__setattr__(field, value)

    def __getitem__(self, total: str) -> int:
        """Any total by name, such as "hits", "DB", a skill or a stat."""
        return self.explain(total).total or 0

    def explain(self, total: str) -> Result:
        """A total's arithmetic. The result has `.total` and `.modifiers`."""
        label, bonus, value = characters.kept_by(self._engine.rules).explain(self._now(), str(total))
        lines = (Line("sum", spelled_out(bonus), terms=bonus),)
        facts = {"total": value, "modifiers": plain(as_additions(bonus))}
        return Result(Card(f"{self.name}, {label}", str(value), lines, facts=facts), None, "applied")

    @property
    def warnings(self) -> tuple[str, ...]:
        """The rules that it breaks as it stands, such as points overspent."""
        return tuple(characters.kept_by(self._engine.rules).objections(self._now()))

    def __repr__(self) -> str:
        return record_sheet.as_text(self._engine.snapshot(), self._name)

    def _repr_html_(self) -> str:
        return record_sheet.as_html(self._engine.snapshot(), self._name)

    # Changing

    def _do(self, do: str, rolls: Rolls = (), /, **args: Any) -> Result:
        command = desk.command(do, {**args, "name": self._name}, rolls)
        if self._in_play:
            return desk.submit(self._engine, command)
        # This is prep, where a cell is edited and run again until it is right.
        result = desk.applied(self._engine, command, None)
        if cell := _cells.current():
            result._show(cell)
        return result

    def set(self, paths: Mapping[str, Any] | None = None, /, **fields: Any) -> Result:
        """Set fields, as in `at=14`, or parts of them, as in {"stats.Ag": 91}. None takes an entry away."""
        if not isinstance(paths, Mapping | None):
            raise RulesError("Give set a dict of paths and values, or keywords such as at=14.")
        return self._do("revise", fields=_storable({**(paths or {}), **fields}))

    def develop(self, ranks: Mapping[str, int], /, *, stage: str | int | None = None) -> Result:
        """RMSS: set the ranks bought in skills, categories and spell lists. Setting them twice buys no more.

        Args:
            ranks: How many of each, as in {"climbing": 2}.
            stage: A level, "hobby", "adolescence", "languages" or a package. It is the present level if
                not given. Ranks that are "given" are free.
        """
        return self._do("develop", ranks=ranks, stage=stage)

    def level_up(self, *, to: int | None = None, rolls: Rolls = ()) -> Result:
        """RMSS: rise as far as experience allows, or `to` a level. Each stat rolls two dice a level."""
        return self._do("level_up", rolls, to=to)

    def carry(self, item: str, /, **details: Any) -> Result:
        """Add a thing to the gear, change it, or pick it up. Details are such as `count` and `weight`."""
        return self._do("carry", item=item, details=details)

    def drop(self, item: str, /) -> Result:
        """Put a thing down, with all that is in it. It stays on the sheet."""
        return self._do("put_down", item=item)

    def improve(self, what: str, *, by: str = "experience", rolls: Rolls = (), **options: Any) -> Result:
        """RuneQuest: try to raise a skill or a characteristic."""
        return self._do("improve", rolls, what=what, by=by, **options)

    def roll_stats(self, *, rolls: Rolls = (), **options: Any) -> Result:
        """Roll what creation rolls: potentials in RMSS, and characteristics in RuneQuest."""
        return self._do("roll_stats", rolls, **options)


def in_play(engine: Engine, name: str) -> Character:
    """A game's character. Whatever is changed on it is a command of that game."""
    with engine.lock:
        name = match(name, engine.state.all(characters.kept_by(engine.rules).part), "full character")
    character = Character.__new__(Character)
    character._join(engine, name, in_play=True)
    return character
