"""The optional rules of Arms Law."""

from rmwidgets._core.ruleset import Switch, switches_in
from rmwidgets._systems.rolemaster.switches import FACING  # noqa: F401  It is one of `ALL`.
from rmwidgets._systems.shared.exploring.morale import MORALE  # noqa: F401  It is one of `ALL`.

EXHAUSTION = Switch("exhaustion", True, "Fighting and moving cost exhaustion points")
DOUBLE_HITS = Switch("double hits", False, "Death comes past twice the hits; off, past hits + Constitution")
RETARGETING = Switch("changing targets", False, "Turning to a new target costs OB")
MELEE_THROW = Switch("throwing in melee", False, "A small weapon may be thrown in melee, after a maneuver")
MOVING_FIRE = Switch("firing on the move", False, "A shot during a move is at -50, after a maneuver")
RELOAD_ACTIVITY = Switch("reloading by activity", False, "Loading takes activity; off, it takes whole rounds")
RELOAD_RUSH = Switch("rushed reloading", False, "Up to 30% comes off a loading, at as much off the shot")
RELOAD_MANEUVER = Switch("reloading maneuver", False, "A maneuver loads in 75% or 50% of the time")
INITIATIVE_DICE = Switch("initiative dice", False, "Dice are added to initiative points")
SHIELD_BASH = Switch("shield bash", False, "A shield may attack as a second weapon")
BOTH_BONUSES = Switch(
    "both bow bonuses", False, "A bow's and an arrow's bonuses add up; off, their mean counts"
)
LESSER_BONUS = Switch("lesser bow bonus", False, "Only the lesser of a bow's and an arrow's bonuses counts")
ARMOR_DAMAGE = Switch("armor damage", False, "Armor wears out, and lets worse criticals through")
STUN_LIMIT = Switch("stun limit", False, "More rounds of stun than 5 + a tenth of the hits knock out")

ALL = switches_in(globals())
