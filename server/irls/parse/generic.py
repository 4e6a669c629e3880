"""What all ops share: the results and name that start one, and the generic form of `operation.peg`."""

from irls.base import limits
from irls.ir.core import Op, Value
from irls.ir.terms.types import FunctionType
from irls.parse.fragment import Draft
from irls.specs.op_parser import OpParser, OpState, Steps


def read_results(p: OpParser, draft: Draft) -> None:
    """`%a, %b:2 =`"""
    results: list[tuple[str, int]] = []
    total = 0
    while not results or p.accept(","):
        start = p.pos
        name = p.value_name()
        count = p.integer() if p.accept(":") else 1
        total += count
        if count < 1:
            raise p.error("a named result must stand for at least one value", start)
        if total > limits.RESULT_COUNT:
            raise p.error(f"this op passes the limit of {limits.RESULT_COUNT:,} results", start, "limit")
        results.append((name, count))
    # With only its `=` missing, an op still defines its results, so that their uses raise no errors.
    if p.at("=") or (not p.on_new_line() and (p.peek() == '"' or p.peek_keyword())):
        draft.results = results
    p.expect("=")


def add_results(op: Op, groups: list[tuple[str, int]]) -> None:
    names = [f"{name}#{index}" if index else name for name, count in groups for index in range(count)]
    op.results = tuple(
        [Value(names[index] if names else "", type_, op, index) for index, type_ in enumerate(op.form.result_types)]
    )


def generic_form(p: OpParser, op: OpState) -> Steps:
    """All that follows the quoted name, up to any location."""
    operands = p.operands_in("(", ")")
    if p.accept("["):
        op.successors.append(p.successor())
        while p.more("]", False):
            op.successors.append(p.successor())
    if p.accept("<"):
        op.properties = p.attribute()
        p.expect(">")
    if p.accept("("):
        yield op.add_region()
        while p.more(")", False):
            yield op.add_region()
    p.attr_dict(op)
    p.expect(":")
    start = p.pos
    signature = p.type()
    if not isinstance(signature, FunctionType):
        raise p.error("expected a function type such as `(i32) -> i32`", start)
    p.add_operands(op, operands, signature.inputs)
    op.result_types += signature.results
