"""Hovers. Value numbers are worked out by hand from the format; sizes come from mlir-opt's bytes."""

import re
import struct
from textwrap import dedent

import pytest

from irls.analysis.printed_names import PrintedNames
from irls.base.diagnostic import InputError
from irls.base.job import finish
from irls.bytecode.write.writer import EncodeOptions
from irls.ide.cursor import cursor_at
from irls.ide.hover.hover import hover
from irls.ide.hover.inspect import inspect
from irls.ide.render import Style, code, share
from irls.workspace.sizes import Measured, encode_part
from support.documents import marked
from support.outside import mlir_opt

LOOP = """
func.func @f(%n: index, %a: i32) -> i32 {
  %r = scf.for %i = %n to %n step %n iter_args(%acc = %a) -> i32 {
    %x = arith.addi %acc, %a : i32
    scf.yield %x : i32
  }
  %late = arith.addi %r, %r : i32
  return %late : i32
}
"""


def look(text):
    document, offset = marked(text)
    cursor = cursor_at(document, offset)
    try:
        sizes = Measured(finish(encode_part(document, cursor.part, EncodeOptions(), "<stdin>")))
    except InputError as refusal:
        sizes = str(refusal)
    return document, cursor, sizes, PrintedNames()


def hover_text(text, markdown=False):
    found = finish(hover(*look(text), Style(markdown)))
    return found and found.text


def check_hover(text, *expected):
    shown = hover_text(text)
    for piece in expected:
        assert piece in shown


def facts(text):
    return finish(inspect(*look(text)))


def at(text, needle):
    return text.replace(needle, "$0" + needle, 1)


def file_size(text, *flags):
    return len(mlir_opt(dedent(text).replace("$0", ""), "--emit-bytecode", *flags))


def test_loop_that_captures_is_numbered_after_all_of_its_parent_region():
    assert hover_text(at(LOOP, "%acc, %a")) == (
        "%acc: i32, argument 1 of scf.for (line 3)\nbytecode value #5 in @f · mlir-opt prints it as %arg3 · 1 use"
    )


def test_name_that_ends_at_the_cursor_is_hovered():
    check_hover(LOOP.replace("%late =", "%late$0 ="), "%late: i32, result 0 of arith.addi", "bytecode value #3")


def test_white_space_and_comments_have_no_hover():
    assert hover_text('"demo.a"() : () -> ()\n $0 "demo.b"() : () -> ()') is None
    assert hover_text('// see $0%a\n%a = "demo.b"() : () -> i32') is None


def test_second_result_of_a_group_is_its_own_value():
    text = '%p:2 = "demo.a"() : () -> (i32, f32)\n"demo.b"(%p#$01) : (f32) -> ()'
    check_hover(text, "%p#1: f32, result 1", "bytecode value #1", "prints it as %0#1")


def test_undefined_value_says_so():
    check_hover('"demo.a"($0%x) : (i32) -> ()', "%x is not defined")


def test_argument_of_an_unknown_op_is_only_a_guess():
    shown = hover_text("my.func @f(%a: i1) {\n^b:\n  my.use $0%a\n}")
    assert "probably an argument of my.func" in shown
    assert "#" not in shown


def test_constant_is_shown():
    check_hover("$0%a = arith.constant 42 : i32", "constant 42", "%c42_i32")


def test_block_has_id_op_count_and_predecessors():
    text = """
    func.func @f(%c: i1) {
      cf.cond_br %c, ^left, $0^end
    ^left:
      cf.br ^end
    ^end:
      %a = arith.constant 0 : i32
      return
    }
    """
    check_hover(text, "^end: block #2", "2 ops", "2 predecessors: the entry block, ^left")


def test_isolation_has_three_answers():
    check_hover(at(LOOP, "func.func"), "Isolated from above: declared", "1 block, 4 values")
    check_hover(at(LOOP, "scf.for"), "Not isolated from above: captures %a", "@f's numbering at #4")
    check_hover(at(LOOP.replace("%acc, %a", "%acc, %acc"), "scf.for"), "Isolated from above: captures nothing")


def test_op_without_a_pack_has_no_declared_isolation():
    isolation = facts('$0"demo.a"() ({ "demo.b"() : () -> () }) : () -> ()').op.isolation
    assert (isolation.isolated, isolation.declared, isolation.captures) == (True, None, [])


def test_properties_are_decoded_and_defaults_marked():
    function = "func.func @f(%a: i32, %m: memref<8x8xf32>, %n: index) {{\n{}\nreturn\n}}".format
    check_hover(function("%c = $0arith.cmpi slt, %a, %a : i32"), "predicate = slt", "properties record #")
    check_hover(function("%c = $0arith.addi %a, %a : i32"), "overflowFlags = none (default)")
    view = (
        "%v = $0memref.subview %m[%n, 0] [4, 4] [1, 1] : memref<8x8xf32> to memref<4x4xf32, strided<[8, 1], offset: ?>>"
    )
    check_hover(function(view), "[1, 1, 0, 0]", "source %m, offsets %n")


