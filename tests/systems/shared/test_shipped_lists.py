"""Every built-in spell, item and talent is played: what it does, that it ends, and that it can be undone."""

import re
from functools import partial

import pytest
from support.campaign import SYSTEMS
from support.games import state

import rmwidgets as rm
from rmwidgets._tables.parsing.clause_notation import parse_effect

SPELLS, ITEMS, TALENTS = rm.spells(), rm.items(), rm.talents()
BATTLE_MAGIC = rm.spells(system="runequest")
AILMENTS = ("viper venom", "rat fever")


def scene(system, effect, **caster):
    """A caster, and a patient who has whatever the effect could take away."""
    game = rm.Game(system=system, seed=3)
    race = effect.only[0] if effect.only else "human"
    if system == "runequest":
        own, numbers = {"power": 18}, {"hit_points": 400, "power": 4, "constitution": 3}
    else:
        own, numbers = {"level": 40, "hits": 900, "pp": 900}, {"hits": 900, "pp": 50, "constitution": 900}
    gear = {"ring": {"looks": "a loop", "curse": '"It itches"'}}
    caster["gear"] = gear | caster.get("gear", {})
    game.add(rm.Combatant("Ada", system=system, race=race, **own | caster), side="party")
    side = "foes" if effect.harmful else "party"
    game.add(rm.Combatant("Bo", system=system, race=race, gear=gear, **numbers), side=side)
    return game


def afflict(game, name, effect):
    quest = game.system == "runequest"
    for clause in effect.clauses:
        if clause.verb == "heal" and quest:
            game.edit(name, general=3, mp=game[name].mp - 2)
        elif clause.verb == "heal":
            game.wound(
                name, hits=30, bleed=2 * (clause.what == "bleed"), penalty=10 * (clause.what == "penalty")
            )
            game.effect(name, "weariness", effects="drain pp 5, drain exhaustion 5")
            game.wound(name, stun=2 * (clause.what == "stun"))
        elif clause.verb == "mend" and not quest:
            kind = next((w for w in clause.what.split()[:-1] if w not in "all light medium severe"), "cut")
            game.wound(name, effects=f"penalty -5, {kind} wound")
        elif clause.verb == "cure" and clause.what in ("poison", "disease"):
            game.hazard(
                "a taint", name, effects=f"resist {clause.what} level 90; move -1", rolls=[99 if quest else 6]
            )
        elif clause.verb == "cure" and clause.what == "spells":
            game.cast(
                "Ada", "Hex", name, **{"points" if quest else "level": 1}, effects="move +1", rolls=[20, 20]
            )
            game.end_round()
        elif clause.verb == "cure" and "curse" not in clause.what:
            game.effect(name, clause.what, effects=None if parse_or_none(clause.what) else "move -1")
        elif clause.verb == "restore" and not quest and clause.what != "soul":
            part = {"limb": "left arm", "organ": "liver", "all": "left arm"}.get(
                clause.what, f"left {clause.what}"
            )
            game.wound(name, effects=f"lost {part}")
        elif clause.verb == "revive" and name != "Ada":
            game.wound(name, **{"hits": 900} if quest else {"dies_in": 5})


def parse_or_none(text):
    try:
        return parse_effect(text)
    except rm.RulesError:
        return None


def held(game, name):
    parts = state(game)
    return {
        part: parts.get(part, {}).get(name) for part in ("health", "wounds", "magic", "effects", "ongoing")
    }


def check(game, name, label, effect, act):
    """`act` must do what each clause says to `name`, leave nothing behind for good, and be undone whole."""
    before, was, had = state(game), held(game, name), game[name].gear
    taken = game[name].hits_taken
    result = act()
    card, now = repr(result), held(game, name)
    assert result.status == "applied" and not result.rulings, card
    margin = result.outcome.partition("resist by ")[2].partition(",")[0]
    assert not re.search("resists|immune$|untouched|too strong", result.outcome), card
    steps = [step.clause for each in now["ongoing"] or () if each.name == label for step in each.steps]
    for stage in effect.stages_for(int(margin or 0)):
        for clause in stage.clauses:
            if clause.lasts or stage.after or effect.onset:
                found = [each for each in steps if (each.verb, each.minus) == (clause.verb, clause.minus)]
                assert any(each.what == clause.what for each in found) or not game[name].alive, card
            elif clause.verb == "words":
                assert clause.what in card
            elif (clause.verb, clause.what) == ("heal", "hits"):
                assert game[name].hits_taken < taken, card
            elif clause.harm and clause.harm.hits:
                assert game[name].hits_taken > taken, card
            elif clause.verb == "identify":
                assert "a loop is ring" in card
            elif clause.verb == "cure" and "curse" in clause.what:
                assert "the curse on ring ends" in card
            elif game.system != "runequest" and clause.verb not in ("attack", "restore"):
                assert now != was, card
    lasting = [each for each in now["ongoing"] or () if each.name == label]
    if any(each.rounds_left is None for each in lasting):
        game.effect(name, label, rounds=0)
    elif lasting:
        seconds = 12 if game.system == "runequest" else 10
        game.rest(hours=lasting[0].rounds_left * seconds / 3600 + 0.02, anyway=True)
    assert label not in game[name].effects, card
    for _ in range(1 + bool(lasting)):
        game.undo()
    assert state(game) == before and game[name].gear == had, card
    return result


