"""The shape of the package, as docs/architecture.md describes it."""

import ast
import re
from graphlib import TopologicalSorter

import pytest
from support import ROOT

from rmwidgets._systems.registry import SYSTEMS
from rmwidgets._systems.shared.actions import ACTIONS

PACKAGE = ROOT / "rmwidgets"


def trees(folder):
    return {path: ast.parse(path.read_text(encoding="utf-8")) for path in folder.rglob("*.py")}


def test_no_module_imports_itself_by_any_way_round():
    modules = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts): tree for path, tree in trees(PACKAGE).items()
    }
    imports = {
        name: {
            each
            for node in ast.walk(tree)
            if isinstance(node, ast.ImportFrom)
            for each in (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))
            if each in modules
        }
        for name, tree in modules.items()
    }
    assert "rmwidgets._core.state" in imports["rmwidgets._core.steps"]
    assert set(TopologicalSorter(imports).static_order()) == set(modules)


def test_the_three_systems_have_the_files_that_the_architecture_lists():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    table = page[page.index("| Files | Job |") : page.index("## Glossary")]
    listed = set(re.findall(r"`(\w+)`", table))
    in_each = [{path.stem for path in (PACKAGE / "_systems" / name).glob("*.py")} for name in SYSTEMS]
    assert set.intersection(*in_each) - {"__init__"} == listed


def test_the_architecture_names_only_files_that_there_are():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    paths = re.findall(r"`([\w/]+\.(?:py|tsx?|toml))`", page)
    assert paths
    for path in paths:
        assert any(
            any((ROOT / top).rglob(path.removeprefix(f"{top}/"))) for top in ("rmwidgets", "js/src", "tests")
        ), path


def test_views_name_no_action_of_a_system():
    own = {name for rules in SYSTEMS.values() for name in rules.actions} - set(ACTIONS)
    named = [
        (path.name, each.value)
        for path, tree in trees(PACKAGE / "_views").items()
        for node in ast.walk(tree)
        if re.search(
            r"\.(do|action|actions)\b|^Form\(",
            ast.unparse(node) if isinstance(node, ast.Compare | ast.Call) else "",
        )
        for each in ast.walk(node)
        if isinstance(each, ast.Constant) and each.value in own
    ]
    assert named == []


def test_rules_cannot_tell_how_often_they_have_been_run():
    hidden = r"\bplay\.(answers|kept|given|spare|rolled|mode)\b"
    assert [
        p.name for p in (PACKAGE / "_systems").rglob("*.py") if re.search(hidden, p.read_text("utf-8"))
    ] == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_roles_are_given_to_actions_that_the_system_has(system):
    rules = SYSTEMS[system]
    named = {
        name for role in vars(rules.roles).values() for name in ([role] if isinstance(role, str) else role)
    }
    assert named - {""} <= set(rules.actions)
    assert "rest" in named
