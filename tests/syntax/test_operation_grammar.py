"""The op parser accepts the generic form exactly as `operation.peg` defines it."""

import re
from functools import cache

import pytest
from parsimonious.exceptions import ParseError
from parsimonious.grammar import Grammar

from irls.ir.walk import walk
from irls.syntax import peg
from support.documents import parse

SAMPLE = """
%a, %b:2 = "t.first"() <{k = 1}> {n = [i1]} : () -> (i1, i8, i8) loc("f":1:2)
"t.second"(%a, %b#1) ({
^entry(%x: i1 loc(unknown), %y: i8):
  "t.jump"(%x)[^next, ^last] : (i1) -> ()
^next():
  "t.empty"() ({}, {}) : () -> ()
^last:
}) : (i1, i8) -> ()
"""
TOKEN = re.compile(r'"[^"]*"|[%^#]?\w+|->|\S')


@cache
def grammar():
    return Grammar(peg.grammar_text("tokens", "operation", "types", "attributes", "affine", "locations"))["file"]


def grammar_ops(text):
    """The names of the ops in order, or None if the grammar refuses the text."""
    try:
        stack = [grammar().parse(text)]
    except ParseError:
        return None
    names = []
    while stack:
        node = stack.pop()
        if node.expr_name == "operation":
            names.append(next(child.text[1:-1] for child in node.children if child.expr_name == "string"))
        stack += node.children[::-1]
    return names


def parser_ops(text):
    unit = parse(text)
    return None if unit.syntax_errors else [op.name for op in walk(unit.top)[1:]]


@pytest.mark.parametrize(
    "text",
    [
        "",
        SAMPLE,
        " // a comment\n".join(TOKEN.findall(SAMPLE)),
        '#a = 1 : i8\n!f = () -> ()\n"t.a"() {v = #a} : !f loc(#l)\n#l = loc(unknown)',
        '"t.a"() : () -> ()"t.b"() <1> : () -> ()',
        '{-# external_resources: {g: {a: true, "b c": "text"}}, dialect_resources: {} #-}',
    ],
)
def test_both_find_the_same_ops(text):
    assert parser_ops(text) == grammar_ops(text) is not None


def test_the_parser_refuses_whatever_the_grammar_refuses():
    damaged = [
        f"{SAMPLE[: token.start()]} {replacement} {SAMPLE[token.end() :]}"
        for token in TOKEN.finditer(SAMPLE)
        for replacement in ("", f"{token.group()} {token.group()}", ",")
    ]
    refused = [text for text in damaged if grammar_ops(text) is None]
    assert len(refused) > 200
    assert [text for text in refused if parser_ops(text) is not None] == []
