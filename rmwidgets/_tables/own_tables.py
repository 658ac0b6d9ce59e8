"""Loading a GM's own table files: each table is named, compiled and reported on."""

from collections.abc import Iterable
from typing import Any

from msgspec import structs

from rmwidgets._core.cards import plural
from rmwidgets._core.errors import RulesError
from rmwidgets._core.library import Column
from rmwidgets._core.lists import Listed, SpellList
from rmwidgets._files import limits
from rmwidgets._tables import builtin, table_names
from rmwidgets._tables.attack_table import AttackTable, compile_attack
from rmwidgets._tables.lists.reading import ListDraft
from rmwidgets._tables.parsing.attack_cells import LETTERS
from rmwidgets._tables.parsing.drafts import AttackDraft, ChartDraft, Draft, WeaponsDraft, WordedDraft
from rmwidgets._tables.parsing.findings import Finding, error_finding
from rmwidgets._tables.parsing.spellings import SIZES, key
from rmwidgets._tables.parsing.weapon_list import WeaponSpec, parse_weapon
from rmwidgets._tables.readers import runequest_charts
from rmwidgets._tables.readers.sources import Source, display_names, find_files, read_bytes, read_drafts
from rmwidgets._tables.suspect_cells import find_suspects
from rmwidgets._tables.worded_table import compile_worded

# Attack tables come last, because they use the weapon lists and the critical letters that the others define.
_ORDER = (ListDraft, ChartDraft, WeaponsDraft, WordedDraft, AttackDraft)


