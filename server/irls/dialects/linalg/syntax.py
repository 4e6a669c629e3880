"""The syntax that the `linalg` dialect leaves to C++."""

from collections.abc import Iterable, Sequence
from typing import Final

from irls.dialects.linalg.body import ScalarBody
from irls.dialects.linalg.named import (
    BINARY_FUNCTIONS,
    MATMUL_OPS,
    MEMOIZED_MAPS,
    NAMED_OPS,
    UNARY_FUNCTIONS,
    NamedOp,
    fixed_maps,
    rank_of,
)
from irls.dialects.shared.clauses import (
    add_typed_operands,
    attribute_of_kind,
    attribute_spelled,
    colon_types,
    entry_arguments,
    integers_in_brackets,
    operand_groups,
    optional_arrow_types,
    required,
    set_attribute,
    set_segments,
    types_of,
    write_arguments,
    write_arrow_types,
    write_list,
    write_region,
    write_typed_operands,
)
from irls.dialects.shared.iterators import parse_trait_dictionary, print_trait_dictionary
from irls.ir.core import Op, Value
from irls.ir.terms.affine import AffineMapAttr, identity_map
from irls.ir.terms.attributes import (
    ArrayAttr,
    DenseArrayAttr,
    DictionaryAttr,
    array_attr,
    dense_array_attr,
    is_dialect_attr,
)
from irls.ir.terms.locations import operand_location
from irls.ir.terms.term import Attribute, Type
from irls.ir.terms.types import I64, MemRefType, TensorType, element_type
from irls.ir.type_id import attribute_kind
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState, Steps
from irls.specs.syntax_hooks import COMPLETION, OP_PRINTER, OP_SYNTAX, OpPrinter

_ELEMENTWISE_KIND: Final = attribute_kind("linalg.elementwise_kind")
EXTENSION: Final = Extension()

_GENERIC_KEYS: Final = ("doc", "indexing_maps", "iterator_types", "library_call")
# The ops whose body follows their `cast`. `batch_reduce_matmul` has the attribute, and ignores it.
_CASTING_OPS: Final = ("linalg.copy", "linalg.matmul", "linalg.batch_matmul", "linalg.contract")
# In the order of their enum's values.
_ELEMENTWISE_BODIES: Final = (
    *[f"0 {name}" for name in UNARY_FUNCTIONS],
    *[f"0 1 {name}" for name in BINARY_FUNCTIONS],
    "0 1 2 select",
)


def _full_names(names: Iterable[str]) -> list[str]:
    return [f"linalg.{name}" for name in names]


def _parse_operands(p: OpParser, op: OpState) -> tuple[list[Type], list[Type]]:
    """`<{properties}> {attributes} ins(...) outs(...)`, each optional. Gives the types of both lists."""
    if p.accept("<"):
        op.properties = attribute_of_kind(p, DictionaryAttr, "a dictionary")
        p.expect(">")
    p.attr_dict(op)
    return _parse_operand_list(p, op, "ins"), _parse_operand_list(p, op, "outs")


def _parse_operand_list(p: OpParser, op: OpState, keyword: str) -> list[Type]:
    if not p.accept_keyword(keyword):
        return []
    p.expect("(")
    types = add_typed_operands(p, op)
    p.expect(")")
    return types


def _print_operands(out: OpPrinter, groups: Sequence[Sequence[Value]]) -> None:
    write_typed_operands(out, " ins(", groups[0], ")")
    write_typed_operands(out, " outs(", groups[1], ")")


@EXTENSION.add(OP_SYNTAX, "linalg.yield")
def parse_yield(p: OpParser, op: OpState) -> None:
    uses = p.operands()
    p.attr_dict(op)
    p.add_operands(op, uses, colon_types(p) if uses else ())


@EXTENSION.add(OP_PRINTER, "linalg.yield")
def print_yield(out: OpPrinter, op: Op) -> None:
    if op.operands:
        write_list(out, " ", op.operands)
    out.attr_dict(op)
    if op.operands:
        write_list(out, " : ", types_of(op.operands))


@EXTENSION.add(OP_SYNTAX, "linalg.generic")
def parse_generic(p: OpParser, op: OpState) -> Steps:
    parse_trait_dictionary(p, op, "linalg")
    inputs, outputs = _parse_operands(p, op)
    set_segments(op, len(inputs), len(outputs))
    if p.accept_keyword("attrs"):
        p.expect("=")
        p.attr_dict(op)
    yield op.add_region()
    op.result_types = optional_arrow_types(p)


