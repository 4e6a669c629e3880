"""Declarative formats of an imported dialect. What each should do follows from MLIR's manual on them."""

import subprocess
import sys
from pathlib import Path

import pytest

from irls.base.diagnostic import InputError
from irls.ir.terms.attributes import OpaqueAttr
from irls.ir.walk import walk
from irls.printer.custom import print_op_custom
from irls.printer.generic import print_op
from irls.printer.terms import term_text
from irls.specs.formats.language import parse_format
from irls.specs.formats.op_formats import missing_for_op
from irls.specs.formats.term_formats import missing_for_term
from irls.specs.registry import load_registry
from support.documents import parse
from support.outside import missing, program

POLYGON = "!shapes.polygon<[3] by <width = 1>>"


@pytest.fixture(scope="module")
def registry(tmp_path_factory):
    tblgen = program("llvm-tblgen-22")
    includes = Path(tblgen).resolve().parent.parent / "include"
    if not (includes / "mlir/IR/OpBase.td").exists():
        missing("MLIR's .td files are not installed")
    folder = tmp_path_factory.mktemp("packs")
    root = Path(__file__).parent / "definitions/shapes.td"
    arguments = ["dialect", "import", root, "-I", includes, "--tblgen", tblgen, "-o", folder]
    subprocess.run([sys.executable, "-m", "irls", *arguments], check=True, capture_output=True)
    return load_registry((folder,))


def read(registry, text):
    """The unit, and the first op of the dialect in it."""
    host = f'"a.host"() ({{\n^entry(%a: i32, %b: f32, %p: {POLYGON}):\n{text}\n}}) : () -> ()'
    unit = parse(host, registry)
    return unit, next(op for op in walk(unit.root) if op.name.startswith("shapes."))


@pytest.mark.parametrize(
    ("custom", "generic"),
    [
        (
            "shapes.groups(%a, %b), (), (%a) : (i32, f32), (), (i32)",
            '"shapes.groups"(%a, %b, %a) <{sizes = array<i32: 2, 0, 1>}> : (i32, f32, i32) -> ()',
        ),
        (
            "shapes.tiled 2x? [[4], 8]",
            '"shapes.tiled"() <{grid = array<i64: 2, -9223372036854775808>, scalable = array<i1: true, false>, '
            "sizes = array<i64: 4, 8>}> : () -> ()",
        ),
        ("shapes.either full plain", '"shapes.either"() : () -> ()'),
        ("shapes.either hollow edge %a {x}", '"shapes.either"(%a) <{hollow}> {x} : (i32) -> ()'),
        ("shapes.tuned 2", '"shapes.tuned"() <{count = 2 : i64, lanes = 4 : i64}> : () -> ()'),
        (
            'shapes.tuned 2 <{label = "a", lanes = 8 : i64}> {x}',
            '"shapes.tuned"() <{count = 2 : i64, label = "a", lanes = 8 : i64}> {x} : () -> ()',
        ),
        (
            'shapes.layers back { "a.b"() : () -> () } fill "polka dots"',
            '"shapes.layers"() <{fill = 1 : i32}> ({ }, { "a.b"() : () -> () }) : () -> ()',
        ),
        ("shapes.fork ^x, ^y", '"shapes.fork"()[^x, ^y] : () -> ()'),
        (
            f"%r = shapes.draw %p with <width = 2, passes = 3> : {POLYGON}",
            f'%r = "shapes.draw"(%p) <{{pen = #shapes.pen<width = 2, passes = 3>}}> : ({POLYGON}) -> {POLYGON}',
        ),
    ],
)
def test_custom_and_generic_forms_are_one_op(registry, custom, generic):
    for text in (custom, generic):
        unit, op = read(registry, text)
        assert not unit.syntax_errors
        assert " ".join(print_op(op, registry).split()) == generic
        assert " ".join(print_op_custom(op, registry).replace("groups (", "groups(").split()) == custom


def test_a_type_may_go_without_its_prefix(registry):
    _, op = read(registry, "shapes.draw %p with <width = 2> : <[3] by <width = 1>>")
    assert op.form.result_types == (registry.read_type(POLYGON),)


def test_clauses_come_in_any_order(registry):
    _, op = read(registry, 'shapes.layers fill solid back { "a.back"() : () -> () } front { "a.front"() : () -> () }')
    assert [inner.name for inner in walk(op)[1:]] == ["a.front", "a.back"]


@pytest.mark.parametrize(
    ("written", "canonical"),
    [
        ('#shapes.pen<name = "a", passes = 1, width = 0x10>', '#shapes.pen<width = 16, name = "a">'),
        ("!shapes.polygon<[ ] by #shapes.pen<width=1>>", "!shapes.polygon<[] by <width = 1>>"),
        ("!shapes<polygon<[3,4] by <passes=-2,width=1>>>", "!shapes.polygon<[3, 4] by <width = 1, passes = -2>>"),
    ],
)
def test_terms_get_their_canonical_text(registry, written, canonical):
    assert term_text(registry.read_attribute(written)) == canonical
    assert registry.read_attribute(written) is registry.read_attribute(canonical)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("shapes.either plain", "expected `hollow`, but found `plain`"),
        ("shapes.layers fill solid fill solid", "the `fill` clause is given twice"),
        ("shapes.layers fill stripes", "expected one of `solid`, `polka dots`"),
        ("shapes.groups (%a, %b) : (i32)", "the op has 2 operands here, but 1 types for them"),
        ("shapes.draw %p with <passes = 2> : i32", "expected `, width = ...`, but found `>`"),
        ("shapes.draw %p with <width = 1, width = 2> : i32", "`width` is given twice"),
        ("shapes.draw %p with <width = 4294967296> : i32", "this integer does not fit in 32 bits"),
    ],
)
def test_mistakes_are_named(registry, text, message):
    unit, _ = read(registry, text)
    assert [finding.message for finding in unit.syntax_errors.values()] == [message]


@pytest.mark.parametrize(
    ("text", "lacking"),
    [
        ("shapes.hidden %a as i32", "the directive `custom<Riddle>`"),
        ("%r = shapes.guess", "the rule for the type of `answer`"),
        ("shapes.whisper <one two>", "the syntax of `#shapes.secret`"),
    ],
)
def test_an_op_that_needs_cpp_is_unknown_and_no_error(registry, text, lacking):
    unit, op = read(registry, text)
    assert not unit.syntax_errors
    assert op in unit.opaque_ops
    assert missing_for_op(registry, op.form.name) == [lacking]


def test_a_term_that_needs_cpp_is_kept_as_written(registry):
    secret = registry.read_attribute("#shapes.secret<one two>")
    assert isinstance(secret, OpaqueAttr)
    assert not secret.exact
    assert missing_for_term(registry, registry.attribute_spec("shapes", "secret")) == ["the directive `custom<Code>`"]


def test_a_format_becomes_plain_data():
    assert parse_format('$a (`,` qualified(type($b))^) : (`x`)? custom<D>(ref($a), "{}") attr-dict') == [
        "$a",
        ["?", ["`,`", ["^", ["qualified", ["type", "$b"]]]], ["`x`"]],
        ["custom", "D", ["ref", "$a"], '"{}"'],
        "attr-dict",
    ]


@pytest.mark.parametrize("text", ["($a", "sideways($a)", "`open", "(" * 5000])
def test_a_malformed_format_is_refused(text):
    with pytest.raises(InputError, match="cannot read the assembly format"):
        parse_format(text)
