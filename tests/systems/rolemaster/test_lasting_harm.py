"""A critical does what its words say, to the victim that it falls on, in RMSS and in Arms Law alike."""

import pytest
from support.arms_law import duel as any_duel
from support.downtime import click
from support.rmss import end_rounds, enter, fighter, mods, swing, warnings

import rmwidgets as rm
from rmwidgets._systems.rolemaster.health import HEALTH
from rmwidgets._systems.runequest.state import EFFECTS

TOUGH = {"hits": 500}
BONES = {"hits": 500, "immune": ["stun", "bleed", "sleep"]}


@pytest.fixture(params=["rmss", "arms_law"])
def duel(request):
    return lambda ann=None, orc=None: any_duel(ann, orc, system=request.param)


def health(game, name="Ann"):
    return game._engine.state[HEALTH, name]


def badges(game, name="Ann"):
    engine = game._engine
    return [badge.text for badge in engine.rules.status(engine.state, name).badges]


def sheet_item(game, label, name="Ann"):
    engine = game._engine
    sections = engine.rules.sheet(engine.state, rm.Tables()._library, name)
    return next(item for section in sections for item in section.items if item.label == label)


# Lasting harm


def test_a_severed_arm_is_severe_and_outlasts_rest_and_healing(duel):
    game = duel(TOUGH)
    game.critical("slash", "E", "Ann", rolls=[68])
    assert [each.severity for each in health(game).injuries] == ["severe"]
    game.heal("Ann", bleed=8)
    game.rest(days=400)
    game.heal("Ann", hits=500, penalty=500, revive=True)
    assert (health(game).lost("arm"), health(game).lost("leg")) == (1, 0)
    assert badges(game)[0] == "lost weapon arm"


def test_a_severed_arm_still_hinders_after_eight_days():
    game = any_duel(TOUGH, system="rmss")
    game.critical("slash", "E", "Ann", rolls=[68])
    game.heal("Ann", bleed=8)
    assert "nerve's recovery" in repr(game.rest(days=8, rolls=[50, 50, 60, 60]))
    assert game["Ann"].penalty < 0
    game.heal("Ann", penalty=100)
    assert game.diagnose("Ann").outcome == "lost weapon arm"


def test_a_part_is_restored_from_a_cell_or_by_its_button(duel):
    game = duel()
    game.wound("Ann", effects="lost shield arm, useless both legs, lost eye")
    assert game.heal("Ann", restore="arm").outcome == "shield arm restored"
    (button,) = sheet_item(game, "useless left leg").forms
    click(game, button.do, **button.args)
    assert [health(game).lost(part) for part in ("arm", "leg", "eye")] == [0, 1, 1]
    with pytest.raises(rm.RulesError, match="no lasting harm of Ann's called 'arm'"):
        game.heal("Ann", restore="arm")
    game.heal("Ann", restore="all")
    assert health(game).lasting == ()


@pytest.mark.parametrize(
    ("harms", "part", "count"),
    [
        (["lost hand"], "arm", 1),
        (["lost weapon hand", "useless weapon arm", "lost right arm"], "arm", 1),
        (["lost weapon hand", "useless shield arm"], "arm", 2),
        (["lost foot", "lost leg", "lost leg"], "leg", 2),
        (["lost both eyes"], "eye", 2),
        (["lost fingers", "lost toes", "lost ear"], "arm", 0),
    ],
)
def test_parts_are_counted(duel, harms, part, count):
    game = duel()
    for harm in harms:
        game.wound("Ann", effects=harm)
    assert health(game).lost(part) == count


@pytest.mark.parametrize(
    ("given", "penalty"),
    [
        ({"effects": "useless arm"}, -100),
        ({"effects": "useless arm", "penalty": -30}, -30),
        ({"effects": "lost ear"}, 0),
    ],
)
def test_a_useless_limb_of_no_stated_penalty_is_at_100(duel, given, penalty):
    game = duel()
    game.wound("Ann", **given)
    assert game["Ann"].penalty == penalty


def test_a_limb_diagnosed_as_useless_stays_so():
    game = any_duel(system="rmss")
    game.wound("Ann", penalty=-20, location="leg")
    assert "Lasting: useless leg" in repr(game.diagnose("Ann", useless=True))
    assert health(game).lost("leg") == 1


def test_lasting_harm_is_kept_in_a_saved_game(tmp_path):
    game = rm.Game(tmp_path / "game")
    game.add(fighter("Ann"), side="party")
    game.wound("Ann", effects="lost left eye")
    assert "lost left eye" in badges(rm.Game(tmp_path / "game"))


