"""Calls in the `llvm` dialect, and the operand bundles that they carry."""

from collections.abc import Sequence
from typing import Final

from irls.dialects.llvm.symbols import parse_keywords, print_keywords
from irls.dialects.llvm.types import VOID
from irls.dialects.shared.clauses import (
    attribute_of_kind,
    operand_groups,
    required,
    set_attribute,
    set_segments,
    split,
    types_of,
    write_list,
    write_typed_operands,
)
from irls.dialects.shared.function_like import add_signature_attributes, parse_signature, print_signature
from irls.dialects.shared.switches import parse_destination, parse_operand_group, print_destination
from irls.ir.core import Op, Value
from irls.ir.terms.attributes import (
    ArrayAttr,
    DenseArrayAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    array_attr,
    dense_array_attr,
    string_attr,
)
from irls.ir.terms.term import Attribute
from irls.ir.terms.types import I32
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState, Use
from irls.specs.syntax_hooks import (
    DIRECTIVE,
    DIRECTIVE_PRINTER,
    OP_PRINTER,
    OP_SYNTAX,
    NotPrintable,
    OpPrinter,
    Shown,
    Slot,
)

EXTENSION: Final = Extension()

_CALL_KEYS: Final = (
    *("callee", "intrin", "CConv", "TailCallKind", "var_callee_type"),
    *("op_bundle_sizes", "op_bundle_tags", "arg_attrs", "res_attrs"),
)


def _parse_bundles(p: OpParser, operands: Slot) -> ArrayAttr | None:
    """An optional `["tag"(%a : type), ...]`. Gives the tags, if there are any."""
    tags: list[Attribute] = []
    if p.accept("["):
        while p.more("]", not tags):
            tags.append(string_attr(p.string()))
            p.expect("(")
            if p.accept(")"):
                operands.sizes += (0,)
            else:
                parse_operand_group(p, operands)
    return array_attr(tuple(tags)) if tags else None


def _print_bundles(out: OpPrinter, op: Op, values: Sequence[Value], opener: str) -> None:
    groups = split(values, required(op.get("op_bundle_sizes"), DenseArrayAttr).values)
    if not groups:
        return
    out.write(opener)
    for index, tag in enumerate(required(op.get("op_bundle_tags"), ArrayAttr).elements[: len(groups)]):
        out.write(", " if index else "", tag, "(")
        write_typed_operands(out, "", groups[index])
        out.write(")")
    out.write("]")


@EXTENSION.add(DIRECTIVE, "llvm.OpBundles")
def parse_bundles(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    slots[2].attribute = _parse_bundles(p, slots[0])


@EXTENSION.add(DIRECTIVE_PRINTER, "llvm.OpBundles")
def print_bundles(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    _print_bundles(out, op, shown[0].values, "[")


def _parse_callee(p: OpParser, op: OpState) -> list[Use]:
    """`@f(%a)` or `%pointer(%a)`. Gives the operands, the pointer first."""
    if p.peek() == "%":
        return [p.operand(), *p.operands_in("(", ")")]
    op.attributes["callee"] = attribute_of_kind(p, SymbolRefAttr, "a function's name or a value")
    return p.operands_in("(", ")")


def _print_callee(out: OpPrinter, op: Op, operands: Sequence[Value]) -> None:
    callee = op.get("callee") or op.get("intrin")
    if not isinstance(callee, Attribute) and not operands:
        raise NotPrintable
    out.write(" ", callee if isinstance(callee, Attribute) else operands[0])
    write_list(out, "(", operands if callee else operands[1:], ")")


def _parse_tail(p: OpParser, op: OpState, uses: Sequence[Use], others: Sequence[Slot] = ()) -> None:
    """From `vararg(...)` to the type. `others` are the groups of operands between `uses` and the bundles."""
    direct = "callee" in op.attributes or "intrin" in op.attributes
    if "intrin" not in op.attributes and p.accept_keyword("vararg"):
        p.expect("(")
        op.attributes["var_callee_type"] = attribute_of_kind(p, TypeAttr, "a type")
        p.expect(")")
    bundles = Slot("")
    tags = _parse_bundles(p, bundles)
    if tags is not None:
        op.attributes["op_bundle_tags"] = tags
    p.attr_dict(op)
    p.expect(":")
    pointer = []
    if not direct:
        pointer.append(p.type())
        p.expect(",")
    start = p.pos
    signature = parse_signature(p, allow_names=False)
    if len(signature.results) > 1 or VOID in signature.results:
        raise p.error("a call has one result that is not `void`, or none", start)
    p.add_operands(op, uses, (*pointer, *signature.inputs))
    op.result_types = signature.results
    add_signature_attributes(p, op, signature)
    # MLIR's parser puts the bundles' operands before the others, though its sizes count them last.
    for group in (bundles, *others):
        p.add_operands(op, group.uses, group.types)
    set_attribute(p, op, "op_bundle_sizes", dense_array_attr(I32, bundles.sizes))
    set_segments(op, len(uses), *[len(group.uses) for group in (*others, bundles)])


def _print_tail(out: OpPrinter, op: Op, groups: Sequence[Sequence[Value]]) -> None:
    variadic = op.get("var_callee_type")
    if isinstance(variadic, Attribute):
        out.write(" vararg(", variadic, ")")
    _print_bundles(out, op, groups[-1], " [")
    out.attr_dict(op, _CALL_KEYS)
    out.write(" : ")
    inputs = types_of(groups[0])
    if not (op.get("callee") or op.get("intrin")):
        out.write(inputs.pop(0), ", ")
    print_signature(out, op, inputs, op.form.result_types)
    out.write("" if op.results else " -> ()")


@EXTENSION.add(OP_SYNTAX, "llvm.call")
def parse_call(p: OpParser, op: OpState) -> None:
    parse_keywords(p, op, "CConv", "TailCallKind")
    _parse_tail(p, op, _parse_callee(p, op))


@EXTENSION.add(OP_SYNTAX, "llvm.call_intrinsic")
def parse_call_intrinsic(p: OpParser, op: OpState) -> None:
    op.attributes["intrin"] = attribute_of_kind(p, StringAttr, "the name of an intrinsic, in quotes")
    _parse_tail(p, op, p.operands_in("(", ")"))


@EXTENSION.add(OP_PRINTER, "llvm.call", "llvm.call_intrinsic")
def print_call(out: OpPrinter, op: Op) -> None:
    groups = operand_groups(op)
    print_keywords(out, op, "CConv", "TailCallKind")
    _print_callee(out, op, groups[0])
    _print_tail(out, op, groups)


@EXTENSION.add(OP_SYNTAX, "llvm.invoke")
def parse_invoke(p: OpParser, op: OpState) -> None:
    parse_keywords(p, op, "CConv")
    uses = _parse_callee(p, op)
    blocks, normal, unwinding = Slot(""), Slot(""), Slot("")
    p.expect_keyword("to")
    parse_destination(p, blocks, normal)
    p.expect_keyword("unwind")
    parse_destination(p, blocks, unwinding)
    op.successors = blocks.uses
    _parse_tail(p, op, uses, (normal, unwinding))


@EXTENSION.add(OP_PRINTER, "llvm.invoke")
def print_invoke(out: OpPrinter, op: Op) -> None:
    groups = operand_groups(op)
    print_keywords(out, op, "CConv")
    _print_callee(out, op, groups[0])
    for index, keyword in enumerate((" to ", " unwind ")):
        out.write(keyword)
        print_destination(out, op.successors[index], groups[index + 1])
    _print_tail(out, op, groups)
