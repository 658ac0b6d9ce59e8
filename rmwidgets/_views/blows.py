"""The last blow, as the map acts it out."""

from collections.abc import Collection

from rmwidgets._core.cards import Card
from rmwidgets._views import narration
from rmwidgets._views.wire import Blow, Landed

_MISSES = {None: "no harm", "miss": "miss", "parried": "parried", "dodged": "dodged", "fumble": "fumble"}


def for_gm(entry: int, card: Card) -> Blow | None:
    blow = seen_by(entry, card, card.who)
    if blow:
        blow.dice = (
            next((line.text for line in card.lines if line.kind == "roll"), "").partition(" ")[0].rstrip(":")
        )
        blow.critical = next(((narration.caption(each), each.text) for each in card.facts.results), None)
    return blow


def seen_by(entry: int, card: Card, names: Collection[str]) -> Blow | None:
    """A blow as far as it concerns those in view, with none of its dice."""
    facts, hurt = card.facts, narration.damage(card)
    if not (facts.weapon or facts.spell or facts.results or any(hurt.values())):
        return None
    struck = hurt or dict.fromkeys(filter(None, [facts.target]), 0)
    landed = [
        Landed(name, f"−{hits}" if hits else _without_harm(card, name), hurt=bool(hits))
        for name, hits in struck.items()
        if name in names
    ]
    actor = facts.actor if facts.actor and facts.actor in names else ""
    return Blow(entry, actor, landed, magic=bool(facts.spell)) if landed else None


def _without_harm(card: Card, name: str) -> str:
    facts = card.facts
    if facts.spell:
        return "fails" if facts.cast is False else "resisted" * (name in facts.passed)
    return _MISSES[facts.miss] if facts.weapon else ""
