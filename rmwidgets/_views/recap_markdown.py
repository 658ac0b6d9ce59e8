"""A recap in Markdown."""

import html
import re
from collections.abc import Iterator, Sequence

from rmwidgets._views.recap import Chapter, Story

_MARKUP = re.compile(r"[\\`*_\[\]{}#|~$@^]|^[-+=:]|(?<=\d)[.)](?=\s)|:(?=\S)|(?<=www)\.", re.I)
_EMPHASIS = {"deed": "", "miss": "", "fate": "**", "arrival": "**"}


def _escaped(typed: str) -> str:
    """Text on one line, with everything escaped that Markdown would act on."""
    return html.escape(_MARKUP.sub(r"\\\g<0>", " ".join(typed.split())), quote=False)


def recap(story: Story, *, pictures: bool = True) -> str:
    return "\n\n".join(_blocks(story, pictures)) + "\n"


def _blocks(story: Story, pictures: bool) -> Iterator[str]:
    yield f"# {_escaped(story.title)}"
    if story.party:
        yield f"With {_escaped(story.party)}."
    if not story.chapters:
        yield "There is nothing to tell yet."
    for chapter in story.chapters:
        if heading := story.heading(chapter):
            yield f"## {_escaped(heading)}"
        yield from _chapter(chapter, pictures)
    if story.best:
        yield "## Blows to remember"
    for words, caption in story.best:
        yield f"> {_escaped(words)}\n>\n> — {_escaped(caption)}"
    if story.experience:
        yield "## Experience"
        yield _list(story.experience)


def _chapter(chapter: Chapter, pictures: bool) -> Iterator[str]:
    for each in chapter.rounds:
        if each.title and (each.passages or pictures):
            yield f"### {_escaped(each.title)}"
        for paragraph in each.paragraphs:
            lines = [line for each in paragraph if each.kind == "note" for line in each.text.splitlines()]
            yield from (f"*{_escaped(line)}*" for line in lines if line.strip())
            if not lines:
                yield " ".join(f"{_EMPHASIS[p.kind]}{_escaped(p.text)}{_EMPHASIS[p.kind]}" for p in paragraph)
            yield from (f"> {_escaped(quote.text)}" for p in paragraph for quote in p.quotes if quote.text)
        if pictures and each.picture:
            yield f"![The map as it then stood]({each.picture})"
    if chapter.foes:
        yield "### At the end"
        yield _list([*chapter.party, *chapter.foes])


def _list(rows: Sequence[tuple[str, object]]) -> str:
    return "\n".join(f"- {_escaped(name)}: {_escaped(str(value))}" for name, value in rows)