# Wounds, branch by branch


@pytest.mark.parametrize(
    ("entry", "numbers", "wounds", "lasting"),
    [
        (("slash", "D", 71), {"greaves": True}, ["leg muscle"], []),
        (("slash", "D", 71), {"greaves": False}, ["leg bone"], []),
        (("slash", "E", 76), {"helm": True}, [], []),
        (("slash", "E", 76), {"helm": False}, ["head organ"], ["lost eye"]),
        (("krush", "C", 46), {"greaves": True}, [], []),
        (("krush", "E", 43), {}, [], []),
        (("slash", "E", 40), {}, [], []),
        (("cold", "B", 71), {}, ["head frostbite"], ["lost ear"]),
        (("impact", "B", 61), {}, ["head bone"], []),
    ],
)
def test_each_branch_leaves_its_own_wound(duel, entry, numbers, wounds, lasting):
    game = duel(TOUGH | numbers)
    game.critical(*entry[:2], "Ann", rolls=[entry[2]])
    assert [each.label for each in health(game).injuries] == wounds
    assert [str(each) for each in health(game).lasting] == lasting


def test_a_fracture_with_no_penalty_is_a_medium_wound_until_it_is_healed():
    game = any_duel(system="rmss")
    game.critical("impact", "B", "Ann", rolls=[61])
    game.heal("Ann", hits=8)
    assert game.diagnose("Ann").outcome == "medium"
    game.heal("Ann", penalty=1)
    assert health(game).injuries == ()


def test_a_fall_takes_a_rider_out_of_the_saddle(duel):
    game = duel()
    game.effect("Ann", "mounted")
    game.critical("weapon fumble", "mounted", "Ann", rolls=[86])
    assert game["Ann"].effects == ("prone",)


# Death


@pytest.mark.parametrize("entry", [("slash", "D", 93), ("puncture", "E", 83), ("krush", "A", 97)])
def test_the_mortally_wounded_do_not_fight_on(duel, entry):
    game = duel(TOUGH)
    game.critical(*entry[:2], "Ann", rolls=[entry[2]])
    end_rounds(game, 2)
    assert game["Ann"].alive
    assert any(word in warnings(swing(game)) for word in ("unconscious", "stunned"))


@pytest.mark.parametrize(
    ("entry", "wound"),
    [(("slash", "E", 93), ("chest organ", -100)), (("krush", "D", 93), ("back bone", -51))],
)
def test_a_mortal_wound_is_there_after_a_revival(duel, entry, wound):
    game = duel(TOUGH)
    game.critical(*entry[:2], "Ann", rolls=[entry[2]])
    game.heal("Ann", hits=5, bleed=5)
    game.heal("Ann", revive=True)
    (injury,) = health(game).injuries
    assert (injury.label, injury.penalty, injury.severity, game["Ann"].dies_in) == (*wound, "severe", None)


def soulless():
    game = any_duel({"soul": 1}, system="rmss")
    game.wound("Ann", dies_in=0)
    game.end_round()
    return game


def test_a_body_revived_without_its_soul_lies_in_a_coma():
    game = soulless()
    assert game.heal("Ann", revive=True).outcome == "in a coma"
    assert "still in a coma" in repr(game.rest(days=2))
    game.heal("Ann", revive=True)
    assert (game["Ann"].alive, game["Ann"].conscious, mods(swing(game))["coma"]) == (True, False, -100)
    game.heal("Ann", restore="soul")
    assert (game["Ann"].conscious, game["Ann"].effects) == (True, ())


def test_soul_and_body_can_come_back_together_and_the_gm_can_end_a_coma():
    game = soulless()
    game.heal("Ann", revive=True, restore="soul")
    assert game["Ann"].conscious
    game.undo()
    game.heal("Ann", revive=True)
    game.effect("Ann", "coma", rounds=0)
    assert (game["Ann"].conscious, game["Ann"].effects) == (True, ())


def test_a_stat_at_0_is_a_coma_until_it_rises():
    game = any_duel({"constitution": 1}, system="rmss")
    game.lose_stats("Ann", rounds=60 + 360 * 12)
    game.heal("Ann", revive=True)
    assert not game["Ann"].conscious
    game.rest(days=30)
    assert game["Ann"].conscious


# A critical by itself


