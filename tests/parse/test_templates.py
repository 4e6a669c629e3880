"""An op read through a template equals the same op read by its syntax."""

import random

import pytest

from irls.base.job import finish
from irls.ir.runs import ops_in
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


def test_a_loose_template_makes_the_form_of_a_new_literal():
    context = ParseContext(load_registry())
    finish(parse_in(context, "%a = arith.constant 1 : i8\n%b = a.b\nfunc.call @f() : () -> ()\n%d = a.b"))

    def read(line):
        parser = OpParser(f"{line}\n%w = a.b", 0, context.registry, AliasScope())
        return context.templates.apply(parser, line_at(parser.text, 0), 0, "builtin", Fragment())

    assert read("%x = arith.constant 255 : i8").get("value").value == -1
    assert read("func.call @other() : () -> ()").get("callee").root == "other"
    assert read("%x = arith.constant 256 : i8") is None


@pytest.mark.parametrize(
    "line",
    [
        "%v = arith.constant LITERAL : i8",
        "%v = arith.constant LITERAL : i1",
        "%v = arith.constant LITERAL : f32",
        "%v = arith.constant {value = 1 : i8} LITERAL : i8",
        "%v = arith.constant {a.b = LITERAL} 1 : i64",
        "%v = llvm.mlir.constant(LITERAL : i64) : i64",
        "%v = llvm.mlir.constant(LITERAL) {value = 1} : i64",
        "%v = vector.extract %x[LITERAL] : i8 from vector<4xi8>",
        "%v = affine.apply affine_map<() -> (LITERAL)>()",
        "%v = arith.cmpi LITERAL, %x, %x : i8",
        "func.call LITERAL(%x) : (i8) -> ()",
        "func.call LITERAL(%x) {callee = @f} : (i8) -> ()",
        "func.func private LITERAL(i8)",
        'func.func private LITERAL(%a: i8) loc("a":1:1)',
        "func.func LITERAL(%a: i8) {\nreturn\n}",
        "llvm.func LITERAL(%a: i8) {\nllvm.return\n}",
        "%v = llvm.extractvalue %x[0] {a.b = LITERAL} : !llvm.struct<(i8)>",
        "%v = linalg.index LITERAL : index",
        "memref.assume_alignment %x, LITERAL : memref<2xf32>",
        "memref.global LITERAL : memref<2xf32>",
        "module LITERAL {\n}",
    ],
)
def test_lines_that_differ_in_a_literal(line):
    integers = ["1", "0", "2", "1", "255", "256", "007", "0x0", "0x10", "5x0", "-1", "- 1", "1.0", "9" * 30, "2"]
    symbols = ["@f", "@g", "@f", "@long.name$1", '@"q r"', "@f::@g", "@1", "@", "@h"]
    lines = [line.replace("LITERAL", literal).replace("%v", f"%v{n}") for n, literal in enumerate(integers + symbols)]
    text = "".join(f"  {line}\n" for line in "\n".join(lines).splitlines())
    assert described(text.replace("\n  ", "\n    ")) == described(text.replace("\n  ", "//\n  "))


@pytest.mark.parametrize(
    "line",
    [
        "linalg.matmul ins(%m, %m : memref<2x2xf32>, memref<2x2xf32>) outs(%m : memref<2x2xf32>)",
        "linalg.transpose ins(%m : memref<2x2xf32>) outs(%m : memref<2x2xf32>) permutation = [1, 0]",
        "linalg.map { arith.addf } ins(%m, %m : memref<2x2xf32>, memref<2x2xf32>) outs(%m : memref<2x2xf32>)",
        "linalg.fill ins(%x : i8) outs(%m : memref<2x2xf32>)",
    ],
)
def test_each_repeat_gets_its_own_generated_body(line):
    check_lines("func.func @f(%m: memref<2x2xf32>, %x: i8) {", *[line] * 4, "return", "}")
    opened = document(f"{line}\n" * 4)
    bodies = [op.regions[0] for op in ops_in(opened.parts[0].unit.body)]
    assert len({body.header.arguments[0] for body in bodies}) == 4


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


def test_a_constraint_on_a_free_literal_is_checked_for_each_value():
    """`alignment` must be positive."""
    text = "".join(f"%a{n} = memref.assume_alignment %m, {n} : memref<2xf32>\n" for n in (4, 8, 0, 16))
    opened = document(f"%m = memref.alloc() : memref<2xf32>\n{text}%end = ub.poison : i1\n")
    (finding,) = opened.findings(opened.parts[0])
    assert (finding.code, finding.place.item.results[0].name) == ("attribute-constraint", "%a0")
    assert finding.place.item.form.variation is not None
