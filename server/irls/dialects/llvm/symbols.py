"""Functions, globals and aliases of the `llvm` dialect."""

from typing import Final

from irls.dialects.llvm.types import FUNCTION_KIND, VOID, array_type, may_be_compatible, signature_type
from irls.dialects.shared.clauses import (
    attribute_of_kind,
    attribute_spelled,
    colon_types,
    enum_of,
    enum_text,
    required,
    set_attribute,
    sized_integer,
    write_region,
)
from irls.dialects.shared.function_like import (
    add_signature_attributes,
    parse_name,
    parse_optional_body,
    parse_signature,
    print_attributes_and_body,
    print_name,
    print_signature,
)
from irls.ir.core import Op
from irls.ir.handles import FunctionHandle
from irls.ir.terms.attributes import (
    UNIT,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    integer_attr,
    string_bytes,
    type_attr,
)
from irls.ir.terms.term import Attribute
from irls.ir.terms.types import I8, I32, DialectType, is_dialect_type
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState, Steps
from irls.specs.syntax_hooks import DIRECTIVE, DIRECTIVE_PRINTER, OP_PRINTER, OP_SYNTAX, OpPrinter, Shown, Slot

EXTENSION: Final = Extension()

# The enums that are attributes of their own: the mnemonic, and the case that needs no keyword.
_KEYWORD_ATTRIBUTES: Final = {
    "linkage": ("linkage", "external"),
    "CConv": ("cconv", "ccc"),
    "TailCallKind": ("tailcallkind", "none"),
}
_MODIFIER_KEYS: Final = ("linkage", "visibility_", "thread_local_", "unnamed_addr", "sym_name")


def _parse_enum(p: OpParser, op: OpState, key: str) -> Attribute:
    """An optional keyword of the enum in the attribute `key`."""
    cases = enum_of(op.name, key).cases
    word = p.keyword() if p.peek_keyword() and p.peek_keyword() in cases else ""
    if key not in _KEYWORD_ATTRIBUTES:
        return integer_attr(cases.get(word, 0))
    mnemonic, default = _KEYWORD_ATTRIBUTES[key]
    return attribute_spelled(p, f"#llvm.{mnemonic}<{word or default}>")


def parse_keywords(p: OpParser, op: OpState, *keys: str) -> None:
    for key in keys:
        op.attributes[key] = _parse_enum(p, op, key)


def print_keywords(out: OpPrinter, op: Op, *keys: str) -> None:
    for key in keys:
        word = enum_text(op, key)
        if word and word != _KEYWORD_ATTRIBUTES.get(key, ("", ""))[1]:
            out.write(" ", word)


