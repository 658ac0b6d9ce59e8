"""Help for commands: each one's signature and docstring in a given system, and errors for wrong arguments.

A system's action functions say which options there are. help.toml has a line on each, and the examples.
"""

import difflib
import inspect
import textwrap
import tomllib
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from inspect import Parameter
from pathlib import Path
from types import MethodType
from typing import Any, Literal, TypeVar, get_args, get_origin

from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find, fold, unknown
from rmwidgets._core.ruleset import Ruleset
from rmwidgets._systems.registry import SYSTEMS

T = TypeVar("T")

HELP = tomllib.loads(Path(__file__).with_name("help.toml").read_text(encoding="utf-8"))
SETTINGS = ("runs", "example", "like", "systems")
"""The keys in help.toml that are not options."""


class CommandMethod:
    """A method whose signature and docstring, read from a game or a character, are those of its system."""

    def __init__(self, owner: str, method: Callable[..., Any]) -> None:
        self.method, self.name, self.topic = method, method.__name__, f"{owner}.{method.__name__}"
        self.action = _section(self.topic, "").get("runs", self.name)
        self._by_system: dict[str, Callable[..., Any]] = {}

    def __get__(self, instance: Any, owner: type | None = None) -> Callable[..., Any]:
        if instance is None:
            return self.method
        rules = instance._engine.rules
        if rules.name not in self._by_system:
            self._by_system[rules.name] = self._for_system(rules)
        return MethodType(self._by_system[rules.name], instance)

    def is_in(self, system: str) -> bool:
        having = [name for name, rules in SYSTEMS.items() if self.action in rules.actions]
        return system in _section(self.topic, system).get("systems", having or SYSTEMS)

    def _for_system(self, rules: Ruleset) -> Callable[..., Any]:
        declared, options = inspect.signature(self.method), self._options(rules)

        @wraps(self.method)
        def command(*args: Any, **given: Any) -> Any:
            try:
                declared.bind(*args, **given)
            except TypeError as error:
                self._check_keywords(rules, given)
                shown = [one for one in options if one.kind < one.KEYWORD_ONLY or one.default is one.empty]
                hint = f"Call it as {self.name}{inspect.Signature(shown)}, and give any other option by name."
                raise RulesError(f"{self.name}: {error}. {hint}") from None
            try:
                return self.method(*args, **given)
            except RulesError:
                if self.is_in(rules.name):
                    self._check_keywords(rules, given)
                raise

        command.__doc__ = f"The {rules.name} system has no {self.name!r}."
        if self.is_in(rules.name):
            this = Parameter("self", Parameter.POSITIONAL_ONLY)
            command.__signature__ = inspect.Signature([this, *options])  # type: ignore[attr-defined]
            example = textwrap.indent(_section(self.topic, rules.name).get("example", ""), "    ")
            command.__doc__ = f"{inspect.getdoc(self.method)}\n\nExample:\n{example}"
            if options:
                typed = [_action_options(rules, self.action).get(each.name, each) for each in options]
                command.__doc__ += f"\n\nArgs:\n{_describe(typed, _lines(self.topic, rules))}"
        return command

    def _options(self, rules: Ruleset) -> list[Parameter]:
        """The method's parameters, less those that only other systems take, with `**` spelled out."""
        declared = inspect.signature(self.method).parameters
        foreign = {name for each in SYSTEMS.values() for name in _action_options(each, self.action)}
        foreign -= set(_action_options(rules, self.action))
        options = [each for each in declared.values() if each.name not in ("self", *foreign)]
        if options and options[-1].kind is Parameter.VAR_KEYWORD:
            rest = options.pop()
            more = self._more_options(rules) | _optional(get_args(rest.annotation)[1:])
            options += [each for name, each in more.items() if name not in declared]
            # It stays in view if it has a line, since it then takes more than can be listed.
            options += [rest] if rest.name in _section(self.topic, rules.name) else []
        return [each.replace(annotation=each.empty) for each in options]

    def _check_keywords(self, rules: Ruleset, given: Iterable[str]) -> None:
        """Explain a refused call by an unknown keyword, if it has one."""
        declared = inspect.signature(self.method).parameters
        passes_on = any(each.kind is each.VAR_KEYWORD for each in declared.values())
        by_name = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
        known = [each.name for each in self._options(rules) if each.kind in by_name]
        if self.name == "amend":
            known += [name for action in rules.actions for name in _action_options(rules, action)]
        open_ended = any(each.kind is each.VAR_KEYWORD for each in self._options(rules))
        own = [fold(name) for name in known if name in (*declared, "rolls", "override", "secret")]
        for name in given:
            if name in declared or (passes_on and find(name, known)):
                continue
            if not open_ended or difflib.get_close_matches(fold(name), own, cutoff=0.7):
                raise RulesError(f"{self.name}: {unknown(name, known, 'option')}") from None

    def _more_options(self, rules: Ruleset) -> dict[str, Parameter]:
        """The options that the method takes through its `**` parameter."""
        listed = [name for name in _section(self.topic, rules.name) if name not in SETTINGS]
        match self.topic:
            case "game.add":
                return _action_options(rules, "declare")
            case "game.switch":
                return _optional(_switches(rules))
            case "game.edit":
                return _optional([*listed, *rules.sheets.kind.__struct_fields__])
            case "game.experience" | "character.carry":
                return _optional(listed)
            case "character.set" if rules.characters:
                return _optional(rules.characters.part.kind.__struct_fields__)
        options = _action_options(rules, self.action)
        if self.topic.startswith("character."):
            options.pop("name", None)  # A character gives its own.
        return options


