"""Whatever is played can be undone, redone, replayed, reopened and shown."""

import tempfile

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule
from support import dungeons
from support.games import reopened, state, summaries, widgets

import rmwidgets as rm

NAMES = st.sampled_from(["Ada", "Bo", "Orc 1", "Orc 2"])
WHO = st.one_of(NAMES, st.sampled_from(["party", "foes", "all"]))
DICE = st.lists(st.one_of(st.sampled_from([1, 4, 66, 97, 100]), st.integers(1, 100)), max_size=3)
FEW = st.integers(0, 4)
HEXES = st.tuples(st.integers(1, 8), st.integers(1, 8))
TYPED = st.sampled_from(["", "", "7", "14", "90", "97", "+10", "1", "18ES", "+5H 2 stun 3 bleed -10"])


def call(method, *args, **options):
    return st.tuples(st.just(method), st.tuples(*args), st.fixed_dictionaries(options))


def one_of(*values):
    return st.sampled_from(values)


ANY_SYSTEM = st.one_of(
    call("attack", NAMES, NAMES, rolls=DICE, mod=one_of(0, 60)),
    call("wound", NAMES, hits=st.integers(0, 30)),
    call("declare", WHO, attack=NAMES),
    call("move", NAMES, HEXES),
    call("face", NAMES, one_of("N", "SE", "Ada")),
    call("edit", NAMES, hidden=st.booleans()),
    call("roll", one_of("2d6+1", "open-ended")),
    call("remove", NAMES),
    *(call(method) for method in ("end_round", "next", "drop", "reinforce")),
)
POINTS = st.tuples(st.sampled_from(range(0, 800, 175)), st.sampled_from([175, 350]))
ON_THE_MAP = st.one_of(
    call("march", moves=st.dictionaries(NAMES, HEXES, max_size=3)),
    call("paint", terrain=one_of("trees", "rock", "rubble", "open"), hexes=st.lists(HEXES, max_size=4)),
    call("wall", points=st.lists(POINTS, min_size=2, max_size=3)),
    call("door", points=st.tuples(POINTS, POINTS)),
    call("swing", door=one_of("1", "2")),
    call("label", text=st.just("Well"), at=POINTS, secret=st.booleans()),
    call("erase", at=POINTS),
    call("reveal", hexes=st.lists(HEXES, max_size=4), seen=st.booleans()),
    call("set_map", fog=one_of("off", "sight", "painted"), pointy=st.booleans(), rows=one_of(4, 8)),
    call("regrid", grid=one_of({"columns": 6, "rows": 9, "odd": True})),
)
RMSS_ONLY = st.one_of(
    call("wound", NAMES, stun=FEW, no_parry=FEW, bleed=FEW, penalty=one_of(0, -20), dies_in=one_of(None, 2)),
    call("heal", NAMES, hits=FEW, stun=FEW, bleed=FEW, revive=st.booleans()),
    call("declare", WHO, parry=one_of(0, 30), phase=one_of("snap", "normal", "deliberate")),
    call("critical", one_of("slash", "heat", "grapple"), one_of("A", "E"), NAMES, rolls=DICE),
    call("cast", st.just("Bo"), one_of("fire bolt", "fire ball", "sleep"), NAMES, rolls=DICE),
    call("cast", st.just("Bo"), st.just("fire ball"), center=HEXES, rolls=DICE),
    call("effect", WHO, one_of("haste", "prone", "blessed"), rounds=FEW),
    call("maneuver", WHO, kind=one_of("static", "moving"), rolls=DICE),
    call("resist", WHO, level=st.integers(1, 9)),
    call("act", NAMES, one_of("draw", "reload")),
    call("switch", exhaustion=st.booleans(), breakage=st.booleans(), phases=st.booleans()),
    *(call(method, NAMES) for method in ("hold", "cancel", "prepare", "alertness")),
    call("initiative"),
)

EXPLORING = st.one_of(
    *[call("move", one_of("party", "Ada"), st.tuples(st.integers(1, 20), one_of(2, 3)), anyway=st.booleans())]
    * 4,
    *(call(method) for method in ("search", "listen", "pick_lock", "force_door", "disarm", "take_stairs")),
    *(call(method, WHO) for method in ("rouse", "lull", "surrender", "flee", "parley", "morale")),
    call("mount", NAMES, NAMES),
    call("dismount", NAMES),
    call("fly", NAMES, one_of(0, 20)),
    call("marching_order", NAMES, sneak=st.booleans()),
)


