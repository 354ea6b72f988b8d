"""The manual's examples are run, or held to the files that they come from."""

import ast
import builtins
import collections.abc
import inspect
import re
import sys
import typing
from functools import cache
from pathlib import Path
from types import ModuleType

import pytest

import arcade_ecs
from arcade_ecs import testing
from arcade_ecs.engine import system
from arcade_ecs.storage.settings.file import Settings
from arcade_mines.files import parse_board, parse_position
from arcade_mines.solver.odds import solve

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PUBLIC = {
    name: getattr(module, name) for module in (arcade_ecs, testing) for name in module.__all__
}
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def blocks(page, language):
    fenced = re.findall(r"^```(\w*)\n(.*?)^```", (DOCS / page).read_text("utf-8"), re.M | re.S)
    found = [text for name, text in fenced if name == language]
    assert found
    return found


def test_the_guide_begins_with_the_example():
    source = (ROOT / "examples/catch.py").read_text("utf-8")
    assert blocks("guide.md", "python")[0] == source
    lines = sum(map(bool, source.splitlines()))
    assert f"has {lines} lines of code" in (ROOT / "README.md").read_text("utf-8")


async def test_the_examples_of_the_guide_run_and_its_tests_pass(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "manual", module := ModuleType("manual"))
    for block in blocks("guide.md", "python"):
        exec(compile(block, "guide.md", "exec"), vars(module))
    await testing.check(module.GAME, steps=60)
    tests = [test for name, test in vars(module).items() if name.startswith("test_")]
    assert len(tests) >= 4
    for test in tests:
        await test(*[tmp_path] * test.__code__.co_argcount)


def name_of(node):
    if isinstance(node, ast.Assign):
        return ast.unparse(node.targets[0])
    return (
        ast.unparse(node.target) if isinstance(node, ast.AnnAssign) else getattr(node, "name", "")
    )


@cache
def definition(thing):
    return ast.parse(inspect.getsource(thing)).body[0]


def signature(function, parameters=None):
    """With `parameters`, optional ones after the first so many are left out."""
    arguments = ast.parse(ast.unparse(function)).body[0].args
    while parameters and len(arguments.args) > parameters and arguments.defaults:
        del arguments.args[-1], arguments.defaults[-1]
    return type(function), ast.unparse(arguments), ast.unparse(function.returns)


def check_member(shown, kind):
    name = name_of(shown)
    classes = [definition(base) for base in kind.__mro__ if base.__module__.startswith("arcade_")]
    found = [node for one in classes for node in one.body if name_of(node) == name]
    if isinstance(shown, FUNCTIONS):
        # The last parameters of a clock are the arcade's own.
        count = (
            len(shown.args.args)
            if kind is arcade_ecs.Clock and name in ("__init__", "act")
            else None
        )
        assert signature(shown) in [signature(node, count) for node in found]
    elif not found:  # An attribute of instances.
        nodes = [node for one in classes for node in ast.walk(one)]
        stored = [node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Store)]
        assert f"self.{name}" in map(ast.unparse, stored)
    elif isinstance(found[0], FUNCTIONS):  # A property.
        assert ast.unparse(shown.annotation) == ast.unparse(found[0].returns)
    elif shown.value:
        assert ast.unparse(shown) == ast.unparse(found[0])
    else:
        assert ast.unparse(shown.annotation) == ast.unparse(found[0].annotation)


STUBS = [node for block in blocks("reference.md", "pyi") for node in ast.parse(block).body]


STANDARD = vars(builtins) | vars(typing) | vars(collections.abc)
STANDARD |= {"Path": Path}
STANDARD |= {name: vars(system)[name] for name in ("S", "E")}  # Type variables.
STANDARD |= dict.fromkeys(("T", "A", "B", "C", "Args"))


def test_every_name_in_a_public_signature_can_be_imported():
    nodes = [node for stub in STUBS for node in ast.walk(stub)]
    parts = [getattr(node, part, None) for node in nodes for part in ("annotation", "returns")]
    parts += [stub.value for stub in STUBS if isinstance(stub, ast.Assign)]
    words = re.findall(r"(?<![.\w])[A-Z]\w*", " ".join(map(ast.unparse, filter(None, parts))))
    assert {"Direction", "Span"} <= set(words) <= PUBLIC.keys() | STANDARD.keys()


def test_the_reference_shows_every_public_name_and_no_other():
    assert set(map(name_of, STUBS)) == PUBLIC.keys()


@pytest.mark.parametrize("stub", STUBS, ids=name_of)
def test_the_api_signatures_match_the_code(stub):
    real = PUBLIC[name_of(stub)]
    if isinstance(stub, FUNCTIONS):
        forms = [real, *typing.get_overloads(real)]
        assert signature(stub) in [signature(definition(form)) for form in forms]
    elif isinstance(stub, ast.AnnAssign):
        if not isinstance(real, typing.TypeVar):
            assert all(isinstance(control, arcade_ecs.Control) for control in real)
    elif isinstance(stub, ast.Assign):
        assert eval(ast.unparse(stub.value), STANDARD | PUBLIC) == real
    else:
        assert set(map(ast.unparse, stub.bases)) <= set(map(ast.unparse, definition(real).bases))
        for member in filter(name_of, stub.body):
            check_member(member, real)


def test_the_sample_settings_load(tmp_path):
    (path := tmp_path / "config.toml").write_text(*blocks("arcade.md", "toml"))
    keymap = Settings(path, ["missiles"]).of("missiles", arcade_ecs.load_game("missiles")).keymap
    assert (keymap.by_key["f"].name, keymap.by_key["tab"].name) == ("fire", "pause")


def test_the_sample_board_and_position_load():
    board, position = blocks("mines.md", "")
    assert len(parse_board(board)) == 3
    assert solve(parse_position(position)).safe


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [one.lower().replace(",", "").replace(" ", "-") for one in headings]