def test_size_of_an_op_is_what_a_copy_of_it_adds_to_mlir_opts_file():
    start = '%a = "demo.a"() : () -> i32\n"demo.use"() {k = 1} : () -> () loc(unknown)\n'
    one = '"demo.use"(%a) {k = 1} : (i32) -> () loc(unknown)\n'
    grown = file_size(start + one) - file_size(start)
    check_hover(start + "$0" + one, f"\n{grown} B in the IR section", f"of {file_size(start + one)} B")


def test_nested_sizes_add_up():
    loop, add, end = (facts(at(LOOP, name)).op.size for name in ("scf.for", "arith.addi", "scf.yield"))
    assert loop.total == loop.own + add.total + end.total


def test_unknown_syntax_gives_a_reason_for_the_size_and_keeps_the_rest():
    shown = hover_text("%a = mystery.op <> : i32\n%b = $0arith.constant 1 : i32")
    assert re.search("no size: .*mystery.op", shown)
    assert "value = 1 : i32" in shown


def test_alias_shows_its_expansion_and_entry():
    text = '!t = tensor<4xf32>\n%a = "demo.a"() : () -> $0!t\n%b = "demo.a"() : () -> !t'
    check_hover(text, "!t = tensor<4xf32>", "type #0, used 2 times", "stored as binary", "1-byte index")


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ('"demo.a"() : () -> tensor<4xf$032>', "tensor<4xf32>\n"),
        ('"demo.a"() {m = affine_map<(i) -> ($0i + 1)>} : () -> ()', "affine_map<(d0) -> (d0 + 1)>\n"),
        ("%a = arith.constant $07 : i8", "7 : i8\n"),
        ("%a = arith.constant 1.0 : f32\n%b = arith.negf %a fastmath<$0nnan> : f32", "#arith.fastmath<nnan>\n"),
        ('"demo.a"() ({\n^b(%x: $0i7):\n"demo.b"() : () -> ()\n}) : () -> ()', "i7\n"),
        ('"demo.a"() {$0key = 3 : i8} : () -> ()', "3 : i8\n"),
        ("#m = [1, $0true]", "true\n"),
        ('func.func private @g(i32)\n"demo.a"() {c = $0@g} : () -> ()', "@g: (i32) -> (), defined by func.func"),
    ],
)
def test_term_under_the_cursor(text, first):
    assert hover_text(text).startswith(first)


@pytest.mark.parametrize("count", [4, 3000])
@pytest.mark.parametrize(
    ("element", "form", "values", "expected"),
    [
        ("f32", "f", [0.1, -2.5, float("nan"), 0.0], "min -2.5, max 0.1, {} NaN"),
        ("f16", "e", [float("inf"), -0.25, 1.0, 0.0], "min -0.25, max inf, no NaN"),
        ("i8", "b", [-128, 5, 0, 1], "min -128, max 5"),
        ("ui64", "Q", [2**64 - 1, 5, 7, 6], f"min 5, max {2**64 - 1}"),
    ],
)
def test_dense_statistics(count, element, form, values, expected):
    data = struct.pack(f"<{count}{form}", *values * (count // 4)).hex()
    text = f'%a = arith.constant $0dense<"0x{data}"> : tensor<{count}x{element}>'
    check_hover(text, f"{count:,} elements", expected.format(count // 4))


def test_statistics_of_a_resource():
    text = """
    %a = arith.constant $0dense_resource<w> : tensor<2xi8>
    {-# dialect_resources: { builtin: { w: "0x01000000FF03" } } #-}
    """
    check_hover(text, "2 elements", "min -1, max 3")


def test_hovers_work_far_into_an_op_and_beside_weights():
    numbers = ", ".join(map(str, range(20_000)))
    text = f'%a = "demo.a"() : () -> i8\n%b = arith.constant dense<[{numbers}]> : $0tensor<20000xi32>'
    check_hover(text, "tensor<20000xi32>\n")
    data = bytes(range(256)).hex() * 1024
    check_hover(f'%a = arith.constant dense<"0x$0{data}"> : tensor<262144xui8>', "min 0, max 255")


def test_huge_splat_is_not_expanded():
    check_hover("%a = arith.constant $0dense<1.0> : tensor<1000000x1000000xf32>", "1,000,000,000,000 elements")


def test_text_from_the_file_is_only_ever_inside_code_spans():
    name = "`](https://example.invalid)<img src=x>\\0A# ``"
    shown = hover_text(f'$0func.func private @"{name}"()', markdown=True)
    outside = re.sub(r"(`+)(?!`).*?(?<!`)\1(?!`)", "", shown)
    assert "example.invalid" in shown
    assert "example.invalid" not in outside
    assert "<" not in outside


def test_markup_in_prose_is_escaped():
    assert Style(True).prose("[a](b) *c* <d> x_y `e*`") == r"[a\](b) \*c\* \<d> x_y `e*`"
    assert code("a`b") == "`` a`b ``"


def test_share_never_rounds_to_all_or_nothing():
    assert [share(n, 10**6) for n in (1, 19_000, 10**6 - 1)] == ["under 0.1%", "1.9%", "99.9%"]


def test_the_definition_of_a_group_shows_each_result():
    check_hover(
        '$0%p:2 = "demo.a"() : () -> (i32, f32)', "%p: i32", "bytecode value #0", "%p#1: f32", "bytecode value #1"
    )
