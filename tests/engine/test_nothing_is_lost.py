"""Through commands, saves, old copies, amendments, interrupts and restarts, nothing that was made is lost."""

import warnings
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random

import pytest
from support.campaign import SYSTEMS, cell, click, encounter, fighter, interrupted, kept_anywhere, send
from support.games import state, summaries

import rmwidgets as rm
from rmwidgets._engine import amending


class Campaign:
    """Everything that is made has a name of its own, so that it can be looked for."""

    def __init__(self, seed, system):
        self.random, self.system = Random(seed), system
        self.names = (f"thing{n}x" for n in count())
        self.drawn, self.built, self.filed, self.copies = set(), set(), set(), []
        self.restart()
        self.game.start(encounter("First", self.mira, system=system))
        self.carried, self.notes = set(), {}

    def restart(self):
        if hasattr(self, "game"):
            self.game.close()
        with cell("map", "d = rm.Map(9, 9)"):
            d = self.map = rm.Map(9, 9)
            self.board = rm.HexMap(d)
        self.mira = rm.Character("Mira", system=self.system)
        self.sheet = rm.CharacterSheet(self.mira)
        self.game = rm.Game("game", system=self.system, seed=1)

    def thing(self, name):
        return {f"gear.{name}": 1}

    def draw(self):
        self.drawn.add(name := next(self.names))
        click(self.board, "label", text=name, at=[50, 50])

    def build(self):
        self.built.add(name := next(self.names))
        click(self.sheet, "revise", name="Mira", fields=self.thing(name))

    def loot(self):
        name = next(self.names)
        self.perhaps_interrupted(lambda: self.game.character("Mira").set(self.thing(name)))
        self.carried |= {name} & self.gear().keys()

    def spend(self):
        if self.carried:
            self.carried.remove(name := self.random.choice(sorted(self.carried)))
            self.game.character("Mira").set({f"gear.{name}": None})

    def note(self):
        name = next(self.names)
        self.notes[self.game.note(name).entry] = name

    def amend(self):
        if self.notes:
            entry, name = self.random.choice(sorted(self.notes)), next(self.names)
            self.perhaps_interrupted(lambda: self.game.amend(entry, text=name))
            if f"Note: {name}" in summaries(self.game):
                self.notes[entry] = name

    def perhaps_interrupted(self, work):
        if interrupted(work, self.random.randrange(500)):
            interrupted(lambda: self.game.round, self.random.randrange(300))

    def save(self):
        saves = (
            lambda **how: self.map.save("d.rmmap", **how),
            lambda **how: rm.Map(9, 9).save("d.rmmap", **how),
            lambda **how: self.mira.save("mira.toml", **how),
            lambda **how: self.game.character("Mira").save("mira.toml", **how),
            lambda **how: send(self.sheet, "save", **how),
        )
        self.random.choice(saves)(replace=self.random.random() < 0.4)
        self.filed |= {file.read_bytes() for file in Path().glob("*.*")}

    def keep_a_copy(self):
        self.game.character("Mira").save(file := f"copies/{next(self.names)}.toml")
        self.copies.append(rm.Character.load(file))

    def start(self):
        who = self.random.choice([self.mira, self.game.character("Mira"), *self.copies])
        before = self.gear().keys()
        self.game.start(encounter(next(self.names), who, system=self.system))
        arrived = self.gear().keys() - before
        assert arrived <= self.built - self.merged, "Something that was spent has come back."
        self.carried |= arrived
        self.merged = self.merged | arrived

    merged = frozenset()

    def gear(self):
        return self.game.character("Mira").gear

    def check(self):
        assert {label.text for label in self.map._plan.labels.values()} == self.drawn
        assert self.mira.gear.keys() == self.built
        assert self.gear().keys() == self.carried
        assert [each for each in summaries(self.game) if each.startswith("Note")] == [
            f"Note: {name}" for name in self.notes.values()
        ]
        assert all(kept_anywhere(each.decode()) for each in self.filed)


STEPS = "draw build loot loot spend note amend save save keep_a_copy start start restart".split()  # noqa: SIM905


@pytest.mark.parametrize("system", ["rmss", "runequest"])
@pytest.mark.parametrize("seed", range(6))
def test_nothing_that_was_made_is_lost(seed, system):
    with warnings.catch_warnings(action="ignore"):
        campaign = Campaign(seed, system)
        for step in [*campaign.random.choices(STEPS, k=45), "restart"]:
            getattr(campaign, step)()
            campaign.check()


def skirmish(seed, system):
    random, game = Random(seed), rm.Game(system=system, seed=seed)
    party = [fighter(name, system) for name in ("Ada", "Bo")]
    game.start(encounter("Ford", *party, system=system))
    commands = (
        lambda a, b: game.wound(a, hits=random.randint(1, 30)),
        lambda a, b: game.wound(a, hits=random.randint(1, 9)),
        lambda a, b: game.heal(a, hits=random.randint(1, 30)),
        lambda a, b: game.effect(a, random.choice(["haste", "prone", "sleep"]), rounds=2),
        lambda a, b: game.attack(a, b),
        lambda a, b: game.note(a, secret=random.random() < 0.5),
        lambda a, b: game.show(a),
        lambda a, b: game.roll(),
        lambda a, b: game.answer(),
        lambda a, b: game.end_round(),
        lambda a, b: game.start(encounter(random.choice(["Ford", "Keep"]), *party, system=system)),
    )
    for _ in range(40):
        with suppress(rm.RulesError):
            random.choice(commands)(*random.sample(list(game), 2))
    log = game.log.to_pandas()
    for _ in range(4):
        entry, action = random.choice(list(zip(log.entry, log.action, strict=True))[1:])
        with suppress(rm.RulesError):
            game.amend(entry, hits=35) if action == "wound" else game.undo(entry, anyway=True)
    return state(game), summaries(game)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", range(12))
def test_an_amendment_comes_out_as_if_everything_were_played_again(seed, system, monkeypatch):
    sparing = skirmish(seed, system)
    monkeypatch.setattr(amending._Replay, "_is_affected", lambda *_: True)
    assert skirmish(seed, system) == sparing
