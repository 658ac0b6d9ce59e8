"""The switches of rules that both systems use."""

from rmwidgets._core.ruleset import Switch

FACING = Switch("facing", True, "Flank, rear and the shield side come from the map")
HYBRID_RR = Switch("hybrid rr", True, "Hybrid spells meet each stat bonus once; off, three times their mean")