class Table(RuleBasedStateMachine):
    """`past` and `future` are the states that undo and redo should give."""

    system: str
    party: tuple[rm.Combatant, ...]
    orc: rm.Combatant

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.game = rm.Game(self.folder.name, system=self.system, seed=1)
        self.first = self.game.note("The evening begins").entry
        self.game.start(self.encounter("Ford"))
        self.past, self.future = [], []

    def teardown(self):
        try:
            self.reopen()
            while self.past:
                self.undo()
        finally:
            self.game.close()
            self.folder.cleanup()

    def encounter(self, name):
        encounter = rm.Encounter(name, map=rm.Map(8, 8))
        encounter.add(self.party, side="party", near="0303")
        encounter.add(self.orc * 2, near="0404")
        encounter.reserve(self.orc * 1)
        return encounter

    def moment(self):
        return state(self.game), summaries(self.game)

    def play(self, method, args=(), options=None):
        before, revision = self.moment(), self.game._engine.history.revision
        try:
            getattr(self.game, method)(*args, **options or {})
        except rm.RulesError:
            assert (self.moment(), self.game._engine.history.revision) == (before, revision)
            return
        self.past.append(before)
        self.future.clear()

    @rule(command=ANY_SYSTEM)
    def command(self, command):
        self.play(*command)

    @rule(command=ON_THE_MAP)
    def draw(self, command):
        action, _, args = command
        self.play("_do", [action], args)

    @rule(answers=st.lists(TYPED, min_size=1, max_size=4))
    def answer(self, answers):
        for typed in answers:
            self.play("answer", [typed])

    @rule(name=one_of("Ford", "Cave"))
    def start(self, name):
        self.play("start", [self.encounter(name)])

    @rule(back=FEW, change=one_of(None, {"target": "Orc 2"}, {"name": "Ada"}, {"mod": 40}, {"rolls": [3]}))
    def change_the_past(self, back, change):
        if entries := list(self.game.log.to_pandas()["entry"])[1:]:
            self.play("amend" if change else "undo", [entries[-1 - back % len(entries)]], change)

    @rule()
    def replay_everything(self):
        before = self.moment()
        self.play("amend", [self.first])
        assert self.moment() == before

    @rule()
    def undo(self):
        if not self.past:
            return
        later = self.moment()
        self.game.undo()
        # A finished action goes back whole, with the answers that led to it.
        count = len(self.game._engine.history.next_redo())
        self.future.append((self.past[-count:], later))
        assert self.moment() == self.past[-count]
        del self.past[-count:]

    @rule()
    def redo(self):
        if self.future:
            steps, later = self.future.pop()
            self.game.redo()
            assert self.moment() == later
            self.past += steps

    @rule()
    def reopen(self):
        before = self.moment(), self.game.waiting
        self.game = reopened(self.game, self.folder.name)
        assert (self.moment(), self.game.waiting) == before

    @invariant()
    def every_widget_shows_it(self):
        with widgets(self.game) as built:
            assert all(each._view for each in built)
            built[0]._watched = True
            for name in self.game:
                if self.game[name].side == "foes" and (self.game[name].hidden or self.game[name].reserve):
                    assert name not in built[0]._players


class RmssTable(Table):
    system = "rmss"
    party = (
        rm.Combatant("Ada", hits=90, at=13, shield=20, attacks={"broadsword": 90, "short bow": 60}),
        rm.Combatant(
            "Bo",
            hits=50,
            level=8,
            pp=40,
            attacks={"moon glaive": 50},
            spells={
                "fire bolt": {"level": 6, "kind": "directed", "ob": 50},
                "fire ball": {"level": 8, "kind": "area"},
                "sleep": {"level": 1, "kind": "basic", "rounds": 2},
            },
        ),
    )
    orc = rm.Combatant("Orc", hits=60, at=9, attacks={"scimitar": 70})

    @rule(command=RMSS_ONLY)
    def rmss_command(self, command):
        self.play(*command)


class RuneQuestTable(Table):
    system = "runequest"
    party = tuple(
        rm.Combatant(name, system="runequest", dodge=40, attacks={"broadsword": 75}) for name in ("Ada", "Bo")
    )
    orc = rm.Combatant("Orc", system="runequest", armor=2, attacks={"dagger": 60})


class DungeonTable(RmssTable):
    """The same, with rooms, a trap, a barred door, darkness, stairs and sleepers."""

    def encounter(self, name):
        plan = dungeons.plan()
        plan.set_door(1, locked=True)
        encounter = rm.Encounter(name, map=plan)
        encounter.add(self.party, side="party", near="0203")
        encounter.add(self.orc * 1, near="0805", dormant=True)
        encounter.add(self.orc * 1, near="1303", dormant=True)
        encounter.room("Guard room", "0803", text="Straw.", dark=True)
        encounter.trap("pit", "0703", "fall", ob=10)
        encounter.stairs("0202", "Cave" if name == "Ford" else "Ford")
        return encounter

    @rule(commands=st.lists(EXPLORING, min_size=1, max_size=3))
    def explore(self, commands):
        for command in commands:
            self.play(*command)


TestDungeon = DungeonTable.TestCase
TestDungeon.settings = settings(max_examples=15, stateful_step_count=25)
TestRmss = RmssTable.TestCase
TestRmss.settings = settings(max_examples=20, stateful_step_count=25)
TestRuneQuest = RuneQuestTable.TestCase
TestRuneQuest.settings = settings(max_examples=12, stateful_step_count=25)
