"""An op read through a template equals the same op read by its syntax."""

import random

import pytest

from irls.base.job import finish
from irls.parse.context import ParseContext
from irls.parse.driver import parse_in
from irls.parse.fragment import Fragment
from irls.parse.lines import line_at
from irls.specs.op_parser import OpParser
from irls.specs.registry import load_registry
from irls.syntax.aliases import AliasScope
from support.documents import document
from support.fuzz_edits import random_edits
from support.samples import SAMPLES
from support.snapshot import snapshot


def without_templates(text):
    # A comment at the end of a line keeps it from being learnt.
    return text.replace("  \n", "//\n")


def check_lines(*lines):
    text = "".join(f"{line}  \n" for line in lines)
    assert described(text) == described(without_templates(text))


def described(text):
    return snapshot(document(text))


def test_templates_are_learnt_and_used():
    def learnt_from(text):
        context = ParseContext(load_registry())
        finish(parse_in(context, text))
        parser = OpParser("%x = arith.addi %y, %z : i8\n%w = a.b", 0, context.registry, AliasScope())
        return context.templates.apply(parser, line_at(parser.text, 0), 0, "builtin", Fragment())

    assert learnt_from("%a = arith.addi %b, %c : i8\n%d = a.b").results[0].name == "%x"
    assert learnt_from("%a = arith.addi %b, %c : i8 //\n%d = a.b") is None


def test_equal_names_change_an_affine_map():
    loads = [
        f"%v{n} = affine.load %m[{indices}] : memref<4x4xf32>" for n, indices in enumerate(["%i, %i", "%i, %j"] * 3)
    ]
    check_lines("func.func @f(%m: memref<4x4xf32>, %i: index, %j: index) {", *loads, "return", "}")


def test_names_in_strings_are_not_blanks():
    check_lines(*[f'%v{n} = "a.b"() {{text = "%s{n}"}} : () -> i1' for n in range(4)])


def test_sigils_and_result_numbers_are_not_blanks():
    branches = ["cf.br ^a", "^a:", "cf.br ^b", "^b:", "cf.br %a", "^c:", "cf.br ^a#1", "^d:", "return"]
    check_lines("func.func @f() {", *branches, "}")
    check_lines(*[f'{name} = "a.b"() : () -> i1' for name in ["%a", "%b", "%c#1", "^d", "%e"]])


def test_the_next_token_can_change_where_an_op_ends():
    check_lines("func.func @f(%a: i1) -> i1 {", "return", '%x = "a.b"() : () -> i1', "return", "%a : i1", "}")


def check_regions(*ops):
    """Each op comes three times. A comment after a region's `{` keeps the op from being learnt."""
    text = "func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {\n" + "".join(op * 3 for op in ops) + "return\n}\n"
    assert described(text.replace("\n", "\n  ").replace("{\n  ", "{\n    ")) == described(
        text.replace("\n", "\n  ").replace("{\n  ", "{//\n  ")
    )


def test_an_op_with_a_region_is_learnt():
    context = ParseContext(load_registry())
    finish(parse_in(context, "scf.for %i = %a to %b step %c {\n}\n%d = a.b"))
    for text, opens in (("scf.for %j = %x to %y step %z {\n", True), ("scf.for %j#1 = %x to %y step %z {\n", False)):
        parser = OpParser(text, 0, context.registry, AliasScope())
        assert (context.templates.open_region(parser, line_at(text, 0), "builtin") is not None) == opens


@pytest.mark.parametrize(
    "ending", ["}", "} {a.b}", '} loc("a":1:2)', "} loc(#missing)", "} else {\n}", "} -> (", "} // c", "", "} %n"]
)
def test_what_follows_a_region_may_differ(ending):
    for head in ("scf.for %i = %n to %n step %n {", "affine.for %i = 0 to %n {", "scf.if %x {"):
        check_regions(f"{head}\n}}\n", f"{head}\n{ending}\n", f"{head}\n^a(%b: i1):\n%c = ub.poison : i1\n{ending}\n")


def test_space_before_a_location():
    check_lines(*[f'%v{n} = ub.poison : i1  loc("a":{n}:1)' for n in range(4)], "%w = a.b")


@pytest.mark.parametrize("seed", range(8))
def test_edited_samples_read_the_same_either_way(seed):
    chance = random.Random(seed)
    for sample in SAMPLES:
        text = sample + sample
        for start, end, replacement in random_edits(chance, text, 4):
            text = text[:start] + replacement + text[end:]
        # Only strings that are closed can have a comment after them.
        if all(line.count('"') % 2 == 0 for line in text.splitlines()):
            text = text.replace("\n", "  \n")
            assert described(text) == described(without_templates(text))
