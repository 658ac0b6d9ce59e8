"""Whatever is played in Arms Law can be undone, redone, replayed, reopened and shown."""

from engine import test_any_commands as any_game
from engine.test_any_commands import DICE, FEW, NAMES, WHO, call, one_of
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import rule

import rmwidgets as rm

SWITCHES = rm.Game(system="arms_law").switches
COMMANDS = st.one_of(
    call("wound", NAMES, stun=FEW, bleed=FEW, penalty=one_of(0, -20)),
    call("heal", NAMES, hits=FEW, bleed=FEW, revive=st.booleans()),
    call(
        "declare",
        WHO,
        parry=one_of(0, 30),
        missile_parry=one_of(0, 20),
        phase=one_of("fire A", "fire B", "move", "melee"),
    ),
    call(
        "declare",
        st.just("Ada"),
        weapon=one_of("", "light crossbow"),
        second_weapon=one_of("", "thrown dagger", "broadsword"),
    ),
    call(
        "declare",
        st.just("Bo"),
        blows=one_of(1, 2),
        others=NAMES,
        action=one_of("attack", "cast", "prepare", "move"),
    ),
    call("cast", st.just("Bo"), st.just("fire ball"), NAMES, rolls=DICE),
    call("effect", WHO, one_of("haste", "surprised", "bog"), rounds=FEW),
    call("orient", WHO, phase=one_of(None, "orient", "final"), rolls=DICE),
    call("maneuver", WHO, activity=one_of(0, 30), rolls=DICE),
    call("move", NAMES, towards=NAMES, pressure=st.booleans()),
    call("act", NAMES, one_of("draw", "reload", "repair armor")),
    call("rest", one_of(1, 200)),
    st.tuples(st.just("switch"), st.just(()), st.dictionaries(one_of(*SWITCHES), st.booleans(), min_size=4)),
    *(call(method, NAMES) for method in ("hold", "cancel", "prepare")),
    call("initiative"),
)


class ArmsLawTable(any_game.Table):
    system = "arms_law"
    party = (
        rm.Combatant(
            "Ada",
            hits=90,
            at=13,
            shield=20,
            attacks={"broadsword": 90, "light crossbow": 60, "thrown dagger": 40},
        ),
        rm.Combatant(
            "Bo",
            hits=50,
            attacks={"kata": {"ob": 90, "table": "strikes rank 3", "kata": "dagger"}},
            spells={"fire ball": {"level": 8, "kind": "area"}},
        ),
    )
    orc = rm.Combatant("Orc", hits=60, at=9, attacks="70MBi60/60MCl40/80LGr</50LCr>")

    @rule(commands=st.lists(COMMANDS, min_size=1, max_size=4))
    def own_commands(self, commands):
        for command in commands:
            self.play(*command)


TestArmsLaw = ArmsLawTable.TestCase
TestArmsLaw.settings = settings(max_examples=8, stateful_step_count=25)
