"""The rules' worked examples of stats, skills, creation and levels."""

import pytest
from support.characters import STATS, plain, steps

import rmwidgets as rm

PURCHASES = {
    "leather helm": (1500, 0),
    "normal shield": (5500, 15),
    "dagger": (3000, 0.75),
    "quiver": (500, 3.5),
    "backpack": (330, 3.5),
    "bedroll": (200, 5),
    "tarp": (100, 4),
    "flint and steel": (100, 0.5),
    "rope": (2400, 6),
    "torches": (15, 5),
    "waterskin": (10, 0.75),
    "rations": (100, 14),
}


def example(name, *values):
    return pytest.param(*values, id=f"rmss.{name}")


@pytest.fixture(scope="module")
def story():
    """The example character, made step by step. What each step showed is noted on the way."""
    seen = {}
    c = rm.Character("Aldous", race="High Men", profession="Ranger")
    c.roll_stats(what="pool", rolls=[65])
    seen["stat-pool"] = c["stats left"]
    c.set(stats=STATS)
    seen["stat-buy"] = list(steps(c, "stats left").values())
    c.roll_stats(rolls=[3, 3, 27, 31, 33, 39, 7, 25, 11, 1])
    seen["potentials"] = list(c.potentials.values())
    seen["basic-bonuses"] = [c.explain(stat).modifiers[0].value for stat in STATS]
    seen["total-strength"] = c["Strength"]

    c.set(weapon_order=["1-H Edged", "Missile"])
    c.develop({"broadsword": 2, "two-handed sword": 1, "composite bow": 1, "spear": 1}, stage="adolescence")
    hobbies = {"Weapon • 1-H Edged": 2, "Broadsword": 2, "Subterfuge • Stealth": 2, "Stalking": 2}
    c.develop(hobbies | {"Power Point Development": 1, "Body Development": 1}, stage="hobby")
    seen["hobby-total"] = steps(c, "hobby left")["ranks"], c["hobby left"]
    tongues = {"spoken (High)": 2, "written (High)": 4, "spoken (Common)": 2, "written (Common)": 4}
    c.develop(tongues, stage="languages")
    seen["languages"] = c["languages left"], [c[f"{each} ranks"] for each in tongues]

    c.set(talents={"Iron will": {"options": 2, "bonuses": {"SD": 5}}})
    c.set(background={"items": 1, "skills": ["broadsword"]})
    seen["options"] = steps(c, "background left")
    seen["varak-dp"] = c["DP"]
    lists = ["Byways", "Wildcraft", "Bulwarks"]
    c.set(packages=["Adventurer"], lists=dict.fromkeys(lists, "own base"))
    c.develop({"1-H Edged": 1, "broadsword": 1}, stage="Adventurer")
    c.develop(dict.fromkeys(["1-H Edged", "broadsword", "composite bow", "body development", *lists], 1))
    seen["apprenticeship"] = list(steps(c, "DP left").values()), c["DP left"]

    c.roll_stats(what="appearance", rolls=[23])
    seen["appearance"] = c.appearance
    seen["age"] = c["least age"]
    c.set(height="6'4\"", weight=220, age=22, at=9, helm="leather")
    c.carry("broadsword"), c.carry("composite bow"), c.carry("rod", weight=1)
    free = c.explain("load").modifiers[0].label
    c.set(money={"gp": 2}, shield="normal")
    for item, (price, weight) in PURCHASES.items():
        c.carry(item, price=price, weight=weight)
    seen["shopping"] = 20_000 - c["money"], c.money
    c.set(money={})
    seen["kit-weight"] = free, c.explain("load").modifiers[0].label
    seen["armor-skill"] = steps(c, "rigid leather")
    return c, seen


@pytest.mark.parametrize(
    "expected",
    [
        example("stat-pool", 665),
        example("stat-buy", [665, -126, -90, -38, -43, -39, -20, -90, -50, -75, -94]),
        example("potentials", [98, 93, 67, 71, 73, 59, 97, 75, 91, 92]),
        example("basic-bonuses", [8, 5, 0, 0, 0, -3, 5, 0, 2, 6]),
        example("total-strength", 10),
        example("hobby-total", (10, 0)),
        example("languages", (0, [10, 10, 10, 10])),
        example("options", {"options": 4, "items": -1, "broadsword": -1, "Iron will": -2}),
        example("varak-dp", 61),
        example("apprenticeship", ([61, -29, -3, -3, -4, -4, -6, -6, -6], 0)),
        example("appearance", 73),
        example("age", 18),
        example("shopping", (13_755, {"sp": 6, "bp": 2, "cp": 4, "tp": 5})),
        example("kit-weight", ("7.5 lb, rounded", "65.5 lb, rounded")),
        example("armor-skill", {"1 rank": 3, "1 category rank": 2, "Ag/St/Ag": 22}),
    ],
)
def test_a_step_of_creation(story, expected, request):
    assert story[1][request.node.callspec.id.removeprefix("rmss.")] == expected


