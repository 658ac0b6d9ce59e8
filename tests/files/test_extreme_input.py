"""Paths, numbers and texts that are far longer than usual, and numbers with separators."""

import re
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rmwidgets as rm
from rmwidgets._files import exporting

DIGITS = "9" * 5000


@pytest.mark.parametrize(
    "use",
    [
        rm.Tables,
        rm.Map.load,
        rm.Character.load,
        rm.Combatant.from_spreadsheet,
        lambda path: rm.Character("A", house=path),
        lambda path: rm.Character("A").save(path),
        lambda path: rm.Combatant("A", hits=1, portrait=path),
        lambda path: rm.Map(3, 3).save(path),
    ],
)
def test_a_path_that_is_too_long_is_refused(use):
    with pytest.raises(rm.RulesError, match="too long"):
        use("x" * 300 + ".csv")


@pytest.mark.parametrize(
    ("name", "text", "load"),
    [
        ("a.toml", f"level = {DIGITS}", rm.Character.load),
        ("a.csv", f"name,hits\nOrc,{DIGITS}", rm.Combatant.from_spreadsheet),
        ("a.json", f'{{"rows": [{{"lower": {DIGITS}}}]}}', rm.Tables),
        ("a.uvtt", f'{{"resolution": {DIGITS}}}', rm.Map.load),
    ],
    ids=["character", "foes", "table", "map"],
)
def test_a_file_with_thousands_of_digits_is_named(name, text, load):
    Path(name).write_text(text)
    with pytest.raises(rm.RulesError, match=name):
        load(name)


@pytest.mark.parametrize(
    "use", [rm.Tables, lambda n: rm.Tables().attack("club", n, at=1), lambda n: rm.Combatant("A", hits=n)]
)
def test_a_number_of_thousands_of_digits_is_refused(use):
    with pytest.raises(rm.RulesError):
        use(10**5000)


@pytest.mark.parametrize("form", ["{} = 1", "[{}]", "a = {{ {} = 1 }}"])
@pytest.mark.parametrize("part", ["a", '"a"', " 'a' "])
def test_a_key_of_thousands_of_parts_is_refused_before_it_is_parsed(form, part):
    Path("a.toml").write_text(form.format(".".join([part] * 20_000)))
    with pytest.raises(rm.RulesError, match="nested too deeply"):
        rm.Character.load("a.toml")


@given(st.text(' \n\t;"=-a', max_size=10))
def test_every_cell_that_could_start_a_formula_is_quoted(text):
    naive = re.sub(r"""(^|[;\t\r\n])(?=[\s"]*[-=+@].)""", r"\1'", text, flags=re.DOTALL)
    expected = pd.DataFrame({"note": [naive]}).to_csv(index=False, lineterminator="\r\n")
    assert exporting.csv(pd.DataFrame({"note": [text]})).decode("utf-8-sig") == expected


@pytest.mark.parametrize("points", ["1,000", "1 000", "1'000"])
def test_an_award_may_have_a_thousands_separator(game, points):
    before = game.levels().loc["Brenna"].tolist()
    game.award("Brenna", points)
    typed = game.levels().loc["Brenna"].tolist()
    game.undo()
    game.award("Brenna", 1000)
    assert before != typed == game.levels().loc["Brenna"].tolist()
