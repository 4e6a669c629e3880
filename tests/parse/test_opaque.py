"""Ops whose syntax is unknown raise no error, and still give up their names and regions."""

import pytest

from irls.ir.handles import symbol_name
from irls.ir.runs import ops_in
from irls.ir.walk import walk
from support.documents import document


def quiet_unit(text):
    opened = document(text)
    (part,) = opened.parts
    assert [finding.message for finding in opened.findings(part) if finding.severity == "error"] == []
    return part.unit


def outline(text):
    """(name, results, operands, regions) of each op"""
    return [(op.name, len(op.results), len(op.operands), len(op.regions)) for op in walk(quiet_unit(text).top)[1:]]


def test_an_op_runs_over_lines_until_the_next_starts():
    text = "%a, %b:2 = acme.make\n  shape(4, 4) :\n  acme.big\nacme.use %a,\n  %b#1 %c = acme.more %b#0\n"
    assert outline(text) == [("acme.make", 3, 0, 0), ("acme.use", 0, 2, 0), ("acme.more", 1, 1, 0)]


def test_a_format_string_on_its_own_line_starts_no_generic_op():
    text = '%a = acme.make\nacme.print\n  "a is %d"(%a) : i32\n"acme.next"(%a) : (i32) -> ()\n'
    assert outline(text) == [("acme.make", 1, 0, 0), ("acme.print", 0, 1, 0), ("acme.next", 0, 1, 0)]


@pytest.mark.parametrize(
    "group",
    [
        "{x = 1}",
        "{unit}",
        "{%a}",
        "attributes {\n  acme.flag\n}",
        "{\n  acme.key = 1,\n  acme.flag\n}",
        "!acme.t<{a.b c}>",
    ],
)
def test_a_dictionary_or_group_is_no_region(group):
    assert [regions for *_, regions in outline(f"%a = acme.make\nacme.use {group}\n")] == [0, 0]


@pytest.mark.parametrize(
    "body", ["{ acme.yield }", "{\n  acme.done\n}", "{\n^entry:\n  acme.done\n}", "{ %x = acme.one }"]
)
def test_braces_around_ops_are_a_region(body):
    assert [(regions, name[:5]) for name, _, _, regions in outline(f"acme.scope {body}")] == [
        (1, "acme."),
        (0, "acme."),
    ]


def test_names_before_a_region_are_its_arguments_unless_defined_outside():
    unit = quiet_unit(
        "%n = arith.constant 4 : index\nacme.loop %i until %n {\n  %s = arith.addi %i, %n : index\n  acme.next %s\n}"
    )
    constant, loop = ops_in(unit.body)
    add = ops_in(loop.regions[0])[0]
    assert not add.form.opaque
    assert (add.operands[0].region, add.operands[1].owner) == (loop.regions[0], constant)


def test_successors_and_symbols_are_recovered():
    unit = quiet_unit("acme.func private @f(%x: i1) {\n  acme.call @g(%x)\n  acme.br ^next\n^next:\n  acme.return\n}")
    function, call, branch, _ = walk(unit.top)[1:]
    assert (symbol_name(function), symbol_name(call)) == ("f", None)
    assert branch.successors == (function.regions[0].labels["^next"],)


def test_an_unknown_op_may_end_a_known_function():
    assert outline("func.func @f(%a: i32) {\n  acme.exit %a\n}")[1] == ("acme.exit", 0, 1, 0)


def test_an_unknown_transform_op_is_an_extension():
    assert outline("transform.acme.tile") == [("transform.acme.tile", 0, 0, 0)]
