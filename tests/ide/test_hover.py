"""Hovers. Value numbers are worked out from the format; sizes come from mlir-opt's bytes."""

import re
import struct
from textwrap import dedent

import pytest

from irls.analysis.printed_names import PrintedNames
from irls.base.diagnostic import InputError
from irls.base.job import finish
from irls.bytecode.write.writer import EncodeOptions
from irls.ide.cursor import cursor_at
from irls.ide.display.hints import code_lenses
from irls.ide.hover.hover import MEASURING, hover
from irls.ide.hover.inspect import inspect
from irls.ide.render import Style, code, share
from irls.workspace.sizes import Measured, encode_part
from support.documents import document, marked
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


def check_hover(text, expected):
    """`{whole}` stands for the size of mlir-opt's file, and `{share:N}` for N bytes of that."""
    expected = dedent(expected).strip("\n")
    if "{whole}" in expected:
        size = file_size(text)
        expected = expected.replace("{whole}", f"{size:,} B for MLIR 22.1.8")
        expected = re.sub(r"\{share:(\d+)\}", lambda found: f"{100 * int(found[1]) / size:.1f}%", expected)
    assert hover_text(text) == expected


def unmeasured(text):
    """A hover that does not wait for its size."""
    document, cursor, _, names = look(text)
    return finish(hover(document, cursor, MEASURING, names, Style(False))).text


def check_unmeasured(text, expected):
    assert unmeasured(text) == dedent(expected).strip("\n")


def facts(text):
    return finish(inspect(*look(text)))


def at(text, needle):
    return text.replace(needle, "$0" + needle, 1)


def file_size(text, *flags):
    return len(mlir_opt(dedent(text).replace("$0", ""), "--emit-bytecode", *flags))


def test_loop_that_captures_is_numbered_after_all_of_its_parent_region():
    check_hover(
        at(LOOP, "%acc, %a"),
        """
        %acc: i32

        argument 1 of scf.for (line 3) · 1 use

        Number: bytecode value #5 in @f
        Printed as: %arg3 by mlir-opt
        """,
    )


def test_name_that_ends_at_the_cursor_is_hovered_and_markdown_sets_ir_as_code():
    assert hover_text(LOOP.replace("%late =", "%late$0 ="), markdown=True) == (
        "```mlir\n%late: i32\n```\n\n"
        "result 0 of `arith.addi` (line 7) · 1 use\n\n"
        "**Number:** bytecode value #3 in `@f`  \n"
        "**Printed as:** `%1` by mlir-opt"
    )


def test_white_space_and_comments_have_no_hover():
    assert hover_text('"demo.a"() : () -> ()\n $0 "demo.b"() : () -> ()') is None
    assert hover_text('// see $0%a\n%a = "demo.b"() : () -> i32') is None


SECOND_OF_GROUP = """\
%p#1: f32

result 1 of demo.a (line 1) · 1 use

Number: bytecode value #1 in builtin.module
Printed as: %0#1 by mlir-opt"""


def test_a_use_shows_one_result_of_a_group_and_the_definition_shows_each():
    text = '%p:2 = "demo.a"() : () -> (i32, f32)\n"demo.b"(%p#1) : (f32) -> ()'
    check_hover(at(text, "#1"), SECOND_OF_GROUP)
    first = "%p: i32\n\nresult 0 of demo.a (line 1) · 0 uses\n\nNumber: bytecode value #0 in builtin.module\n"
    check_hover("$0" + text, f"{first}Printed as: %0#0 by mlir-opt\n\n{SECOND_OF_GROUP}")


def test_undefined_value_says_so():
    check_hover('"demo.a"($0%x) : (i32) -> ()', "%x is not defined · 1 use")


def test_argument_of_an_unknown_op_is_only_a_guess():
    check_hover(
        "my.func @f(%a: i1) {\n^b:\n  my.use $0%a\n}",
        """
        %a

        probably an argument of my.func (line 1) · unknown type · 1 use

        No number: text that irls cannot read may define values before it
        """,
    )


def test_constant_is_shown():
    check_hover(
        "$0%a = arith.constant 42 : i32",
        """
        %a: i32

        result 0 of arith.constant (line 1) · 0 uses

        Constant: 42
        Number: bytecode value #0 in builtin.module
        Printed as: %c42_i32 by mlir-opt
        """,
    )


def test_block_has_id_op_count_and_predecessors():
    text = """
    func.func @f(%c: i1) {
      cf.cond_br %c, ^left, $0^end(%c : i1)
    ^left:
      cf.br ^end(%c : i1)
    ^end(%d: i1):
      %a = arith.constant 0 : i32
      return
    }
    """
    check_hover(
        text,
        """
        ^end(%d: i1)

        a block of 2 top-level ops

        Number: block #2 of its region
        Predecessors: the entry block, ^left
        """,
    )


