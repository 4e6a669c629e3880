"""The syntax of function-like ops: `private @name(%a: type {attrs}) -> (type {attrs}) attributes {...} {...}`.

`parse_function` and `print_function` serve an op that looks just like `func.func`. An op with more
clauses reads its own, and puts the pieces here between them.
"""

from collections.abc import Collection, Sequence
from typing import Final

from irls.dialects.shared.clauses import entry_arguments, required, set_attribute
from irls.ir.core import Op, Region
from irls.ir.handles import FunctionHandle
from irls.ir.terms.attributes import (
    EMPTY_DICTIONARY,
    DictionaryAttr,
    StringAttr,
    array_attr,
    string_attr,
    type_attr,
)
from irls.ir.terms.term import Type
from irls.ir.terms.types import FunctionType, function_type
from irls.specs.op_parser import Argument, OpParser, OpState, Steps
from irls.specs.syntax_hooks import NotPrintable, OpPrinter

VISIBILITIES: Final = ("public", "private", "nested")
SIGNATURE_KEYS: Final = ("sym_name", "function_type", "arg_attrs", "res_attrs")


class FunctionSignature:
    """Arguments without names have the name "". A call's signature has only those."""

    def __init__(self) -> None:
        self.arguments: list[Argument] = []
        self.variadic = False
        self.results: list[Type] = []
        self.result_attributes: list[DictionaryAttr] = []

    @property
    def inputs(self) -> tuple[Type, ...]:
        return tuple([argument.type for argument in self.arguments])

    @property
    def type(self) -> FunctionType:
        return function_type(self.inputs, tuple(self.results))


def parse_visibility(p: OpParser, op: OpState) -> None:
    if p.peek_keyword() in VISIBILITIES:
        op.attributes["sym_visibility"] = string_attr(p.keyword())


def parse_name(p: OpParser, op: OpState) -> None:
    """The caller must not read the name back."""
    op.free_attribute("sym_name", p.pos)
    op.attributes["sym_name"] = string_attr(p.symbol_name())


def parse_signature(p: OpParser, allow_variadic: bool = False, allow_names: bool = True) -> FunctionSignature:
    signature = FunctionSignature()
    arguments = signature.arguments
    p.expect("(")
    while p.more(")", not arguments and not signature.variadic):
        start = p.pos
        if signature.variadic:
            raise p.error("`...` must come last among the arguments")
        if allow_variadic and p.accept("..."):
            signature.variadic = True
            continue
        if allow_names and p.peek() == "%":
            argument = p.argument(typed=True, with_attributes=True)
        else:
            argument = Argument("", start, p.type())
            argument.attributes = _optional_dictionary(p)
            argument.location = p.trailing_location() if allow_names else None
        if arguments and bool(argument.name) != bool(arguments[0].name):
            raise p.error("either all arguments have a name, or none has", start)
        arguments.append(argument)
    if p.accept("->"):
        parse_results(p, signature)
    return signature


def parse_results(p: OpParser, signature: FunctionSignature) -> None:
    """What follows `->`. Only results in parentheses can have attributes."""
    if not p.accept("("):
        signature.results.append(p.type())
        signature.result_attributes.append(EMPTY_DICTIONARY)
        return
    while p.more(")", not signature.results):
        signature.results.append(p.type())
        signature.result_attributes.append(_optional_dictionary(p))


def _optional_dictionary(p: OpParser) -> DictionaryAttr:
    return p.dictionary() if p.at("{") else EMPTY_DICTIONARY


def add_signature_attributes(p: OpParser, op: OpState, signature: FunctionSignature) -> None:
    """Set `arg_attrs` and `res_attrs`, each only if something has an attribute."""
    of_arguments = [argument.attributes for argument in signature.arguments]
    for key, dictionaries in (("arg_attrs", of_arguments), ("res_attrs", signature.result_attributes)):
        if any(dictionary.entries for dictionary in dictionaries):
            set_attribute(p, op, key, array_attr(tuple(dictionaries)))


def parse_optional_body(p: OpParser, op: OpState, arguments: Sequence[Argument], needs_block: bool = True) -> Steps:
    """Without `needs_block`, `{}` is the same as no body."""
    if not p.at("{"):
        op.add_region()
        return
    region = op.add_region(arguments if arguments and arguments[0].name else ())
    region.needs_block = needs_block
    yield region


def parse_function(p: OpParser, op: OpState) -> Steps:
    parse_visibility(p, op)
    parse_name(p, op)
    signature = parse_signature(p)
    op.attributes["function_type"] = type_attr(signature.type)
    visibility = op.attributes.get("sym_visibility")
    start = p.pos
    p.attr_dict(op, keyword=True)
    if op.attributes.get("sym_visibility") is not visibility:
        raise p.error("the visibility goes before the function's name, not among its attributes", start)
    add_signature_attributes(p, op, signature)
    yield from parse_optional_body(p, op, signature.arguments)


def print_name(out: OpPrinter, op: Op) -> None:
    out.write(" ")
    out.symbol(required(op.get("sym_name"), StringAttr).value)


def print_signature(
    out: OpPrinter,
    op: Op,
    inputs: Sequence[Type],
    results: Sequence[Type],
    body: Region | None = None,
    variadic: bool = False,
) -> None:
    """With a `body`, its arguments are named here."""
    function = FunctionHandle(op)
    names = () if body is None else entry_arguments(body)
    if body is not None and len(names) < len(inputs):
        raise NotPrintable
    out.write("(")
    for index, type_ in enumerate(inputs):
        out.write(", " if index else "")
        attributes = function.argument_attributes(index)
        if body is not None:
            out.argument(names[index], attributes=attributes)
        else:
            _print_attributed(out, type_, attributes)
    out.write((", ..." if inputs else "...") if variadic else "", ")")
    if not results:
        return
    bare = len(results) == 1 and not isinstance(results[0], FunctionType)
    bare = bare and not function.result_attributes(0).entries
    out.write(" -> " if bare else " -> (")
    for index, type_ in enumerate(results):
        out.write(", " if index else "")
        _print_attributed(out, type_, function.result_attributes(index))
    out.write("" if bare else ")")


def _print_attributed(out: OpPrinter, type_: Type, attributes: DictionaryAttr) -> None:
    out.write(type_)
    if attributes.entries:
        out.write(" ", attributes)


def print_attributes_and_body(out: OpPrinter, op: Op, elided: Collection[str] = ()) -> None:
    out.attr_dict(op, (*SIGNATURE_KEYS, *elided), keyword=True)
    body = FunctionHandle(op).body
    if body is not None:
        out.write(" ")
        out.region(body, arguments=False)


def print_function(out: OpPrinter, op: Op) -> None:
    visibility = op.get("sym_visibility")
    if isinstance(visibility, StringAttr):
        out.write(" ", visibility.value)
    print_name(out, op)
    function = FunctionHandle(op)
    print_signature(out, op, function.argument_types, function.result_types, function.body)
    print_attributes_and_body(out, op, ("sym_visibility",))
