"""`Character`: making, loading, saving, reading and changing a full character."""

import os
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, Self

import msgspec

from rmwidgets import _cells
from rmwidgets._core.cards import Card, Line
from rmwidgets._core.errors import NeedsConfirming, RulesError
from rmwidgets._core.facts import Facts
from rmwidgets._core.lists import Lists
from rmwidgets._core.modifiers import as_additions, spelled_out
from rmwidgets._core.names import match
from rmwidgets._core.roster import PARTY, PORTRAITS
from rmwidgets._core.steps import Mode
from rmwidgets._core.validation import plain
from rmwidgets._engine import character_files
from rmwidgets._engine.engine import Engine
from rmwidgets._files import exporting
from rmwidgets._files.paths import path_of
from rmwidgets._game import cell_commands, command_help
from rmwidgets._game.fight_commands import Rolls, Secret
from rmwidgets._game.prep_editors import CharacterClicks
from rmwidgets._game.results import Result
from rmwidgets._maps.layers import stamp
from rmwidgets._maps.pictures import rendering
from rmwidgets._prep import character_file
from rmwidgets._prep.combatant import Combatant, checked_name
from rmwidgets._prep.saving import Held, Saver, tell
from rmwidgets._systems.registry import ruleset
from rmwidgets._systems.shared import character_merging, characters
from rmwidgets._systems.shared.recruits import Recruit
from rmwidgets._systems.shared.things import OWNED
from rmwidgets._tables.tables import Tables
from rmwidgets._views import character_sheet


