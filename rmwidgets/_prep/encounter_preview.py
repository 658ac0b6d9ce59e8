"""One version of an encounter, as it is shown in prep."""

from functools import cached_property

import msgspec
from msgspec.structs import replace

from rmwidgets._core.names import fold
from rmwidgets._core.roster import PARTY, ROSTER
from rmwidgets._maps.grid import label
from rmwidgets._maps.pictures import rendering
from rmwidgets._maps.scene import TOKENS
from rmwidgets._prep.encounter_warnings import problems_of
from rmwidgets._prep.trial_run import TrialRun, stat_block
from rmwidgets._systems.registry import ruleset
from rmwidgets._systems.shared.recruits import Recruit
from rmwidgets._views import stat_blocks
from rmwidgets._views.hex_map import short


class Preview:
    """What follows from one version of an encounter, each part worked out when it is first wanted."""

    def __init__(self, stage: TrialRun, everyone: list[Recruit], *, mapped: bool) -> None:
        self.stage, self._everyone, self._mapped = stage, everyone, mapped

    @cached_property
    def warnings(self) -> list[str]:
        return problems_of(self.stage, mapped=self._mapped)

    @cached_property
    def blocks(self) -> list[stat_blocks.Block]:
        """Those who differ only in number and place share a block."""
        alike: dict[bytes, list[Recruit]] = {}
        for each in self._everyone:
            kind = replace(each, name=each.name.rstrip("0123456789"), near=None, facing=None)
            alike.setdefault(msgspec.json.encode(kind), []).append(each)
        return [self._block(band) for band in alike.values()]

    def _block(self, band: list[Recruit]) -> stat_blocks.Block:
        first, tokens = band[0], self.stage.state.all(TOKENS)
        places = [label(tokens[each.name].hex) for each in band if each.name in tokens]
        remarks = (
            places and f"{'near' if len(places) > 1 else 'at'} {places[0]}",
            first.hidden and "hidden",
            first.reserve and "in reserve",
            first.group not in ("", "reserve") and f"group {first.group}",
        )
        title = stat_blocks.listed(each.name for each in band)
        block = stat_block(ruleset(first.system), self.stage.tables, title, first.numbers)
        orders = ", ".join(f"{order.replace('_', ' ')} {said}" for order, said in first.orders.items())
        return block._replace(
            side=next(each.side for each in self._everyone if fold(each.side) == fold(first.side)),
            remarks=[each for each in remarks if isinstance(each, str) and each],
            lists=block.lists + [("Orders", orders)] * bool(orders),
        )

    def markers(self) -> list[rendering.Marker]:
        members = self.stage.state.all(ROSTER)
        sides = list(dict.fromkeys([PARTY, *(fold(member.side) for member in members.values())]))
        return [
            rendering.Marker(
                token.hex,
                token.facing,
                short(name),
                sides.index(fold(members[name].side)),
                self.stage.rules.status(self.stage.state, name).size,
            )
            for name, token in self.stage.state.all(TOKENS).items()
        ]
