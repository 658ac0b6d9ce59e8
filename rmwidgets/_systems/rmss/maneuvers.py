"""Static and moving maneuvers, and the rolls made with them: alertness, orientation and conflicts."""

from typing import Literal

from rmwidgets._core.checking import Count, Name, Number, Words
from rmwidgets._core.dice import D100, OPEN, Dice
from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._core.names import find
from rmwidgets._core.scene import called
from rmwidgets._core.steps import Play
from rmwidgets._systems.rmss import charts, harm, switches
from rmwidgets._systems.rmss.charts import Difficulty
from rmwidgets._systems.rmss.deeds import object_if_spent
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rmss.turn import INSTEAD
from rmwidgets._systems.rolemaster import reading

STATIC_DICE = Dice(high=True, low=True, unmodified=frozenset({66, 100}))
MOVING_SKILLS = (
    "climbing",
    "swimming",
    "jumping",
    "acrobatics",
    "tumbling",
    "diving",
    "sprinting",
    "stalking",
)

Reading = Literal["share", "chance", "activity"]


def hindrances(me: Fighter) -> Bonus:
    """What wounds do to a maneuver. Of stun, no parry and must parry, the worst counts."""
    stun = min(0, -50 + 3 * me.sheet.bonus("SD"))
    dazes = (
        ("no parry", -75 * me.cannot_parry),
        ("stunned", stun * me.stunned),
        ("must parry", (-75 if switches.MUST_PARRY.on(me.state) else stun) * me.must_parry),
    )
    return (*me.condition(), *adding(*dazes)[:1], *adding(("bleeding", -5 * me.health.bleed)))


def group_of(play: Play, who: tuple[str, ...]) -> list[Fighter]:
    """Those named; of a side or group, those who are conscious."""
    named = [Fighter(play.state, name) for name in called(play.state, who)]
    able = [me for me in named if me.conscious] or named
    for me in able:
        play.name(me.name)
    return able


def keep_score(play: Play, me: Fighter, score: int, passed: bool) -> None:
    play.facts.setdefault("total", score)
    play.facts.setdefault("totals", {})[me.name] = score
    play.facts.setdefault("passed", []).extend([me.name] * passed)


def static(play: Play, me: Fighter, bonus: Bonus, mod: int, *, quiet: bool = False) -> str:
    """Roll a static maneuver, and return the name of its result."""
    bonus = play.sum(bonus, mod, me.name)
    roll = play.roll(
        f"maneuver {me.name}",
        STATIC_DICE,
        f"{bonus[0].label.capitalize()} for {me.name}",
        me.name,
        quiet=quiet,
    )
    unmodified = roll.natural in STATIC_DICE.unmodified
    score = roll.natural if unmodified else roll.total + total(bonus)
    result = charts.graded("static-maneuver", roll.natural, score)["result"]
    arithmetic = f"{score} unmodified" if unmodified else f"{roll} {total(bonus):+} = {score}"
    play.say("roll", f"{arithmetic}: {result}", me.name)
    keep_score(play, me, score, result in ("success", "absolute success", "unusual success"))
    play.facts.setdefault("modifiers", bonus)
    return result


def moving(
    play: Play, key: str, me: Fighter, bonus: Bonus, difficulty: str, mod: int, *, harmless: bool = False
) -> int:
    """Roll on the moving maneuver table. A worded failure is 0, and hurts unless the roll is `harmless`."""
    bonus = play.sum(bonus, mod, me.name)
    roll = play.roll(f"{key} {me.name}", OPEN, f"{key.capitalize()} for {me.name}, {difficulty}", me.name)
    score = roll.total + total(bonus)
    cell = charts.moving_result(difficulty, score)
    percent = {"fail": 0, "special": 150}.get(cell) if not cell.isdigit() else int(cell)
    play.say("roll", f"{roll} {total(bonus):+} = {score}: {f'{cell}%' if cell.isdigit() else cell}", me.name)
    keep_score(play, me, score, (percent or 0) >= 100)
    play.facts.setdefault("modifiers", bonus)
    if not cell.isdigit() and not harmless:
        result = reading.read_result(play, f"{key} {me.name}", "moving maneuver", difficulty, score, me.name)
        harm.suffer(play, me, result, me, f"{key} {me.name}")
    return percent or 0


