"""Random ops, types and attributes made from their definitions, so that every declarative format meets mlir-opt.

They fit their constraints but seldom pass MLIR's hand-written verifiers, so mlir-opt reads them unverified.
"""

import random

from irls.ir.terms.attributes import dictionary_attr
from irls.ir.terms.dense import attribute_type
from irls.ir.terms.term import Type
from irls.ir.terms.types import function_type
from irls.printer.terms import term_text
from irls.specs.constraints import judge
from irls.specs.expressions import is_kind
from irls.specs.formats.plan import FormatPlan
from irls.specs.formats.term_formats import missing_for_term
from irls.specs.properties.descriptors import BoolDescriptor, EnumDescriptor, IntegerDescriptor
from support.outside import run_mlir_opt

SEPARATOR = "// -----\n"
TYPES = """i1; i8; i16; i32; i64; si32; ui32; index; f16; bf16; f32; f64; complex<f32>; (i32) -> f32; tuple<i1>;
    vector<4xi1>; vector<4xi32>; vector<4xf32>; vector<8xf32>; vector<2xf16>; vector<16xi8>; vector<4x4xf32>;
    vector<[4]xf32>; vector<[4]xi1>; vector<[4]x[4]xf32>; vector<[16]xi8>; vector<4xindex>; tensor<f32>; tensor<4xf32>;
    tensor<4xi1>; tensor<2xi32>; tensor<2xindex>; tensor<?x2xf32>; tensor<1x2x3xf32>; tensor<1x2x3x4xf32>;
    tensor<*xf32>;
    memref<4xf32>; memref<?xindex>; memref<2x2xi32>; memref<?xi8>; memref<*xf32>; !llvm.ptr; !llvm.ptr<1>; !llvm.ptr<3>;
    !pdl.range<value>; !pdl.range<type>; !pdl.range<operation>; !transform.param<i64>; !gpu.async.token;
    !ptr.ptr<#ptr.generic_space>; vector<4x!ptr.ptr<#ptr.generic_space>>; !async.value<f32>;
    !spirv.ptr<i32, Workgroup>; !emitc.lvalue<i32>; !emitc.ptr<i32>; !llvm.struct<(i32, f32)>; !smt.bv<8>;
    tensor<4xf32, #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>>"""
ATTRIBUTES = """unit; true; false; 0; 1; 4; 0 : i32; 1 : i32; 4 : i32; 2 : i8; 2 : i16; 1 : index; 2 : ui32; 2 : si32;
    2 : ui64; 2 : si64; 1.5 : f32; 2.0; "a"; "b c"; @a; @a::@b; i32; f32; (i32) -> f32; memref<4xf32>; []; [1, 2];
    [1 : i32]; ["a", "b"]; [@a]; [i32]; [true]; [[0], [1]]; [{a}]; [affine_map<(i) -> (i)>]; {a = 1}; array<i64>;
    array<i64: 1, 2>; array<i64: 1, 1, 1>; array<i64: 1, 1, 1, 1>; array<i32: 1, 2>; array<i16: 0>; array<i1: true>;
    dense<[1, 2]> : tensor<2xi32>; dense<[1, 2]> : tensor<2xi64>; dense<[1, 2]> : vector<2xindex>;
    dense<1.0> : tensor<4xf32>; affine_map<(i)[s] -> (i + s)>; affine_set<(i) : (i >= 0)>; distinct[0]<>;
    #ptr.generic_space; loc("a"); loc(fused["a", "b"])"""


