"""One entry in the players' words. Sentences are made from the few facts that they may know.

Nothing here copies a card's arithmetic, rulings or effects, and any other kind of entry is left out.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from rmwidgets._core.cards import plural
from rmwidgets._core.past_entries import Moment
from rmwidgets._views.audience import Known

MISHAPS = ("wound", "critical")
OUR_OWN = ("maneuver", "heal", "first_aid", "rest", "travel", "level_up", "improve")
"""Told as their cards have it, when they concern nobody but the party."""

_MISSES = {
    "miss": "misses {}",
    "parried": "attacks {} and is parried",
    "dodged": "attacks {}, who dodges",
    "fumble": "fumbles an attack on {}",
}


class Quote(NamedTuple):
    """A critical as the GM read it out, if it had words. The best have most `weight`; a fumble has none."""

    text: str
    name: str
    weight: tuple[int, ...] = ()


class Passage(NamedTuple):
    kind: Literal["deed", "miss", "fate", "arrival", "note"]
    text: str
    quotes: tuple[Quote, ...] = ()


def listed(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def worth_telling(moment: Moment) -> bool:
    eventful = any(fact in moment.card.facts for fact in ("weapon", "spell", "down", "dead", "told"))
    return eventful or moment.action in (*MISHAPS, *OUR_OWN)


def tell(moment: Moment, audience: Known) -> Iterator[Passage]:
    card = moment.card
    yield from (Passage("note", text) for text in card.facts.get("told", ()) if text.strip())
    if card.withheld:
        return
    # Foes bleed on while the party rests or travels, and so come to be named on its card.
    ours_alone = moment.action in ("rest", "travel") or set(card.who) <= set(audience.ours)
    done = not card.outcome.startswith("not begun")
    if "actor" in card.facts and ("weapon" in card.facts or "spell" in card.facts):
        yield from _blow(moment, audience)
    elif "hurt" in card.facts:
        for name, hits in card.facts["hurt"].items():
            if hits and name in audience.ours and name in audience.names:
                yield Passage("deed", f"{name} takes {plural(hits, 'hit')}.")
    elif moment.action in MISHAPS and (victim := card.facts.get("target")) in audience.names:
        # What the GM writes on a foe is bookkeeping, unless it comes with words.
        quotes, hits = _quotes(moment, audience), card.facts.get("hits") if victim in audience.ours else 0
        if hits or quotes:
            yield Passage(
                "deed", f"{victim} takes {plural(hits, 'hit')}." if hits else f"{victim} is hurt.", quotes
            )
    elif moment.action in OUR_OWN and ours_alone and done:
        yield Passage("deed", f"{card.title if moment.action == 'level_up' else card.summary}.")
    dead = [name for name in dict.fromkeys(card.facts.get("dead", ())) if name in audience.names]
    down = [name for name in dict.fromkeys(card.facts.get("down", ())) if name in audience.names]
    for names, verb in (([name for name in down if name not in dead], "fall"), (dead, "die")):
        if names:
            yield Passage("fate", f"{listed(names)} {verb}{'s' * (len(names) == 1)}.")


def _blow(moment: Moment, audience: Known) -> Iterator[Passage]:
    facts = moment.card.facts
    actor, target = facts["actor"], facts.get("target")
    hurt = {name: hits for name, hits in _damage(moment).items() if hits and name in audience.names}
    harm = listed([f"{name} for {hits}" for name, hits in hurt.items()]) if hurt else ""
    quotes = _quotes(moment, audience)
    if actor not in audience.names:
        if any(name in audience.ours for name in hurt):
            yield Passage("deed", f"An unseen foe hits {harm}.", quotes)
    elif "spell" in facts:
        spell = facts["spell"] if actor in audience.ours else "a spell"
        end = f" and hits {harm}" if hurt else _spell_end(moment, audience)
        yield Passage("deed", f"{actor} casts {spell}{end}.", quotes)
    elif hurt:
        blows = len(facts.get("blows", ()))
        striker = f"{actor}, in {blows} blows," if blows > 1 else f"{actor}'s {facts['weapon']}"
        text = f"{striker} hits {harm}{_place(moment)}."
        if facts.get("cell") == "critical":
            text += " A critical!"
            quotes += (Quote("", "", _weight({"effects": {"hits": facts["hits"]}}, facts)),)
        yield Passage("deed", text, quotes)
    elif target in audience.names:
        deed = _MISSES.get(re.split("[,;]", moment.card.outcome)[0], "attacks {} to no effect")
        yield Passage("deed" if quotes else "miss", f"{actor} {deed.format(target)}.", quotes)
    elif actor in audience.ours:
        yield Passage("miss", f"{actor} strikes at something unseen.")


def _place(moment: Moment) -> str:
    """Where on the body, under rules that say so."""
    found = re.search(rf"\b{moment.card.facts.get('hits')} to the ([a-z ]+)", moment.card.outcome)
    return f" in the {found[1]}" if found else ""


def _damage(moment: Moment) -> dict[str, int]:
    """The hits that each victim took, where the card can tell them apart."""
    facts, damage = moment.card.facts, dict[str, int]()
    for blow in facts.get("blows", ()):
        damage[blow["target"]] = damage.get(blow["target"], 0) + blow["hits"]
    alone = "weapon" in facts or set(moment.card.who) <= {facts["actor"], facts.get("target")}
    return damage or ({facts["target"]: facts["hits"]} if alone and facts.get("hits") else {})


def _spell_end(moment: Moment, audience: Known) -> str:
    card = moment.card
    if card.facts.get("cast") is False:
        return ", but it fails"
    targets = [name for name in card.who if name != card.facts["actor"] and name in audience.names]
    if not targets:
        return ""
    resisted = [name for name in targets if name in card.facts.get("passed", ())]
    if resisted == targets:
        return f" on {listed(targets)}, in vain"
    return f" on {listed(targets)}" + (f", and is resisted by {listed(resisted)}" if resisted else "")


def _quotes(moment: Moment, audience: Known) -> tuple[Quote, ...]:
    """A result does not say whom it fell on, so none is quoted if it might have been someone unseen."""
    facts = moment.card.facts
    victims = {*moment.card.who, *(blow["target"] for blow in facts.get("blows", ()))} - {facts.get("actor")}
    results = facts.get("results", ())
    criticals = facts.get("criticals", ())
    if not victims <= set(audience.names):
        return ()
    if facts.get("actor", "") not in ("", *audience.names):
        results = criticals
    return tuple(
        Quote(each["text"], _name(each), _weight(each, facts) if each in criticals else ())
        for each in results
        if each["text"]
    )


def _name(result: Mapping[str, Any]) -> str:
    return f"{result['column']} {result['table']}" if len(result.get("column", "")) == 1 else ""


def _weight(critical: Mapping[str, Any], facts: Mapping[str, Any]) -> tuple[int, ...]:
    """A death counts most, then a fall, then the harm that the critical itself did."""
    effects = critical.get("effects", {})
    harm = effects.get("hits", 0) + 5 * (effects.get("stun", 0) + effects.get("bleed", 0))
    deadly = "dead" in facts or "dies_in" in effects
    return int(deadly), int("down" in facts), harm + abs(effects.get("penalty", 0)) // 2
