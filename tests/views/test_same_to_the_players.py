"""Two games that differ only in their secrets give the players the same screen, seats and recap."""

from random import Random

import pytest
from support.campaign import SYSTEMS, fighter, watch
from support.maps import divided
from support.seats import LOOPBACK, Phone

import rmwidgets as rm
from rmwidgets._seats import server

OURS, THEIRS, LURKERS = ["Ada", "Bo"], ["Orc 1", "Orc 2"], ["Assassin", "Wolf 1", "Wolf 2"]


class Table:
    """The open play is drawn from `seed`, and the secrets from `secrets`. With None, there are none."""

    def __init__(self, system, seed, secrets):
        self.system, self.open, self.hidden = system, Random(seed), secrets and Random(secrets)
        self.game = rm.Game(system=system, seed=secrets)
        self.board, self.scenes = watch(self.game), 0
        self.start()

    def start(self):
        self.scenes += 1
        sheet, hidden = divided(), self.hidden
        made = rm.Encounter(f"Room {self.scenes}", map=sheet)
        if hidden:
            sheet.label("Trapdoor", "0202", secret=True)
            made.note(f"Treasure {hidden.random()}")
            made.add(
                fighter("Assassin", self.system),
                side="cult",
                near=hidden.choice(["0101", "1101"]),
                hidden=True,
            )
            made.add(fighter("Wolf", self.system) * 2, side="pack", near=(hidden.randint(2, 11), 9))
            made.reserve(fighter("Troll", self.system), near="1104")
        made.add([fighter(name, self.system) for name in OURS], side="party", near="0403")
        made.add(fighter("Orc", self.system) * 2, near="0703", hidden=self.open.random() < 0.3)
        self.game.start(made)

    def in_the_open(self):
        game, random = self.game, self.open
        ours, theirs = random.choice(OURS), random.choice(THEIRS)
        dice = [random.randint(20, 90), *(random.randint(1, 8) for _ in range(6))]
        options = {"defense": "none"} if self.system == "runequest" else {}
        pair, place = random.sample([ours, theirs], 2), (random.randint(3, 9), random.randint(2, 4))
        rolled = dict(zip(OURS + THEIRS, random.sample([2, 7, 12, 17], 4), strict=True))
        random.choice(
            [
                lambda: game.attack(*pair, rolls=dice, **options),
                lambda: game.attack(*pair, rolls=dice, **options),
                lambda: game.move(pair[0], place, spend=False),
                lambda: game.wound(ours, hits=dice[1]),
                lambda: game.maneuver(ours, "jump", rolls=[70, 50]),
                lambda: game.note(f"Rain {dice[0]}"),
                lambda: self.system == "rmss" and game.initiative(rolls=rolled),
                game.end_round,
                self.start,
            ]
        )()

    def in_secret(self):
        game, random = self.game, self.hidden
        lurker, ours, far = random.choice(LURKERS), random.choice(OURS), (random.randint(1, 12), 9)
        random.choice(
            [
                lambda: game.note(f"Plot {random.random()}", secret=True),
                lambda: game.note("The assassin creeps closer"),
                lambda: game.maneuver(ours, "search", rolls=[random.randint(6, 65)]),
                lambda: game.effect(ours, f"curse {random.randint(1, 9)}", secret=True),
                lambda: game.whisper("Bo", f"Beware {random.random()}"),
                lambda: game.roll("d100", secret=True),
                lambda: game.wound(
                    lurker, hits=random.randint(1, 5), **{"bleed": 1} if self.system == "rmss" else {}
                ),
                lambda: game.move(lurker, far, spend=False),
                lambda: game.declare(lurker, attack=ours),
                # In the other systems any blow moves the whole round on to its melee.
                lambda: self.system == "rmss" and game.attack(*LURKERS[1:], rolls=[80, 5]),
                lambda: game.map.label("Hoard", far),
                lambda: game.map.label("Trap", "0503", secret=True),
                lambda: game.map.paint("brush", far),
                lambda: game.map.wall((1, 7.5), (random.randint(3, 9), 7.5)),
                lambda: (game.note("A slip"), game.undo()),
            ]
        )()

    def screens(self):
        for _ in range(25):
            self.go_on()
            yield self.board._players, self.board._players_picture

    def go_on(self):
        # The lock keeps a seat from being sent a state halfway, which would depend on the clock.
        with self.game._engine.lock:
            self.in_the_open()
            for _ in range(self.hidden.randrange(4) if self.hidden else 0):
                self.in_secret()

    def frames(self):
        """Every byte that a seat and the display are sent, the answers to mistakes and questions included."""
        table = self.game.invite(LOOPBACK)
        ada, display = Phone(table.links["Ada"]), Phone(table.screen)
        ada.sheet("Sheet")
        for _ in range(25):
            self.go_on()
            ada.send("strides?")
            ada.send("attack", attacker="Ada", target="Assassin")
            ada.send("declare", who="Ada", weapon="spoon")
            ada.send("move", name="Ada", to=[2, 9])
            display.sync()
        return [*ada.frames, *display.frames]

    def recaps(self):
        return [self.game.recap(scene)._repr_html_() for scene in (None, f"Room {self.scenes}")]


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", range(6))
def test_secrets_make_no_difference_to_the_players(system, seed):
    tables = [Table(system, seed, secrets) for secrets in (None, f"a{seed}", f"b{seed}")]
    screens = list(zip(*(table.screens() for table in tables), strict=True))
    for bare, one, other in screens:
        assert bare == one == other
    assert len(set(screens)) > 8
    assert tables[0].recaps() == tables[1].recaps() == tables[2].recaps()


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", range(4))
def test_secrets_make_no_difference_to_any_byte_that_a_seat_is_sent(system, seed, monkeypatch):
    monkeypatch.setattr(server, "BURST", 10_000)
    bare, one, other = (Table(system, seed, secrets).frames() for secrets in (None, f"a{seed}", f"b{seed}"))
    for frames in zip(bare, one, other, strict=True):
        assert frames[0] == frames[1] == frames[2]
    assert len(set(bare)) > 16