class OwnTables:
    """The tables in a GM's files. A later file replaces an earlier one.

    A fault in a file that the GM named is an error. A fault in a file within a folder is only reported.
    """

    def __init__(self, paths: Iterable[object] = ()) -> None:
        self.specs: dict[str, WeaponSpec] = {}
        self.attacks: dict[str, dict[int, AttackTable]] = {}  # By name, then by the cap of its size.
        self.worded: dict[str, dict[str, Column]] = {}
        self.charts: dict[str, list[Any]] = {}
        self.listed: list[Listed] = []
        # What the files call their tables, where that is not the table's name.
        self.attack_spellings: dict[str, tuple[str, int]] = {}
        self.worded_spellings: dict[str, str] = {}
        self._letters = dict(LETTERS)
        self._findings: dict[Source, list[Finding]] = {}
        self._data: dict[Source, bytes] = {}
        # For the report: the file that each table came from, by its name and its size or column.
        self._origins: dict[tuple[str, int | str], str] = {}

        sources = list(find_files(paths))
        self._labels = display_names(sources)
        drafts = [(source, draft) for source in sources for draft in self._read(source)]
        used, faults = set(), {}
        for source, draft in sorted(drafts, key=lambda pair: _ORDER.index(type(pair[1]))):
            try:
                self._findings[source] += self._add(draft, source)
                used.add(source)
            except RulesError as error:
                faults[source] = error
                self._findings[source].append(Finding("refused", str(error), table=draft.name))
        for source, fault in faults.items():
            if source not in used and not source.in_folder:
                raise _with_path(source, fault)
        self.files = tuple((source.path.name, data) for source, data in self._data.items() if source in used)
        self.findings = [
            each._replace(file=self._labels[source])
            for source, findings in self._findings.items()
            for each in findings
        ]

    def _read(self, source: Source) -> list[Draft]:
        # A file that is given twice takes its later place.
        self._data.pop(source, None)
        try:
            source.check()
            data = read_bytes(source.path) if source.data is None else source.data
            size = sum(map(len, self._data.values())) + len(data)
            limits.check(size, limits.ALL_BYTES, "bytes in all files")
            drafts, self._findings[source] = read_drafts(source.path.name, data)
        except RulesError as error:
            if not source.in_folder:
                raise _with_path(source, error) from None
            self._findings[source] = [error_finding(error)]
            return []
        self._data[source] = data
        return drafts

    def _add(self, draft: Draft, source: Source) -> list[Finding]:
        if isinstance(draft, ListDraft):
            self.listed += draft.rows
            count = sum(not isinstance(each, SpellList) for each in draft.rows) or len(draft.rows)
            read = Finding("read", f"A list of {draft.name}, {plural(count, 'name')}.")
            return [each._replace(table=draft.name) for each in (read, *draft.findings)]
        if isinstance(draft, ChartDraft):
            return self._add_chart(draft)
        if isinstance(draft, WeaponsDraft):
            return self._add_weapons(draft)
        if isinstance(draft, AttackDraft):
            name, cause = self._add_attack(draft, source)
        else:
            assert isinstance(draft, WordedDraft)
            name, cause = self._add_worded(draft, source)
        return [each._replace(table=name) for each in (Finding("read", cause), *draft.findings)]

    def _add_chart(self, draft: ChartDraft) -> list[Finding]:
        earlier = self.charts.get(draft.name, ())
        self.charts[draft.name] = runequest_charts.overlaid(draft.name, earlier, draft.rows)
        unused = [Finding("check", "No rule reads this column.", column=each) for each in draft.unused]
        read = Finding("read", f"RuneQuest's {draft.name}, {len(draft.rows)} rows.")
        return [each._replace(table=draft.name) for each in (read, *unused)]

    def _add_weapons(self, draft: WeaponsDraft) -> list[Finding]:
        findings = []
        spellings = {key(name): name for name in builtin.weapons()}
        for place, row in draft.rows:
            name = spellings.get(key(row["name"]), row["name"])
            try:
                spec = parse_weapon(builtin.weapon_row(name) | row | {"name": name})
            except RulesError as error:
                findings.append(Finding("refused", f"{place}: {error}", table=name))
            else:
                self.specs[spec.weapon.name] = spec
        return [Finding("read", f"The figures of {len(draft.rows) - len(findings)} attacks."), *findings]

    def _add_attack(self, draft: AttackDraft, source: Source) -> tuple[str, str]:
        known = builtin.weapons() | self.specs
        name, cap, like = table_names.name_attack(draft, known)
        spec = known[like] if like else table_names.default_spec(draft)
        spec = spec._replace(weapon=structs.replace(spec.weapon, name=name))
        table = compile_attack(draft, spec, source.path.name, self._letters)
        top = 95 if table.weapon.kind in ("ball", "basic spell") else min(cap, 150)
        draft.findings += find_suspects(table, top)

        written = table_names.written_name(draft)
        cause = f"Attack table {written!r}."
        if earlier := self._origins.get((name, cap)):
            cause += f" It replaces the one in {earlier}."
        elif name in builtin.weapons():
            cause += " It replaces the built-in table."
        elif like is None:
            cause += f" It is new: a {table.weapon.kind} attack that fumbles up to {table.weapon.fumble}."
            cause += table_names.rename_hint(name, builtin.weapons())
        elif like != name:
            cause += f" It is new, and takes the figures of {like!r}."
        filed = next((each for each in builtin.weapons() if key(each) == key(draft.hints[0])), like)
        if filed != like:
            misfiled = f"It calls itself {written!r}, but is filed as {filed!r}."
            draft.findings.append(Finding("check", misfiled))

        self.attacks.setdefault(name, {})[cap] = table
        self._origins[name, cap] = self._labels[source]
        self.attack_spellings[key(written)] = (name, cap)
        return (f"{SIZES[cap]} {name}" if cap in SIZES else name), cause

    def _add_worded(self, draft: WordedDraft, source: Source) -> tuple[str, str]:
        name = table_names.name_worded(draft)
        table_names.name_last_column(draft, name)
        columns = compile_worded(draft, name, source.path.name)
        written = table_names.written_name(draft)
        cause = f"Worded table {written!r}, with the columns {', '.join(columns)}."
        earlier = {self._origins[name, each] for each in columns if (name, each) in self._origins}
        if earlier:
            cause += f" They replace those in {', '.join(sorted(earlier))}."
        elif name not in builtin.worded_files():
            cause += " It is new." + table_names.rename_hint(name, builtin.worded_files())
        elif unknown := [each for each in columns if each not in builtin.worded(name)]:
            unused = "The built-in table has no such column, so no rule calls for it."
            draft.findings += [Finding("check", unused, column=each) for each in unknown]
        else:
            cause += " They replace the built-in ones."

        self.worded.setdefault(name, {}).update(columns)
        self._origins |= {(name, each): self._labels[source] for each in columns}
        self.worded_spellings[key(written)] = name
        if len(draft.letter) == 1:
            self._letters.setdefault(draft.letter, name)
        return name, cause


def _with_path(source: Source, error: RulesError) -> RulesError:
    joint = ", " if str(error).startswith(("line ", "row ", "sheet ", "column ")) else ": "
    return RulesError(f"{source.path}{joint}{error}")
