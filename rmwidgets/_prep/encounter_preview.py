"""The warnings, stat blocks and tokens with which an encounter is displayed."""

from functools import cached_property

import msgspec
from msgspec.structs import replace

from rmwidgets._core.names import fold
from rmwidgets._core.roster import PARTY, PORTRAITS, ROSTER
from rmwidgets._maps import bodies
from rmwidgets._maps.grid import label
from rmwidgets._maps.pictures import art, rendering
from rmwidgets._maps.scene import TOKENS
from rmwidgets._prep.encounter_warnings import problems_of
from rmwidgets._prep.trial_run import TrialRun, stat_block
from rmwidgets._systems.registry import ruleset
from rmwidgets._systems.shared.recruits import Recruit
from rmwidgets._views import stat_blocks
from rmwidgets._views.faces import figure_of, lookalikes
from rmwidgets._views.hex_map import token_label


class Preview:
    """The display of one version of an encounter. Each part is worked out when it is first needed."""

    def __init__(self, trial: TrialRun, everyone: list[Recruit], *, mapped: bool) -> None:
        self.trial, self._everyone, self._mapped = trial, everyone, mapped

    @cached_property
    def warnings(self) -> list[str]:
        return problems_of(self.trial, mapped=self._mapped)

    @cached_property
    def blocks(self) -> list[stat_blocks.Block]:
        """The stat blocks. Combatants who differ only in number and place share one."""
        alike: dict[bytes, list[Recruit]] = {}
        for each in self._everyone:
            kind = replace(each, name=each.name.rstrip("0123456789"), near=None, facing=None)
            alike.setdefault(msgspec.json.encode(kind), []).append(each)
        return [self._block(band) for band in alike.values()]

    def _block(self, band: list[Recruit]) -> stat_blocks.Block:
        first, tokens = band[0], self.trial.state.all(TOKENS)
        places = [label(tokens[each.name].hex) for each in band if each.name in tokens]
        remarks = (
            places and f"{'near' if len(places) > 1 else 'at'} {places[0]}",
            first.hidden and "hidden",
            first.stance,
            first.rides and f"on {first.rides}",
            first.reserve and "in reserve",
            first.group not in ("", "reserve") and f"group {first.group}",
        )
        title = stat_blocks.name_ranges(each.name for each in band)
        block = stat_block(ruleset(first.system), self.trial.tables, title, first.numbers)
        orders = ", ".join(f"{order.replace('_', ' ')} {said}" for order, said in first.orders.items())
        return block._replace(
            side=next(each.side for each in self._everyone if fold(each.side) == fold(first.side)),
            remarks=[each for each in remarks if isinstance(each, str) and each],
            lists=block.lists + [("Orders", orders)] * bool(orders),
        )

    def markers(self) -> list[rendering.Marker]:
        rules, state = self.trial.rules, self.trial.state
        side_of = {name: fold(member.side) for name, member in state.all(ROSTER).items()}
        sides = list(dict.fromkeys([PARTY, *side_of.values()]))
        markers, alike = [], lookalikes(rules, state)
        for name, token in state.all(TOKENS).items():
            side = art.side_look(
                sides.index(side_of[name]), bystander=state[ROSTER, name].stance == "neutral"
            )
            size = rules.status(state, name).size
            marker = rendering.Marker(
                token.hex, token.facing, token_label(name) * (name in alike), side, size
            )
            figure, portrait = figure_of(rules, state, name), state[PORTRAITS, name]
            markers.append(marker._replace(body=bodies.filled(state, name), figure=figure, portrait=portrait))
        return markers
