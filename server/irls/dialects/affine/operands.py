"""Affine maps with their operands: `#map(%i)[%n]`, and `[%i + 1, symbol(%n)]` with values in place of identifiers."""

from collections.abc import Sequence

from irls.dialects.shared.clauses import required, write_list
from irls.ir.core import Value
from irls.ir.terms.affine import AffineExpr, AffineMapAttr, AffineSetAttr, affine_dim, affine_map, affine_symbol
from irls.ir.terms.types import INDEX
from irls.specs.op_parser import OpParser, OpState, Use
from irls.specs.syntax_hooks import NotPrintable, OpPrinter


class InlineOperands:
    """The values that affine expressions name. Each becomes a dimension or symbol where it first appears."""

    def __init__(self, p: OpParser) -> None:
        self.p = p
        self.dims: list[Use] = []
        self.symbols: list[Use] = []
        self.known: dict[str, AffineExpr] = {}
        p.compared_names = True

    def identifier(self, symbol: bool) -> AffineExpr:
        use = self.p.operand()
        # MLIR tells values apart by what comes before any `#`, and cannot read a `#` after a name that it knows.
        name = use.name.partition("#")[0]
        if name not in self.known:
            uses = self.symbols if symbol else self.dims
            self.known[name] = affine_symbol(len(uses)) if symbol else affine_dim(len(uses))
            uses.append(use)
        elif "#" in self.p.text[use.start : self.p.end]:
            raise self.p.error(f"one list of affine expressions can name only one result of `{name}`", use.start)
        return self.known[name]

    def expression(self) -> AffineExpr:
        return self.p.affine_expression(self.identifier)

    def map(self, brackets: str) -> AffineMapAttr:
        results: list[AffineExpr] = []
        self.p.expect(brackets[0])
        while self.p.more(brackets[1], not results):
            results.append(self.expression())
        return affine_map(len(self.dims), len(self.symbols), tuple(results))


def parse_subscripts(p: OpParser, op: OpState, key: str) -> None:
    """`[%i + 1, %j]`, which gives the op the map called `key` and its operands."""
    inline = InlineOperands(p)
    op.attributes[key] = inline.map("[]")
    p.add_operands_of(op, inline.dims + inline.symbols, INDEX)


def print_expressions(
    out: OpPrinter, results: Sequence[AffineExpr], map_: AffineMapAttr, operands: Sequence[Value]
) -> None:
    if len(operands) != map_.dims + map_.symbols:
        raise NotPrintable
    for index, result in enumerate(results):
        out.write(", " if index else "")
        out.affine(result, operands[: map_.dims], operands[map_.dims :])


def print_subscripts(out: OpPrinter, stored: object, operands: Sequence[Value]) -> int:
    """Print a map over the first of `operands`, and say how many it took."""
    map_ = required(stored, AffineMapAttr)
    count = map_.dims + map_.symbols
    out.write("[")
    print_expressions(out, map_.results, map_, operands[:count])
    out.write("]")
    return count


def parse_map_operands(p: OpParser, op: OpState, applied: AffineMapAttr | AffineSetAttr | None) -> int:
    """`(%dims)[%symbols]`, held against `applied` if there is one. Gives the number of operands."""
    start = p.pos
    dims = p.operands_in("(", ")")
    symbols = p.operands_in("[", "]") if p.at("[") else []
    if applied is not None and (len(dims), len(symbols)) != (applied.dims, applied.symbols):
        message = f"expected {applied.dims} dimensions and {applied.symbols} symbols"
        raise p.error(f"{message}, but found {len(dims)} and {len(symbols)}", start, "operand-count")
    p.add_operands_of(op, dims + symbols, INDEX)
    return len(dims) + len(symbols)


def print_applied(out: OpPrinter, applied: AffineMapAttr | AffineSetAttr, operands: Sequence[Value]) -> None:
    out.write(applied)
    write_list(out, "(", operands[: applied.dims], ")")
    if len(operands) > applied.dims:
        write_list(out, "[", operands[applied.dims :], "]")