@EXTENSION.add(DIRECTIVE, "llvm.LLVMLinkage")
def parse_linkage(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    slots[0].attribute = _parse_enum(p, op, "linkage")


@EXTENSION.add(DIRECTIVE_PRINTER, "llvm.LLVMLinkage")
def print_linkage(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    out.write(enum_text(op, "linkage"))


def _parse_comdat(p: OpParser, op: OpState) -> None:
    if p.accept_keyword("comdat"):
        p.expect("(")
        op.attributes["comdat"] = attribute_of_kind(p, SymbolRefAttr, "a symbol")
        p.expect(")")


def _print_comdat(out: OpPrinter, op: Op) -> None:
    comdat = op.get("comdat")
    if isinstance(comdat, Attribute):
        out.write(" comdat(", comdat, ")")


@EXTENSION.add(OP_SYNTAX, "llvm.func")
def parse_function(p: OpParser, op: OpState) -> Steps:
    parse_keywords(p, op, "linkage", "visibility_", "unnamed_addr", "CConv")
    parse_name(p, op)
    start = p.pos
    signature = parse_signature(p, allow_variadic=True)
    if len(signature.results) > 1:
        raise p.error("an LLVM function has at most one result", start)
    result = signature.results[0] if signature.results else VOID
    if not all(may_be_compatible(type_) for type_ in (result, *signature.inputs)):
        raise p.error("an LLVM function takes and gives only types that LLVM has", start, "bad-type")
    if any(type_ is VOID or is_dialect_type(type_, FUNCTION_KIND) for type_ in signature.inputs):
        raise p.error("an argument cannot be `void` or a function", start, "bad-type")
    op.attributes["function_type"] = type_attr(signature_type(result, signature.inputs, signature.variadic))
    if p.accept_keyword("vscale_range"):
        p.expect("(")
        least = integer_attr(sized_integer(p), I32).value
        p.expect(",")
        most = integer_attr(sized_integer(p), I32).value
        p.expect(")")
        spelling = f"#llvm.vscale_range<minRange = {least} : i32, maxRange = {most} : i32>"
        op.attributes["vscale_range"] = attribute_spelled(p, spelling)
    _parse_comdat(p, op)
    p.attr_dict(op, keyword=True)
    add_signature_attributes(p, op, signature)
    yield from parse_optional_body(p, op, signature.arguments, needs_block=bool(signature.inputs))


@EXTENSION.add(OP_PRINTER, "llvm.func")
def print_function(out: OpPrinter, op: Op) -> None:
    keys = ("linkage", "visibility_", "unnamed_addr", "CConv")
    print_keywords(out, op, *keys)
    print_name(out, op)
    function = FunctionHandle(op)
    variadic = required(function.type, DialectType).parameters.get("varArg") is True
    print_signature(out, op, function.argument_types, function.result_types, function.body, variadic)
    _print_comdat(out, op)
    print_attributes_and_body(out, op, (*keys, "comdat"))


def _parse_modifiers(p: OpParser, op: OpState) -> None:
    parse_keywords(p, op, "linkage", "visibility_")
    if p.accept_keyword("thread_local"):
        op.attributes["thread_local_"] = UNIT
    parse_keywords(p, op, "unnamed_addr")


def _print_modifiers(out: OpPrinter, op: Op) -> None:
    out.write(" ", enum_text(op, "linkage"))
    print_keywords(out, op, "visibility_")
    out.write(" thread_local" if op.get("thread_local_") else "")
    print_keywords(out, op, "unnamed_addr")


def _parse_initializer(p: OpParser, op: OpState, key: str) -> Steps:
    set_attribute(p, op, key, type_attr(colon_types(p, 1)[0]))
    yield from parse_optional_body(p, op, (), needs_block=False)


def _print_initializer(out: OpPrinter, op: Op, key: str) -> None:
    out.write(" : ", required(op.get(key), TypeAttr).value)
    if op.regions[0].block_count:
        write_region(out, " ", op.regions[0])


@EXTENSION.add(OP_SYNTAX, "llvm.mlir.global")
def parse_global(p: OpParser, op: OpState) -> Steps:
    _parse_modifiers(p, op)
    if p.accept_keyword("constant"):
        op.attributes["constant"] = UNIT
    parse_name(p, op)
    p.expect("(")
    value = None
    if not p.accept(")"):
        value = op.attributes["value"] = p.attribute()
        p.expect(")")
    _parse_comdat(p, op)
    p.attr_dict(op)
    if isinstance(value, StringAttr) and not p.at(":"):
        set_attribute(p, op, "global_type", type_attr(array_type(len(string_bytes(value.value)), I8)))
        op.add_region()
    else:
        yield from _parse_initializer(p, op, "global_type")


@EXTENSION.add(OP_PRINTER, "llvm.mlir.global")
def print_global(out: OpPrinter, op: Op) -> None:
    _print_modifiers(out, op)
    out.write(" constant" if op.get("constant") else "")
    print_name(out, op)
    value = op.get("value")
    out.write("(", value if isinstance(value, Attribute) else "", ")")
    _print_comdat(out, op)
    out.attr_dict(op, (*_MODIFIER_KEYS, "constant", "value", "comdat", "global_type"))
    _print_initializer(out, op, "global_type")


@EXTENSION.add(OP_SYNTAX, "llvm.mlir.alias")
def parse_alias(p: OpParser, op: OpState) -> Steps:
    _parse_modifiers(p, op)
    parse_name(p, op)
    p.attr_dict(op)
    yield from _parse_initializer(p, op, "alias_type")


@EXTENSION.add(OP_PRINTER, "llvm.mlir.alias")
def print_alias(out: OpPrinter, op: Op) -> None:
    _print_modifiers(out, op)
    print_name(out, op)
    out.attr_dict(op, (*_MODIFIER_KEYS, "alias_type"))
    _print_initializer(out, op, "alias_type")
