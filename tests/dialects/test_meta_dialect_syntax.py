"""The hand-written syntax of the transform, pdl, pdl_interp, sparse_tensor, shard, dlti and ptr dialects."""

import re

import pytest

from irls.base.job import finish
from irls.bytecode.write.writer import EncodeOptions, write_bytecode
from irls.ir.implicit import LocationSource
from irls.printer.custom import print_custom
from irls.specs.registry import load_registry
from support.documents import parse, parse_valid
from support.outside import mlir_opt, run_mlir_opt

TRANSFORM = """
!h = !transform.any_op
!n = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence private @declared(!h {transform.readonly}) -> (!h {some.mark})
  transform.named_sequence @match(%a: !h {transform.readonly}) -> !h { transform.yield %a : !h }
  transform.named_sequence @other(%a: !h {transform.readonly}) -> !h { transform.yield %a : !h }
  transform.named_sequence @act(%a: !h {transform.readonly}) { transform.yield }
  transform.named_sequence @main(%root: !h {transform.consumed}, %n: !n {transform.readonly},
                                 %any: !transform.any_param {transform.readonly}) {
    transform.sequence %root : !h failures(propagate) { ^bb0(%a: !h): }
    transform.sequence %root, %n : (!h, !n) failures(suppress) { ^bb0(%a: !h, %b: !n): yield }
    %0 = transform.get_operand %root[all] : (!h) -> !transform.any_value
    %1 = transform.get_operand %root[except(0, -1)] : (!h) -> !transform.any_value
    %2 = transform.get_result %root[1, 2] : (!h) -> !transform.any_value
    transform.match.structured %root : !h {
    ^bb0(%op: !h):
      transform.match.structured.dim %op[0] {parallel} : !h
      %rank = transform.match.structured.rank %op : (!h) -> !n
    }
    %3:2 = transform.match.structured %root : (!h) -> (!h, !h) {
    ^bb0(%op: !h):
      transform.match.structured.yield %op, %op : !h, !h
    }
    %4:3 = transform.structured.multitile_sizes %root {dimension = 0, target_size = 3} : (!h) -> !n
    %5:2 = transform.structured.continuous_tile_sizes %root {dimension = 0, target_size = 9} : (!h) -> !n
    %6 = transform.foreach_match in %root @match -> @act, @other -> @act : (!h) -> !h
    %7 = transform.apply_registered_pass "cse" with options = {a = %any, "b-c" = [1, %any, ["x"]], d = true} to %6
        : (!h, !transform.any_param, !transform.any_param) -> !h
    %8:3 = transform.structured.tile_using_for %7 tile_sizes [%n, 0, [4]] : (!h, !n) -> (!h, !h, !h)
    %9:2 = transform.structured.tile_using_forall %8#0 num_threads *(%any) : (!h, !transform.any_param) -> (!h, !h)
    %10:2 = transform.structured.tile_using_forall %9#0 tile_sizes [2, %n] : (!h, !n) -> (!h, !h)
    %11 = transform.structured.split %10#0 after 4 {dimension = 0} : !h
    %12 = transform.structured.split %11 after %n {dimension = 1, multiway} : !h, !n
    transform.structured.vectorize %12 vector_sizes [[4], 2] : !h
    transform.tune.alternatives<"a"> selected_region = 1 { transform.yield }, { transform.yield }
    transform.tune.alternatives<"b"> selected_region = %n : !n { transform.yield }
    transform.yield
  }
}
"""
PDL = """
pdl.pattern @p : benefit(1) {
  %t = type
  %ts = types
  %v = operand
  %vs = operands
  %a = attribute
  %root = operation "a.b"(%v, %vs : !pdl.value, !pdl.range<value>) {"x" = %a, "y" = %a} -> (%t : !pdl.type)
  rewrite %root {
    %all = results of %root
    %one = results 0 of %root -> !pdl.value
    %joined = range %one, %all : !pdl.value, !pdl.range<value>
    %none = range : !pdl.range<type>
    %new = operation "a.c"(%joined : !pdl.range<value>) -> (%ts, %none : !pdl.range<type>, !pdl.range<type>)
    %bare = operation "a.d"
    replace %root with %new
  }
}
"""
PDL_INTERP = """
%loads_arith = arith.constant 0 : i32
pdl_interp.func @f(%ops: !pdl.range<operation>, %a: !pdl.attribute, %t: !pdl.type, %vs: !pdl.range<value>) {
  %0 = pdl_interp.create_operation "a.b" {"x" = %a} -> (%t : !pdl.type)
  %1 = pdl_interp.create_operation "arith.addi" -> <inferred>
  %2 = pdl_interp.create_range %t, %t : !pdl.type, !pdl.type
  %3 = pdl_interp.create_range : !pdl.range<value>
  %4 = pdl_interp.extract 0 of %vs : !pdl.value
  %5 = pdl_interp.get_value_type of %vs : !pdl.range<type>
  %6 = pdl_interp.get_value_type of %4 : !pdl.type
  pdl_interp.foreach %op : !pdl.operation in %ops {
    pdl_interp.continue
  } {mark} -> ^end
^end:
  pdl_interp.finalize
}
"""
SPARSE_LOOPS = """
#coo = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton(soa))}>
!one = !sparse_tensor.iter_space<#coo, lvls = 0>
!two = !sparse_tensor.iter_space<#coo, lvls = 0 to 2>
func.func @f(%t: tensor<4x8xf32, #coo>, %n: index) {
  %a = sparse_tensor.extract_iteration_space %t lvls = 0 to 1 : tensor<4x8xf32, #coo> -> !one
  %b = sparse_tensor.extract_iteration_space %t lvls = 0 to 2 : tensor<4x8xf32, #coo> -> !two
  sparse_tensor.iterate %it in %a : !one {}
  %r = sparse_tensor.iterate %it in %b at(_, %j) iter_args(%sum = %n) : !two -> index {
    %v = sparse_tensor.extract_value %t at %it : tensor<4x8xf32, #coo>, !sparse_tensor.iterator<#coo, lvls = 0 to 2>
    sparse_tensor.yield %j : index
  } {mark}
  %s = sparse_tensor.coiterate (%a, %a) at(%i) iter_args(%sum = %n) : (!one, !one) -> index
  case %x, _ { sparse_tensor.yield %i : index }
  case %x, %y { sparse_tensor.yield %sum : index }
  return
}
"""
SPARSE_ENCODINGS = """
"a.b"() {
  a = #sparse_tensor.encoding<{crdWidth = 8, map = (i, j) -> (j : dense, i : compressed), posWidth = 32,}>,
  b = #sparse_tensor.encoding<{map = {x, y} (i = y, j = x) -> (x = j : dense, y = i : compressed),
                               posWidth = 32, crdWidth = 8}>,
  c = #sparse_tensor.encoding<{map = (i, j) -> (i floordiv 2 : dense, j floordiv 3 : compressed,
                                                i mod 2 : dense, j mod 3 : dense)}>,
  d = #sparse_tensor.encoding<{map = {a, b, c, d} (i = a * 2 + c, j = b * 3 + d)
      -> (a = i floordiv 2 : dense, b = j floordiv 3 : compressed, c = i mod 2 : dense, d = j mod 3 : dense)}>,
  f = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j floordiv 4 : dense, j mod 4 : structured[2, 4])}>,
  g = #sparse_tensor.encoding<{map = (i : #sparse_tensor<slice(1, ?, 2)>, j) -> (i : dense, j : compressed)}>,
  h = #sparse_tensor.encoding<{map = (i) -> (i : loose_compressed(nonordered, nonunique)),
                               implicitVal = 0.0 : f32, explicitVal = 1.0 : f32}>,
  i = #sparse_tensor.encoding<{map = [s] (i, j) -> (i * (s * 3) : dense, i : dense, j : compressed)}>,
  j = !sparse_tensor.storage_specifier<#sparse_tensor.encoding<{map = (i) -> (i : compressed), explicitVal = 1}>>,
  k = !sparse_tensor.storage_specifier<#sparse_tensor.encoding<{posWidth = 8,
      map = (i, j) -> (j : compressed(nonunique), i : singleton(soa, nonordered))}>>
} : () -> ()
"""
SHARD = """
shard.grid @grid(shape = 2x?x4)
func.func @f(%i: index, %n: i64, %t: tensor<4xf32>) {
  %0 = shard.sharding @grid split_axes = [[0], [], [1, 2]] : !shard.sharding
  %1 = shard.sharding @grid split_axes = [[0]] halo_sizes = [1, %n] : !shard.sharding
  %2 = shard.broadcast %t on @grid grid_axes = [0, 2] root = [1, %i] : (tensor<4xf32>, index) -> tensor<4xf32>
  %3 = shard.all_reduce %t on @grid grid_axes = [0] reduction = max : tensor<4xf32> -> tensor<4xf32>
  return
}
"""
DLTI = """
"a.b"() {
  a = #dlti.dl_entry<"k", 0.1 : f32>,
  b = #dlti.dl_spec<i32 = dense<[32, 64]> : vector<2xi64>, #dlti.dl_entry<!llvm.ptr, [1]>, "x y" = "z">,
  c = #dlti.map<>, d = #dlti.map<index = #dlti.map<"a" = unit>>,
  e = #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"cache" = 4 : ui32>>,
  f = #dlti.function_pointer_alignment<64, function_dependent = false>
} : () -> ()
"""
PTR = """
!p = !ptr.ptr<#ptr.generic_space>
func.func @f(%p: !p, %i: index, %ps: vector<4x!p>, %is: vector<4xi32>, %m: memref<f32, #ptr.generic_space>) {
  %0 = ptr.ptr_add inbounds %p, %i : !p, index
  %1 = ptr.ptr_add %p, %is : !p, vector<4xi32>
  %2 = ptr.ptr_add nuw %ps, %i : vector<4x!p>, index
  %3 = ptr.load volatile %p atomic syncscope("a") acquire alignment = 4 nontemporal : !p -> i32
  %4 = ptr.get_metadata %m : memref<f32, #ptr.generic_space>
  %5 = ptr.from_ptr %p metadata %4 : !p -> memref<f32, #ptr.generic_space>
  %6 = ptr.from_ptr %p : <#ptr.generic_space> -> memref<f32, #ptr.generic_space>
  %7 = ptr.constant #ptr.address<0x1000> : !p
  %8 = ptr.constant {spec = #ptr.spec<abi = 32, size = 32, preferred = 64>} #ptr.null : !p
  %9 = ptr.ptr_diff nsw | nuw %p, %p : !p -> i64
  return
}
"""
SAMPLES = {
    "transform": TRANSFORM,
    "pdl": PDL,
    "pdl_interp": PDL_INTERP,
    "sparse loops": SPARSE_LOOPS,
    "sparse encodings": SPARSE_ENCODINGS,
    "shard": SHARD,
    "dlti": DLTI,
    "ptr": PTR,
}


