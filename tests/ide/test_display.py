from textwrap import dedent

from irls.base.diagnostic import Span
from irls.base.job import finish
from irls.bytecode.report import costs
from irls.bytecode.write.writer import EncodeOptions
from irls.ide.display.highlighting import colours
from irls.ide.display.hints import code_lenses, inlay_hints
from irls.ide.edits import Edit, apply_edits
from irls.ide.pieces import pieces_in, whole
from irls.workspace.config import Settings
from irls.workspace.sizes import Measured, encode_part
from support.documents import document


def coloured(text, span=None):
    doc = document(text)
    found = finish(colours(doc, span or whole(doc)))
    return " ".join(f"{text[c.start : c.end]}/{c.role}{'!' * c.is_definition}" for c in found)


def test_colours_of_ir():
    assert coloured("func.func @f(%a: tensor<2x?xf32>) {\n  %b = my.op %a, #m {k = 1} // c\n^x:\n  // end\n}") == (
        "func.func/keyword @f/function! %a/parameter! tensor/type 2/number x/number x/number f32/type "
        "%b/variable! my.op/keyword %a/parameter #m/macro k/property 1/number // c/comment ^x/label! // end/comment"
    )


def test_colours_of_checks_and_expectations():
    text = "// RUN: FileCheck --check-prefix=GPU\n// GPU-NEXT:[[A:.*]]{{x+}}\n//expected-error {{no}}"
    assert coloured(text, Span(text.index("// GPU"), len(text))) == (
        "// /comment GPU-NEXT:/keyword [[/comment A/variable! :/comment .*/regexp ]]/comment {{x+}}/regexp "
        "///comment expected-error /keyword {{no}}/string"
    )


def test_range_visits_as_many_items_in_a_long_function_as_in_a_short_one():
    def visited(count):
        doc = document("my.func {\n" + "  my.op\n" * count + "}\n")
        return len(list(pieces_in(doc, Span(doc.buffer.line_start(count // 2), doc.buffer.line_start(count // 2 + 9)))))

    assert visited(40) == visited(2000) < 15


def layouts_of(doc):
    return lambda part: Measured(finish(encode_part(doc, part, EncodeOptions(), "a.mlir")))


def check_hints(switches, expected):
    """`expected` has each hint between `«` and `»`."""
    expected = dedent(expected)
    text = "".join(piece.rpartition("»")[2] for piece in expected.split("«"))
    doc = document(text)
    settings = Settings(**{"hint_types": False, "hint_constants": False, **dict.fromkeys(switches.split(), True)})
    hints = finish(inlay_hints(doc, whole(doc), settings, layouts_of(doc)))
    assert apply_edits(text, [Edit(Span(h.offset, h.offset), f"«{h.label}»") for h in hints]) == expected


def test_type_hints_only_where_the_type_is_not_written():
    check_hints(
        "hint_types",
        """
        !m = memref<2xf32>
        func.func @f(%n: index, %m: !m) {
          %same = arith.addi %n, %n : index
          %less«: i1» = arith.cmpi slt, %n, %n : index
          %x«: f32» = memref.load %m[%n] : memref<2xf32>
          %new = memref.alloc() : !m
          %unknown = my.op
          scf.for %i«: index» = %n to %n step %n {}
          return
        }
        """,
    )


def test_constant_hints_unless_the_name_tells():
    check_hints(
        "hint_constants",
        """
        %0 = arith.constant 7 : index
        %c4 = arith.constant 4 : index
        %1 = arith.addi %0«= 7», %c4 : index
        """,
    )


def test_value_numbers_follow_the_bytecode_order():
    check_hints(
        "hint_value_numbers",
        """
        func.func @f(%n«#0»: index) {
          scf.for %i«#3» = %n to %n step %n { "t.use"(%n) : (index) -> () }
          %r:2«#1-2» = "t.op"() : () -> (i1, i1)
          return
        }
        """,
    )


def test_size_hint():
    # An op without operands is its name, its mask and its location: three bytes.
    check_hints("hint_sizes", '"t.op"() : () -> ()«3 B»\n')


def test_hints_at_one_place_are_set_apart():
    check_hints(
        "hint_types hint_value_numbers hint_constants",
        '%0«: i1»«· #0» = arith.constant true\n"t.op"() : () -> ()\n',
    )


FUNCTIONS = """
    func.func private @declared()
    func.func @f(%c: i1) { scf.if %c {} return }
    """


def test_lens_counts_nested_and_implicit_ops_and_adds_bytes_once_measured():
    doc = document(FUNCTIONS)
    assert [lens.title for lens in finish(code_lenses(doc, lambda part: None))] == ["3 ops"]
    (lens,) = finish(code_lenses(doc, layouts_of(doc)))
    function = doc.item_at(FUNCTIONS.index("@f"))[1]
    assert (
        lens.title == f"3 ops · {costs.op_size(layouts_of(doc)(doc.parts[0]).layout, function).total} B for MLIR 22.1.8"
    )


def test_no_count_for_a_function_with_unread_text():
    doc = document(FUNCTIONS + "func.func @g() {\n  my.op\n  return\n}")
    assert [doc.buffer.text(lens.span.start, lens.span.end) for lens in finish(code_lenses(doc, lambda _: None))] == [
        "@f"
    ]
