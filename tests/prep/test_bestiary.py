"""The built-in creatures."""

import re

import pytest

import rmwidgets as rm

SYSTEMS = ("rmss", "arms_law", "runequest")


@pytest.mark.parametrize(("system", "least"), [("rmss", 60), ("arms_law", 60), ("runequest", 15)])
def test_every_entry_is_described_and_the_usual_suspects_are_there(system, least):
    frame = rm.bestiary(system=system)
    assert frame["name"].nunique() == frame.description.nunique() == len(frame) >= least
    assert {"Orc", "Orc Archer", "Troll", "Wolf", "Shaman"} <= set(frame["name"])
    assert set(frame.kind) == {"animal", "monster", "undead", "person"}
    assert frame.habitat.all() and frame.usual_number.str.fullmatch(r"\d+(-\d+)?").all()


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_entry_fights_with_all_it_has_and_breaks_no_rule(system):
    dummy = {"hit_points": 900} if system == "runequest" else {"hits": 900}
    for name in rm.bestiary(system=system)["name"]:
        creature = rm.Combatant.named(name, system=system)
        duel = rm.Encounter("Duel")
        duel.add(rm.Combatant.named("orc", system=system, name="Dummy", **dummy), side="targets")
        duel.add(creature)
        assert duel.warnings == []
        game = rm.Game(system=system, seed=name)
        game.start(duel)
        for weapon in ("", *creature.attacks):
            blow = game.attack(name, "Dummy", weapon)
            assert (blow.status, game.waiting) == ("applied", None) and "Ruling" not in repr(blow)
            game.undo()
        for spell, figures in creature.spells.items():
            cast = game.cast(name, spell, name if figures.get("range") == 0 else "Dummy")
            assert cast.status == "applied" and "Ruling" not in repr(cast)
            game.undo()
    game.attack(name, "Dummy")
    assert "Ruling" in repr(game.attack(name, "Dummy")), "A broken rule would have shown."


def test_one_line_gives_a_band_and_keywords_change_it():
    assert [each.name for each in rm.Combatant.named("ORC-archer") * 2] == ["Orc Archer 1", "Orc Archer 2"]
    fang = rm.Combatant.named("wolf", name="Fang", Hits=70)
    assert (fang.name, fang.hits, fang.at, len(fang.pattern)) == ("Fang", 70, 3, 3)
    assert rm.Combatant.named("wolf").hits == 48
    assert rm.Combatant.named("wolf", attacks={"small bite": 5}).pattern == []
    assert rm.Combatant.named("wolf", pattern="9SCl100").attacks == {"small claw": 9}


def test_a_near_miss_is_offered():
    with pytest.raises(rm.RulesError, match="Did you mean 'Wolf'"):
        rm.Combatant.named("wolff")
    with pytest.raises(rm.RulesError, match=re.escape("Did you mean 'hits'")):
        rm.Combatant.named("wolf", hitz=3)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_filtered_frame_gives_the_same_combatants(system):
    frame = rm.bestiary(system=system)
    kept = frame[frame.habitat.str.contains("forest")]
    for form in (kept, kept.set_index("name")):
        troop = rm.Combatant.from_spreadsheet(form)
        assert list(troop) == list(kept["name"])
        assert all(repr(troop[name]) == repr(rm.Combatant.named(name, system=system)) for name in troop)