@EXTENSION.add(OP_PRINTER, "linalg.generic")
def print_generic(out: OpPrinter, op: Op) -> None:
    print_trait_dictionary(out, op, _GENERIC_KEYS)
    _print_operands(out, operand_groups(op))
    if op.form.attributes.entries:
        out.write(" attrs = ", op.form.attributes)
    write_region(out, " ", op.regions[0])
    write_arrow_types(out, op.form.result_types)


def _parse_named(p: OpParser, op: OpState, named: NamedOp) -> None:
    start = p.pos
    inputs, outputs = _parse_operands(p, op)
    set_segments(op, len(inputs), len(outputs))
    if len(op.operands) != named.operand_count:
        message = f"`{op.name.name}` takes {named.operand_count} operands, but has {len(op.operands)}"
        raise p.error(message, min(start, p.end - 1), "operand-count")
    p.attr_dict(op)
    op.result_types = optional_arrow_types(p)
    cast = op.attributes.get("cast") if op.name.name in _CASTING_OPS else None
    unsigned = cast is not None and cast is attribute_spelled(p, "#linalg.type_fn<cast_unsigned>")
    scalars = [
        type_.element if isinstance(type_, MemRefType | TensorType) and type_.shape is not None else type_
        for type_ in op.operand_types
    ]
    ScalarBody(p, op, scalars, start).run(named.body, unsigned)


@EXTENSION.add(OP_SYNTAX, *_full_names(NAMED_OPS))
def parse_named(p: OpParser, op: OpState) -> None:
    _parse_named(p, op, NAMED_OPS[op.name.name.removeprefix("linalg.")])


@EXTENSION.add(OP_PRINTER, *_full_names(NAMED_OPS))
def print_named(out: OpPrinter, op: Op) -> None:
    _print_named(out, op, (MEMOIZED_MAPS,))


def _print_named(out: OpPrinter, op: Op, elided: Sequence[str]) -> None:
    out.attr_dict(op, elided)
    _print_operands(out, operand_groups(op))
    write_arrow_types(out, op.form.result_types)


@EXTENSION.add(COMPLETION, *_full_names([name for name, named in NAMED_OPS.items() if named.maps]))
def memoize_indexing_maps(op: OpState) -> None:
    """MLIR's verifier asks these ops for their maps, which they then keep in an attribute."""
    if isinstance(op.attributes.get(MEMOIZED_MAPS), ArrayAttr):
        return
    given = op.attributes | (op.properties.entries if isinstance(op.properties, DictionaryAttr) else {})
    maps = fixed_maps(NAMED_OPS[op.name.name.removeprefix("linalg.")], given.get)
    if maps is not None:
        op.attributes[MEMOIZED_MAPS] = array_attr(tuple(maps))


def _parse_optional_maps(p: OpParser) -> ArrayAttr | None:
    if not p.accept_keyword("indexing_maps"):
        return None
    p.expect("=")
    start = p.pos
    maps = attribute_of_kind(p, ArrayAttr, "an array of affine maps")
    if not all(isinstance(element, AffineMapAttr) for element in maps.elements):
        raise p.error("expected an array of affine maps", start)
    return maps


def _default_matmul_maps(name: str) -> ArrayAttr | None:
    named = MATMUL_OPS[name.removeprefix("linalg.")]
    return array_attr(tuple(fixed_maps(named, lambda key: None) or ())) if named.loops else None


def _print_maps(out: OpPrinter, op: Op, default: ArrayAttr | None) -> None:
    maps = required(op.get("indexing_maps"), ArrayAttr)
    if maps is not default:
        out.write(" indexing_maps = ", maps)


@EXTENSION.add(OP_SYNTAX, *_full_names(MATMUL_OPS))
def parse_matmul(p: OpParser, op: OpState) -> None:
    maps = _parse_optional_maps(p) or _default_matmul_maps(op.name.name)
    if maps is None:
        raise p.expected("`indexing_maps`")
    op.attributes["indexing_maps"] = maps
    _parse_named(p, op, MATMUL_OPS[op.name.name.removeprefix("linalg.")])


@EXTENSION.add(OP_PRINTER, *_full_names(MATMUL_OPS))
def print_matmul(out: OpPrinter, op: Op) -> None:
    _print_maps(out, op, _default_matmul_maps(op.name))
    _print_named(out, op, ("indexing_maps",))


def _identity_maps(types: Sequence[Type]) -> ArrayAttr:
    return array_attr((identity_map(rank_of(types[-1])),) * len(types))


