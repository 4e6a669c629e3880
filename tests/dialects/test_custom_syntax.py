"""The hand-written syntax of ops, held to what mlir-opt reads and writes."""

import re
from pathlib import Path
from textwrap import dedent

import pytest

from irls.base.job import finish
from irls.bytecode.write.writer import EncodeOptions, write_bytecode
from irls.dialects.linalg.named import NAMED_OPS, indexing_maps
from irls.ir.implicit import LocationSource
from irls.ir.runs import items_of
from irls.ir.walk import nested_items
from irls.printer.custom import print_custom
from irls.specs.registry import load_registry
from support.documents import parse, parse_valid
from support.outside import mlir_opt, run_mlir_opt

SAMPLES = sorted((Path(__file__).parent / "samples").glob("*.mlir"))
DIALECTS = (
    "builtin func arith cf scf affine memref tensor vector linalg bufferization complex tosa"
    " llvm gpu nvvm nvgpu rocdl amdgpu"
)
GENERIC = "--mlir-print-op-generic"


def check_bytes(text):
    encoded = finish(
        write_bytecode(parse_valid(text), load_registry(), EncodeOptions(), LocationSource(text, 0, "<stdin>"))
    )
    assert bytes(encoded.data) == mlir_opt(text, "--emit-bytecode")


def check_printed(text):
    """Gives the registered ops that were left in generic form."""
    printed = print_custom(parse_valid(text), load_registry(), None)
    assert mlir_opt(printed, GENERIC) == mlir_opt(text, GENERIC)
    return [name for name in re.findall(r'(?m)(?:^ *|= )"([\w.]+)"\(', printed) if not name.startswith("a.")]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_samples_encode_as_mlir_opt_does(sample):
    check_bytes(sample.read_text())


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_samples_print_in_a_custom_form_that_means_the_same(sample):
    # One copy's `cast` is among its properties, where the body does not follow it, and no dictionary can say that.
    assert check_printed(sample.read_text()) == (["linalg.copy"] if sample.stem == "linalg" else [])


def named_op(name, inputs, output, attributes=""):
    """A function around a named Linalg op on buffers, with these element types."""
    named = NAMED_OPS[name]
    ranks = [len(text.split()) for text in named.maps.split("|")] if named.maps else [1] * named.operand_count
    elements = [*(inputs + inputs[-1:] * len(ranks))[: len(ranks) - 1], output]
    types = [f"memref<{'?x' * rank}{element}>" for rank, element in zip(ranks, elements, strict=True)]
    for position in range(len(ranks) - 1):
        if not ranks[position] or name == "fill":
            types[position] = elements[position]
    values = [f"%v{position}" for position in range(len(types))]
    operands = f"ins({', '.join(values[:-1])} : {', '.join(types[:-1])}) outs({values[-1]} : {types[-1]})"
    arguments = ", ".join(f"{value}: {type_}" for value, type_ in zip(values, types, strict=True))
    return f"module {{ func.func @f({arguments}) {{\n  linalg.{name} {attributes} {operands}\n  return\n}} }}\n"


def every_named_op():
    special = {"select": (["i1", "f32"], "f32"), "fill_rng_2d": (["f64", "f64", "i32"], "f32")}
    for name, named in NAMED_OPS.items():
        usual = (["i8"], "i32") if named.maps else (["i32"], "i32") if "unsigned" in name else (["f32"], "f32")
        windows = named.maps.count("+") if re.search("_n[cdghw]", name) else 0
        factors = [f"dense<{list(range(first, first + windows))}> : vector<{windows}xi64>" for first in (1, 4)]
        attributes = f"{{strides = {factors[0]}, dilations = {factors[1]}}}" if windows else ""
        yield named_op(name, *special.get(name, usual), attributes)


@pytest.mark.parametrize("dialect", DIALECTS.split())
def test_every_op_with_a_custom_form_has_a_syntax(dialect):
    registry = load_registry()
    specs = [registry.op(name) for name in registry.op_names(dialect)]
    assert specs
    assert [spec.name for spec in specs if (spec.format or spec.custom_syntax) and not registry.syntax(spec)] == []


def test_named_linalg_ops_get_their_bodies_and_memoized_maps():
    text = "".join(every_named_op())
    check_bytes(text)
    assert check_printed(text) == []


def test_generic_form_gets_memoized_maps_too():
    generic = mlir_opt("".join(every_named_op()), GENERIC, "--mlir-print-local-scope").decode()
    stripped, count = re.subn(r"\{linalg.memoized_indexing_maps = .*?\]\}", "", generic)
    assert count
    check_bytes(stripped)


def test_linalg_bodies_follow_the_element_types():
    pairs = "i1:i1 i8:f32 f32:i8 i64:i16 f16:f64 f64:bf16 index:i32 complex<f32>:complex<f32>"
    converted = "complex<f32>:complex<f64> complex<f64>:complex<f16> i8:complex<f32> f64:complex<f32>"
    texts = [named_op("dot", [pair.split(":")[0]], pair.split(":")[1]) for pair in pairs.split()]
    for pair in (pairs + " " + converted).split():
        source, target = pair.split(":")
        texts += [named_op("copy", [source], target, cast) for cast in ("", "{cast = #linalg.type_fn<cast_unsigned>}")]
    for element in ("i8", "f16", "complex<f32>"):
        texts += [named_op(name, [element], element) for name in ("add", "sub", "mul", "div")]
    for element in ("i1", "i8", "f16"):
        texts += [named_op(name, [element], element) for name in ("max", "min", "pooling_nwc_max")]
    check_bytes("".join(texts))


