"""Totals, development and gear, from cells."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.characters import STATS, plain, steps

import rmwidgets as rm
from rmwidgets._systems.rmss.character.definitions import book_of

BOOK = book_of({})


@pytest.mark.parametrize(
    ("skill", "bonuses"),
    [
        ("mingling", [-30, -12, 15, 17, 45, 50]),
        ("cooking", [-30, 5, 50, 53, 95, 100]),
        ("sense ambush", [0, 1, 10, 11, 25, 25]),
    ],
)
def test_each_progression(skill, bonuses):
    made = (rm.Character("Wren", ranks={"given": {skill: ranks}}) for ranks in (0, 1, 10, 11, 30, 40))
    assert [c[skill] for c in made] == bonuses


def test_experience_for_each_level():
    levels = {1: 10, 5: 50, 6: 70, 10: 150, 11: 180, 15: 300, 16: 340, 20: 500, 22: 600}
    for level, thousands in levels.items():
        assert plain(level=level).experience == 1000 * thousands
        assert plain(experience=1000 * thousands - 1)["level earned"] == level - 1


def test_power_points_follow_race_and_realm_and_a_hybrid_averages():
    def caster(profession):
        ranks = {"given": {"power point development": 4}}
        return plain(profession, race="Common Men", stats={"Em": 100, "Pr": 90}, ranks=ranks)

    assert steps(caster("Magician"), "PP") == {"4 ranks": 24, "realm": 10, "Magician": 5}
    assert list(steps(caster("Mystic"), "PP").values())[:2] == [26, 8]
    assert caster("Fighter").pp == 0


def test_resistances_agree_with_the_roll():
    c = plain("Magician", race="Halflings", stats={"Em": 100, "In": 90}, special={"essence RR": 5})
    assert steps(c, "essence RR") == {"3 × Em": 24, "Halflings": 50, "special": 5, "same realm": 15}
    game = rm.Game()
    game.add(c)
    for kind in ("essence", "channeling", "mentalism", "arcane", "poison", "disease", "fear"):
        assert game.resist("Wren", level=1, against=kind, rolls=[50]).total == 50 + c[f"{kind} RR"]


@settings(max_examples=25)
@given(st.integers(1, 20), st.integers(1, 101), st.integers(1, 101), st.integers(0, 150), st.integers(0, 25))
def test_armor_and_load_agree_with_the_bare_sums(at, strength, quickness, load, ranks):
    skills = ["soft leather", "rigid leather", "chain", "plate"]
    c = plain(
        at=at,
        weight=150,
        height=66,
        stats={"St": strength, "Qu": quickness},
        gear={"sack": {"weight": load}},
        ranks={"given": dict.fromkeys(skills, ranks)},
    )
    borne = {"at": at, "encumbrance": rm.rmss.encumbrance(load, 150), "st_bonus": c["St"]}
    assert c.mmp == rm.rmss.maneuver_penalty(armor_skill=c[skills[(at - 5) // 4]] * (at > 4), **borne)
    rate = rm.rmss.base_rate(inches=66, qu_bonus=c["Qu"], **borne)
    assert c.move == max(1, rate)
    assert c.db == rm.rmss.quickness_db(c["Qu"], at=at)
    assert c["exhaustion"] == rm.rmss.exhaustion_points(c["Co"])


def test_dropping_a_pack_drops_what_is_in_it():
    c = plain(weight=100, gear=["backpack"])
    c.carry("pouch", pack="Backpack")
    c.carry("charm", pack="pouch", weight=20, bonuses={"DB": 10})
    assert (c.move, c.db) == (34, 10)
    assert "move 34 → 50" in repr(c.drop("BACKPACK"))
    assert (c.move, c.db, c["load"]) == (50, 0, 0)
    c.carry("backpack")
    assert (c.move, c.db) == (34, 10)


def test_what_counts_as_load():
    c = plain(gear={"cloak": {"weight": 4, "worn": True}, "arrows": 20}, money={"sp": 128}, shield="normal")
    assert c["load"] == 3 + 2 + 15


def test_weapons_and_bonus_items():
    c = plain(ranks={"given": {"dagger": 5, "thrown dagger": 1, "boxing": 1}})
    c.carry("Thorn", weapon="dagger", bonus=10, quality="magic")
    c.carry("long bow", bonus=10), c.carry("arrows", count=5, bonus=5)
    c.carry("lock picks", bonuses={"Picking Locks": 5})
    assert c.attacks == {
        "Thorn": {"ob": 20, "table": "dagger", "bonus": 10, "quality": "magic"},
        "thrown Thorn": {"ob": 8, "table": "dagger", "bonus": 10, "quality": "magic"},
        "long bow": {"ob": -10, "bonus": 8},
        "boxing": {"ob": -12, "table": "strikes rank 1"},
    }
    assert (c["thorn"], c["picking locks"]) == (30, -25)


def test_a_purchase_is_paid_once_and_can_be_corrected():
    c = plain(money={"gp": 1, "sp": 30})
    for price, left in (("4 sp", 36_000), ("4 sp", 36_000), ("1 sp 5 bp", 38_500)):
        c.carry("rope", price=price)
        assert c["money"] == left
    assert c.money["gp"] == 1
    assert c.carry("horse", price="5 gp").rulings == (
        "The purse is 1 gp, 1 sp, 5 bp short of the price of horse.",
    )
    assert c.money == {}


@settings(max_examples=25)
@given(
    st.dictionaries(st.sampled_from(["pp", "gp", "sp", "cp", "tp"]), st.integers(0, 30)),
    st.integers(0, 400_000),
)
def test_paying_keeps_the_books(purse, price):
    c = plain(money=purse)
    had = c["money"]
    c.carry("rope", price=price)
    assert c["money"] == max(0, had - price)


def test_spells_wait_for_their_lists_ranks():
    spells = {
        "Glow": 1,
        "Shock Bolt": {"level": 2, "kind": "directed"},
        "Daze": {"level": 3, "kind": "basic"},
    }
    c = plain("Magician", lists={"Sparks": {"kind": "own realm open", "spells": spells}})
    c.develop({"sparks": 2, "shock bolt": 1})
    assert c.spells == {
        "Glow": {"level": 1, "ob": 2, "skill": 7, "list": "own realm open"},
        "Shock Bolt": {"level": 2, "kind": "directed", "ob": -2, "skill": 7, "list": "own realm open"},
    }


def test_a_paper_character_mixes_with_derived_totals():
    c = plain(
        level=6, hits=88, attacks={"flail": 95}, skills={"Climbing": 40, "perception": 35}, bonuses={"Qu": 7}
    )
    assert (c.hits, c.db, c["flail"], c["perception"], c.warnings) == (88, 21, 95, 35, ())
    assert steps(c, "climbing") == {"as given": 40}
    assert "given outright" in repr(c.develop({"climbing": 1}))
    c.set(at=17, hits=None)
    assert (c.hits, c.db) == (20, 11)


def test_ranks_given_replace_those_of_birth():
    c = plain(race="Dwarves", ranks={"given": {"alertness": 9, "climbing": 0}})
    assert (c["alertness ranks"], c["climbing ranks"], c["chain ranks"]) == (9, 0, 3)


def test_cells_can_be_run_again():
    c = plain("Ranger", race="High Men", stats=STATS, packages=["Hunter"], experience=20_000)

    def cell():
        for what in ("pool", "potentials", "appearance", "background", "Hunter"):
            c.roll_stats(what=what)
        c.roll_stats(what="bought", stats=["Memory"])
        c.level_up()
        c.level_up(to=2)
        c.develop({"climbing": 2}, stage=2)
        c.carry("torch", count=3)
        return c._record

    assert cell() == cell()
    assert [len(each) for each in c.gains.values()] == [10, 1, 1, 10]
    assert steps(c, "level 1 left")["stat gain rolls"] == -8


def test_fixed_potentials_and_rolling_again():
    c = plain(stats={"Ag": 24, "Co": 100, "Me": 54})
    c.roll_stats(fixed=True)
    assert c.potentials == {"Ag": 68, "Co": 101, "Me": 82}
    c.roll_stats(stats=["Me"], again=True, rolls=[5])
    assert c.potentials == {"Ag": 68, "Co": 101, "Me": 55}
    for dice, memory in (((1, 1), 53), ((3, 3), 51)):
        c.roll_stats(what="bought", stats="Me", again=True, rolls=dice)
        assert c.stats["Me"] == memory


@pytest.mark.parametrize(("rule", "start", "end"), [("one die", 3, 1), ("both dice", 65, 55)])
def test_low_doubles(rule, start, end):
    c = plain(stats={"Qu": start}, potentials={"Qu": 78}, low_doubles=rule)
    c.level_up(to=2, rolls=[5, 5])
    assert c.stats["Qu"] == end


def test_a_levels_points_stand_when_stats_change_later():
    c = plain(stats={"Ag": 50}, potentials={"Ag": 90}, experience=20_000)
    c.level_up(rolls=[10, 10])
    c.set({"stats.Ag": 10})
    assert (c["level 1 left"], c["level 2 left"]) == (50, 54)


def test_a_level_lost_and_regained_brings_nothing_new():
    c = plain(stats={"Ag": 50}, potentials={"Ag": 90}, experience=20_000)
    c.level_up(rolls=[3, 4])
    c.develop({"climbing": 2})
    assert "falls to level 1" in repr(c.set(experience=19_000))
    assert (c.level, c.warnings, c["climbing ranks"]) == (1, (), 2)
    c.set(experience=21_000)
    c.level_up()
    assert (c.level, c.stats["Ag"], c["DP left"], c["practice hours"]) == (2, 57, 44, 4)


def test_a_part_paid_rank_and_half_a_restricted_one_carry_over():
    c = plain(realm="essence", level=3, lists={"Wards": "own realm closed"}, part_paid={"1": {"Wards": 30}})
    for level in (2, 3):
        c.develop({"Wards": 1, "tumbling evasion": 1}, stage=level)
    assert [c[f"level {n} left"] for n in (1, 2, 3)] == [20, 50 - 10 - 3, 50 - 40 - 3]
    assert c["tumbling evasion ranks"] == 1


def test_weapon_costs_can_be_reassigned():
    assert (plain()["mace cost"], plain(weapon_order=["1-H Concussion"])["mace cost"]) == (2, 1)


@pytest.mark.parametrize(
    ("fields", "warning"),
    [
        ({"stats": {"Co": 89}}, "Co is a prime stat"),
        ({"stats": {"Me": 19}}, "Me starts at 20"),
        ({"stats": dict.fromkeys(STATS, 90)}, "Stats: 240 over 660 points"),
        ({"stats": {"Ag": 60}, "potentials": {"Ag": 59}}, "above its potential"),
        ({"packages": ["Adventurer", "Hunter"], "points": {"level 1": 99}}, "one lifestyle"),
        ({"packages": ["Adventurer"], "age": 17}, "least age is 18"),
        ({"packages": ["Adventurer"], "ranks": {"Adventurer": {"cooking": 1}}}, "no choice left"),
        ({"ranks": {"adolescence": {"ballista": 1}}}, "no choice left for 1 rank of ballista"),
        ({"ranks": {"level 1": {"spell mastery": 1, "channeling": 1, "magic ritual": 1}}}, "4 over 50 DP"),
        ({"ranks": {"level 1": {"climbing": 3}}}, "does not allow 3 ranks"),
        ({"ranks": {"level 1": {"Crafts": 1}}}, "add nothing"),
        ({"ranks": {"level 2": {"climbing": 1}}}, "Level 2 has not been reached"),
        ({"realm": "essence", "lists": {"W": "own realm closed"}, "ranks": {"hobby": {"W": 1}}}, "under 40"),
        ({"ranks": {"hobby": dict.fromkeys(["plate", "chain", "spoken", "written"], 3)}}, "2 over 10 ranks"),
        ({"ranks": {"languages": {"spoken (common)": 3}}}, "no higher than 10"),
        ({"ranks": {"languages": {"climbing": 1}}}, "not in climbing"),
        ({"background": {"money": 2, "items": 3}}, "1 over 4 options"),
        ({"background": {"skills": ["climbing", "climbing"]}}, "only one background bonus"),
        ({"background": {"skills": ["alertness"]}}, "takes no background bonus"),
        ({"realm": "essence", "lists": {"W": "own base"}}, "has 0 base lists"),
        ({"lists": {"W": "own realm open"}}, "need a realm"),
        ({"realm": "essence/mentalism"}, "has one realm"),
        ({"profession": "Cleric", "realm": "essence"}, "realm is channeling"),
        ({"race": "Common Men", "ranks": {"level 1": {"climbing": 1}}}, "need a culture"),
        ({"level": 2}, "enough for level 1"),
    ],
)
def test_a_broken_rule_is_one_warning(fields, warning):
    c = plain(race="High Men")
    (ruling,) = c.set(**fields).rulings
    assert warning in ruling
    assert c.warnings == (ruling,)


def test_a_language_option_gives_twenty_ranks():
    assert plain(race="High Men", background={"languages": 1})["languages left"] == 32


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda c: c.develop({"climbng": 1}), "ranks.level 1: .*'climbng'. Did you mean 'climbing'"),
        (lambda c: c.develop({"climbing": 1}, stage="hoby"), "Did you mean 'hobby'"),
        (lambda c: c.develop({"climbing": -1}), ">= 0"),
        (lambda c: c.set(proffesion="Thief"), "Did you mean 'profession'"),
        (lambda c: c.set(race="Dwarfs"), "race: .*Did you mean 'Dwarves'"),
        (lambda c: c.set({"stats.Ag": 102}), "<= 101"),
        (lambda c: c.set(skills={"swiming": 5}), "Did you mean 'swimming'"),
        (lambda c: c.set(special={"hitz": 5}), "Did you mean 'hits'"),
        (lambda c: c.set("at"), "Give set a dict"),
        (lambda c: c.carry("Thorn", weapon="dager"), "gear.Thorn: .*Did you mean 'dagger'"),
        (lambda c: c.carry("ring", bonus=5), "Say which weapon"),
        (lambda c: c.carry("rope", wieght=5), "Did you mean 'weight'"),
        (lambda c: c.carry("rope", price="lots"), "as money"),
        (lambda c: c.drop("rope"), "no item of Wren's called 'rope'"),
        (lambda c: c.roll_stats(), "temporary stats first"),
        (lambda c: c.roll_stats(what="bought"), "Say which stats"),
        (lambda c: c.roll_stats(what="potentals"), "Did you mean 'potentials'"),
        (lambda c: c.level_up(to=101), "<= 100"),
        (lambda c: c["clibming"], "Did you mean 'climbing'"),
    ],
)
def test_a_slip_is_named_and_changes_nothing(act, message):
    c = plain()
    before = c._record
    with pytest.raises(rm.RulesError, match=message):
        act(c)
    assert c._record == before


JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 120)
    | st.sampled_from(["", "Ag", "hobby", "climbing", "own base", "spells", "kind", "level 1", "("]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["Ag", "hobby", "climbing", "spells", "kind", "races", "x"]), inner, max_size=2
        )
    ),
    max_leaves=5,
)


@settings(max_examples=200)
@given(st.sampled_from(type(plain()._current_record()).__struct_fields__), JUNK)
def test_any_field_is_taken_or_refused_by_name(field, value):
    try:
        c = rm.Character("Wren", **{field: value})
    except rm.RulesError as error:
        assert "Wren" in str(error)
    else:
        assert rm.Character("Wren", **c._record)._record == c._record
        assert "Wren" in repr(c)


@pytest.mark.parametrize("profession", BOOK.professions)
def test_an_npc_of_each_race_keeps_the_rules_and_is_fit_to_play(profession):
    for race, level in zip(BOOK.races, (1, 2, 3, 5, 1, 4, 8, 2, 6, 1, 12, 3), strict=True):
        c = rm.Character.npc("Guard", race=race, profession=profession, level=level)
        assert (c.warnings, c.level, c.race) == ((), level, race)
        assert c["DP left"] < 10 and c["hobby left"] == c["adolescence left"] == c["background left"] == 0
        assert c.hits >= 15 and c.move >= 15 and c.mmp >= -50
        assert max(c[attack] for attack in c.attacks) > 0
        assert BOOK.professions[profession].kind == "non" or c["power point development ranks"]


def test_an_npc_follows_its_seed_and_its_wishes():
    def guard(**wishes):
        return rm.Character.npc("Guard", level=3, **wishes)

    assert guard()._record == guard()._record != guard(seed=2)._record
    c = guard(weapon="Flail", at=17, hits=200, stats={"Me": 90})
    assert (next(iter(c.attacks)), c.at, c.hits, c.shield) == ("flail", 17, 200, 0)
    assert c["plate ranks"] and c.stats["Me"] > 80
    with pytest.raises(rm.RulesError, match="Did you mean 'profession'"):
        guard(profesion="Thief")
