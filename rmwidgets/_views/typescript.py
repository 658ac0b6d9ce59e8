"""Prints the wire types as TypeScript: `python -m rmwidgets._views.typescript`."""

import json

from msgspec import inspect

from rmwidgets._views.wire import ROOTS


def typescript() -> str:
    interfaces: dict[str, str] = {}
    for root in ROOTS:
        _ts_type(inspect.type_info(root), interfaces)
    return "\n\n".join(
        ["// Generated from rmwidgets/_views/wire.py by `npm run build`.", *interfaces.values()]
    )


def _ts_type(shape: inspect.Type, interfaces: dict[str, str]) -> str:
    """The TypeScript for a type. The interfaces that it needs are added to `interfaces`."""
    match shape:
        case inspect.StructType(cls=cls, fields=fields):
            if cls.__name__ not in interfaces:
                lines = [
                    f"  {f.name}{'?' * (not f.required)}: {_ts_type(f.type, interfaces)};" for f in fields
                ]
                interfaces[cls.__name__] = "\n".join([f"export interface {cls.__name__} {{", *lines, "}"])
            return cls.__name__
        case inspect.UnionType(types=shapes):
            return " | ".join(dict.fromkeys(_ts_type(each, interfaces) for each in shapes))
        case inspect.LiteralType(values=values):
            return " | ".join(map(json.dumps, values))
        case inspect.TupleType(item_types=items):
            return f"[{', '.join(_ts_type(each, interfaces) for each in items)}]"
        case inspect.CollectionType(item_type=item):
            return f"Array<{_ts_type(item, interfaces)}>"
        case inspect.DictType(value_type=value):
            return f"Record<string, {_ts_type(value, interfaces)}>"
    scalars: dict[type, str] = {
        inspect.StrType: "string",
        inspect.IntType: "number",
        inspect.FloatType: "number",
        inspect.BoolType: "boolean",
        inspect.NoneType: "null",
        inspect.AnyType: "unknown",
    }
    return scalars[type(shape)]


if __name__ == "__main__":
    print(typescript())