class Inventor:
    def __init__(self, registry, seed):
        self.registry = registry
        self.random = random.Random(seed)
        self.types = [found for text in TYPES.split(";") if (found := registry.read_type(text.strip()))]
        self.attributes = [found for text in ATTRIBUTES.split(";") if (found := registry.read_attribute(text.strip()))]
        self.pools = {}

    def term_specs(self, dialect, is_type):
        names = (self.registry.type_names if is_type else self.registry.attribute_names)(dialect)
        specs = [self.spec(f"{dialect}.{name}", is_type) for name in names]
        return [spec for spec in specs if spec.mnemonic and not missing_for_term(self.registry, spec)]

    def spec(self, name, is_type):
        return (self.registry.type_spec if is_type else self.registry.attribute_spec)(*name.split(".", 1))

    def term(self, spec, depth=0):
        """None if some parameter is beyond invention."""
        values = {}
        for parameter in spec.parameters:
            if parameter.optional and (depth > 1 or self.random.random() < 0.5):
                continue
            value = self.parameter(parameter, depth)
            if value is not None:
                values[parameter.name] = value
            elif not parameter.optional:
                return None
        return self.registry.build_term(spec, values)

    def parameter(self, spec, depth):
        choose = self.random.choice
        if spec.kind == "array":
            items = [self.parameter(spec.element, depth) for _ in range(choose([1, 2]))]
            return None if None in items else tuple(items)
        if spec.kind == "enum":
            return self.enum(spec.enum)
        if spec.kind not in ("type", "attribute"):
            return choose(
                {"integer": [0, 1, 8, 64], "bool": [False, True], "string": ["a", 'b"c']}.get(spec.kind, [None])
            )
        if spec.term:
            inner = self.spec(spec.term, spec.kind == "type")
            return inner and self.term(inner, depth + 1)
        kind = {"AffineMap": "AffineMapAttr", "": spec.kind.title()}.get(spec.storage, spec.storage)
        pool = self.types if spec.kind == "type" else self.attributes
        return choose([term for term in pool if is_kind(term, kind, self.registry)] or [None])

    def enum(self, enum):
        cases = list(enum.cases.values())
        return self.random.choice(cases) | (self.random.choice(cases) if enum.separator else 0)

    def fitting(self, constraint, dialect, is_type):
        if (dialect, is_type) not in self.pools:
            own = [self.term(spec) for spec in self.term_specs(dialect, is_type) if not spec.parameters or is_type]
            self.pools[dialect, is_type] = (self.types if is_type else self.attributes) + [term for term in own if term]
        pool = self.pools[dialect, is_type]
        return self.random.choice([term for term in pool if judge(constraint, term)] or [None])

    def attribute(self, spec, dialect):
        if spec.enum is not None:
            return self.registry.enum_attribute(spec, self.enum(spec.enum))
        inner = self.spec(spec.term, False) if spec.term else None
        return self.term(inner) if inner else self.fitting(spec.constraint, dialect, False)

    def native(self, descriptor):
        inner = getattr(descriptor, "inner", descriptor)
        if isinstance(inner, EnumDescriptor):
            return descriptor.to_attribute(self.enum(inner.enum))
        value = {BoolDescriptor: self.random.random() < 0.5, IntegerDescriptor: 8}.get(type(inner))
        return None if value is None else descriptor.to_attribute(value)

    def op(self, spec):
        """The generic form of an op, inside others that give it operands and successors; or None."""
        plan = FormatPlan(spec)
        properties = {native.name: self.native(native.descriptor) for native in spec.natives}
        for attribute in spec.attributes:
            required = not attribute.optional and not attribute.has_default
            if required or self.random.random() < 0.4:
                properties[attribute.name] = self.attribute(attribute, spec.dialect)
                if required and properties[attribute.name] is None:
                    return None
        types = {}
        for slot in (*plan.operands, *plan.results):
            value = plan.variables[slot]
            count = self.random.choice({"one": [1], "optional": [0, 1]}.get(value.arity, [0, 1, 2]))
            types[slot] = [value.buildable or self.fitting(value.constraint, spec.dialect, True)] * count
        for slot in plan.attributes:
            value = properties.get(plan.names[slot])
            types[slot] = [value and attribute_type(value)]
        for source in plan.sources:
            found = source.fixed or next(iter(types[source.source]), None)
            found = source.function(found) if found and source.function else found
            single = found is None or isinstance(found, Type)
            types[source.target] = [found] * len(types[source.target]) if single else list(found)
        for key, slots, stored in (
            ("operandSegmentSizes", plan.operands, spec.operand_segments),
            ("resultSegmentSizes", plan.results, spec.result_segments),
        ):
            if stored:
                properties[key] = self.sizes([len(types[slot]) for slot in slots])
        for slot, operand in zip(plan.operands, spec.operands, strict=True):
            if operand.arity == "nested":
                properties[operand.sizes_attribute] = self.sizes([0, len(types[slot])])
        inputs, results = [tuple(t for slot in slots for t in types[slot]) for slots in (plan.operands, plan.results)]
        if None in inputs + results:
            return None
        return self.generic(spec, inputs, results, {key: value for key, value in properties.items() if value})

    def sizes(self, sizes):
        return self.registry.read_attribute(f"array<i32: {', '.join(map(str, sizes))}>")

    def generic(self, spec, inputs, results, properties):
        arguments = ", ".join(f"%a{index}: {term_text(type_)}" for index, type_ in enumerate(inputs))
        text = f'"{spec.name}"({", ".join(f"%a{index}" for index in range(len(inputs)))})'
        text += f"[{', '.join(['^next'] * len(spec.successors))}]" if spec.successors else ""
        text += f" <{term_text(dictionary_attr(properties))}>" if properties else ""
        body = f'{{ "{spec.implicit_terminator or "invented.end"}"() : () -> () }}'
        text += f" ({', '.join([body] * len(spec.regions))})" if spec.regions else ""
        text += " {extra}" if self.random.random() < 0.3 else ""
        signature = term_text(function_type(inputs, results))
        tail = '^next:\n"invented.end"() : () -> ()\n' if spec.successors else ""
        return f'"invented.host"() ({{\n^entry({arguments}):\n{text} : {signature}\n{tail}}}) : () -> ()\n'


def read_unverified(texts, *flags):
    """What mlir-opt prints for each text, or None where it refuses or crashes."""
    unverified = (
        "--mlir-very-unsafe-disable-verifier-on-parsing",
        "--verify-each=false",
        "--mlir-print-assume-verified",
    )
    done = run_mlir_opt(SEPARATOR.join(texts), "--split-input-file", "--mlir-print-local-scope", *unverified, *flags)
    outputs = done.stdout.decode(errors="replace").split(SEPARATOR)
    if done.returncode in (0, 1) and len(outputs) == len(texts):
        return [output if output.strip() else None for output in outputs]
    if len(texts) <= 1:
        return [None] * len(texts)
    middle = len(texts) // 2
    return read_unverified(texts[:middle], *flags) + read_unverified(texts[middle:], *flags)
