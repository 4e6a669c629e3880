"""What irls rejects or declines in `spirv`, `xegpu` and `amx`. What it reads is among the samples."""

import pytest

from irls.base.diagnostic import InputError
from irls.base.job import finish
from irls.bytecode.write.writer import EncodeOptions, write_bytecode
from irls.ir.implicit import LocationSource
from irls.specs.registry import load_registry
from support.documents import holding, parse
from support.invented import SEPARATOR
from support.outside import run_mlir_opt

LIMITS = "#spirv.resource_limits<>"
NEEDS = "#spirv.vce<v1.0, [], []>"
LIST = "!spirv.struct<node, (!spirv.ptr<!spirv.struct<node>, Uniform>)>"


def using(type_, op):
    return f'spirv.func @f(%v: {type_}) "None" {{\n  {op}\n  spirv.Return\n}}\n'


FAULTS = {
    holding("!spirv.array<0 x f32>"): "at least one element",
    holding("!spirv.array<2 x i4>"): "1, 8, 16, 32 or 64 bits",
    holding("!spirv.rtarray<f32, stride=0>"): "greater than zero",
    holding("!spirv.ptr<index, Function>"): "cannot be part of",
    holding("!spirv.ptr<f32, Nowhere>"): "`Uniform`",
    holding("!spirv.matrix<2 x vector<2xi32>>"): "floats",
    holding("!spirv.sampled_image<f32>"): "`!spirv.image`",
    holding("!spirv.arm.tensor<2x?xi8>"): "all dimensions",
    holding("!spirv.struct<(f32 [0], f32)>"): "all members",
    holding("!spirv.struct<alone>"): "inside itself",
    holding("!spirv.struct<twice, (!spirv.struct<twice, ()>)>"): "already called",
    holding(f"#spirv.target_env<{LIMITS}, {LIMITS}>"): "`#spirv.vce`",
    holding("dense<1> : !spirv.array<2 x i32>"): "these elements need",
    holding("!amx.tile<4x4xf64>"): "a tile holds",
    holding("!xegpu.tensor_desc<f32>"): "at least one dimension",
    holding("#xegpu.mem_layout<a = 1, a = 2>"): "given twice",
    using("vector<2xf32>", "%x = spirv.CompositeExtract %v[2 : i32] : vector<2xf32>"): "no member at index 2",
    using("i32", "%x = spirv.IAddCarry %v, %v : !spirv.struct<(i32)>"): "two members",
    using("!spirv.ptr<f32, Input>", '%x = spirv.Load "Input" %v ["Aligned"] : f32'): "expected `,`",
    "spirv.GlobalVariable @g : f32\n": "`!spirv.ptr`",
    "spirv.func @f() { spirv.Return }\n": "`Inline`",
}
# Valid, but MLIR's text or IR for them is beyond the syntaxes.
DECLINED = [
    using("i32", '%c = spirv.Constant 1 : i32\n%x = spirv.SpecConstantOperation wraps "spirv.Not"(%c) : (i32) -> i32'),
    using(LIST, f"%x = spirv.CompositeExtract %v[0 : i32] : {LIST}"),
    holding(f"#spirv.target_env<{NEEDS}, AMD:Unknown:3, {LIMITS}>"),
    holding("!xegpu.tensor_desc<4xf32, #xegpu.block_tdesc_attr<array_length = 1 : i32>>"),
]


def accepted_by_mlir_opt(texts):
    outputs = run_mlir_opt(SEPARATOR.join(texts), "--split-input-file").stdout.decode().split(SEPARATOR)
    return [bool(output.strip()) for output in outputs]


def test_mlir_opt_rejects_the_faults_and_accepts_what_is_declined():
    assert accepted_by_mlir_opt([*FAULTS, *DECLINED]) == [False] * len(FAULTS) + [True] * len(DECLINED)


@pytest.mark.parametrize(("text", "phrase"), FAULTS.items())
def test_a_fault_gets_one_error_that_names_it(text, phrase):
    (finding,) = parse(text).syntax_errors.values()
    assert phrase in finding.message


@pytest.mark.parametrize("text", DECLINED)
def test_what_cannot_be_exact_shows_no_error_and_is_not_encoded(text):
    unit = parse(text)
    assert not unit.syntax_errors
    with pytest.raises(InputError, match="not known"):
        finish(write_bytecode(unit, load_registry(), EncodeOptions(), LocationSource(text, 0, "<stdin>")))
