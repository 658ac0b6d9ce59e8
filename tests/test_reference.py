"""The command reference is what Shift+Tab shows. Run this file as a script to write its pages again."""

import inspect
import re
import textwrap

import pytest
from support import ROOT

import rmwidgets as rm

TITLES = {"rmss": "RMSS", "arms_law": "Arms Law", "runequest": "RuneQuest"}
OPENING = """\
# {title} commands

This page is generated from the help that **Shift+Tab** shows. [Commands](../commands.md) explains
how to use them, and what they return. The examples are about Brenna, Osric, two orcs and, where there are
full characters, one called `hale`."""


def path(system):
    return ROOT / "docs" / "reference" / f"{system.replace('_', '-')}.md"


def entry(title, command):
    summary, _, rest = command.__doc__.partition("\n\nExample:\n")
    example, _, options = rest.partition("\n\nArgs:\n")
    parameters = inspect.signature(command).parameters
    yield f"### {title}\n\n{summary}\n\n```py\n{textwrap.dedent(example)}\n```"
    rows = []
    for name, meaning in re.findall(r"^    (\w+): (.*(?:\n {8}.*)*)", options, re.MULTILINE):
        option = parameters[name]
        stars = {option.VAR_POSITIONAL: "*", option.VAR_KEYWORD: "**"}.get(option.kind, "")
        equals = "=" if option.kind is option.KEYWORD_ONLY else ""
        needed = " Required." if option.default is option.empty and not stars else ""
        rows.append(f"- `{stars}{name}{equals}`: {' '.join(meaning.split())}{needed}")
    if rows:
        yield "\n".join(rows)


def section(heading, owner, instance):
    commands = {name: getattr(instance, name) for name in dir(instance) if not name.startswith("_")}
    commands = {
        name: each for name, each in commands.items() if inspect.ismethod(each) and "Example:" in each.__doc__
    }
    yield f"## {heading}"
    yield textwrap.fill(", ".join(f"[{name}](#{owner}{name})" for name in commands), 125)
    for name, command in commands.items():
        yield from entry(f"{owner}.{name}", command)


def page(system):
    parts = [OPENING.format(title=TITLES[system]), *section("A game", "game", rm.Game(system=system))]
    if system != "arms_law":
        parts += section("A character", "character", rm.Character("Hale", system=system))
    return "\n\n".join(parts) + "\n"


@pytest.mark.parametrize("system", TITLES)
def test_the_reference_is_todays(system):
    assert path(system).read_text(encoding="utf-8") == page(system), "Run tests/test_reference.py."


if __name__ == "__main__":
    for each in TITLES:
        path(each).write_text(page(each), encoding="utf-8")
