"""Fights as people play them, and what a result says of them."""

import pytest
from support.skirmishes import BOLT, SYSTEMS, skirmish, soldier

import rmwidgets as rm

everywhere = pytest.mark.parametrize("system", SYSTEMS)


def log_of(result, number=1):
    log = result.fight(number).log.to_pandas()
    assert [each for each in log.rulings if each] == []
    return log


def priest(system, effects):
    spell = {"effects": effects, "duration": "1 min" * ("db" in effects)}
    if system == "runequest":
        return soldier("Priest", system, spells={"Aid": spell | {"points": 1}})
    return soldier("Priest", system, level=12, pp=9, spells={"Aid": spell | {"level": 1}})


def badly_hurt(system, *party, near=None):
    game = rm.Game(system=system)
    game.add(party, side="party", near=near)
    game.add(soldier("Red", system, attacks={"dagger": 1}), near=near and "1505")
    hits = game["Blue"].hits * 3 // 4
    if system == "runequest":
        game.edit("Blue", general=hits)
    else:
        game.wound("Blue", hits=hits)
    return game


@everywhere
@pytest.mark.parametrize("near", [None, "0505"])
def test_a_caster_heals_a_hurt_friend_and_the_points_are_counted(system, near):
    game = badly_hurt(system, soldier("Blue", system), priest(system, "heal 3"), near=near)
    result = rm.simulate(game, 3, seed=1)
    assert "Blue" in log_of(result).query("action == 'cast'").target.tolist()
    assert result.spent().query("who == 'Priest'").what.tolist() == ["MP" if system == "runequest" else "PP"]
    assert rm.simulate(game, 3, seed=1, tactics={"heal": False}).spent().empty


@everywhere
def test_a_caster_protects_itself_once_before_the_foe_is_near(system):
    fight = skirmish(system, placed=True)
    fight.add(priest(system, "db +20"), side="party", near="0405")
    casts = log_of(rm.simulate(fight, 1, seed=1)).query("action == 'cast'")
    assert casts["round"].tolist() == [1]
    assert "cast" not in set(log_of(rm.simulate(fight, 1, seed=1, tactics={"buff": False})).action)


@everywhere
def test_one_who_is_badly_hurt_takes_a_remedy_and_arrows_are_counted(system):
    bow = "self bow" if system == "runequest" else "short bow"
    archer = soldier("Archer", system, attacks={bow: 60}, gear={"arrows": 2})
    game = badly_hurt(system, soldier("Blue", system, gear={"surgeon's red": 1}), archer, near="0505")
    result = rm.simulate(game, 5, seed=1)
    spent = result.spent().set_index(["who", "what"])["mean"]
    assert spent["Blue", "surgeon's red"] == 1 and 1 <= spent["Archer", "arrows"] <= 2
    assert log_of(result).query("action == 'use'")["round"].tolist() == [1]
    assert "1.0 surgeon's red" in repr(result)


@pytest.mark.parametrize("system", ["rmss", "arms_law"])
def test_the_hurt_parry_more_and_a_caster_is_guarded(system):
    game = badly_hurt(system, soldier("Blue", system), soldier("Mage", system, level=5, pp=8, spells=BOLT))
    game.add(soldier("Stalker", system), attack="Mage")
    orders = [log_of(rm.simulate(game, 1, tactics={"guard": each})).summary[0] for each in (True, False)]
    assert orders == ["Orders for Blue: Stalker, parry 40", "Orders for Blue: Red, parry 40"]


@everywhere
def test_shaken_foes_break_and_the_party_never_does(system):
    def fled(**tactics):
        rows = rm.simulate(skirmish(system, ours=4, theirs=4), 20, seed=1, tactics=tactics).to_pandas()
        return {column.split()[0] for column in rows if "fled" in set(rows[column])}

    assert (fled(), fled(morale=False)) == ({"Red"}, set())


@everywhere
def test_it_says_who_and_what_brought_each_of_the_party_down(system):
    result = rm.simulate(skirmish(system, ours=1, theirs=5), 20, seed=1)
    falls = result.falls()
    assert falls.share.sum() == pytest.approx(result.to_pandas()["Blue 1 fate"].isin(["down", "dead"]).mean())
    assert (falls.who[0], falls.by[0][:3], falls.means[0]) == ("Blue 1", "Red", "broadsword")
    assert "Red, broadsword" in repr(result)


