"""The commands of a fight. Each makes the same record as its click. help.toml describes their options."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any

from rmwidgets._engine.engine import Engine
from rmwidgets._files.paths import path_of
from rmwidgets._game import cell_commands, pictures
from rmwidgets._game.results import Result
from rmwidgets._maps.files.checks import errors_naming, read_bytes
from rmwidgets._maps.pictures import rendering

Rolls = Iterable[int | str]
Who = str | Sequence[str]
Secret = bool | None
Override = Mapping[str, int] | None
# What a command's `**options` take beside those of its action. Help lists them all.
Options = Annotated[Any, "secret"]
Rolled = Annotated[Any, "rolls", "secret"]
Summed = Annotated[Any, "rolls", "override", "secret"]

_HARM = ("hits", "stun", "no_parry", "must_parry", "bleed", "penalty")


class FightCommands:
    _engine: Engine

    def _do(self, do: str, dice: Rolls = (), changed: Override = None, /, **args: Any) -> Result:
        dice, changed = args.pop("rolls", dice), args.pop("override", changed)
        return cell_commands.submit(self._engine, cell_commands.command(do, args, dice, changed))

    def _roll(self, do: str, /, **args: Any) -> Result:
        return self._do(do, **_without_zeros(args, "mod"))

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

    def attack(self, attacker: str, target: str, weapon: str | None = None, **options: Summed) -> Result:
        """Make an attack and apply its outcome."""
        return self._roll("attack", attacker=attacker, target=target, weapon=weapon, **options)

    def move(self, name: str, to: str | tuple[int, int] | None = None, **options: Rolled) -> Result:
        """Move to a hex, or by a distance if there is no map. If a foe stops it, move again to go on.

        "party" walks in marching order while the clock runs, until it sights a foe or finds something.
        """
        return self._do("move", name=name, to=to, **options)

    def face(self, name: str, towards: str, *, secret: Secret = None) -> Result:
        """Turn a token."""
        return self._do("face", name=name, towards=towards, secret=secret)

    def act(self, name: str, what: str, **options: Rolled) -> Result:
        """Spend part of the round on something other than an attack, a spell or a move."""
        return self._do("act", name=name, what=what, **_without_zeros(options, "continuous"))

    def prepare(self, caster: str, *, secret: Secret = None) -> Result:
        """Spend a round preparing a spell."""
        return self._do("prepare", caster=caster, secret=secret)

    def cast(self, caster: str, spell: str, target: Who | None = None, **options: Summed) -> Result:
        """Cast a spell."""
        return self._roll("cast", caster=caster, spell=spell, target=target, **options)

    # Rolls

    def maneuver(self, who: Who, skill: str | None = None, **options: Summed) -> Result:
        """Roll a maneuver."""
        return self._roll("maneuver", who=who, skill=skill, **options)

    def alertness(self, who: Who, **options: Rolled) -> Result:
        """Roll to notice. Whoever fails is surprised for the round."""
        return self._roll("alertness", who=who, **options)

    def orient(self, who: Who, **options: Rolled) -> Result:
        """Roll for orientation, which sets how much of a round can be used."""
        return self._roll("orient", who=who, **options)

    def conflict(self, name: str, other: str, **options: Rolled) -> Result:
        """Roll for two combatants whose actions clash, to see who wins."""
        return self._do("conflict", name=name, other=other, **options)

    def resist(self, who: Who, **options: Rolled) -> Result:
        """Make a resistance roll."""
        return self._roll("resist", who=who, **options)

    def critical(self, table: str, severity: str, target: str | None = None, **options: Rolled) -> Result:
        """Roll on any critical or fumble table, and apply the result to a target."""
        return self._roll("critical", table=table, severity=severity, target=target, **options)

    def roll(self, dice: str = "d100", **options: Rolled) -> Result:
        """Roll any dice into the log."""
        return self._do("roll", dice=dice, **options)

    # The GM's word

    def wound(self, name: str, **options: Options) -> Result:
        """Hurt a combatant or a side, as a critical would."""
        return self._do("wound", name=name, **_without_zeros(options, *_HARM))

    def heal(self, name: str, **options: Rolled) -> Result:
        """Give back hits or spent points, and take away harm."""
        return self._do("heal", name=name, **_without_zeros(options, *_HARM, "pp", "exhaustion", "revive"))

    def effect(self, who: Who, name: str, **options: Options) -> Result:
        """Put a named effect on combatants, or end one."""
        return self._do("effect", who=who, name=name, **_without_zeros(options, "bonus", "db"))

    def edit(self, name: str, /, *, secret: Secret = None, **numbers: Any) -> Result:
        """Set any number of a combatant's stat line or condition."""
        if numbers.keys() == {"name"}:
            return self.rename(name, numbers["name"], secret=secret)
        return self._do("edit", name=name, numbers=numbers, secret=secret)

    def rename(self, name: str, to: str, *, secret: Secret = None) -> Result:
        """Give a combatant another name, in everyone's orders too. Earlier entries keep the old one."""
        return self._do("rename", name=name, to=to, secret=secret)

    def portrait(self, name: str, picture: str | os.PathLike[str] | None, *, secret: Secret = None) -> Result:
        """Put a picture on a combatant's token and sheet, or with None, go back to its figure."""
        face = None if picture is None else rendering.portrait(path_of(picture))
        return self._do("portrait", name=name, picture=face, secret=secret)

    def reinforce(self, group: str | None = None, **options: Rolled) -> Result:
        """Bring in a reserve group, or all reserves. Nobody is renumbered and the turn does not move."""
        return self._do("reinforce", group=group, **options)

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

    def whisper(self, who: Who, text: str, *, secret: Secret = None) -> Result:
        """Send a few words to some players' seats, and to nobody else's."""
        return self._do("whisper", who=who, text=text, secret=secret)

    def ask(self, who: Who, what: str, *, difficulty: str | None = None, secret: Secret = None) -> Result:
        """Ask players for a roll, on their seats and in the roller. It waits for their dice."""
        return self._do("ask", who=who, what=what, difficulty=difficulty, secret=secret)

    def show_picture(self, picture: str | os.PathLike[str] | None, *, secret: Secret = None) -> Result:
        """Put a picture on the players' screen in place of the map, or with None, put it away."""
        if picture is None:
            return self._do("show_picture", secret=secret)
        with errors_naming(path := path_of(picture)):
            return self._do(
                "show_picture", picture=pictures.keep(self._engine, read_bytes(path)), secret=secret
            )

    def curtain(self, drawn: bool = True) -> Result:
        """Draw a curtain over the players' screen, or with False, lift it. Undo leaves it as it is."""
        return self._do("curtain", drawn=drawn)


def _without_zeros(options: Mapping[str, Any], *names: str) -> dict[str, Any]:
    """An amount of 0 is not stored, so that a cell is the same command with or without it."""
    return {name: value for name, value in options.items() if name not in names or value != 0}
