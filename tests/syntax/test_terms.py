"""Terms parse, normalise and fail as they do in mlir-opt."""

import random
from pathlib import Path

import pytest
from parsimonious.grammar import Grammar

from irls.base import limits
from irls.base.diagnostic import InputError, ParseError
from irls.ir.terms.affine import affine_dim, affine_symbol
from irls.ir.terms.attributes import dialect_attr, integer_attr
from irls.ir.terms.locations import UNKNOWN_LOCATION, location_alias
from irls.ir.terms.types import DYNAMIC, F32, I8, I32, dialect_type, tensor_type
from irls.printer.affine import expression_text
from irls.printer.terms import TermPrinter, short_text, term_text
from irls.syntax import peg
from irls.syntax.aliases import AliasScope
from support.term_cases import NoDialects, attribute, differences, our_text, term_parser

SPELLINGS = Path(__file__).with_name("spellings.txt").read_text("utf-8").splitlines()


def error_of(text, aliases=None):
    with pytest.raises(ParseError) as caught:
        attribute(text, aliases)
    return text[caught.value.start : caught.value.end], caught.value.message, caught.value.code


def test_spellings_are_accepted_and_printed_as_upstream_does():
    assert differences(SPELLINGS) == []


def test_the_grammar_accepts_every_spelling_that_the_parser_accepts():
    rule = Grammar(peg.grammar_text("tokens", "types", "attributes", "affine", "locations"))["attribute"]
    accepted = [spelling for spelling in SPELLINGS if our_text(spelling) is not None]
    assert len(accepted) > 100
    assert [spelling for spelling in accepted if rule.match(spelling).end != len(spelling)] == []


@pytest.mark.parametrize(
    "plain",
    [
        "tensor<0x?x4xf32>",
        "tensor<i1>",
        "memref<4x?xindex>",
        "memref<4x?xf32, strided<[?, 1], offset: 8>, 3>",
        "memref<4xf32, strided<[2]>>",
        "memref<f32, 1>",
        "vector<2x3xui8>",
        "complex<f16>",
        "strided<[?, -1, 0], offset: ?>",
        "affine_map<(d0, d1) -> (d1, 7, d0)>",
        "affine_map<() -> ()>",
        'loc("f":1:2)',
        'loc("f":1:2 to :3)',
        'loc("f":1:2 to 3:4)',
        'loc("name")',
        "loc(unknown)",
        "loc(callsite(#a at #a))",
        'loc("name"(#a))',
        "dense<[1, -2, 0x3]> : tensor<3xi8>",
        '{a = 1, b = -7 : i32, c = 0 : index, d = "x", e = true, f = false, g = 2 : i8, h = "s" : i1}',
        "array<f32: 1.0, -2.5e1>",
    ],
)
def test_direct_scanners_agree_with_the_general_path(plain):
    aliases = AliasScope({"#a": attribute('loc("a")')}.get)
    spaced = plain.replace("<", " < ").replace(",", " ,").replace(")", " )").replace(" = ", "=")
    assert attribute(plain, aliases) is attribute(spaced, aliases)


