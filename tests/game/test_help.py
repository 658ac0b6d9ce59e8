"""Shift+Tab, completion, and the errors for wrong arguments."""

import doctest
import inspect
import re
import textwrap
from typing import get_args

import pytest
from engine.test_rerun_policy import started

import rmwidgets as rm
from rmwidgets._core import names
from rmwidgets._game import command_help
from rmwidgets._game.command_help import HELP, SETTINGS, CommandMethod
from rmwidgets._systems.registry import SYSTEMS

COMMANDS = {
    each.topic: each
    for kind in (rm.Game, rm.Character)
    for each in vars(kind).values()
    if isinstance(each, CommandMethod)
}
POSSIBLE = [
    (topic, system)
    for topic in COMMANDS
    for system, rules in SYSTEMS.items()
    if rules.characters or topic.startswith("game.")
]
OFFERED = [(topic, system) for topic, system in POSSIBLE if COMMANDS[topic].is_in(system)]
LACKING = [each for each in POSSIBLE if each not in OFFERED]


ON_THE_ROAD = ("game.route", "game.meet", "game.travel")


def on_the_road(game, system):
    road = rm.Encounter("The road", map=rm.Map(12, 12, scale=6, unit="mi"), system=system)
    game.start(road)
    game.move("party", "0101")
    game.travel(to="0505", rolls=[1, 95, 6])


def scene(system, topic=""):
    """The names that the examples use."""
    if system == "runequest":
        numbers = {"attacks": {"broadsword": 60}}
    else:
        numbers = {"hits": 90, "attacks": {"broadsword": 60}}
    brenna, osric, orc, wolf = (
        rm.Combatant(name, system=system, **numbers) for name in ("Brenna", "Osric", "Orc", "Wolf")
    )
    ford = rm.Encounter("Ambush", map=rm.Map(12, 12), system=system)
    ford.add([brenna, osric], side="party", near="0505")
    ford.add(orc * 2, near="0605")
    ford.reserve(wolf)
    ford.add(rm.Combatant("Rat", system=system, **numbers), near="1212", dormant=True)
    ford.add(rm.Combatant("Horse", system=system, **numbers), near="0404", neutral=True)
    ford.trap("dart", "0504", "fall")
    ford.stairs("0505", below := rm.Encounter("The cellar", map=rm.Map(6, 6), system=system))
    game = rm.Game(system=system, seed=1)
    game.start(ford)
    game.map.door((3, 4.2), (3, 5.2), locked=True)
    if topic == "game.disarm":
        game.search(mod=500, rolls=[50, 50])
    elif topic == "game.dismount":
        game.mount("Brenna", "Horse")
    elif topic in ON_THE_ROAD:
        on_the_road(game, system)
    if not SYSTEMS[system].characters:
        return {"rm": rm, "game": game, "below": below}
    origin = {"race": "Dwarves", "profession": "Fighter", "stats": {"St": 90}} if system == "rmss" else {}
    game.add(rm.Character("Hale", system=system, **origin), side="party")
    return {"rm": rm, "game": game, "below": below, "hale": game.character("Hale")}


def bound(topic, variables):
    owner, name = topic.split(".")
    return getattr(variables["game" if owner == "game" else "hale"], name)


def example(command):
    return textwrap.dedent(command.__doc__.partition("Example:\n")[2].partition("\n\nArgs:")[0])


def described(text):
    """The options that a help text lists, each with the start of its line."""
    return dict(re.findall(r"^    (\w+):(.*)", text, re.MULTILINE))


def has_a_line(text):
    return text.strip() and not text.startswith("  Choices")


@pytest.mark.parametrize(("topic", "system"), OFFERED)
def test_every_option_has_a_line_and_the_example_runs(topic, system):
    variables = scene(system, topic)
    command = bound(topic, variables)
    lines = described(command.__doc__.partition("\nArgs:")[2])
    assert [name for name, line in lines.items() if has_a_line(line)] == [
        *inspect.signature(command).parameters
    ]
    assert f".{command.__name__}(" in example(command)
    exec(example(command), variables)


