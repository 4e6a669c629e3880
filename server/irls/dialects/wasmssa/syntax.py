"""The syntax of the `wasmssa` dialect."""

from typing import Final, cast

from irls.dialects.shared.clauses import colon_type, entry_arguments, required, types_of, write_region
from irls.dialects.shared.function_like import (
    SIGNATURE_KEYS,
    add_signature_attributes,
    parse_name,
    parse_optional_body,
    parse_signature,
    print_name,
    print_signature,
)
from irls.ir.core import Op
from irls.ir.terms.attributes import UNIT, StringAttr, TypeAttr, string_attr, type_attr
from irls.ir.terms.term import Type
from irls.ir.terms.types import FunctionType, function_type, is_dialect_type
from irls.ir.type_id import type_kind
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState, Steps
from irls.specs.spec import TermSource
from irls.specs.syntax_hooks import (
    DIRECTIVE,
    DIRECTIVE_PRINTER,
    INFERENCE,
    OP_PRINTER,
    OP_SYNTAX,
    OpPrinter,
    Shown,
    Slot,
)

_LOCAL_KIND: Final = type_kind("wasmssa.local")
EXTENSION: Final = Extension()


def _referenced(p: OpParser, type_: Type, start: int) -> Type:
    if not is_dialect_type(type_, _LOCAL_KIND):
        raise p.error("expected a type such as `!wasmssa<local ref to i32>`", start)
    return cast(Type, type_.parameters["elementType"])


def _flag(p: OpParser, op: OpState, keyword: str, key: str) -> None:
    if p.accept_keyword(keyword) or p.accept(f'"{keyword}"'):
        op.attributes[key] = UNIT


def _mutability(p: OpParser, op: OpState) -> None:
    """MLIR takes any word or string before the colon, and drops all but `mutable`."""
    if (p.peek_keyword() or p.at('"')) and p.keyword_or_string() == "mutable":
        op.attributes["isMutable"] = UNIT


@EXTENSION.add(INFERENCE, "wasmssa.local")
def infer_local(p: OpParser, op: OpState) -> None:
    held = op.attributes.get("type")
    terms = cast(TermSource, p.dialects)
    found = terms.read_type("!wasmssa<local ref to !_0>", held.value) if isinstance(held, TypeAttr) else None
    if found is None:
        raise p.error("expected the type of the local's value", max(p.end - 1, 0))
    op.result_types = [found]


@EXTENSION.add(INFERENCE, "wasmssa.local_get", "wasmssa.local_tee")
def infer_value(p: OpParser, op: OpState) -> None:
    op.result_types = [_referenced(p, op.operand_types[0], op.operands[0].start)]


@EXTENSION.add(DIRECTIVE, "wasmssa.ElseRegion")
def parse_else(p: OpParser, op: OpState, slots: list[Slot]) -> Steps:
    slots[0].regions.append(op.add_region())
    # MLIR prints the keyword as the string "else ", and reads that back as no region at all.
    if p.accept_keyword("else") or p.accept('"else"'):
        yield slots[0].regions[0]


@EXTENSION.add(DIRECTIVE_PRINTER, "wasmssa.ElseRegion")
def print_else(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    if shown[0].regions[0].block_count:
        write_region(out, "else ", shown[0].regions[0])


@EXTENSION.add(OP_SYNTAX, "wasmssa.func")
def parse_function(p: OpParser, op: OpState) -> Steps:
    """The arguments are references to locals, and the function's type has what they refer to."""
    _flag(p, op, "exported", "exported")
    parse_name(p, op)
    signature = parse_signature(p)
    inputs = tuple([_referenced(p, argument.type, argument.start) for argument in signature.arguments])
    op.attributes["functionType"] = type_attr(function_type(inputs, tuple(signature.results)))
    p.attr_dict(op, keyword=True)
    add_signature_attributes(p, op, signature)
    yield from parse_optional_body(p, op, signature.arguments)


@EXTENSION.add(OP_PRINTER, "wasmssa.func")
def print_function(out: OpPrinter, op: Op) -> None:
    body = op.regions[0]
    out.write(" exported" if op.get("exported") else "")
    print_name(out, op)
    results = required(required(op.get("functionType"), TypeAttr).value, FunctionType).results
    print_signature(out, op, types_of(entry_arguments(body)), results, body)
    out.attr_dict(op, (*SIGNATURE_KEYS, "functionType", "exported"), keyword=True)
    write_region(out, " ", body, arguments=False)


@EXTENSION.add(OP_SYNTAX, "wasmssa.global")
def parse_global(p: OpParser, op: OpState) -> Steps:
    _flag(p, op, "exported", "exported")
    parse_name(p, op)
    op.attributes["type"] = type_attr(p.type())
    _mutability(p, op)
    p.expect(":")
    yield op.add_region()


@EXTENSION.add(OP_PRINTER, "wasmssa.global")
def print_global(out: OpPrinter, op: Op) -> None:
    out.write(" exported" if op.get("exported") else "")
    print_name(out, op)
    out.write(" ", required(op.get("type"), TypeAttr).value, " mutable" if op.get("isMutable") else "")
    write_region(out, " : ", op.regions[0])


@EXTENSION.add(OP_SYNTAX, "wasmssa.import_global")
def parse_import(p: OpParser, op: OpState) -> None:
    op.attributes["importName"] = string_attr(p.string())
    p.expect_keyword("from")
    op.attributes["moduleName"] = string_attr(p.string())
    p.expect_keyword("as")
    parse_name(p, op)
    _mutability(p, op)
    op.attributes["type"] = type_attr(colon_type(p))


@EXTENSION.add(OP_PRINTER, "wasmssa.import_global")
def print_import(out: OpPrinter, op: Op) -> None:
    name, module = required(op.get("importName"), StringAttr), required(op.get("moduleName"), StringAttr)
    out.write(" ", name, " from ", module, " as")
    print_name(out, op)
    out.write(" mutable" if op.get("isMutable") else "", " : ", required(op.get("type"), TypeAttr).value)
