"""One entry in the players' words. Sentences are made from the few facts that they may know.

Nothing here copies a card's arithmetic, rulings or effects, and any other kind of entry is left out.
"""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from rmwidgets._core.cards import Card, plural
from rmwidgets._core.facts import Facts, Miss
from rmwidgets._core.past_entries import Moment
from rmwidgets._core.roster import WITHDRAWN
from rmwidgets._core.ruleset import Roles, Ruleset
from rmwidgets._core.table_results import Critical, Effects
from rmwidgets._maps.scene import scene
from rmwidgets._secrets.audience import Known, known

_MISSES: dict[Miss | None, str] = {
    None: "attacks {} to no effect",
    "miss": "misses {}",
    "parried": "attacks {} and is parried",
    "dodged": "attacks {}, who dodges",
    "fumble": "fumbles an attack on {}",
}
_WITHDRAWALS = {
    "fled": ("flees", "flee"),
    "surrendered": ("surrenders", "surrender"),
    "bound": ("is taken captive", "are taken captive"),
    "neutral": ("breaks off to parley", "break off to parley"),
}


class Quote(NamedTuple):
    """A critical's text, as the GM read it out. `weight` ranks it for the recap; a fumble has none."""

    text: str
    name: str
    weight: tuple[int, ...] = ()


class Passage(NamedTuple):
    kind: Literal["deed", "miss", "fate", "arrival", "note"]
    text: str
    quotes: tuple[Quote, ...] = ()
    actor: str = ""


