"""Two projects that define one type or attribute differently do not decide for each other."""

import json
import subprocess
import sys

import pytest

from irls.base.job import finish
from irls.ir.terms.types import F32, I32, dialect_type
from irls.specs.registry import Registry
from irls.workspace.document import Document
from support.documents import errors_of

# `pipe.get` gives the table's `value`, which its text does not spell. The repeated line is read by a template.
USE = """\
func.func @f(%t: {table}) -> {value} {{
  %a = pipe.get %t : {table}
  %b = pipe.get %t : {table}
  %c = pipe.get %t : {table}
  return %b : {value}
}}
"""
PARAMETERS = {"a": ("key", "value"), "b": ("value", "key")}
VALUES = {"a": "f32", "b": "i32"}


def pack(first, second):
    table = {
        "format": f"`<` ${first} `,` ${second} `>`",
        "parameters": [[first, {"kind": "type"}], [second, {"kind": "type"}]],
    }
    box = {"format": "`<` $held `>`", "parameters": [["held", {"kind": "type"}]]}
    get = {
        "format": "$table attr-dict `:` qualified(type($table))",
        "operands": [["table", {"constraint": [["is", ["it"], "pipe.table"]]}]],
        "results": [["result", {}]],
        "relations": [{"from": "table", "to": "result", "function": ["parameter", ["it"], "value"]}],
    }
    sections = {"ops": {"get": get}, "types": {"table": table, "box": box}, "attributes": {"table": table}}
    return json.dumps({"dialect": "pipe", "format": 1, **sections})


@pytest.fixture
def projects(tmp_path):
    for name, parameters in PARAMETERS.items():
        (tmp_path / name / "packs").mkdir(parents=True)
        (tmp_path / name / "packs/pipe.json").write_text(pack(*parameters))
        (tmp_path / name / "irls.toml").write_text('dialects = ["packs"]\n')
        (tmp_path / name / "use.mlir").write_text(USE.format(table="!pipe.table<i32, f32>", value=VALUES[name]))
    return tmp_path


def registry_of(projects, name):
    registry = Registry((projects / name / "packs",))
    assert registry.problems == []
    return registry


@pytest.mark.parametrize("order", ["ab", "ba"])
def test_one_command_checks_both_projects(projects, order):
    command = [sys.executable, "-m", "irls", "check", "-j1", *[f"{name}/use.mlir" for name in order]]
    done = subprocess.run(command, cwd=projects, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


def test_open_documents_are_each_judged_by_their_own_project(projects):
    opened = {}
    for name in "ab":
        registry = registry_of(projects, name)
        for value in ("f32", "i32"):
            opened[name, value] = Document(USE.format(table="!pipe.table<i32, f32>", value=value), registry)
            finish(opened[name, value].settle())
    found = {key: [error.code for error in errors_of(document)] for key, document in opened.items()}
    assert found == {
        ("a", "f32"): [],
        ("a", "i32"): ["type-mismatch"],
        ("b", "f32"): ["type-mismatch"],
        ("b", "i32"): [],
    }


@pytest.mark.parametrize(
    ("spelling", "table_in"),
    [
        ("{}", lambda term: term.value),
        ("tuple<{}>", lambda term: term.value.members[0]),
        ("tensor<2x{}>", lambda term: term.value.element),
        ("({}) -> ()", lambda term: term.value.inputs[0]),
        ("!pipe.box<{}>", lambda term: term.value.parameters["held"]),
        ("!llvm.array<2 x {}>", lambda term: term.value.parameters["elementType"]),
        ("{{k = [{}]}}", lambda term: term.entries["k"].elements[0].value),
        ("#pipe.table<i32, f32>", lambda term: term),
    ],
)
def test_a_term_holds_the_table_of_its_own_project(projects, spelling, table_in):
    text = spelling.format("!pipe.table<i32, f32>")
    registries = [registry_of(projects, name) for name in "ab"]
    terms = [registry.read_attribute(text) for registry in registries]
    assert [table_in(term).parameters["value"] for term in terms] == [F32, I32]
    assert table_in(terms[0]).type_id is table_in(terms[1]).type_id
    # From the memo, in another spelling, and without the memo.
    for registry, term in zip(registries, terms, strict=True):
        assert registry.read_attribute(text) is term
        assert registry.read_attribute(text.replace(", ", " ,")) is term
        registry.forget_terms()
        assert registry.read_attribute(text) is term


@pytest.mark.parametrize("built_first", [False, True])
def test_a_plugin_builds_the_term_that_a_format_reads(projects, built_first):
    """Even if it leaves out the parameters."""
    registry = registry_of(projects, "a")
    width = 3 + built_first
    held = registry.read_type(f"i{width}")
    steps = [
        lambda: registry.read_type(f"!pipe.box<i{width}>"),
        lambda: dialect_type("pipe", "box", ("<", held, ">"), {}),
    ]
    first, second = [step() for step in (steps[::-1] if built_first else steps)]
    assert first is second