def _storable(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {key: os.fspath(each) if isinstance(each, os.PathLike) else each for key, each in fields.items()}


_OTHER_FORMATS = (".pdf", ".docx", ".odt", ".xlsx", ".ods", ".csv", ".json", ".md", ".png", ".jpg", ".svg")


@command_help.with_help
class Character(Combatant):
    """A full record sheet, from which every total follows. It fits wherever a `Combatant` does.

    Each change is checked against the rules, and a broken rule is a warning. `CharacterSheet(character)`
    makes the same changes by clicks.

    Args:
        name: Shown as typed.
        system: "rmss" or "runequest".
        portrait: A picture for its token.
        **fields: Those of its system, listed below. All are optional, and a total that is given stands.

    Example:
        >>> Character("Hale", race="Dwarves", profession="Fighter", hits=40)["hits"]
        40
    """

    __module__ = "rmwidgets"
    __slots__ = ("_cell", "_clicks", "_earlier", "_engine", "_in_play", "_loaded_from", "_saver")

    _loaded_from: Path | None

    def __init__(
        self,
        name: str,
        /,
        *,
        system: str = "rmss",
        portrait: str | os.PathLike[str] | None = None,
        **fields: Any,
    ) -> None:
        picture = "" if portrait is None else rendering.portrait(path_of(portrait))
        self._make(character_file.Saved(checked_name(name, "Character"), system, picture, _storable(fields)))

    def _make(self, saved: character_file.Saved, path: Path | None = None) -> None:
        """Outside a game, a character has its own engine in memory, for the same actions, dice and undo."""
        rules = ruleset(saved.system)
        character_rules = characters.rules_for_characters(rules)
        record = character_rules.read(saved.name, character_rules.with_files(saved.fields))
        engine = Engine(None, rules.name, None, Tables())
        numbers = character_rules.numbers(record)
        recruit = Recruit(
            saved.name, numbers, rules.name, PARTY, portrait=saved.portrait, record=plain(record)
        )
        engine.begin_with(cell_commands.command("add", {"recruits": [recruit]}))
        self._join(engine, saved.name, in_play=False)
        self._earlier.append(plain(record))
        if path:
            engine.files.note({saved.name: path})
            self._loaded_from, self._saver.loaded = path, Held(_version(record, saved.portrait), saved.source)

    def _join(self, engine: Engine, name: str, *, in_play: bool) -> None:
        self._engine, self._name, self._in_play = engine, name, in_play
        self._system, self._number = engine.rules.name, 0
        self._saver = Saver(engine.author if in_play else "")
        self._loaded_from, self._cell = None, _cells.acting()
        self._earlier: list[dict[str, Any]] = []
        self._clicks: CharacterClicks | None = None

    def _keep_clicks(self) -> None:
        """Start saving the clicks on its sheet, and apply those that were saved before."""
        if not (self._in_play or self._clicks):
            self._earlier.append(self._record)
            self._clicks = CharacterClicks(self._engine, self._name, self._loaded_from, self._cell)
            self._earlier += self._clicks.saved_versions

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        *,
        portrait: str | os.PathLike[str] | None = None,
        house: str | os.PathLike[str] | None = None,
    ) -> Self:
        """Read a character from its TOML file.

        A file names nothing outside its own folder. Give `portrait` or `house` to name those yourself.
        """
        file, character = path_of(path), cls.__new__(cls)
        saved = character_file.read(file, house=None if house is None else str(path_of(house)))
        if portrait is not None:
            saved = saved._replace(portrait=rendering.portrait(path_of(portrait)), notes=())
        try:
            character._make(saved, file.resolve())
        except RulesError as error:
            raise RulesError(f"{file}: {error}") from None
        for note in saved.notes:
            tell(str(file), note)
        return character

    @classmethod
    def npc(cls, name: str, /, *, system: str = "rmss", seed: int | str | None = None, **wishes: Any) -> Self:
        """A plausible character, complete. For RMSS, give its `race`, `profession` and `level`.

        For RuneQuest, give its `species`, `skill`, `weapon`, `shield` and `armor`.
        The same name and wishes give the same character, unless the `seed` differs.
        """
        name = checked_name(name, "Character")
        character_rules = characters.rules_for_characters(ruleset(system))
        record = character_rules.npc(
            name, character_rules.with_files(_storable(wishes)), Random(f"{name}:{seed}")
        )
        return cls(name, system=system, **plain(record))

    def save(self, path: str | os.PathLike[str] | None = None, *, replace: bool = False) -> None:
        """Write it as TOML, keeping the file's comments. A path ending in .html gets a handout instead.

        What the file held is kept in `backups/`. If that is work from clicks or from play which this copy has
        never seen, the file is left as it is, unless you give `replace=True`.
        """
        file = self._file if path is None else path_of(path)
        if file is None:
            raise RulesError(f"Say where to save {self.name}, as in save('party/{self.name.lower()}.toml').")
        if file.suffix.lower() in (".html", ".htm"):
            with self._engine.lock:
                page = character_sheet.to_print(self._engine.snapshot(), self._name)
            exporting.save(file, {file.suffix.lower(): page.encode})
            return
        if file.suffix.lower() in _OTHER_FORMATS:
            advice = "Save it as .toml, or as .html for a handout, which a browser can print to PDF."
            raise RulesError(f"A character cannot be saved as {file.suffix}. {advice}")
        try:
            if remark := self._save(file.resolve(), replace=replace):
                tell("Saved", remark)
        except NeedsConfirming as refusal:
            tell("Not saved", str(refusal))

    def _save(self, file: Path, *, replace: bool, careful: bool = False) -> str:
        """Write the file, and return any notice. A `careful` save replaces no version it has not seen."""
        engine, saver, character_rules = (
            self._engine,
            self._saver,
            characters.rules_for_characters(self._engine.rules),
        )
        with engine.lock:
            old, in_file, record = character_file.saved_at(file, self._name), None, self._current_record()
            version = _version(record, self._portrait)
            with suppress(RulesError):
                in_file = old and character_rules.read(old.name, character_rules.with_files(old.fields))
            held = old and Held(
                _version(in_file or old.fields, old.portrait if self._portrait else ""), old.source
            )
            if self._clicks:
                saver.author = self._clicks.author
            if (
                held
                and self._in_play
                and character_files.has_held(engine.rules, engine.state, self._name, in_file)
            ):
                saver.seen.add(held.version)
            if not replace:
                behind = character_merging.is_behind(plain(record), plain(in_file or {}))
                saver.check(file, held, version, richer=careful or self._in_play or behind)
            saved = character_file.Saved(
                self._name, self._system, self._portrait, self._record, saver.source(version)
            )
            remark = saver.write(file, partial(character_file.write, file, saved, old), held, version)
            engine.files.note({self._name: file})
            if not engine.read_only:
                engine.files.save_list()
            if self._clicks:
                self._clicks.saved(file, saved.fields)
            self._earlier.append(saved.fields)
            engine.changed()
        return remark

    @property
    def _file(self) -> Path | None:
        return self._engine.files.known(self._name)

    @property
    def _saved_as(self) -> str | None:
        return self._saver.loaded.saved_as.partition("-")[0] if self._saver.loaded else None

    @property
    def _earlier_records(self) -> tuple[dict[str, Any], ...]:
        """Its record as it was made, as its sheet first showed it, and each time that it was saved."""
        now = self._record
        return tuple(
            {stamp(each): each for each in self._earlier if each != now and not self._in_play}.values()
        )

    def _as_now(self, recruit: Recruit) -> Recruit:
        if self._clicks is None:
            return recruit
        return msgspec.structs.replace(
            recruit, numbers=plain(self._sheet), record=self._record, forebears=self._earlier_records
        )

    # Reading

    def _current_record(self) -> Any:
        with self._engine.lock:
            record = self._engine.rules.record(self._engine.state, self._name)
        if record is None:
            raise RulesError(f"{self._name} is no longer in this game.")
        return record

    @property
    def _record(self) -> dict[str, Any]:
        record: dict[str, Any] = plain(self._current_record())
        return record

    @property
    def _sheet(self) -> Any:
        self._current_record()
        return self._engine.state[self._engine.rules.sheets, self._name]

    @property
    def _lists(self) -> Lists:
        return self._engine.tables(self._engine.state)._library.lists

    @property
    def _portrait(self) -> str:
        return self._engine.state[PORTRAITS, self._name]

    def __dir__(self) -> list[str]:
        rules = self._engine.rules
        fields = (
            *rules.sheets.kind.__struct_fields__,
            *characters.rules_for_characters(rules).part.kind.__struct_fields__,
        )
        return list({*command_help.attributes(self, self._system), *fields})

    def __getattr__(self, field: str) -> Any:
        if not field.startswith("_") and (field in OWNED or field not in self._sheet.__struct_fields__):
            record = self._current_record()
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
        label, bonus, value = characters.rules_for_characters(self._engine.rules).explain(
            self._current_record(), str(total)
        )
        lines = (Line("sum", spelled_out(bonus), terms=bonus),)
        facts = Facts(total=value, modifiers=as_additions(bonus))
        return Result(Card(f"{self.name}, {label}", str(value), lines, facts=facts), None, "applied")

    @property
    def warnings(self) -> tuple[str, ...]:
        """The rules that it breaks as it stands, such as points overspent."""
        return tuple(characters.rules_for_characters(self._engine.rules).objections(self._current_record()))

    def __repr__(self) -> str:
        return character_sheet.as_text(self._engine.snapshot(), self._name)

    def _repr_html_(self) -> str:
        return character_sheet.as_html(self._engine.snapshot(), self._name)

    # Changing

    def _do(self, do: str, rolls: Rolls = (), /, **args: Any) -> Result:
        command = cell_commands.command(do, {**args, "name": self._name}, rolls)
        if self._in_play:
            return cell_commands.submit(self._engine, command)
        # This is prep, where a cell is edited and run again until it is right.
        engine, cell = self._engine, _cells.acting()
        with engine.lock:
            # A cell rolls the same dice each time, or Run All would make another character.
            seed = stamp(command, sum(each.request == command.request for each in engine.history.since(0)))
            result = cell_commands.result_of(
                engine, engine.commit(engine.decider(seed if cell else None).decide(command, Mode.CELL))
            )
            if self._clicks:
                self._clicks.catch_up()
        if shown_in := _cells.current():
            result._show(shown_in)
        return result

    def set(
        self, paths: Mapping[str, Any] | None = None, /, *, secret: Secret = None, **fields: Any
    ) -> Result:
        """Set fields, or parts of them. None takes an entry away."""
        if not isinstance(paths, Mapping | None):
            raise RulesError("Give set a dict of paths and values, or keywords such as at=14.")
        return self._do("revise", fields=_storable({**(paths or {}), **fields}), secret=secret)

    def develop(
        self, ranks: Mapping[str, int], /, *, stage: str | int | None = None, secret: Secret = None
    ) -> Result:
        """Set the ranks bought in skills, categories and spell lists. Setting them twice buys no more."""
        return self._do("develop", ranks=ranks, stage=stage, secret=secret)

    def level_up(self, *, to: int | None = None, rolls: Rolls = (), secret: Secret = None) -> Result:
        """Go up in level, and roll each stat's gain."""
        return self._do("level_up", rolls, to=to, secret=secret)

    def carry(self, item: str, /, *, secret: Secret = None, **details: Any) -> Result:
        """Add a thing to the gear, change it, or pick it up.

        In a game, a `price` makes it a purchase: `count` adds to what is held, and the price is paid.
        """
        buying = (
            self._in_play and details.get("price") is not None and "acquire" in self._engine.rules.actions
        )
        return self._do("acquire" if buying else "carry", item=item, details=details, secret=secret)

    def drop(self, item: str, /, *, secret: Secret = None) -> Result:
        """Put a thing down, with all that is in it. It stays on the sheet."""
        return self._do("put_down", item=item, secret=secret)

    def improve(
        self, what: str, *, by: str = "experience", rolls: Rolls = (), secret: Secret = None, **options: Any
    ) -> Result:
        """Try to raise a skill or a characteristic."""
        return self._do("improve", rolls, what=what, by=by, secret=secret, **options)

    def roll_stats(self, *, rolls: Rolls = (), secret: Secret = None, **options: Any) -> Result:
        """Make the rolls of character creation: potentials in RMSS, and characteristics in RuneQuest."""
        return self._do("roll_stats", rolls, secret=secret, **options)


command_help.list_fields(Combatant, lambda rules: rules.sheets.kind)
command_help.list_fields(Character, lambda rules: rules.characters and rules.characters.part.kind)


def _version(record: Any, portrait: str) -> str:
    """A hash of the record, then one of the portrait. A game compares only the first."""
    return stamp(plain(record)) + f"-{stamp(portrait)[:4]}" * bool(portrait)


def in_play(engine: Engine, name: str) -> Character:
    """A game's character. Whatever is changed on it is a command of that game."""
    with engine.lock:
        name = match(
            name, engine.state.all(characters.rules_for_characters(engine.rules).part), "full character"
        )
    character = Character.__new__(Character)
    character._join(engine, name, in_play=True)
    return character