def test_a_lone_criticals_bonus_is_never_the_victims(duel):
    game = duel()
    assert "No attacker takes the +10" in repr(game.critical("slash", "C", "Orc", rolls=[12]))
    click(game, "critical", 12, "", table="slash", severity="C", target="Orc", by="Ann")
    assert health(game, "Orc").of("bonus") == []
    assert [timer.value for timer in health(game).of("bonus")] == [10]


def test_a_fumblers_further_critical_gives_the_fumbler_no_bonus(duel):
    game = duel()
    assert "No attacker" in repr(game.critical("weapon fumble", "one-handed", "Orc", rolls=[97, 18]))
    assert health(game, "Orc").of("bonus") == []


@pytest.mark.parametrize(
    ("orc", "asked", "read"),
    [
        ({"size": "large"}, ("slash", "A"), []),
        ({"size": "large"}, ("slash", "C"), [("large", "normal")]),
        ({"size": "super-large"}, ("heat", "E"), [("super-large spell", "heat")]),
        ({"size": "large"}, ("large", "holy"), [("large", "holy")]),
        ({"immune": "heat"}, ("heat", "E"), []),
        ({"vulnerable": "cold"}, ("cold", "A"), [("cold", "A"), ("large spell", "slaying")]),
    ],
)
def test_a_lone_critical_heeds_size_and_immunity(duel, orc, asked, read):
    game = duel(orc=orc)
    result = game.critical(*asked, "Orc", rolls=[12])
    assert [(each.table, each.column) for each in result.criticals] == read
    assert bool(game["Orc"].hits_taken) == bool(read)


@pytest.mark.parametrize(
    ("entry", "taken"), [(("slash", "C", 93), "with"), (("electricity", "C", 83), "without")]
)
def test_an_unknown_helm_is_never_the_deadlier_branch(duel, entry, taken):
    game = duel(orc={"at": 20})
    assert f"taken to be {taken} helm" in repr(game.critical(*entry[:2], "Orc", rolls=[entry[2]]))
    assert game["Orc"].alive


# What a creature is spared


def test_a_natural_attack_is_neither_dropped_nor_broken(duel):
    game = duel(orc={"attacks": {"medium bite": 60}})
    game.critical("slash", "C", "Orc", rolls=[68])
    game.critical("grapple", "E", "Orc", rolls=[53])
    assert game["Orc"].effects == ()


def test_a_creature_with_claws_and_a_club_loses_the_club(duel):
    game = duel(orc={"attacks": {"large claw": 60, "club": 60}})
    game.wound("Orc", effects="weapon breaks, disarmed")
    assert set(game["Orc"].effects) == {"broken club", "disarmed"}


@pytest.mark.parametrize("roll", [96, 78])
def test_a_skeleton_neither_bleeds_nor_reels(duel, roll):
    game = duel()
    game.add(rm.Combatant.named("Skeleton"))
    assert "immune to stun and bleed" in repr(game.critical("puncture", "C", "Skeleton", rolls=[roll]))
    bones = game["Skeleton"]
    assert (bones.bleed, bones.stun, bones.no_parry, bones.dies_in, bones.conscious) == (0, 0, 0, None, True)
    assert bones.hits_taken > 0


def test_a_skeleton_can_still_be_destroyed(duel):
    game = duel(orc=BONES)
    game.critical("krush", "E", "Orc", rolls=[100])
    assert not game["Orc"].alive


def test_the_odds_know_of_immunities():
    plain, spared = (rm.odds("broadsword", ob=100, at=1, immune=immune) for immune in ([], BONES["immune"]))
    assert spared.p_stun == 0 < plain.p_stun
    assert 0 < spared.p_kill < plain.p_kill


def test_a_stone_guardian_does_not_sleep(duel):
    game = duel({"level": 20, "spells": {"Sleep V": {"level": 1, "kind": "basic"}}})
    game.add(rm.Combatant.named("Stone Guardian"))
    assert "immune" in repr(game.cast("Ann", "Sleep V", "Stone Guardian", rolls=[90, 6]))
    game.cast("Ann", "Sleep V", "Orc", rolls=[90, 6])
    assert (game["Stone Guardian"].conscious, game["Orc"].conscious) == (True, False)


def test_immunities_are_typed_in_the_sheets_box(duel):
    game = duel()
    game.edit("Orc", immune="stun, bleed")
    game.wound("Orc", stun=2, bleed=2)
    game.edit("Orc", immune="")
    game.wound("Orc", bleed=1)
    assert (game["Orc"].stun, game["Orc"].bleed) == (0, 1)


