"""Properties and their descriptors, held to what mlir-opt makes of the same text."""

import pytest

from irls.base.diagnostic import InputError
from irls.base.job import finish
from irls.bytecode.write.writer import EncodeOptions, write_bytecode
from irls.cli.main import run
from irls.ir.forms import OpForm, PropertyRef
from irls.ir.implicit import LocationSource
from irls.ir.runs import items_of
from irls.ir.type_id import VOID
from irls.ir.walk import nested_items
from irls.printer.terms import term_text
from irls.specs.properties.descriptors import StringDescriptor, Wording
from irls.specs.properties.names import self_describing
from irls.specs.registry import Registry, load_registry
from support.documents import document, errors_of, parse
from support.outside import mlir_opt, run_mlir_opt

ARGUMENTS = "%a: i32, %i: index, %m: memref<4xf32>, %p: !ptr.ptr<#ptr.generic_space>"


def in_function(op):
    return f"func.func @f({ARGUMENTS}) {{\n  {op}\n  return\n}}\n"


def encoded(text, version=6):
    unit = parse(text)
    assert not unit.syntax_errors
    locations = LocationSource(text, 0, "<stdin>")
    return bytes(finish(write_bytecode(unit, load_registry(), EncodeOptions(version=version), locations)).data)


def form_of(op):
    forms = [getattr(item, "form", None) for item in nested_items(items_of(parse(in_function(op)).body))]
    return next(form for form in forms if form and form.name.dialect not in ("func", "builtin"))


def errors_in(text):
    return [error.message for error in errors_of(document(text))]


ACCEPTED = {
    "a default is filled in": '%0 = "arith.addi"(%a, %a) : (i32, i32) -> i32',
    "an optional default is not": '%0 = "memref.load"(%m, %i) : (memref<4xf32>, index) -> f32',
    "the dictionary gives an inherent attribute": '%0 = "arith.cmpi"(%a, %a) {predicate = 2, x} : (i32, i32) -> i1',
    "properties beat the dictionary": '%0 = "arith.cmpi"(%a, %a) <{predicate = 1}> {predicate = 2} : (i32, i32) -> i1',
    "the dictionary beats the syntax": "%0 = arith.cmpi eq, %a, %a {predicate = 2} : i32",
    "an unknown key is dropped": '%0 = "arith.addi"(%a, %a) <{unheard_of = 1}> : (i32, i32) -> i32',
    "a wrong class is dropped beside properties": '%0 = "memref.load"(%m, %i) <{}> {nontemporal = "x"}'
    " : (memref<4xf32>, index) -> f32",
    "a native in the dictionary stays there": '%0 = "llvm.add"(%a, %a) {overflowFlags = 1 : i32} : (i32, i32) -> i32',
    "a native enum converts from its attribute": '%0 = "llvm.add"(%a, %a) <{overflowFlags = #llvm.overflow<nuw>}>'
    " : (i32, i32) -> i32",
    "optional, unit and enum natives": "%0 = ptr.load volatile %p atomic monotonic alignment = 8"
    " : !ptr.ptr<#ptr.generic_space> -> i64",
    "sparse segment sizes": "%0 = memref.alloc(%i) : memref<?xf32>",
    "dense segment sizes": "%0 = memref.subview %m[%i] [%i] [1] : memref<4xf32>"
    " to memref<?xf32, strided<[1], offset: ?>>",
    "the old spelling of segment sizes": '%0 = "memref.alloc"(%i) <{operand_segment_sizes = array<i32: 1, 0>}>'
    " : (index) -> memref<?xf32>",
    "an unregistered op keeps any attribute": '"a.b"() <[1]> : () -> ()',
}


@pytest.mark.parametrize("version", [4, 5, 6])
def test_properties_encode_as_in_mlir_opt(version):
    for rule, op in ACCEPTED.items():
        text = in_function(op)
        assert encoded(text, version) == mlir_opt(text, "--emit-bytecode", f"--emit-bytecode-version={version}"), rule


@pytest.mark.parametrize(
    ("op", "message"),
    [
        ('%0 = "arith.cmpi"(%a, %a) <{predicate = "eq"}> : (i32, i32) -> i1', "`predicate`: expected integer"),
        ('%0 = "arith.addi"(%a, %a) <[]> : (i32, i32) -> i32', "must be a dictionary"),
        ('%0 = "arith.andi"(%a, %a) <{}> : (i32, i32) -> i32', "has no properties"),
        ('%0 = "memref.alloc"() <{operandSegmentSizes = array<i32: 0>}> : () -> memref<f32>', "expected 2 sizes"),
        ('%0 = "llvm.add"(%a, %a) <{overflowFlags = 64 : i32}> : (i32, i32) -> i32', "64 is none of"),
    ],
)
def test_a_property_that_mlir_opt_cannot_convert_is_an_error(op, message):
    assert run_mlir_opt(in_function(op)).returncode
    assert message in errors_in(in_function(op))[0]