@EXTENSION.add(OP_SYNTAX, "linalg.elementwise")
def parse_elementwise(p: OpParser, op: OpState) -> None:
    p.expect_keyword("kind")
    p.expect("=")
    start = p.pos
    op.attributes["kind"] = kind = p.attribute()
    number = kind.parameters.get("value") if is_dialect_attr(kind, _ELEMENTWISE_KIND) else None
    if not isinstance(number, int):
        raise p.error("expected a kind such as `#linalg.elementwise_kind<add>`", start)
    maps = _parse_optional_maps(p)
    _parse_named(p, op, NamedOp(_ELEMENTWISE_BODIES[number]))
    set_attribute(p, op, "indexing_maps", maps or _identity_maps(op.operand_types))


@EXTENSION.add(OP_PRINTER, "linalg.elementwise")
def print_elementwise(out: OpPrinter, op: Op) -> None:
    out.write(" kind=", required(op.get("kind"), Attribute))
    _print_maps(out, op, _identity_maps(op.form.operand_types))
    _print_named(out, op, ("kind", "indexing_maps"))


def _parse_destination_style(p: OpParser, op: OpState, key: str = "") -> None:
    """The operands, then `key = [...]` if there is a `key`. Each output that is a tensor gives a result."""
    _, outputs = _parse_operands(p, op)
    op.result_types = [type_ for type_ in outputs if isinstance(type_, TensorType) and type_.shape is not None]
    if key:
        p.expect_keyword(key)
        p.expect("=")
        set_attribute(p, op, key, dense_array_attr(I64, integers_in_brackets(p)))
    p.attr_dict(op)


def _print_destination_style(out: OpPrinter, op: Op, input_count: int, key: str = "") -> None:
    _print_operands(out, (op.operands[:input_count], op.operands[input_count:]))
    if key:
        write_list(out, f" {key} = [", [str(number) for number in required(op.get(key), DenseArrayAttr).values], "]")
    out.attr_dict(op, (key,))


def _list_key(name: str) -> str:
    return {"linalg.map": "", "linalg.transpose": "permutation"}.get(name, "dimensions")


@EXTENSION.add(OP_SYNTAX, "linalg.transpose", "linalg.broadcast")
def parse_rearrangement(p: OpParser, op: OpState) -> None:
    start = p.pos
    _parse_destination_style(p, op, _list_key(op.name.name))
    if len(op.operands) != 2:
        raise p.error(f"`{op.name.name}` takes one input and one output", start, "operand-count")
    scalars = [element_type(type_) for type_ in op.operand_types]
    body = ScalarBody(p, op, scalars, start, (operand_location(0), operand_location(1)))
    body.location = None
    body.finish(body.arguments[0])


@EXTENSION.add(OP_PRINTER, "linalg.transpose", "linalg.broadcast")
def print_rearrangement(out: OpPrinter, op: Op) -> None:
    _print_destination_style(out, op, 1, _list_key(op.name))


@EXTENSION.add(OP_SYNTAX, "linalg.map", "linalg.reduce")
def parse_map_or_reduce(p: OpParser, op: OpState) -> Steps:
    start = p.pos
    if not p.accept("{"):
        _parse_destination_style(p, op, _list_key(op.name.name))
        yield op.add_region(p.arguments_in_parentheses(typed=True, with_attributes=True))
        return
    # The short form names the one op of the body.
    payload = p.keyword()
    if "." not in payload:
        raise p.error("expected an op's name with its dialect", p.end - len(payload))
    attributes = dict(p.dictionary().entries) if p.at("{") else {}
    p.expect("}")
    _parse_destination_style(p, op, _list_key(op.name.name))
    if not op.operands:
        raise p.error(f"`{op.name.name}` needs an output", start, "operand-count")
    body = ScalarBody(p, op, [element_type(type_) for type_ in op.operand_types], start)
    body.location = None
    *inputs, output = body.arguments
    operands = inputs if op.name.name == "linalg.map" else [output, *inputs]
    body.finish(body.add(payload, operands, output.type, attributes))


@EXTENSION.add(OP_PRINTER, "linalg.map", "linalg.reduce")
def print_map_or_reduce(out: OpPrinter, op: Op) -> None:
    count = len(op.operands)
    _print_destination_style(out, op, count - 1 if op.name == "linalg.map" else count // 2, _list_key(op.name))
    out.newline(1)
    write_arguments(out, entry_arguments(op.regions[0]))
    write_region(out, " ", op.regions[0], arguments=False)