def read(text):
    unit = parse_valid(text)
    assert [op.name for op in unit.opaque_ops] == []
    return unit


@pytest.mark.parametrize("name", SAMPLES)
def test_encodes_as_mlir_opt_does(name):
    text = SAMPLES[name]
    expected = mlir_opt(text, "--emit-bytecode")
    job = write_bytecode(read(text), load_registry(), EncodeOptions(), LocationSource(text, 0, "<stdin>"))
    assert finish(job).data == expected


@pytest.mark.parametrize("name", sorted(SAMPLES.keys() - {"sparse encodings", "dlti"}))
def test_prints_every_op_in_its_own_syntax(name):
    printed = print_custom(read(SAMPLES[name]), load_registry())
    assert re.findall(r'^ *(?:%[^=\n]+ = )?"\w+\.\S+"\(', printed, re.MULTILINE) == []
    assert mlir_opt(printed, "--mlir-print-op-generic") == mlir_opt(SAMPLES[name], "--mlir-print-op-generic")


@pytest.mark.parametrize(
    ("attribute", "message"),
    [
        ('#dlti.map<"a" = 1, "a" = 2>', "given twice"),
        ("#dlti.target_device_spec<i32 = 1>", "must be strings"),
        ("#dlti.target_system_spec<>", "at least one entry"),
        ("!pdl.range<range<value>>", "expected `attribute`"),
        ("#sparse_tensor.encoding<{posWidth = 8}>", "needs a `map`"),
        ("#sparse_tensor.encoding<{map = (i) -> (j : dense)}>", "not a declared"),
        ("#sparse_tensor.encoding<{map = (i) -> (i : dense), crdWidth = 7}>", "must be 8, 16"),
        ("#sparse_tensor.encoding<{map = {a, b} (i) -> (b = i : dense, a = i : dense)}>", "expected `a`"),
        ("#sparse_tensor<slice(0, 0, 1)>", "at least 1"),
    ],
)
def test_refuses_what_mlir_opt_refuses(attribute, message):
    text = f'"a.b"() {{x = {attribute}}} : () -> ()'
    [finding] = parse(text).syntax_errors.values()
    assert message in finding.message
    assert run_mlir_opt(text).returncode != 0