def listed(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def worth_telling(moment: Moment, roles: Roles) -> bool:
    facts = moment.card.facts
    eventful = (
        facts.weapon
        or facts.spell
        or facts.down
        or facts.dead
        or facts.item
        or facts.found
        or facts.discovered
        or facts.stances
        or facts.renamed
        or facts.travelers
        or facts.told is not None
    )
    return bool(eventful) or moment.action in (*roles.harm, *roles.deeds, *roles.advancement)


def narrate(moment: Moment, audience: Known, rules: Ruleset) -> Iterator[Passage]:
    """The sentences that the players are told about one entry."""
    card, facts, roles = moment.card, moment.card.facts, rules.roles
    yield from (Passage("note", text) for text in facts.told or () if text.strip())
    on_the_road = facts.travelers and scene(moment.after).grid.overland
    if on_the_road and facts.miles and not card.withheld:
        yield Passage("deed", f"The party travels {facts.miles:g} mile{'s' * (facts.miles != 1)}.")
    # The roll for a search is secret, and what it finds is not.
    yield from (Passage("deed", text) for text in facts.discovered)
    if card.withheld:
        return
    # Foes bleed on while the party rests or travels, and so come to be named on its card.
    ours_alone = moment.action in roles.long or set(card.who) <= set(audience.ours)
    if moment.action == "give" and set(card.who) & set(audience.ours):
        ours_alone = set(card.who) <= set(audience.names)
    cause = f" from the {facts.hazard}" if facts.hazard else ""
    told = on_the_road or facts.found or facts.item or facts.weapon or facts.spell
    if facts.found and facts.actor in audience.ours:
        yield Passage("deed", f"{facts.actor} finds {listed(facts.found)}.")
    elif facts.item and not facts.spell:
        yield from _narrate_use(facts, audience)
    elif facts.actor and (facts.weapon or facts.spell):
        yield from (each._replace(actor=facts.actor) for each in _narrate_attack(card, facts.actor, audience))
    elif (
        facts.hurt
        or (facts.hazard == "trap" and facts.blows)
        or (moment.action in roles.harm and not facts.results and facts.blows)
    ):
        for name, hits in (facts.hurt or damage(card)).items():
            if hits and name in audience.ours and name in audience.names:
                yield Passage("deed", f"{name} takes {plural(hits, 'hit')}{cause}.")
    elif moment.action in roles.harm and (victim := facts.target) in audience.names:
        # Harm that the GM enters on a foe is told only if it comes with a critical's words.
        quotes, taken = _quotes(card, audience), facts.hits if victim in audience.ours else 0
        if taken or quotes:
            text = f"{victim} takes {plural(taken, 'hit')}{cause}." if taken else f"{victim} is hurt."
            yield Passage("deed", text, quotes)
    if moment.action in (*roles.deeds, *roles.advancement) and ours_alone and not (facts.halted or told):
        words = card.summary if moment.action in roles.deeds else card.title
        for name in facts.dead:  # Deaths are told below, and only if they were seen.
            words = words.replace(f", {name} dies", "")
        yield Passage("deed", f"{words}.")
    dead = [name for name in dict.fromkeys(facts.dead) if name in audience.names]
    down = [name for name in dict.fromkeys(facts.down) if name in audience.names]
    for names, verb in (([name for name in down if name not in dead], "fall"), (dead, "die")):
        if names:
            yield Passage("fate", f"{listed(names)} {verb}{'s' * (len(names) == 1)}.")
    yield from _narrate_withdrawals(moment, audience, rules)


def _narrate_withdrawals(moment: Moment, audience: Known, rules: Ruleset) -> Iterator[Passage]:
    """Those who flee are out of sight by now, so it is asked who was in sight before."""
    leaving = {name: to for name, to in moment.card.facts.stances.items() if moment.after[WITHDRAWN, name]}
    for name in [each for each in leaving if not rules.stands(moment.after, each)]:
        leaving[name] = "bound" if leaving[name] == "surrendered" else ""
    seen = (
        {*audience.names, *known(moment.before).names}
        if leaving and audience.lit != set()
        else set(audience.ours)
    )
    for to, (one, many) in _WITHDRAWALS.items():
        if names := [name for name in leaving if leaving[name] == to and name in seen]:
            yield Passage("fate", f"{listed(names)} {many if len(names) > 1 else one}.")


def _narrate_use(facts: Facts, audience: Known) -> Iterator[Passage]:
    if facts.actor in audience.names:
        thing = facts.item if facts.actor in audience.ours else "something"
        on = f" on {facts.target}" if facts.target in audience.names else ""
        yield Passage("deed", f"{facts.actor} uses {thing}{on}.")


def _narrate_attack(card: Card, actor: str, audience: Known) -> Iterator[Passage]:
    facts = card.facts
    hurt = {name: hits for name, hits in damage(card).items() if hits and name in audience.names}
    harm = listed([f"{name} for {hits}" for name, hits in hurt.items()]) if hurt else ""
    quotes = _quotes(card, audience)
    if actor not in audience.names:
        if any(name in audience.ours for name in hurt):
            yield Passage("deed", f"An unseen foe hits {harm}.", quotes)
    elif facts.spell:
        spell = facts.spell if actor in audience.ours else "a spell"
        end = f" and hits {harm}" if hurt else _spell_end(card, audience)
        yield Passage("deed", f"{actor} casts {spell}{end}.", quotes)
    elif hurt:
        blows = len(facts.blows)
        striker = f"{actor}, in {blows} blows," if blows > 1 else f"{actor}'s {facts.weapon}"
        text = f"{striker} hits {harm}{f' in the {facts.location}' if facts.location else ''}."
        if facts.cell == "critical":
            text += " A critical!"
            quotes += (Quote("", "", _weight(Effects(hits=facts.hits or 0), facts)),)
        yield Passage("deed", text, quotes)
    elif facts.target in audience.names:
        text = f"{actor} {_MISSES[facts.miss].format(facts.target)}."
        yield Passage("deed" if quotes else "miss", text, quotes)
    elif actor in audience.ours:
        yield Passage("miss", f"{actor} strikes at something unseen.")


def damage(card: Card) -> dict[str, int]:
    """The hits that each victim took, where the card can tell them apart."""
    facts, damage = card.facts, dict[str, int]()
    for blow in facts.blows:
        damage[blow.target] = damage.get(blow.target, 0) + blow.hits
    alone = facts.weapon or set(card.who) <= {facts.actor, facts.target}
    return damage or ({facts.target: facts.hits} if alone and facts.target and facts.hits else {})


def _spell_end(card: Card, audience: Known) -> str:
    if card.facts.cast is False:
        return ", but it fails"
    targets = [name for name in card.who if name != card.facts.actor and name in audience.names]
    if not targets:
        return ""
    resisted = [name for name in targets if name in card.facts.passed]
    if resisted == targets:
        return f" on {listed(targets)}, in vain"
    return f" on {listed(targets)}" + (f", and is resisted by {listed(resisted)}" if resisted else "")


def _quotes(card: Card, audience: Known) -> tuple[Quote, ...]:
    """The texts of a card's criticals and fumbles. There are none if one may have hit someone unseen."""
    facts = card.facts
    left_out = facts.unseen if facts.actor in audience.names else ()
    if not {*card.who, *(blow.target for blow in facts.blows)} <= {facts.actor, *left_out, *audience.names}:
        return ()
    return tuple(
        Quote(each.text, caption(each), _weight(each.effects, facts) if each in facts.criticals else ())
        for each in (facts.results if facts.actor in (None, *audience.names) else facts.criticals)
        if each.text
    )


def caption(result: Critical) -> str:
    return f"{result.column} {result.table}" if len(result.column) == 1 else ""


def _weight(effects: Effects, facts: Facts) -> tuple[int, ...]:
    """How a critical ranks: by whether it killed, then whether it felled, then the harm that it did."""
    harm = effects.hits + 5 * (effects.stun + effects.bleed) + abs(effects.penalty) // 2
    return int(bool(facts.dead) or effects.dies_in is not None), int(bool(facts.down)), harm