# Named effects


def test_a_spell_does_not_erase_the_gms_effect_of_its_name(duel):
    game = duel({"level": 20, "spells": {"Blur": {"level": 1, "rounds": 1}}})
    game.effect("Ann", "Blur", db=10)
    game.cast("Ann", "Blur", "Ann", rolls=[50])
    end_rounds(game, 3)
    assert swing(game, "Orc", "Ann").total == 50 + 80 - 10
    game.undo()
    game.effect("Ann", "Blur")
    assert swing(game, "Orc", "Ann").total == 50 + 80


def test_runequest_spells_keep_the_gms_numbers_and_heed_immunity():
    game = rm.Game(system="runequest", seed=1)
    spells = {"Blur": {"rounds": 1}, "Sleep": {"rounds": 5}}
    game.add(rm.Combatant("Ann", system="runequest", power=18, spells=spells), side="party")
    game.add(rm.Combatant.named("Skeleton", system="runequest"))
    game.effect("Ann", "Blur", armor=3)
    game.cast("Ann", "Blur", rolls=[30])
    end_rounds(game, 2)
    assert [(label, each.armor) for label, each in game._engine.state[EFFECTS, "Ann"].items()] == [
        ("Blur", 3)
    ]
    assert game.cast("Ann", "Sleep", "Skeleton", rolls=[30]).outcome == "immune"
    game.effect("Skeleton", "sleep")
    assert game["Skeleton"].conscious


# Resting under haste


@pytest.mark.parametrize("seed", range(20))
def test_a_rest_stops_if_haste_opens_a_wound(seed):
    game = rm.Game(system="arms_law", seed=seed)
    game.add(fighter("Ann"), side="party")
    for _ in range(3):
        game.wound("Ann", penalty=-10)
    game.effect("Ann", "haste")
    outcome, ann = game.rest().outcome, game["Ann"]
    assert outcome == (
        f"stopped after 1 round; Ann is bleeding {ann.bleed} a round" if ann.bleed else "8 hours"
    )
    assert (ann.alive, ann.hits_taken) == (True, 0)
    assert game.clock == ("day 1, 08:00" if ann.bleed else "day 1, 16:00")


# Doubtful entries


@pytest.fixture
def doubtful(tmp_path):
    (tmp_path / "acid.csv").write_text(
        'roll,A\n01-50,"He melts, and dies. +12H"\n51-100,"She dies too. +1H"\n'
    )
    game = rm.Game(tmp_path / "game", tables=rm.Tables(tmp_path / "acid.csv"))
    game.add(fighter("Orc") * 3)
    return game


def test_an_entry_settled_after_a_cell_is_remembered(doubtful, tmp_path):
    doubtful.critical("acid", "A", "Orc 1", rolls=[12])
    doubtful.answer("dies in 3, bonus +10")
    assert health(doubtful, "Orc 1").of("bonus") == []
    game = rm.Game(tmp_path / "game")
    assert "As the GM settled" in repr(game.critical("acid", "A", "Orc 2", rolls=[40]))
    assert (game.waiting, game["Orc 2"].hits_taken, game["Orc 2"].dies_in) == (None, 12, 3)
    assert game.critical("acid", "A", "Orc 3", rolls=[60]).status == "waiting"


def test_an_entry_settled_in_the_console_is_remembered_and_can_be_settled_again(doubtful):
    for name, typed in (("Orc 1", "dead"), ("Orc 2", "+3 hits, out")):
        click(doubtful, "critical", 12, typed, table="acid", severity="A", target=name)
    doubtful.critical("acid", "A", "Orc 3", rolls=[1])
    assert (doubtful.waiting, doubtful["Orc 3"].hits_taken, doubtful["Orc 3"].effects) == (None, 3, ("out",))


def test_an_entry_that_was_only_let_pass_is_asked_about_again(doubtful):
    click(doubtful, "critical", 12, table="acid", severity="A", target="Orc 1")
    enter(doubtful)
    assert doubtful.critical("acid", "A", "Orc 2", rolls=[12]).status == "waiting"


def test_the_badge_of_the_dying_counts_down_to_a_round_that_stays():
    game = rm.Game()
    game.add(rm.Combatant("Ann", hits=50), side="party")
    game.wound("Ann", dies_in=3)
    assert "dies in 3 (R3)" in badges(game)
    game.end_round()
    assert "dies in 2 (R3)" in badges(game)
    game.end_round()
    game.end_round()
    assert not game["Ann"].alive