@everywhere
def test_a_run_carries_wounds_over_and_ends_at_a_defeat(system):
    fights = [skirmish(system, ours=3), skirmish(system, ours=3), skirmish(system, ours=3)]
    run = rm.simulate(fights, 30, seed=1, tactics={"reds": {"morale": False}})
    first, second, third = run.values()
    assert list(run) == ["Skirmish (1)", "Skirmish (2)", "Skirmish (3)"]
    assert first.to_pandas().equals(rm.simulate(fights[0], 30, seed=1, tactics={"morale": False}).to_pandas())
    assert first.wins["party"] > third.wins["party"] and first.p_death < third.p_death
    fallen = third.to_pandas()["Blue 1 fate"].isin(["down", "dead"]).mean()
    assert third.falls().query("who == 'Blue 1'").share.sum() == pytest.approx(fallen)
    rows = second.to_pandas().set_index("fight")
    assert (rows.rounds[(first.to_pandas().winner != "party").to_numpy()] == 0).all()
    number = int(next(n for n in rows.query("rounds > 0").index if first.fight(n)["Blue 1"].hits_taken))
    before, after = first.fight(number), second.fight(number)
    assert after.round - 1 == rows.rounds[number]
    while after.log.to_pandas().shape[0]:
        after.undo()
    taken = [[game[f"Blue {n}"].hits_taken for n in (1, 2, 3)] for game in (before, after)]
    assert taken[0] == taken[1] != [0, 0, 0]
    with pytest.raises(rm.RulesError, match="did not get this far"):
        third.fight(int(third.to_pandas().query("rounds == 0").fight.iloc[0]))


def test_versions_are_compared_as_a_table_and_a_chart():
    versions = rm.compare({"<one>": skirmish(theirs=1), "five": skirmish(theirs=5)}, fights=20, seed=1)
    table = versions.to_pandas()
    assert (list(table.index), versions.safest) == (["<one>", "five"], "<one>")
    assert (
        table.wins["five"] == rm.simulate(skirmish(theirs=5), 20, seed=1).wins["party"] < table.wins["<one>"]
    )
    assert [bar.get_width() for bar in versions.plot().axes[1].patches] == table.death.tolist()
    assert "&lt;one&gt;" in versions._repr_html_()
    with pytest.raises(rm.RulesError, match="Did you mean 'reds'"):
        rm.compare(skirmish(), tactics={"rds": {"flee": 0.5}})


def test_parry_advice_is_to_parry_when_friends_will_do_the_killing():
    game = rm.Game()
    game.add(soldier("Bait", "rmss", hits=20, at=1, shield=0), side="party")
    game.add(soldier("Blue", "rmss", attacks={"broadsword": 110}), side="party")
    game.add(soldier("Red", "rmss", attacks={"broadsword": 100}), attack="Bait")
    advice = rm.parry_advice(game, "bait", fights=40, seed=1)
    assert advice.safest in ("parry with 75% of OB", "parry with 100% of OB")
    assert advice.to_pandas().death.iloc[0] > advice.to_pandas().death.iloc[-1]
    assert "too close" not in repr(advice)
    few = rm.parry_advice(skirmish("runequest", theirs=9), "Blue 1", fights=1, seed=1)
    assert len(few) == 3 and "too close to call" in repr(few)


def vault(system, **carried):
    plan = rm.Map(20, 8, scale=5, unit="ft")
    plan.wall((7.5, 0), (7.5, 9))
    plan.door((7.5, 3), (7.5, 4.5))
    made = rm.Encounter("Cellar", map=plan)
    made.add([soldier("Ada", system), soldier("Bo", system, **carried)], side="party", near="0304")
    made.room("Vault", "1204", dark=True)
    made.add(soldier("Red", system), near="1304", dormant=True)
    return made


@everywhere
def test_in_the_dark_the_party_lights_a_torch_or_the_result_says_that_it_has_none(system):
    lit = rm.simulate(vault(system, gear={"torch": 2}), 3, seed=1, rouse="Vault")
    assert lit.spent().values.tolist() == [["Bo", "torch", 1.0]]
    assert log_of(lit).query("action == 'use'").actor.tolist() == ["Bo"]
    assert "make a light" in lit._repr_html_()
    assert "fight in the dark" in rm.simulate(vault(system), 1, seed=1, rouse="Vault")._repr_html_()


def test_no_torch_is_lit_while_one_burns():
    game = rm.Game()
    game.start(vault("rmss", gear={"torch": 2}))
    game.use("Bo", "torch")
    assert rm.simulate(game, 2, seed=1, rouse="Vault").spent().empty


def test_a_dormant_room_can_be_asked_about_parries_and_numbers():
    cellar, options = vault("rmss"), dict(fights=2, seed=1, rouse="Vault")
    assert len(rm.parry_advice(cellar, "Ada", **options).to_pandas()) == 5
    troll = soldier("Troll", "rmss", hits=900, attacks={"club": 300})
    found = rm.how_many(troll, cellar, near="1404", **options)
    assert found == 0 and "dormant" not in found._repr_html_()