def test_function_is_isolated_and_counts_the_ops_that_mlir_opt_prints_in_it():
    generic = mlir_opt(LOOP, "--mlir-print-op-generic").decode()
    count = len(re.findall(r'"\w+\.\w+"\(', generic)) - len(["builtin.module", "func.func"])
    check_unmeasured(
        at(LOOP, "func.func"),
        f"""
        func.func @f

        1 region, 1 block, {count} ops

        Numbers: values inside start at #0
        Isolation: isolated, as the op declares
        Properties: function_type = (index, i32) -> i32, sym_name = "f"
        Size: measuring...

        https://mlir.llvm.org/docs/Dialects/Func/#funcfunc-funcfuncop
        """,
    )
    assert [lens.title for lens in finish(code_lenses(document(LOOP), lambda part: None))] == [f"{count} ops"]


def test_unread_text_leaves_a_function_without_a_count():
    assert facts("$0func.func @g() {\n  my.op\n  return\n}").op.op_count is None


@pytest.mark.parametrize(
    ("operand", "first", "isolation"),
    [("%a", "#4 in @f", "not isolated, captures %a"), ("%acc", "#0", "isolated, as it captures nothing")],
)
def test_loop_is_isolated_unless_it_captures(operand, first, isolation):
    check_unmeasured(
        at(LOOP.replace("%acc, %a", f"%acc, {operand}"), "scf.for"),
        f"""
        scf.for : (index, index, index, i32) -> i32

        1 region, 1 block, 2 ops
        0 iterations (%n to %n step %n)

        Numbers: result #2, values inside start at {first}
        Isolation: {isolation}
        Size: measuring...

        https://mlir.llvm.org/docs/Dialects/SCFDialect/#scffor-scfforop
        """,
    )


def test_op_without_a_pack_has_no_declared_isolation():
    isolation = facts('$0"demo.a"() ({ "demo.b"() : () -> () }) : () -> ()').op.isolation
    assert (isolation.isolated, isolation.declared, isolation.captures) == (True, None, [])


in_function = "func.func @f(%a: i32, %m: memref<8x8xf32>, %n: index) {{\n{}\nreturn\n}}".format


def test_default_property_is_marked():
    check_unmeasured(
        in_function("%c = $0arith.addi %a, %a : i32"),
        """
        arith.addi : (i32, i32) -> i32

        Numbers: result #3
        Properties: overflowFlags = none (default)
        Size: measuring...

        https://mlir.llvm.org/docs/Dialects/ArithOps/#arithaddi-arithaddiop
        """,
    )


def test_long_properties_get_a_line_each():
    view = "memref<4x4xf32, strided<[8, 1], offset: ?>>"
    check_unmeasured(
        in_function(f"%v = $0memref.subview %m[%n, 0] [4, 4] [1, 1] : memref<8x8xf32> to {view}"),
        f"""
        memref.subview : (memref<8x8xf32>, index) -> {view}

        offsets [%n, 0] · sizes [4, 4] · strides [1, 1]

        Numbers: result #3
        Properties:
        \N{EN SPACE}static_offsets = array<i64: ?, 0>
        \N{EN SPACE}static_sizes = array<i64: 4, 4>
        \N{EN SPACE}static_strides = array<i64: 1, 1>
        \N{EN SPACE}operandSegmentSizes = [1, 1, 0, 0]: source %m, offsets %n, no sizes, no strides
        Size: measuring...

        https://mlir.llvm.org/docs/Dialects/MemRef/#memrefsubview-memrefsubviewop
        """,
    )


def test_op_has_its_record_and_the_size_that_a_copy_adds_to_mlir_opts_file():
    start = "%a = builtin.unrealized_conversion_cast to i32\n%b = arith.cmpi slt, %a, %a : i32 loc(unknown)\n"
    copy = "%c = $0arith.cmpi slt, %a, %a : i32 loc(unknown)\n"
    grown = file_size(start + copy) - file_size(start)
    # The module has the first record. This one holds the predicate's index in the table of attributes.
    check_hover(
        start + copy,
        f"""
        arith.cmpi : (i32, i32) -> i1

        Numbers: result #2
        Properties: predicate = slt
        Record: #1, 1 B, shared by 2 ops: 03
        Size: {grown} B, {{share:{grown}}} of {{whole}}

        https://mlir.llvm.org/docs/Dialects/ArithOps/#arithcmpi-arithcmpiop
        """,
    )


