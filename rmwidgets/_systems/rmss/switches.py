"""The optional rules of RMSS, and the rules that groups read differently."""

from rmwidgets._core.ruleset import Switch, switches_in
from rmwidgets._systems.rolemaster.switches import FACING, HYBRID_RR  # noqa: F401  They are among `ALL`.
from rmwidgets._systems.shared.exploring.morale import MORALE  # noqa: F401  It is one of `ALL`.

PHASES = Switch("phases", True, "Snap, normal and deliberate phases, with their modifiers and limits")
EXHAUSTION = Switch("exhaustion", False, "Fighting and moving cost exhaustion points")
HARDSHIPS = Switch("hardships", True, "Wounds, weather, ground and lack of sleep multiply exhaustion")
BREAKAGE = Switch("breakage", False, "Doubles on an attack test the weapon")
TIES = Switch("initiative ties", True, "Ties go to Quickness, then a roll; off, to the players")
MELEE_TYPES = Switch("melee types", True, "A full attack gets +10 and a react -10")
SLOWNESS = Switch("negative quickness", True, "A Quickness penalty lowers DB; off, it counts as 0")
FULL_PARRY = Switch("full parry", True, "An all-out parry adds the weapon's shield bonus to a shield's")
MUST_PARRY = Switch("must parry", True, "Must parry puts maneuvers at -75; off, at the stun penalty")
DYING = Switch("death threshold", True, "Past hits + Constitution a count starts; off, reaching it kills")
SOUL = Switch("soul timer", True, "The dying count ends with the soul gone; off, the soul's count follows it")
STUN_LIMIT = Switch("stun limit", True, "More rounds of stun than 10 + 2 × Co bonus knock out")

ALL = switches_in(globals())