@pytest.mark.parametrize(("topic", "system"), OFFERED)
def test_the_options_shown_are_those_that_the_rules_take(topic, system, monkeypatch):
    """The rules say which names they know when they are given one that they do not."""
    variables, known = scene(system), []
    command, declared = bound(topic, variables), inspect.signature(COMMANDS[topic].method).parameters
    if topic == "game.amend" or not any(each.kind is each.VAR_KEYWORD for each in declared.values()):
        return

    def unknown(name, choices, what):
        known.extend(choices)
        return rm.RulesError(name)

    monkeypatch.setattr(names, "unknown", unknown)
    with pytest.raises(rm.RulesError, match="zzz"):
        exec(re.sub(r"(, )?\)$", ", zzz=1)", example(command)).replace("(, ", "("), variables)
    shown = {
        name for name, each in inspect.signature(command).parameters.items() if each.kind != each.VAR_KEYWORD
    }
    taken = {name.replace(" ", "_") for name in known} - ({"name"} if "character." in topic else set())
    assert taken <= shown
    common = get_args(list(declared.values())[-1].annotation)[1:]
    assert shown - taken <= {*declared, *common}


@pytest.mark.parametrize("kind", [rm.Combatant, rm.Character])
def test_a_class_lists_its_keywords(kind):
    for system, rules in SYSTEMS.items():
        if part := rules.sheets if kind is rm.Combatant else rules.characters and rules.characters.part:
            lines = described(re.search(rf"Keywords for .*{system}.*:\n((?:.+\n?)+)", kind.__doc__)[1])
            assert (
                tuple(name for name, line in lines.items() if has_a_line(line)) == part.kind.__struct_fields__
            )
    examples = doctest.DocTestParser().get_doctest(kind.__doc__, dict(vars(rm)), kind.__name__, None, None)
    assert doctest.DocTestRunner().run(examples).failed == 0


def test_every_line_and_example_is_shown_somewhere():
    variables = {system: scene(system) for system in SYSTEMS}
    texts = {"Combatant": rm.Combatant.__doc__, "Character": rm.Character.__doc__}
    for topic, system in OFFERED:
        texts[topic] = f"{texts.get(topic, '')} {bound(topic, variables[system]).__doc__}"
    texts["options"] = " ".join(texts.values())

    def unused(topic, table):
        for key, value in table.items():
            if isinstance(value, dict):
                yield from unused(
                    topic if set(key.split()) <= set(SYSTEMS) else f"{topic}.{key}".strip("."), value
                )
            elif key == "example" or key not in SETTINGS:
                text = value if key == "example" else f"{key}: {value}"
                if "".join(text.split()) not in "".join(texts.get(topic, "").split()):
                    yield topic, key

    assert list(unused("", HELP)) == []


@pytest.mark.parametrize(("topic", "system"), LACKING)
def test_a_command_that_the_system_lacks_is_not_offered_and_says_so(topic, system):
    variables = scene(system)
    command = bound(topic, variables)
    assert command.__name__ not in dir(command.__self__)
    assert command.__doc__ == f"The {system} system has no {command.__name__!r}."
    owner, name = topic.split(".")
    with pytest.raises(rm.RulesError, match=f"The {system} system"):
        exec(HELP[owner][name]["example"].splitlines()[-1], variables)


