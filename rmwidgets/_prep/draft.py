"""One version of an encounter, as it is shown in prep."""

from functools import cached_property

import msgspec
from msgspec.structs import replace

from rmwidgets._core.grid import label
from rmwidgets._core.names import fold
from rmwidgets._core.scene import FIGURES, PARTY, TOKENS, Recruit
from rmwidgets._maps import pictures
from rmwidgets._prep.staging import Stage, stat_block
from rmwidgets._prep.troubles import troubles
from rmwidgets._systems.catalog import ruleset
from rmwidgets._views import prep
from rmwidgets._views.board import short


class Draft:
    """What follows from one version of an encounter, each part worked out when it is first wanted."""

    def __init__(self, stage: Stage, everyone: list[Recruit], *, mapped: bool) -> None:
        self.stage, self._everyone, self._mapped = stage, everyone, mapped

    @cached_property
    def warnings(self) -> list[str]:
        return troubles(self.stage, mapped=self._mapped)

    @cached_property
    def blocks(self) -> list[prep.Block]:
        """Those who differ only in number and place share a block."""
        alike: dict[bytes, list[Recruit]] = {}
        for each in self._everyone:
            kind = replace(each, name=each.name.rstrip("0123456789"), near=None, facing=None)
            alike.setdefault(msgspec.json.encode(kind), []).append(each)
        return [self._block(band) for band in alike.values()]

    def _block(self, band: list[Recruit]) -> prep.Block:
        first, tokens = band[0], self.stage.state.all(TOKENS)
        places = [label(tokens[each.name].hex) for each in band if each.name in tokens]
        remarks = (
            places and f"{'near' if len(places) > 1 else 'at'} {places[0]}",
            first.hidden and "hidden",
            first.reserve and "in reserve",
            first.group not in ("", "reserve") and f"group {first.group}",
        )
        title = prep.listed(each.name for each in band)
        block = stat_block(ruleset(first.system), self.stage.tables, title, first.numbers)
        orders = ", ".join(f"{order.replace('_', ' ')} {said}" for order, said in first.orders.items())
        return block._replace(
            side=next(each.side for each in self._everyone if fold(each.side) == fold(first.side)),
            remarks=[each for each in remarks if isinstance(each, str) and each],
            lists=block.lists + [("Orders", orders)] * bool(orders),
        )

    def markers(self) -> list[pictures.Marker]:
        figures = self.stage.state.all(FIGURES)
        sides = list(dict.fromkeys([PARTY, *(fold(figure.side) for figure in figures.values())]))
        return [
            pictures.Marker(
                token.hex,
                token.facing,
                short(name),
                sides.index(fold(figures[name].side)),
                self.stage.rules.status(self.stage.state, name).size,
            )
            for name, token in self.stage.state.all(TOKENS).items()
        ]