@pytest.mark.parametrize("system", ["rmss", "arms_law"])
@pytest.mark.parametrize("title", SPELLS.list.unique())
def test_every_spell_of_a_list(title, system):
    for spell in SPELLS[SPELLS.list == title].itertuples():
        effect = parse_effect(spell.effects)
        game = scene(system, effect, lists={title: 20})
        name = (
            "Ada" if spell.range == "self" and not spell.area.endswith("'R") and not effect.harmful else "Bo"
        )
        afflict(game, name, effect)
        if name == "Ada" and game["Ada"].stun:
            game.heal("Ada", stun=9)
            effect = parse_effect("")
        pp, attack = game["Ada"].pp_spent, spell.type[:2] in ("DE", "BE")
        result = check(
            game,
            name,
            spell.name,
            effect,
            partial(game.cast, "Ada", spell.name, name, rolls=[90, 6], feet=0),
        )
        assert spell.description in repr(result)
        assert f"Ada: {spell.level} PP" in repr(result) and game["Ada"].pp_spent == pp
        assert not attack or (result.cell and "hits" in result.outcome)


@pytest.mark.parametrize("spell", list(BATTLE_MAGIC.itertuples()), ids=list(BATTLE_MAGIC.name))
def test_every_runequest_spell(spell):
    effect = parse_effect(spell.effects)
    game = scene("runequest", effect, spells=[spell.name])
    name = "Ada" if spell.range == "self" else "Bo"
    afflict(game, name, effect)
    rolls = [30, 30] if effect.harmful else [30]
    result = check(game, name, spell.name, effect, partial(game.cast, "Ada", spell.name, name, rolls=rolls))
    assert spell.description in repr(result) and "Ada: MP" in repr(result)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("kind", ITEMS.kind.unique())
def test_every_item_of_a_kind(kind, system):
    for item in ITEMS[ITEMS.kind == kind].itertuples():
        effect, failing = parse_effect(item.effects), [99 if system == "runequest" else 6]
        if item.cost:
            game = scene(system, effect, money={"gp": 5000})
            game.buy("Ada", item.name)
            assert game["Ada"].money == 50_000_000 - rm.rmss.tin(item.cost)
            assert game["Ada"].gear[item.name] == (kind != "service")
        game = scene(system, effect, gear={item.name: 1})
        if "while carried" in item.effects or "while worn" in item.effects:
            worn_and_carried(game, item)
        elif item.spell:
            result = game.use("Ada", item.name, "Ada" if kind == "daily" else "Bo", rolls=[30, 6])
            assert item.spell in repr(result) and not result.rulings
            assert (game["Ada"].mp == 18) if system == "runequest" else (game["Ada"].pp_spent == 0)
            left = "0" if kind == "rune" else f"{(item.charges or item.daily) - 1}"
            assert f"Ada: {item.name}, {left} " in repr(result)
            game.undo()
            assert game["Ada"].gear[item.name] == 1
        elif item.effects:
            afflict(game, "Bo", effect)
            rolls = failing if effect.resist else []
            result = check(
                game, "Bo", item.name, effect, partial(game.use, "Ada", item.name, "Bo", rolls=rolls)
            )
            assert f"{item.name}, 0 left" in repr(result)
        elif item.adder or item.multiplier:
            bonus_item(system, item)
        elif kind != "service":
            with pytest.raises(rm.RulesError, match="does nothing"):
                game.use("Ada", item.name)


def worn_and_carried(game, item):
    def acting():
        return [step.clause.verb for each in held(game, "Ada")["ongoing"] or () for step in each.steps]

    if "while worn" in item.effects:
        assert acting() == []
        game.use("Ada", item.name)
    verbs = [each.verb for each in parse_effect(item.effects).clauses if each.lasts]
    assert acting() == verbs != []
    game.give("Ada", "Bo", item.name)
    assert acting() == []
    game.undo()
    assert acting() == verbs


def bonus_item(system, item):
    if system != "runequest":
        game = rm.Game(system=system)
        game.add(
            rm.Combatant("Ada", level=20, hits=9, pp=10, spells=["Blur"], gear=[item.name]), side="party"
        )
        for _ in range(item.adder or 0):
            game.cast("Ada", "Blur", rolls=[50])
            game.end_round()
        last = game.cast("Ada", "Blur", rolls=[50])
        assert f"2 PP, {10 * (item.multiplier or 1) - 2} left" in repr(last)


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_talent(system):
    for talent in TALENTS.itertuples():
        effect = parse_effect(talent.effects)
        game = scene(system, effect, talents=[talent.name])
        steps = [step.clause for each in held(game, "Ada")["ongoing"] or () for step in each.steps]
        assert [(c.verb, c.what) for c in steps] == [(c.verb, c.what) for c in effect.clauses if c.lasts]
        assert talent.effects in str(rm.CharacterSheet(game, "Ada")._view).replace('\\"', '"')


def test_the_lists_are_as_large_as_the_manual_says():
    automatic = [
        parse_effect(each.effects).automatic or each.type[1:2] == "E" for each in SPELLS.itertuples()
    ]
    assert len(SPELLS) == 462 and sum(automatic) > 2 / 3 * len(SPELLS) and SPELLS.level.max() == 20
    assert (len(BATTLE_MAGIC), len(TALENTS), len(ITEMS)) == (25, 30, 181)
    lists = SPELLS.drop_duplicates("list")
    assert set(lists[lists.kind == "base"].groupby("profession").size()) == {2}
    assert lists[lists.kind == "base"].profession.nunique() == 15
    assert set(lists[lists.kind != "base"].groupby("realm").size()) == {4}