def random_affine(chance, depth, symbolic=False):
    if depth == 0 or chance.random() < 0.15:
        return chance.choice(
            ["m", "n", "0", "1", "2", "3", "4", "8", "-1", "-4"] + ([] if symbolic else ["i", "j"] * 4)
        )
    left = random_affine(chance, depth - 1, symbolic)
    operator = chance.choice(["+", "+", "+", "-", "-", "*", "*", "mod", "floordiv", "ceildiv", "remainder"])
    right = random_affine(chance, depth - 1, symbolic) if operator in "+-" else random_affine(chance, depth // 3, True)
    if operator == "remainder":
        return f"({random_affine(chance, depth // 2, symbolic)} + {left} - ({left} floordiv {right}) * {right})"
    if operator == "*" and chance.random() < 0.3:
        left, right = right, left
    return chance.choice(["({})", "({})", "({})", "-({})", "{}"]).format(f"{left} {operator} {right}")


def test_affine_expressions_simplify_as_upstream_does():
    chance = random.Random(1)
    maps = [f"affine_map<(i, j)[m, n] -> ({random_affine(chance, 1 + k % 4)})>" for k in range(600)]
    assert differences(maps) == []


def test_faithful_text_keeps_the_grouping_of_a_sum():
    spelling = "affine_map<(d0, d1, d2) -> (d0 + (d1 + d2))>"
    assert TermPrinter(faithful=True).text(attribute(spelling)) == spelling


def test_booleans_may_have_a_byte_each_as_in_mlir_23():
    assert attribute('dense<"0x010001"> : tensor<3xi1>') is attribute("dense<[true, false, true]> : tensor<3xi1>")


def test_values_stand_for_dimensions_and_symbols():
    p = term_parser("%i * 2 + symbol(%n) - 1]")

    def read_value(is_symbol):
        p.advance_to(p.pos + 2)
        return affine_symbol(0) if is_symbol else affine_dim(0)

    assert expression_text(p.affine_expression(read_value)) == "d0 * 2 + s0 - 1"
    assert p.peek() == "]"


@pytest.mark.parametrize(
    ("text", "place", "message"),
    [
        ("256 : i8", "256", "256 does not fit in `i8`, which holds -128 to 255"),
        ("dense<[30, 300]> : tensor<2xui8>", "300", "300 does not fit in `ui8`, which holds 0 to 255"),
        ("dense<[1, 2]> : tensor<3xi8>", "[1, 2]", "this literal has shape [2], but its type has shape [3]"),
        ("1 : f32", "1", "a literal of type `f32` needs a decimal point, as in `1.0`"),
        ("tensor<4xf23>", "f23", "expected a type, but found `f23`"),
        ("tensor<4xf32]", "]", "expected `>`, but found `]`"),
        ("vector<0xf32>", "0", "a vector's dimensions must be positive constants"),
        ("memref<4xf32, strided<[]>>", "strided<[]>", "this layout has 0 strides, but the memref has rank 1"),
        ("affine_map<(i) -> (i + k)>", "k", "`k` is not a declared dimension or symbol"),
        ("affine_map<(i) -> (i + )>", ")", "expected an affine expression, but found `)`"),
        ("affine_map<(i) -> (i * i)>", "*", "only one side of `*` may depend on a dimension"),
        ("{a, b, a}", "a", "`a` is in this dictionary twice"),
        ("[#map]", "#map", "alias `#map` is not defined before this use"),
        ("#foo.bar<(>", "(", "this `(` is closed by `>`"),
    ],
)
def test_an_error_names_its_cause_at_the_smallest_span(text, place, message):
    assert error_of(text)[:2] == (place, message)


@pytest.mark.parametrize(
    "build",
    [
        lambda n: "[" * n + "]" * n,
        lambda n: "{a = " * n + "1" + "}" * n,
        lambda n: "tuple<" * n + ">" * n,
        lambda n: "() -> (" * n + ")" * n,
        lambda n: "dense<" + "[" * n + "]" * n + "> : tensor<i1>",
        lambda n: "loc(" + "fused[" * n + "unknown" + "]" * n + ")",
        lambda n: "affine_map<(i) -> (" + "(" * n + "i" + ")" * n + ")>",
        lambda n: "affine_map<(i) -> (" + "-" * n + "i)>",
        lambda n: "affine_map<(i, j) -> (" + "i + j + " * n + "1)>",
        lambda n: "#a.b : tensor<i1, " * n,
        lambda n: "9" * n,
        lambda n: "dense<" + "9" * n + "> : tensor<i8>",
        lambda n: "tensor<" + "9" * n + "xi8>",
        lambda n: "i" + "9" * n,
    ],
)
def test_input_past_a_limit_is_refused(build):
    assert error_of(build(200_000))[2] == "limit"


def test_input_at_the_limits_parses_and_prints():
    nested = "tuple<" * limits.TERM_DEPTH + ">" * limits.TERM_DEPTH
    long_sum = "affine_map<(d0, d1) -> (" + " + ".join(["d0", "d1"] * 256) + ")>"
    assert [our_text(nested), our_text(long_sum)] == [nested, long_sum]


def chain(pattern, count):
    aliases = AliasScope()
    aliases.defined["#a"] = integer_attr(1)
    for _ in range(count):
        aliases.defined["#a"] = attribute(pattern, aliases)
    return aliases.defined["#a"]


def test_aliases_that_double_parse_but_are_too_long_to_print():
    doubled = chain("[#a, #a]", 60)
    # A preview stops twelve levels down.
    assert short_text(doubled, 70) == "[" * 12 + "..."
    with pytest.raises(InputError, match="limit"):
        term_text(doubled)


def test_aliases_may_nest_deeper_than_text_may():
    assert term_text(chain("[#a]", 10_000)) == "[" * 10_000 + "1" + "]" * 10_000


def test_the_memo_sees_that_an_alias_changed_and_records_its_use():
    dialects = NoDialects()
    for element in (F32, F32, I32):
        aliases = AliasScope({"!t": element}.get)
        assert term_parser("tensor<2x!t>", aliases, dialects).type() is tensor_type((2,), element)
        assert set(aliases.read) == {"!t"}


class BoxDialect(NoDialects):
    parsed = 0

    def parse_type(self, p, dialect):
        self.parsed += 1
        if not p.accept_keyword("box"):
            return None
        p.expect("<")
        return dialect_type(dialect, "box", ("<", p.type(), ">"), {})

    def parse_attribute(self, p, dialect, type):
        return dialect_attr(dialect, p.keyword(), (" ", p.keyword()), {}, type)

    def knows_dialect(self, dialect):
        return True


def test_a_dialect_parses_each_spelling_once():
    dialects = BoxDialect()
    parsed = attribute("[!d.box< i8 >, !d.box< i8 >, !d<box<i8>>, #d<kind  x>, #d<kind  x> : i8]", None, dialects)
    assert term_text(parsed) == "[!d.box<i8>, !d.box<i8>, !d.box<i8>, #d<kind x>, #d<kind x> : i8]"
    assert dialects.parsed == 2


def test_unknown_syntax_of_a_known_dialect_is_not_exact():
    assert not term_parser("!d.other<1>", None, BoxDialect()).type().exact
    assert term_parser("!d.other<1>").type().exact


def test_an_expected_type_leaves_the_colon_alone():
    p = term_parser("255 : i32")
    assert p.attribute(I8) is integer_attr(-1, I8)
    assert p.peek() == ":"


def test_only_a_whole_trailing_location_may_point_forward():
    assert term_parser("loc(#later)").trailing_location() is location_alias("#later")
    assert term_parser("loc ( #later )").trailing_location() is location_alias("#later")
    assert term_parser("loc(unknown)").trailing_location() is UNKNOWN_LOCATION
    assert term_parser("local").trailing_location() is None
    with pytest.raises(ParseError, match="not defined"):
        term_parser("loc(fused[#later])").trailing_location()


def test_dimension_lists():
    assert term_parser("0x4 x ?xf32").dimension_list() == [0, 4, DYNAMIC]
    assert term_parser("2x3>").dimension_list(trailing_x=False) == [2, 3]


def test_the_recorder_gets_nested_terms_even_on_a_repeat():
    text = "[tuple<tensor<2xf32>>, tuple<tensor<2xf32>>]"
    p = term_parser(text)
    p.recorder = []
    p.attribute()
    spans = [text[start:end] for start, end, _ in p.recorder]
    assert spans.count("f32") == spans.count("tensor<2xf32>") == 2
    assert spans[-1] == text


def test_a_payload_of_several_slices_is_decoded_whole():
    data = random.Random(2).randbytes(1_500_000)
    assert attribute(f'dense<"0x{data.hex()}"> : tensor<{len(data)}xi8>').data == data
