"""The commands for gear, money and hazards. help.toml describes their options."""

from rmwidgets._game.fight_commands import FightCommands, Options, Summed, Who
from rmwidgets._game.results import Result


class GearCommands(FightCommands):
    def use(self, name: str, item: str, target: Who | None = None, **options: Summed) -> Result:
        """Use a herb, a potion, a torch or an item that holds a spell, or put a thing on or take it off."""
        return self._do("use", name=name, item=item, target=target, **options)

    def give(self, name: str, to: str, item: str | None = None, **options: Options) -> Result:
        """Hand a thing or money to someone else."""
        return self._do("give", name=name, to=to, item=item, **options)

    def buy(self, name: str, item: str, **options: Options) -> Result:
        """Buy something, with change made."""
        return self._do("purchase", name=name, item=item, **options)

    def sell(self, name: str, item: str, **options: Options) -> Result:
        """Sell something, by default for half its price."""
        return self._do("sell", name=name, item=item, **options)

    def find(self, name: str, item: str | None = None, **options: Options) -> Result:
        """Give someone treasure that nobody carried."""
        return self._do("find", name=name, item=item, **options)

    def loot(self, who: Who | None = None, to: str | None = None, **options: Options) -> Result:
        """Take all that fallen foes carry."""
        return self._do("loot", who=who, to=to, **options)

    def split(self, name: str | None = None, money: int | str | None = None, **options: Options) -> Result:
        """Share out the money that has been looted and found, or a sum that one character holds."""
        return self._do("split", name=name, money=money, **options)

    def identify(self, name: str, item: str, **options: Options) -> Result:
        """Tell the players what an unidentified thing is."""
        return self._do("identify", name=name, item=item, **options)

    def gather(self, who: Who | None = None, **options: Options) -> Result:
        """Pick up thrown weapons and half the ammunition. The party does so by itself after a victory."""
        return self._do("gather", who=who, **options)

    def hazard(self, what: str, target: Who, **options: Summed) -> Result:
        """Harm someone with no attacker: by a fall, a trap, fire, a poison or a disease."""
        return self._do("hazard", what=what, target=target, **options)