def test_facts_name_enums_segments_and_defaults():
    def facts(op, operands=()):
        form = form_of(op)
        return load_registry().descriptor(form.name).facts(form.properties.data, Wording(term_text, operands))

    assert facts("%0 = arith.cmpi slt, %a, %a : i32") == [("predicate", "slt", False)]
    assert facts("%0 = arith.addi %a, %a : i32") == [("overflowFlags", "none", True)]
    assert facts("%0 = llvm.add %a, %a overflow<nuw, nsw> : i32") == [("overflowFlags", "nsw, nuw", False)]
    assert facts(ACCEPTED["sparse segment sizes"], ["%i"])[0].decoded == "[1, 0]: dynamicSizes %i, no symbolOperands"


@pytest.mark.parametrize(
    ("name", "result", "described", "plain"),
    [
        ("arith.cmpi", "i1", '#"::mlir::arith::CmpIOp::Properties"<predicate = slt>', "{predicate = 2}"),
        ("arith.cmpi", "i1", '{predicate = #"::mlir::Attribute"<2>}', "{predicate = 2}"),
        ("arith.addi", "i32", '#"::mlir::arith::AddIOp::Properties"<>', "{}"),
        (
            "llvm.add",
            "i32",
            '{overflowFlags = #"::mlir::EnumProp<::mlir::LLVM::IntegerOverflowFlags>"<nsw, nuw>}',
            "{overflowFlags = 3 : i32}",
        ),
    ],
)
def test_the_self_describing_form_gives_the_same_bytes(name, result, described, plain):
    first, second = (f'%0 = "{name}"(%a, %a) <{given}> : (i32, i32) -> {result}' for given in (described, plain))
    assert encoded(in_function(first)) == mlir_opt(in_function(second), "--emit-bytecode")
    assert form_of(first).self_describing
    assert not form_of(second).self_describing


@pytest.mark.parametrize("rule", [rule for rule, op in ACCEPTED.items() if '"a.b"' not in op])
def test_the_self_describing_form_reads_back(rule):
    form = form_of(ACCEPTED[rule])
    struct = load_registry().descriptor(form.name)
    attribute = load_registry().read_attribute(term_text(self_describing(struct, form.properties.data)))
    assert struct.from_attribute(attribute) == form.properties.data


@pytest.mark.parametrize(
    ("properties", "message"),
    [
        ('<#"::mlir::arith::CmpFOp::Properties"<>>', "expected a `::mlir::arith::CmpIOp::Properties`"),
        ('<{predicate = #"::mlir::IntegerProp<int32_t>"<8>}>', "but found a `::mlir::IntegerProp<int32_t>`"),
        ('<#"::mlir::arith::CmpIOp::Properties"<colour = red>>', "property `colour` is not in"),
        ('<#"Nothing"<1>>', "no property descriptor called `Nothing`"),
        ('{predicate = #"::mlir::Attribute"<2>}', "belongs in `<{...}>`"),
    ],
)
def test_a_self_describing_mismatch_is_an_error(properties, message):
    assert message in errors_in(in_function(f'%0 = "arith.cmpi"(%a, %a) {properties} : (i32, i32) -> i1'))[0]


@pytest.mark.parametrize("text", ['<{x = #"::mlir::BoolProp"<true>}>', '{x = [#"::mlir::BoolProp"<true>]}'])
def test_a_self_describing_property_without_a_pack_is_not_encoded(text):
    with pytest.raises(InputError):
        encoded(f'"a.b"() {text} : () -> ()')


def test_descriptors_are_found_by_name_and_registered_once():
    descriptors = Registry().descriptors
    first = descriptors.find("::mlir::StringProp")
    descriptors.add(StringDescriptor())
    assert descriptors.find("::mlir::StringProp") is first
    nested = "::mlir::ArrayProp<::mlir::OptionalProp<::mlir::IntegerProp<int8_t>>>"
    assert load_registry().read_attribute(f'#"{nested}"<[none, -3]>').parameters["value"] == (None, -3)
    assert load_registry().read_attribute(f'#"{nested}"<[300]>') is None


def test_a_form_refuses_properties_of_another_kind():
    registry = load_registry()
    assert registry.op("arith.andi").properties_id is VOID
    with pytest.raises(TypeError):
        OpForm(registry.op("arith.addi"), properties=PropertyRef(registry.op("arith.cmpi").properties_id, (None,)))


def test_the_producer_chooses_the_layouts(tmp_path, capfd):
    # Release 22 has added a property to both ops.
    text = "func.func @f(%m: memref<f32>) { %0 = memref.load %m[] {nontemporal = true} : memref<f32> return }"
    (tmp_path / "old.mlirbc").write_bytes(mlir_opt(text, "--emit-bytecode", release=19))
    assert run(["print", str(tmp_path / "old.mlirbc")]) == 0
    assert mlir_opt(capfd.readouterr().out) == mlir_opt(text)
