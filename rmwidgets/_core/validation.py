"""Checking what a GM typed against the types that the rules declare."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache, wraps
from inspect import signature
from types import GenericAlias
from typing import Annotated, Any, ParamSpec, TypeVar

import msgspec
from msgspec import Meta, Struct, inspect

from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import match, unknown

P = ParamSpec("P")
S = TypeVar("S", bound=Struct)
T = TypeVar("T")

Name = Annotated[str, Meta(min_length=1, max_length=100, pattern=r"\S")]
Words = Annotated[str, Meta(max_length=20_000)]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Number = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]

_TYPE_NAMES = {
    **{"int": "a whole number", "float": "a number", "str": "a text", "bool": "True or False"},
    **{"object": "a dict", "array": "a list", "null": "None"},
}


_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}([, '\u00a0\u202f])[0-9]{3}(?:\1[0-9]{3})*")


class _UnknownAttribute(RulesError, AttributeError):
    """`hasattr` takes it for a missing attribute, and a notebook shows it without a traceback."""


def unknown_attribute(name: str, known: Iterable[str], what: str = "attribute") -> AttributeError:
    """The error for a mistyped attribute, which offers the nearest public one."""
    return _UnknownAttribute(str(unknown(name, [each for each in known if each[0] != "_"], what)))


def ungrouped(text: str) -> str:
    """A whole number such as "1,200" without its separators. "1.200" may be a fraction, and is left."""
    found = _GROUPED.fullmatch(text.strip())
    return found[0].replace(found[1], "") if found else text


def shown(value: object) -> str:
    """A value for a message. Python refuses to write out a number of thousands of digits."""
    try:
        return f"{value!r:.60}"
    except ValueError:
        return "a number of thousands of digits"


def plain(value: Any) -> Any:
    """A value as JSON would give it back, so that what is stored and what is typed compare equal."""
    try:
        # Left to itself, msgspec would turn NaN into None and bytes into base64.
        builtins = msgspec.to_builtins(value, builtin_types=(bytes, bytearray), enc_hook=_from_numpy)
        return msgspec.json.decode(json.dumps(builtins, allow_nan=False, ensure_ascii=False))
    except (TypeError, ValueError, OverflowError, RecursionError) as error:
        raise RulesError(f"Cannot use that value: {error}") from None


def _from_numpy(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"a {type(value).__name__} is not a number, a text or a list")


def check(given: Mapping[str, Any], kind: type[S], about: str) -> S:
    """Build a struct from loosely spelled names and values, or say which one is wrong."""
    try:
        return msgspec.convert(_normalize(plain(given), _shape(kind), "option"), kind, strict=False)
    except msgspec.ValidationError as error:
        cause, _, where = str(error).replace("`", "").partition(" - at $.")
        cause = re.sub(r"^Object missing required field (\w+)", r"\1 is needed", cause)
        if cause.startswith("Expected"):
            cause = re.sub(
                r"\b[a-z]+\b", lambda word: _TYPE_NAMES.get(word[0], word[0]), cause.replace(" | null", "")
            )
            cause = cause.replace(" | ", " or ")
        place = f"{about}: {where}" if where else about
        raise RulesError(f"{place}: {cause[0].lower()}{cause[1:]}.") from None
    except RulesError as error:
        raise RulesError(f"{about}: {error}") from None


@cache
def _shape(kind: type) -> inspect.Type:
    return inspect.type_info(kind)


def _normalize(value: Any, shape: inspect.Type, what: str) -> Any:
    """Give loosely typed names, choices and numbers the spelling that their type expects."""
    match shape:
        case inspect.StructType(fields=fields) if isinstance(value, dict):
            known = {field.name: field.type for field in fields}
            named = {match(name, known, what): each for name, each in value.items()}
            return {name: _normalize(each, known[name], name) for name, each in named.items()}
        case inspect.DictType(key_type=keys, value_type=values) if isinstance(value, dict):
            return {_normalize(k, keys, what): _normalize(v, values, "option") for k, v in value.items()}
        case inspect.VarTupleType(item_type=items) if isinstance(value, list | str):
            return [_normalize(each, items, what) for each in ([value] if isinstance(value, str) else value)]
        case inspect.LiteralType(values=options) if isinstance(value, str):
            return match(value, [str(option) for option in options], what)
        case inspect.IntType() | inspect.FloatType() if isinstance(value, str):
            return ungrouped(value)
        case inspect.UnionType(types=shapes):
            # Where a text is allowed, "1,200" is that text.
            texts = any(isinstance(each, inspect.StrType) for each in shapes)
            for each in shapes:
                if not (texts and isinstance(each, inspect.IntType | inspect.FloatType)):
                    value = _normalize(value, each, what)
    return value


def checked(function: Callable[P, T]) -> Callable[P, T]:
    """Decorate a public function, so that its arguments are checked against its annotations."""
    declared = signature(function)

    @wraps(function)
    def wrapper(*args: P.args, **options: P.kwargs) -> T:
        given = declared.bind(*args, **options)
        fields: list[tuple[str, Any]] = []
        for each in map(declared.parameters.__getitem__, given.arguments):
            is_keywords = each.kind is each.VAR_KEYWORD
            fields.append(
                (each.name, GenericAlias(dict, (str, each.annotation)) if is_keywords else each.annotation)
            )
        valid = check(given.arguments, _struct(tuple(fields)), function.__name__)
        given.arguments.update(msgspec.structs.asdict(valid))
        return function(*given.args, **given.kwargs)

    return wrapper


@cache
def _struct(fields: tuple[tuple[str, Any], ...]) -> type[Struct]:
    return msgspec.defstruct("Arguments", fields)