def test_the_finished_example_breaks_no_rule_and_has_its_totals(story):
    c = story[0]
    assert c.warnings == ()
    assert (c.level, c.experience) == (1, 10_000)
    assert (c["encumbrance"], c["weight penalty"], c["MMP"]) == (-16, 0, -23)
    # Six ranks at 7, then 10 + 2 × 9 + 5 + 5. One rank at 6, and In +5.
    assert (c.hits, c.pp) == (80, 11)
    assert steps(c, "broadsword") == {
        "6 ranks": 18,
        "6 category ranks": 12,
        "St/Ag/St": 26,
        "Ranger": 5,
        "background": 10,
    }
    assert c.attacks["broadsword"] == 71


@pytest.mark.parametrize(
    ("second", "points"), [example("dp-round-down", 57, 73), example("dp-round-up", 60, 74)]
)
def test_development_points(second, points):
    assert plain(stats={"Ag": 46, "Co": second, "Me": 73, "Re": 91, "SD": 99})["DP"] == points


@pytest.mark.parametrize("bonus", [example("category-25", 33)])
def test_a_half_is_rounded_up(bonus):
    assert plain(ranks={"given": {"Urban": 25}})["Urban"] == bonus


@pytest.mark.parametrize("bonuses", [example("strength-race", [13, 1])])
def test_race_adds_to_a_stat_bonus(bonuses):
    assert [plain(race=race, stats={"St": 99})["St"] for race in ("High Man", "Halfling")] == bonuses


@pytest.mark.parametrize("ranks", [example("class-precedence", {"Lay Healer": 4, "Fighter": 1})])
def test_a_professions_rate_beats_the_skills_own(ranks):
    bought = {"level 1": {"adrenal stabilization": 2}}
    assert {each: plain(each, ranks=bought)["adrenal stabilization ranks"] for each in ranks} == ranks


@pytest.mark.parametrize("ranks", [example("class-ranks", [1, 2, 3])])
def test_rates(ranks):
    c, bought = plain("Thief", race="Dwarf"), {"swimming": 2, "caving": 1, "lock lore": 1}
    c.develop(bought)
    assert [c[f"{skill} ranks"] for skill in bought] == ranks


@pytest.mark.parametrize("price", [example("cost-steps", 6)])
def test_the_second_rank_of_a_level_is_dearer(price):
    c = plain("Ranger", ranks={"given": {"stalking": 2}})
    c.develop({"stalking": 2})
    assert (c["stalking ranks"], c["DP"] - c["DP left"]) == (4, price)


@pytest.mark.parametrize(
    "most", [example("hobby-limits", {"spoken (Elvish)": 3, "stalking": 2, "attunement": 1})]
)
def test_hobby_ranks_keep_to_a_levels_limit(most):
    c = plain("Ranger", race="High Men")
    assert c.develop(most, stage="hobby").rulings == ()
    assert len(c.develop({skill: count + 1 for skill, count in most.items()}, stage="hobby").rulings) == 3


@pytest.mark.parametrize("level", [example("level", 6)])
def test_level_follows_experience(level):
    c = plain(experience=75_614)
    c.level_up()
    assert c.level == level


@pytest.mark.parametrize(
    ("start", "dice", "expected"),
    [
        example("gain-sum", 54, [(4, 7)], [65]),
        example("gain-low-double", 65, [(2, 2)], [63]),
        example("gain-higher", 61, [(2, 9)], [70]),
        example("gain-lower", 70, [(4, 7)], [74]),
        example("gain-capped", 74, [(8, 8)], [78]),
        example("gain-chain", 54, [(4, 7), (2, 2), (2, 9), (4, 7), (8, 8)], [65, 63, 72, 76, 78]),
    ],
)
def test_stat_gains(start, dice, expected):
    c, seen = plain(stats={"Qu": start}, potentials={"Qu": 78}), []
    for level, pair in enumerate(dice, 2):
        c.level_up(to=level, rolls=pair)
        seen.append(c.stats["Qu"])
    assert seen == expected


@pytest.mark.parametrize("prices", [example("list-cost", {10: 8, 11: 12, 14: 12, 16: 18, 38: 25})])
def test_a_lists_price_rises_with_its_rank(prices):
    def ranger(rank):
        return plain("Ranger", lists={"Mending": "own realm open"}, ranks={"given": {"Mending": rank - 1}})

    assert {rank: ranger(rank)["Mending cost"] for rank in prices} == prices
    assert ranger(10).develop({"Mending": 2}).rulings == (
        "Level 1: Mending costs 12, which does not allow 2 ranks.",
    )


BASE = {f"Base {n}": "own base" for n in range(5)}
OTHERS = {f"Other {n}": "own realm open" if n < 3 else "own realm closed" for n in range(6)}


@pytest.mark.parametrize(
    ("order", "ranks", "price"),
    [
        example("many-lists", "dearest first", dict.fromkeys(BASE | OTHERS, 1), 64),
        example("many-lists-reversed", "as given", dict.fromkeys(BASE | OTHERS, 1), 71),
        example("few-lists", "dearest first", dict(zip(BASE, [3, 2, 2, 2, 2], strict=True)), 33),
    ],
)
def test_many_lists_in_one_level(order, ranks, price):
    c = plain("Magician", lists=BASE | OTHERS, list_order=order)
    c.develop(ranks)
    assert c["DP"] - c["DP left"] == price
