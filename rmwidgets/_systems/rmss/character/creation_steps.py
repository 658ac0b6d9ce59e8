"""What is left to do at each step of making a character."""

from rmwidgets._core.cards import plural
from rmwidgets._systems.rmss.character.record import STATS, present_stage
from rmwidgets._systems.rmss.character.totals import Totals
from rmwidgets._systems.rmss.character.training import ADOLESCENCE, BACKGROUND, HOBBY, LANGUAGES


def left_to_do(me: Totals) -> dict[str, str]:
    """By the step's title in lower case. It is blank for a step that is done."""
    record = me.record
    chosen: dict[str, object] = {
        "race": me.race,
        "culture": me.culture or not me.race,
        "profession": me.profession,
    }
    chosen["realm"] = me.realm or not me.profession
    origin = " and ".join(f"a {each}" for each, made in chosen.items() if not made)
    left = {"origin": origin and f"choose {origin}", "stats": _stats(me)}
    for stage in (ADOLESCENCE, *filter(me.choices, record.packages)):
        ranks = sum(me.placed(stage)[0].values())
        left[stage.casefold()] = f"place {plural(ranks, 'rank')}" * bool(ranks)
    for stage in (HOBBY, LANGUAGES, BACKGROUND, present_stage(record)):
        pool = me.pool(stage)
        left[stage.casefold()] = (
            f"spend {pool.left} {pool.unit}" if pool.left > 0 else str(pool) * (pool.left < 0)
        )
    left["outfit"] = "take weapons, armor and money" * (not (record.gear and record.money))
    # Until these two are settled, the later steps have nothing to spend.
    unready = left["stats"] or not (me.race and me.profession)
    return {
        step: "not yet" if unready and step not in ("origin", "stats") else each
        for step, each in left.items()
    }


def _stats(me: Totals) -> str:
    record = me.record
    if unset := len(set(STATS) - set(record.stats)):
        return f"set {plural(unset, 'stat')}"
    return "roll potentials" * bool(set(STATS) - set(record.potentials))