def test_nested_sizes_add_up():
    loop, add, end = (facts(at(LOOP, name)).op.size for name in ("scf.for", "arith.addi", "scf.yield"))
    assert loop.total == loop.own + add.total + end.total


def test_unknown_syntax_gives_a_reason_for_the_size_and_keeps_the_rest():
    text = "%a = mystery.op <> : i32\n%b = $0arith.constant 1 : i32"
    reason = look(text)[2].replace("`", "")
    assert "mystery.op" in reason
    check_hover(
        text,
        f"""
        arith.constant : () -> i32

        Numbers: result #1
        Properties: value = 1 : i32
        No size: {reason}

        https://mlir.llvm.org/docs/Dialects/ArithOps/#arithconstant-arithconstantop
        """,
    )


def test_alias_shows_its_expansion_and_entry():
    # The entry is a code, a rank, one dimension and the index of `f32`. The entry of that is only a code.
    check_hover(
        "!t = tensor<4xf32>\n%a = tensor.empty() : $0!t\n%b = tensor.empty() : !t",
        """
        !t = tensor<4xf32>

        Entry: type #0, used 2 times, stored as binary, 1-byte index
        Size: 4 B, {share:4} of {whole}
        Adds: 1 B that nothing else uses, {share:1} of the file
        """,
    )


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ('"demo.a"() : () -> tensor<4xf$032>', "tensor<4xf32>"),
        ('"demo.a"() {m = affine_map<(i) -> ($0i + 1)>} : () -> ()', "affine_map<(d0) -> (d0 + 1)>"),
        ("%a = arith.constant $07 : i8", "7 : i8"),
        ("%a = arith.constant 1.0 : f32\n%b = arith.negf %a fastmath<$0nnan> : f32", "#arith.fastmath<nnan>"),
        ('"demo.a"() ({\n^b(%x: $0i7):\n"demo.b"() : () -> ()\n}) : () -> ()', "i7"),
        ('"demo.a"() {$0key = 3 : i8} : () -> ()', "3 : i8"),
        ("#m = [1, $0true]", "true"),
        (
            'func.func private @g(i32)\n"demo.a"() {c = $0@g} : () -> ()',
            "@g: (i32) -> ()\n\ndefined by func.func (line 1)",
        ),
    ],
)
def test_term_under_the_cursor(text, first):
    check_unmeasured(text, f"{first}\n\nSize: measuring...")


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
    assert unmeasured(text).split("\n\n")[1:] == [
        f"{count:,} elements · {expected.format(count // 4)}",
        "Size: measuring...",
    ]


def test_statistics_of_a_resource():
    text = """
    %a = arith.constant $0dense_resource<w> : tensor<2xi8>
    {-# dialect_resources: { builtin: { w: "0x01000000FF03" } } #-}
    """
    check_unmeasured(text, "dense_resource<w> : tensor<2xi8>\n\n2 elements · min -1, max 3\n\nSize: measuring...")


def test_hovers_work_far_into_an_op_and_beside_weights():
    numbers = ", ".join(map(str, range(20_000)))
    text = f'%a = "demo.a"() : () -> i8\n%b = arith.constant dense<[{numbers}]> : $0tensor<20000xi32>'
    check_unmeasured(text, "tensor<20000xi32>\n\nSize: measuring...")
    data = bytes(range(256)).hex() * 1024
    check_unmeasured(
        f'%a = arith.constant dense<"0x$0{data}"> : tensor<262144xui8>',
        "dense<...> : tensor<262144xui8>\n\n262,144 elements · min 0, max 255\n\nSize: measuring...",
    )


def test_huge_splat_is_not_expanded():
    splat = "dense<1.000000e+00> : tensor<1000000x1000000xf32>"
    check_unmeasured(
        f"%a = arith.constant $0{splat}", f"{splat}\n\n1,000,000,000,000 elements, all equal\n\nSize: measuring..."
    )


def test_text_from_the_file_is_only_ever_inside_code_spans():
    name = "`](https://example.invalid)<img src=x>\\0A# ``"
    shown = hover_text(f'$0func.func private @"{name}"()', markdown=True)
    outside = re.sub(r"(`+)(?!`).*?(?<!`)\1(?!`)", "", shown, flags=re.DOTALL)
    assert "example.invalid" in shown
    assert "example.invalid" not in outside
    assert "<" not in outside


def test_markup_in_prose_is_escaped():
    assert Style(True).prose("[a](b) *c* <d> x_y `e*`") == r"[a\](b) \*c\* \<d> x_y `e*`"
    assert code("a`b") == "`` a`b ``"


def test_share_never_rounds_to_all_or_nothing():
    assert [share(n, 10**6) for n in (1, 19_000, 10**6 - 1)] == ["under 0.1%", "1.9%", "99.9%"]
