"""The commands of a fight. Each makes the same record as its click. help.toml describes their options."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rmwidgets._engine.engine import Engine
from rmwidgets._game import cell_commands
from rmwidgets._game.results import Result

Rolls = Iterable[int | str]
Who = str | Sequence[str]
Secret = bool | None
Override = Mapping[str, int] | None


class FightCommands:
    _engine: Engine

    def _do(self, do: str, rolls: Rolls = (), override: Override = None, /, **args: Any) -> Result:
        return cell_commands.submit(self._engine, cell_commands.command(do, args, rolls, override))

    # The round

    def declare(self, who: Who, *, secret: Secret = None, **orders: Any) -> Result:
        """Give orders, which stand until they are changed. Only what is said changes; "" or 0 clears."""
        return self._do("declare", who=who, secret=secret, **orders)

    def initiative(
        self, *, rolls: Rolls | Mapping[str, int] = (), dice: int | None = None, secret: Secret = None
    ) -> Result:
        """Roll initiative for everyone."""
        if isinstance(rolls, Mapping):
            return self._do("initiative", rolled=dict(rolls), dice=dice, secret=secret)
        return self._do("initiative", rolls, dice=dice, secret=secret)

    def next(self, *, secret: Secret = None) -> Result:
        """Press Next: finish a waiting action, roll initiative, pass the turn, or end the round."""
        return self._do("next", secret=secret)

    def answer(self, *typed: int | str, override: Override = None, secret: Secret = None) -> Result:
        """Press Enter in the roller: answer its question, or with no answer, have it roll or apply."""
        return self._do("answer", typed, override, secret=secret)

    def drop(self, *, secret: Secret = None) -> Result:
        """Abandon the action that is waiting for an answer."""
        return self._do("drop", secret=secret)

    def end_round(self, *, secret: Secret = None) -> Result:
        """Do the upkeep and open the next round, whether or not anyone declared."""
        return self._do("end_round", secret=secret)

    def hold(self, name: str, *, secret: Secret = None, **options: Any) -> Result:
        """Keep a combatant's action as an opportunity, for any later phase or round."""
        return self._do("hold", name=name, secret=secret, **options)

    def cancel(self, name: str, *, secret: Secret = None, **options: Any) -> Result:
        """Cancel what is left of a combatant's actions for a lesser, deliberate one."""
        return self._do("cancel", name=name, secret=secret, **options)

    # Actions

    def attack(
        self,
        attacker: str,
        target: str,
        weapon: str | None = None,
        *,
        rolls: Rolls = (),
        mod: int = 0,
        override: Override = None,
        secret: Secret = None,
        **options: Any,
    ) -> Result:
        """Make an attack and apply its outcome."""
        return self._do(
            "attack",
            rolls,
            override,
            attacker=attacker,
            target=target,
            weapon=weapon,
            mod=mod or None,
            secret=secret,
            **options,
        )

    def move(
        self,
        name: str,
        to: str | tuple[int, int] | None = None,
        *,
        feet: int | None = None,
        pace: str | None = None,
        spend: bool | None = None,
        rolls: Rolls = (),
        secret: Secret = None,
        **options: Any,
    ) -> Result:
        """Move to a hex, or by a distance if there is no map. If a foe stops it, move again to go on."""
        return self._do(
            "move", rolls, name=name, to=to, feet=feet, pace=pace, spend=spend, secret=secret, **options
        )

    def face(self, name: str, towards: str, *, secret: Secret = None) -> Result:
        """Turn a token."""
        return self._do("face", name=name, towards=towards, secret=secret)

    def act(
        self,
        name: str,
        what: str,
        *,
        activity: int | None = None,
        total: int | None = None,
        continuous: bool = False,
        rolls: Rolls = (),
        secret: Secret = None,
        **options: Any,
    ) -> Result:
        """Spend part of the round on something other than an attack, a spell or a move."""
        return self._do(
            "act",
            rolls,
            name=name,
            what=what,
            activity=activity,
            total=total,
            continuous=continuous or None,
            secret=secret,
            **options,
        )

    def prepare(self, caster: str, *, secret: Secret = None) -> Result:
        """Spend a round preparing a spell."""
        return self._do("prepare", caster=caster, secret=secret)

    def cast(
        self,
        caster: str,
        spell: str,
        target: Who | None = None,
        *,
        rolls: Rolls = (),
        mod: int = 0,
        override: Override = None,
        secret: Secret = None,
        **options: Any,
    ) -> Result:
        """Cast a spell."""
        return self._do(
            "cast",
            rolls,
            override,
            caster=caster,
            spell=spell,
            target=target,
            mod=mod or None,
            secret=secret,
            **options,
        )

    # Rolls

    def maneuver(
        self,
        who: Who,
        skill: str | None = None,
        *,
        difficulty: str | None = None,
        rolls: Rolls = (),
        mod: int = 0,
        override: Override = None,
        secret: Secret = None,
        **options: Any,
    ) -> Result:
        """Roll a maneuver."""
        return self._do(
            "maneuver",
            rolls,
            override,
            who=who,
            skill=skill,
            difficulty=difficulty,
            mod=mod or None,
            secret=secret,
            **options,
        )

    def alertness(
        self,
        who: Who,
        *,
        difficulty: str | None = None,
        rolls: Rolls = (),
        mod: int = 0,
        secret: Secret = None,
    ) -> Result:
        """Roll to notice. Whoever fails is surprised for the round."""
        return self._do("alertness", rolls, who=who, difficulty=difficulty, mod=mod or None, secret=secret)

    def orient(
        self,
        who: Who,
        *,
        difficulty: str | None = None,
        rolls: Rolls = (),
        mod: int = 0,
        secret: Secret = None,
        **options: Any,
    ) -> Result:
        """Roll for orientation, which sets how much of a round can be used."""
        return self._do(
            "orient", rolls, who=who, difficulty=difficulty, mod=mod or None, secret=secret, **options
        )

    def conflict(
        self,
        name: str,
        other: str,
        *,
        difficulty: str | None = None,
        other_difficulty: str | None = None,
        rolls: Rolls = (),
        secret: Secret = None,
        **options: Any,
    ) -> Result:
        """Roll for two combatants whose actions clash, to see who wins."""
        return self._do(
            "conflict",
            rolls,
            name=name,
            other=other,
            difficulty=difficulty,
            other_difficulty=other_difficulty,
            secret=secret,
            **options,
        )

    def resist(
        self,
        who: Who,
        *,
        level: int | None = None,
        against: str | None = None,
        rolls: Rolls = (),
        mod: int = 0,
        secret: Secret = None,
        **options: Any,
    ) -> Result:
        """Make a resistance roll."""
        return self._do(
            "resist", rolls, who=who, level=level, against=against, mod=mod or None, secret=secret, **options
        )

    def critical(
        self,
        table: str,
        severity: str,
        target: str | None = None,
        *,
        rolls: Rolls = (),
        mod: int = 0,
        by: str | None = None,
        secret: Secret = None,
    ) -> Result:
        """Roll on any critical or fumble table, and apply the result to a target."""
        return self._do(
            "critical",
            rolls,
            table=table,
            severity=severity,
            target=target,
            mod=mod or None,
            by=by,
            secret=secret,
        )

    def roll(
        self, dice: str = "d100", *, label: str | None = None, rolls: Rolls = (), secret: Secret = None
    ) -> Result:
        """Roll any dice into the log."""
        return self._do("roll", rolls, dice=dice, label=label, secret=secret)

    # The GM's word

    def wound(
        self,
        name: str,
        *,
        hits: int = 0,
        stun: int = 0,
        no_parry: int = 0,
        must_parry: int = 0,
        bleed: int = 0,
        penalty: int = 0,
        dies_in: int | None = None,
        location: str | None = None,
        effects: str | None = None,
        secret: Secret = None,
        **options: Any,
    ) -> Result:
        """Hurt a combatant or a side, as a critical would."""
        amounts = _nonzero(
            hits=hits, stun=stun, no_parry=no_parry, must_parry=must_parry, bleed=bleed, penalty=penalty
        )
        return self._do(
            "wound",
            name=name,
            dies_in=dies_in,
            location=location,
            effects=effects,
            secret=secret,
            **amounts,
            **options,
        )

    def heal(
        self,
        name: str,
        *,
        hits: int = 0,
        stun: int = 0,
        bleed: int = 0,
        penalty: int = 0,
        pp: int = 0,
        exhaustion: int = 0,
        revive: bool = False,
        rolls: Rolls = (),
        secret: Secret = None,
        **options: Any,
    ) -> Result:
        """Give back hits or spent points, and take away harm."""
        amounts = _nonzero(
            hits=hits, stun=stun, bleed=bleed, penalty=penalty, pp=pp, exhaustion=exhaustion, revive=revive
        )
        return self._do("heal", rolls, name=name, secret=secret, **amounts, **options)

    def effect(
        self,
        who: Who,
        name: str,
        *,
        rounds: int | None = None,
        bonus: int = 0,
        db: int = 0,
        secret: Secret = None,
        **options: Any,
    ) -> Result:
        """Put a named effect on combatants, or end one."""
        return self._do(
            "effect",
            who=who,
            name=name,
            rounds=rounds,
            secret=secret,
            **_nonzero(bonus=bonus, db=db),
            **options,
        )

    def edit(self, name: str, /, *, secret: Secret = None, **numbers: Any) -> Result:
        """Set any number of a combatant's stat line or condition."""
        return self._do("edit", name=name, numbers=numbers, secret=secret)

    def reinforce(
        self,
        group: str | None = None,
        *,
        near: str | tuple[int, int] | None = None,
        rolls: Rolls = (),
        secret: Secret = None,
    ) -> Result:
        """Bring in a reserve group, or all reserves. Nobody is renumbered and the turn does not move."""
        return self._do("reinforce", rolls, group=group, near=near, secret=secret)

    def remove(self, who: Who, *, secret: Secret = None) -> Result:
        """Take combatants out of the game."""
        return self._do("remove", who=who, secret=secret)

    def switch(self, *, secret: Secret = None, **settings: bool) -> Result:
        """Turn optional rules on or off with True or False. `game.switches` shows how they stand."""
        return self._do("switch", settings=settings, secret=secret)

    def note(self, text: str, *, secret: Secret = None) -> Result:
        """Write in the log. Unless you say, it is secret if it names a foe whom the players have not seen."""
        return self._do("note", text=text, secret=secret)

    # The players' screen

    def show(self, words: str = "", *, secret: Secret = None) -> Result:
        """Show the players one of this encounter's secret notes."""
        return self._do("show", words=words or None, secret=secret)

    def curtain(self, drawn: bool = True) -> Result:
        """Draw a curtain over the players' screen, or with False, lift it. Undo leaves it as it is."""
        return self._do("curtain", drawn=drawn)


def _nonzero(**amounts: int) -> dict[str, int]:
    return {name: amount for name, amount in amounts.items() if amount != 0}
