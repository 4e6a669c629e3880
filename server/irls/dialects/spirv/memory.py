"""The ops of the `spirv` dialect that go through a pointer, whose type they spell as a storage class and a pointee."""

from typing import Final

from irls.dialects.shared.clauses import (
    add_operand,
    colon_type,
    counted_operands,
    operand_then_comma,
    required,
    set_attribute,
    write_list,
)
from irls.dialects.shared.enum_keywords import enum_case, held_enum, holding
from irls.dialects.spirv.clauses import (
    number_text,
    parse_i32,
    parse_quoted_value,
    parse_variable_end,
    print_variable_end,
    quoted_enum,
)
from irls.dialects.spirv.types import parameters_of, pointer_type
from irls.ir.core import Op, Value
from irls.ir.terms.term import Type
from irls.ir.terms.types import VectorType
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState
from irls.specs.syntax_hooks import OP_PRINTER, OP_SYNTAX, OpPrinter

EXTENSION: Final = Extension()

_ACCESS_KEYS: Final = ("memory_access", "alignment")


def _parse_storage_class(p: OpParser) -> str:
    return held_enum(p, "spirv.storage_class").text(parse_quoted_value(p, "storage_class"))


def _print_pointer(out: OpPrinter, pointer: Value) -> None:
    out.write(f' "{required(parameters_of(pointer.type, "ptr").get("storageClass"), str)}" ', pointer)


def _parse_access(p: OpParser, op: OpState, prefix: str = "") -> None:
    """An optional `["Volatile"]` or `["Aligned", 4]`."""
    if not p.accept("["):
        return
    flags = parse_quoted_value(p, "memory_access")
    op.attributes[f"{prefix}memory_access"] = holding(p, "spirv.memory_access", flags)
    if flags & held_enum(p, "spirv.memory_access").cases["Aligned"]:
        p.expect(",")
        op.attributes[f"{prefix}alignment"] = parse_i32(p)
    p.expect("]")


def _print_access(out: OpPrinter, op: Op, opener: str = " [", prefix: str = "") -> None:
    if op.get(f"{prefix}memory_access") is not None:
        alignment = op.get(f"{prefix}alignment")
        numbers = [] if alignment is None else [number_text(alignment)]
        write_list(out, opener, [quoted_enum(op, f"{prefix}memory_access"), *numbers], "]")


@EXTENSION.add(OP_SYNTAX, "spirv.Load")
def parse_load(p: OpParser, op: OpState) -> None:
    storage_class = _parse_storage_class(p)
    pointer = p.operand()
    _parse_access(p, op)
    p.attr_dict(op)
    op.result_types = [colon_type(p)]
    add_operand(op, pointer, pointer_type(op.result_types[0], storage_class))


@EXTENSION.add(OP_PRINTER, "spirv.Load")
def print_load(out: OpPrinter, op: Op) -> None:
    _print_pointer(out, op.operands[0])
    _print_access(out, op)
    out.attr_dict(op, _ACCESS_KEYS)
    out.write(" : ", op.results[0].type)


@EXTENSION.add(OP_SYNTAX, "spirv.Store")
def parse_store(p: OpParser, op: OpState) -> None:
    storage_class = _parse_storage_class(p)
    uses = counted_operands(p, 2)
    _parse_access(p, op)
    stored = colon_type(p)
    p.add_operands(op, uses, [pointer_type(stored, storage_class), stored])


@EXTENSION.add(OP_SYNTAX, "spirv.INTEL.SubgroupBlockWrite")
def parse_block_write(p: OpParser, op: OpState) -> None:
    storage_class = _parse_storage_class(p)
    uses = counted_operands(p, 2)
    stored = colon_type(p)
    pointee = stored.element if isinstance(stored, VectorType) else stored
    p.add_operands(op, uses, [pointer_type(pointee, storage_class), stored])


@EXTENSION.add(OP_PRINTER, "spirv.Store", "spirv.INTEL.SubgroupBlockWrite")
def print_store(out: OpPrinter, op: Op) -> None:
    pointer, stored = op.operands
    _print_pointer(out, pointer)
    out.write(", ", stored)
    _print_access(out, op)
    out.write(" : ", stored.type)


@EXTENSION.add(OP_SYNTAX, "spirv.CopyMemory")
def parse_copy(p: OpParser, op: OpState) -> None:
    target_class, target = _parse_storage_class(p), operand_then_comma(p)
    source_class, source = _parse_storage_class(p), p.operand()
    _parse_access(p, op)
    if p.accept(","):
        _parse_access(p, op, "source_")
    copied = colon_type(p)
    p.attr_dict(op)
    p.add_operands(op, [target, source], [pointer_type(copied, target_class), pointer_type(copied, source_class)])


@EXTENSION.add(OP_PRINTER, "spirv.CopyMemory")
def print_copy(out: OpPrinter, op: Op) -> None:
    target, source = op.operands
    _print_pointer(out, target)
    out.write(",")
    _print_pointer(out, source)
    _print_access(out, op)
    _print_access(out, op, ", [", "source_")
    out.write(" : ", required(parameters_of(target.type, "ptr").get("pointeeType"), Type))
    out.attr_dict(op, (*_ACCESS_KEYS, *[f"source_{key}" for key in _ACCESS_KEYS]))


@EXTENSION.add(OP_SYNTAX, "spirv.Variable")
def parse_variable(p: OpParser, op: OpState) -> None:
    initial = []
    if p.accept_keyword("init"):
        p.expect("(")
        initial.append(p.operand())
        p.expect(")")
    pointer = parse_variable_end(p, op)
    pointee, storage_class = pointer.parameters["pointeeType"], pointer.parameters["storageClass"]
    assert isinstance(pointee, Type) and isinstance(storage_class, str)
    op.result_types = [pointer]
    p.add_operands_of(op, initial, pointee)
    set_attribute(p, op, "storage_class", enum_case(p, "spirv.storage_class", storage_class))


@EXTENSION.add(OP_PRINTER, "spirv.Variable")
def print_variable(out: OpPrinter, op: Op) -> None:
    if op.operands:
        write_list(out, " init(", op.operands, ")")
    print_variable_end(out, op, op.results[0].type, "storage_class")