def with_help(cls: type[T]) -> type[T]:
    """Make every public method of `Game` or `Character` a `CommandMethod`."""
    for name in dir(cls):
        if not name.startswith("_") and inspect.isfunction(method := inspect.getattr_static(cls, name)):
            setattr(cls, name, CommandMethod(cls.__name__.lower(), method))
    return cls


def attributes(instance: object, system: str) -> list[str]:
    """What `dir` gives for a game or a character: all but the commands that its system lacks."""
    found = {name: inspect.getattr_static(instance, name) for name in object.__dir__(instance)}
    return [name for name, each in found.items() if not isinstance(each, CommandMethod) or each.is_in(system)]


def list_fields(cls: type, struct_of: Callable[[Ruleset], Any]) -> None:
    """Add each system's keywords to a class's docstring. They are the fields of a struct."""
    systems: dict[str, list[str]] = {}
    for rules in SYSTEMS.values():
        if struct := struct_of(rules):
            fields = _describe(_optional(struct.__struct_fields__).values(), _lines(cls.__name__, rules))
            systems.setdefault(fields, []).append(rules.name)
    lists = (f"Keywords for {' and '.join(names)}:\n{fields}" for fields, names in systems.items())
    cls.__doc__ = "\n\n".join([inspect.cleandoc(cls.__doc__ or ""), *lists])


def _action_options(rules: Ruleset, action: str) -> dict[str, Parameter]:
    found = inspect.signature(rules.actions[action]).parameters if action in rules.actions else {}
    return {name: each for name, each in found.items() if each.kind is each.KEYWORD_ONLY}


def _optional(names: Iterable[str]) -> dict[str, Parameter]:
    return {name: Parameter(name, Parameter.KEYWORD_ONLY, default=None) for name in names}


def _switches(rules: Ruleset) -> dict[str, str]:
    return {each.name.replace(" ", "_"): each.meaning.rstrip(".") + "." for each in rules.switches}


def _section(topic: str, system: str) -> dict[str, Any]:
    """A table of help.toml, such as "game.attack", with its tables for that system laid over it."""
    table = HELP
    for key in topic.split("."):
        table = table.get(key, {})
    own = [each for key, each in table.items() if isinstance(each, dict) and system in key.split()]
    return {
        key: value for each in (table, *own) for key, value in each.items() if not isinstance(value, dict)
    }


def _lines(topic: str, rules: Ruleset) -> dict[str, str]:
    """The line on each option: the topic's own, or else that of the topic that it is `like`."""
    section = _section(topic, rules.name)
    inherited = {} if topic == "options" else _lines(section.get("like", "options"), rules)
    return inherited | section | (_switches(rules) if topic == "game.switch" else {})


def _describe(options: Iterable[Parameter], lines: Mapping[str, str]) -> str:
    rows = []
    for option in options:
        row = f"{option.name}: {lines.get(option.name, '')}"
        if choices := _choices(option.annotation):
            marked = (repr(each) + " (default)" * (each == option.default) for each in choices)
            row += f" Choices: {', '.join(marked)}."
        rows.append(textwrap.fill(row, 88, initial_indent=" " * 4, subsequent_indent=" " * 8))
    return "\n".join(rows)


def _choices(annotation: object) -> list[str]:
    """The words that an annotation allows, wherever in it they are."""
    if get_origin(annotation) is Literal:
        return [each for each in get_args(annotation) if each]
    return [choice for each in get_args(annotation) for choice in _choices(each)]