def test_indexing_maps_are_those_of_the_generalized_op():
    def structures(text):
        forms = [item.form for item in nested_items(items_of(parse_valid(text).body)) if hasattr(item, "form")]
        return [indexing_maps(form) for form in forms if indexing_maps(form)]

    text = "".join(every_named_op()) + dedent("""
        !v = memref<?xf32>
        !m = memref<?x?xf32>
        !c = memref<?x?x?xf32>
        func.func @f(%v: !v, %m: !m, %c: !c, %d: !c) {
          linalg.matmul ins(%m, %m : !m, !m) outs(%m : !m)
          linalg.batch_reduce_matmul ins(%c, %c : !c, !c) outs(%m : !m)
          linalg.transpose ins(%c : !c) outs(%d : !c) permutation = [1, 2, 0]
          linalg.broadcast ins(%v : !v) outs(%c : !c) dimensions = [0, 2]
          linalg.reduce { arith.addf } ins(%c : !c) outs(%m : !m) dimensions = [1]
          linalg.elementwise kind = #linalg.elementwise_kind<exp> ins(%c : !c) outs(%d : !c)
          return
        }
    """)
    found = structures(text)
    assert len(found) > len(NAMED_OPS)
    assert found == structures(mlir_opt(text, "--linalg-generalize-named-ops").decode())


VALUES = "%i: index, %w: i32, %f: f32, %v: vector<4xf32>, %m: memref<4x4xf32>, %t: tensor<4xf32>, %p: !llvm.ptr"
MISTAKES = [
    ("func.func private @g(%a: i32, f32)", "either all arguments have a name"),
    ('func.func @g() attributes {sym_visibility = "private"}', "visibility goes before"),
    ('func.func private @g() attributes {sym_name = "h"}', "given twice"),
    ("scf.for %j = %i to %i step %i iter_args(%a = %f) -> (f32, f32) {}", "1 operands here, but 2 types"),
    ("scf.parallel (%a, %b) = (%i) to (%i) step (%i) {}", "expected 2 values"),
    ("affine.for %j = affine_map<() -> (1, 2)>() to 4 {}", "needs `max`"),
    ("affine.for %j = 0 to 4 step -1 {}", "cannot be negative"),
    ("affine.apply affine_map<(a) -> (a)>()[%i]", "expected 1 dimensions and 0 symbols"),
    ("affine.parallel (%j) = (0) to (4) step (%i) {}", "must be constant"),
    ('affine.parallel (%j) = (0) to (4) reduce ("sum") -> f32 {}', "not a kind of reduction"),
    ('%r:2 = "a.b"() : () -> (index, index) affine.load %m[%r#0, %r#1] : memref<4x4xf32>', "only one result of `%r`"),
    ("affine.load %m[%i, %i] : tensor<4x4xf32>", "expected a memref type"),
    ("memref.global @g : memref<?xf32>", "static shape"),
    ("memref.prefetch %m[%i, %i], peek, locality<1>, data : memref<4x4xf32>", "`read` or `write`"),
    ("tensor.extract_slice %t[x] [1] [1] : tensor<4xf32> to tensor<1xf32>", "a value or an integer"),
    ("vector.transfer_read %t[%i], %f : tensor<4xf32>, vector<2x2xf32>", "`permutation_map`"),
    ("vector.outerproduct %f, %v : f32, vector<4xf32>", "expected a vector"),
    ('linalg.generic {iterator_types = ["window"]} {}', "an iterator type is"),
    ("linalg.add ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>)", "takes 3 operands, but has 2"),
    ("linalg.exp ins(%w : i32) outs(%t : tensor<4xf32>)", "needs floating-point"),
    ("linalg.contract ins(%t, %t : tensor<4xf32>, tensor<4xf32>) outs(%t : tensor<4xf32>)", "`indexing_maps`"),
    ("tosa.maximum %t, %t {nan_mode = SKIP} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>", "`PROPAGATE`"),
    ('llvm.icmp "less" %w, %w : i32', "`slt`"),
    ("llvm.func @g(index)", "only types that LLVM has"),
    ("llvm.call %p() : !llvm.ptr, () -> !llvm.void", "not `void`"),
    ("llvm.extractvalue %p[0] : !llvm.ptr", "no member at position 0"),
    ('llvm.mlir.undef : !llvm.struct<"alone">', "inside itself"),
    ("llvm.mlir.undef : !llvm.array<2 x void>", "cannot be an array's element"),
    ("gpu.wait async", "needs a name"),
    ('"a.b"() : () -> !gpu.mma_matrix<16x16xf16, "DOp">', '`"AOp"`'),
]


@pytest.mark.parametrize(("line", "message"), MISTAKES, ids=[line[:40] for line, _ in MISTAKES])
def test_rejects_what_mlir_opt_cannot_parse(line, message):
    text = f"func.func @f({VALUES}) {{\n  {line}\n  return\n}}\n"
    assert any(message in finding.message for finding in parse(text).syntax_errors.values())
    assert run_mlir_opt(text, "--mlir-very-unsafe-disable-verifier-on-parsing", "--verify-each=0").returncode == 1
