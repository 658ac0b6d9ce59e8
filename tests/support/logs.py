"""What the tests of the log share."""

import base64
import io
import re

from PIL import Image

import rmwidgets as rm

ADA = rm.Combatant("Ada", level=5, hits=90, at=13, helm=True, attacks={"broadsword": 90})
ORC = rm.Combatant("Orc", level=3, hits=60, at=9, db=10, helm=False, attacks={"scimitar": 60})
SYSTEMS = ("rmss", "arms_law", "runequest")


def ford(name="Ford", *, map=None, **options):
    encounter = rm.Encounter(name, map=map)
    encounter.add(ADA, side="party", near="0505")
    encounter.add(ORC * 2, near="0506", **options)
    return encounter


def started(encounter=None, path=None):
    game = rm.Game(path, seed=1)
    game.start(encounter or ford())
    return game


def brawl(system, seed=1, rounds=4):
    """Ada and Bors against two raiders, with a spy who only watches."""
    numbers = {"attacks": {"broadsword": 80}} | ({} if system == "runequest" else {"hits": 70, "helm": True})
    encounter = rm.Encounter("Brawl", map=rm.Map(12, 10))
    for name in ("Ada", "Bors"):
        encounter.add(rm.Combatant(name, system=system, **numbers), side="party", near="0505")
    encounter.add(rm.Combatant("Raider", system=system, **numbers) * 2, near="0506")
    encounter.add(rm.Combatant("Spy", system=system, **numbers), near="0909", hidden=True)
    game = rm.Game(system=system, seed=seed)
    game.start(encounter)
    for _ in range(rounds):
        for pair in (("Ada", "Raider 1"), ("Bors", "Raider 2")):
            game.attack(*pair)
            game.attack(*reversed(pair))
        game.end_round()
    return game


def pictures(text):
    return [base64.b64decode(each).decode() for each in re.findall(r"base64,([\w+/=]+)", text)]


def ground_of(picture):
    """The map's own picture, as a static one holds it."""
    return Image.open(io.BytesIO(base64.b64decode(re.search(r"base64,([\w+/=]+)", picture)[1])))


def words(text):
    """Without the pictures, in whose letters any word or number may turn up."""
    return re.sub(r"base64,[\w+/=]+| style=\"[^\"]*\"|<style>.*?</style>", "", text, flags=re.DOTALL)