def test_an_option_with_no_line_does_not_stop_play(monkeypatch):
    monkeypatch.setattr(command_help, "HELP", {})
    assert CommandMethod("game", rm.Game.roll).__get__(rm.Game())("d6").total


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (
            'game.attack("Brenna", "Orc 1", stile="full")',
            "attack: There is no option called 'stile'. Did you mean 'style'",
        ),
        ('game.attack("Brenna", "Orc 1", roll=[5])', "Did you mean 'rolls'"),
        ('game.attack(atacker="Brenna", target="Orc 1")', "Did you mean 'attacker'"),
        ('game.roll(lable="coins")', "Did you mean 'label'"),
        ('game.add(rm.Combatant("Rat", hits=1), sied="party")', "Did you mean .*'side'"),
        ("game.amend(1, rols=[5])", "Did you mean 'rolls'"),
        ('game.edit("Brenna", secert=True)', "Did you mean 'secret'"),
        (
            'game.attack("Brenna")',
            r"missing a required argument: 'target'. Call it as attack\(attacker, target, ",
        ),
        ('game.wound("Brenna", 5)', r"too many positional arguments. Call it as wound\(name\)"),
        ('game.wound("Brenna", name="Osric")', "multiple values"),
        ("game.roster(side=1)", "no option called 'side'"),
        ("game.atack", "There is no command called 'atack'. Did you mean 'attack'"),
        ('game["Brenna"].hits_takn', "Did you mean 'hits_taken'"),
        ('game.attack("Brenna", "Orc 1", xyzzy=1)', "There are: attacker, .*rolls, override, secret"),
        ('game.roll("1d6").totl', "Did you mean 'total'"),
        ('game.amend(game.roll("1d6"), rolls=[2])', r"number, which is a result's \.entry"),
        ("game.resume()", r"Call it as resume\(\*, at\)"),
        ('rm.Encounter("A").add(rm.Combatant("Rat", hits=1), sid="party")', "Did you mean 'side'"),
        ("hale.level_up(too=2)", "Did you mean 'to'"),
        ("hale.develop()", "missing a required argument: 'ranks'"),
        ("hale.levelup", "Did you mean 'level_up'"),
        ("hale.profesion", "Did you mean 'profession'"),
    ],
)
def test_a_slip_is_answered_with_the_nearest_name(code, message):
    with pytest.raises(rm.RulesError, match=message):
        eval(code, scene("rmss"))


def test_assigning_to_a_combatant_points_to_edit(game):
    with pytest.raises(AttributeError, match=r"game.edit\('Brenna', hits_taken=...\)"):
        game["Brenna"].hits_taken = 3


def test_a_mistyped_skill_names_the_nearest():
    game = rm.Game()
    game.add(rm.Combatant("Ada", hits=9, skills={"climbing": 40}))
    assert "Did you mean climbing?" in repr(game.maneuver("Ada", "climing", rolls=[50]))


def test_loose_spellings_still_pass_and_missing_attributes_are_still_missing(game):
    game.attack("Brenna", "Orc 1", rolls=[20], Mod=-5, STYLE="full", meters=None)
    game.amend(game.initiative(rolls={"Brenna": 5}).entry, rolled={"Brenna": 9})
    assert not hasattr(game, "atack") and not hasattr(game["Brenna"], "mp")
    assert game.next == game.next


def test_a_kernel_shows_and_completes_what_the_system_has():
    with started() as kernel:
        kernel.run(
            'import rmwidgets as rm\ngame = rm.Game(system="runequest")\n'
            'hild = rm.Character("Hild", system="runequest")\ngame.add(hild)'
        )
        assert kernel.run("get_ipython().Completer.use_jedi") == "True"

        def shift_tab(code):
            reply = kernel.client.inspect(code, reply=True, timeout=60)
            return re.sub(r"\x1b\[[0-9;]*m", "", reply["content"]["data"]["text/plain"])

        def tab(code):
            return {
                each.lstrip(".")
                for each in kernel.client.complete(code, reply=True, timeout=60)["content"]["matches"]
            }

        shown = shift_tab("game.attack(")
        assert "defense=None" in shown and "defense: The target's answer" in shown
        assert 'game.attack("Brenna"' in shown
        assert "style" not in shown and "**" not in shown
        assert "hours: The hours of study" in shift_tab("hild.improve(")
        assert "quadruped: True if" in shift_tab("rm.Combatant(")
        assert "profession: Such as" in shift_tab("rm.Character(")

        assert {"attack", "roster"} <= tab("game.") and not {"initiative", "pursue"} & tab("game.")
        assert "improve" in tab("hild.") and "develop" not in tab("hild.")
        assert "defense=" in tab('game.attack("Hild", "Boar", de')
        assert "stun=" not in tab('game.wound("Hild", st')
        assert any("Hild" in each for each in tab('game["H'))