def maneuver(
    play: Play,
    *,
    who: tuple[Name, ...],
    skill: Words = "",
    difficulty: Difficulty = "medium",
    kind: Literal["static", "moving"] | None = None,
    reading: Reading = "share",
    bonus: Number | None = None,
    activity: Count | None = None,
    mod: Number = 0,
) -> None:
    """It costs no activity unless it was declared or `activity` is given. `bonus` stands in for the skill."""
    group = group_of(play, who)
    kind = kind or ("moving" if find(skill, MOVING_SKILLS) else "static")
    play.title = f"{title_for(group, who)}: {skill or f'{kind} maneuver'}, {difficulty}"
    play.facts |= {"difficulty": difficulty, "kind": kind}
    outcomes = []
    for me in group:
        step = me.next_step(skill, *["control mount"] * bool(find(skill, ["riding"])))
        cancelled = next((s for s in me.steps() if s.key == INSTEAD and INSTEAD not in me.turn.done), None)
        spent = activity if activity is not None else step.activity if step else None
        object_if_spent(play, me, spent or 0)
        known = me.sheet.skill(skill) if bonus is None else bonus
        if known is None and skill:
            play.say("note", f"{me.name} has no {skill} on the sheet.")
        unskilled = (
            Modifier("3 × Ag", 3 * me.sheet.bonus("Ag"))
            if kind == "moving"
            else Modifier(skill or "skill", 0)
        )
        hurried = kind == "static" and spent is not None and not (step and step.what == "control mount")
        if hurried and (spent or 0) < 50:
            play.warn("A static maneuver needs at least 50% of the round.")
        steps = (
            unskilled if known is None else Modifier(skill or "skill", known),
            *adding(
                (difficulty, charts.DIFFICULTIES[difficulty] * (kind == "static")),
                ("armor and load", me.mmp * (kind == "moving")),
                ("activity", min(0, (spent or 0) - 100) * hurried),
                ("cancelled", -40 * bool(cancelled)),
            ),
            *(me.phase_modifier(timed.phase) if (timed := step or cancelled) else ()),
            *hindrances(me),
        )
        me.spend(spent or 0, step or cancelled)
        if kind == "static":
            outcome = static(play, me, steps, mod, quiet=len(group) > 1)
            if len(group) == 1:
                _tell(play, me, outcome)
        else:
            outcome = _read(play, me, moving(play, "maneuver", me, steps, difficulty, mod), reading)
        outcomes.append(outcome if len(group) == 1 else f"{me.name} {outcome}")
    play.outcome = ", ".join(outcomes)


def title_for(group: list[Fighter], who: tuple[str, ...]) -> str:
    return group[0].name if len(group) == 1 else ", ".join(who).capitalize()


def _tell(play: Play, me: Fighter, outcome: str) -> None:
    result = reading.library(play).critical("static maneuver", outcome, 1)
    if result:
        play.say("text", result.text, f"{outcome} ({result.source})")
        if result.effects.bonus or result.effects.penalty:
            harm.suffer(play, me, result, me, "maneuver")


def _read(play: Play, me: Fighter, percent: int, reading: Reading) -> str:
    """The three things that a moving maneuver's number can mean."""
    if percent == 0:
        return "fails"
    if reading == "share":
        return f"{percent}%"
    passed = True
    if percent < 100 and reading == "chance":
        roll = play.roll(f"chance {me.name}", D100, f"{percent}% chance for {me.name}", me.name)
        passed = roll.total <= percent
        play.say("roll", f"{roll} against {percent}%: {'succeeds' if passed else 'fails'}", me.name)
    if passed and me.name not in play.facts["passed"]:
        play.facts["passed"].append(me.name)
    if percent < 100 and reading == "activity":
        me.mark(next_allowed=percent)
        return f"succeeds, with {percent}% of next round"
    return "succeeds" if passed else "fails"


def _awareness(me: Fighter) -> Modifier:
    situational = me.sheet.skill("situational awareness")
    if situational is not None:
        return Modifier("situational awareness", situational)
    return Modifier("alertness", me.sheet.skill("alertness") or 0)


def alertness(
    play: Play, *, who: tuple[Name, ...], difficulty: Difficulty = "medium", mod: Number = 0
) -> None:
    """Whoever falls short of a success is surprised for the round."""
    group = group_of(play, who)
    play.title = f"{title_for(group, who)}: alertness, {difficulty}"
    for me in group:
        bonus = (_awareness(me), *adding((difficulty, charts.DIFFICULTIES[difficulty])), *hindrances(me))
        static(play, me, bonus, mod, quiet=len(group) > 1)
    surprised = [me for me in group if me.name not in play.facts["passed"]]
    for me in surprised:
        harm.enchant(play, me, "surprised", 1)
    play.outcome = f"{', '.join(me.name for me in surprised) or 'nobody'} surprised"


def orient(play: Play, *, who: tuple[Name, ...], difficulty: Difficulty = "medium", mod: Number = 0) -> None:
    """The result is the activity allowed: in this round, or in the next if half of this is spent."""
    group = group_of(play, who)
    play.title = f"{title_for(group, who)}: orientation, {difficulty}"
    outcomes = []
    for me in group:
        bonus = (_awareness(me), *hindrances(me))
        percent = min(100, moving(play, "orientation", me, bonus, difficulty, mod, harmless=True))
        outcomes.append(f"{me.name} has {percent}% of {'next' if me.late else 'this'} round")
        me.mark(**{"next_allowed" if me.late else "allowed": percent})
    play.outcome = ", ".join(outcomes)


def conflict(
    play: Play,
    *,
    name: Name,
    other: Name,
    difficulty: Difficulty = "medium",
    other_difficulty: Difficulty = "medium",
) -> None:
    """Two actions that clash: the higher result goes first."""
    one, two = Fighter(play.state, play.name(name)), Fighter(play.state, play.name(other))
    play.title = f"{one.name} against {two.name}"
    first, second = (
        moving(play, "conflict", me, (Modifier("armor and load", me.mmp),), hard, 0, harmless=True)
        for me, hard in ((one, difficulty), (two, other_difficulty))
    )
    winner = one.name if first > second else two.name if second > first else ""
    play.facts["passed"] = [winner] * bool(winner)
    play.outcome = f"{winner} goes first" if winner else "a draw"
    if not winner:
        play.say("note", "Against a fleeing foe: attack now at half OB, or afterwards at full OB.")
