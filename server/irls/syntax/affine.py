"""Builds affine maps, sets and expressions from what `affine.peg` matched."""

from collections.abc import Callable
from typing import Final, TypeAlias

from irls.base import limits
from irls.base.diagnostic import ParseError
from irls.base.patterns import regex
from irls.ir.terms.affine import (
    AffineExpr,
    AffineMapAttr,
    AffineSetAttr,
    affine_constant,
    affine_dim,
    affine_map,
    affine_set,
    affine_symbol,
)
from irls.ir.terms.affine_algebra import combine, is_symbolic, negate, subtract
from irls.syntax import peg
from irls.syntax.numbers import bounded_integer
from irls.syntax.peg import Capture
from irls.syntax.scanner import SUFFIX_PATTERN, Scanner

# Takes the value that comes next, told whether it stands in `symbol(...)`, and returns what it stands for.
ValueReader: TypeAlias = Callable[[bool], AffineExpr]

_INTEGER: Final = regex(r"0x[0-9a-fA-F]++|[0-9]++(?!\.)")
_LONE_OPERAND: Final = regex(rf"(?:%{SUFFIX_PATTERN}|[0-9]++|symbol\(%{SUFFIX_PATTERN}\))[,)\]]")


class AffineReader:
    """Reads one map, set or expression. A name is kept as a `Capture` until the inputs are known."""

    def __init__(self, p: Scanner, read_value: ValueReader | None = None) -> None:
        self.p = p
        self.read_value = read_value
        self.names: dict[str, AffineExpr] = {}
        self.depth = 0
        # The operands since the last comma, which bound the depth of the tree that is built.
        self.operands = 0
        self.last_operand = p.pos

    def expression(self) -> AffineExpr:
        if _LONE_OPERAND.match(self.p.text, self.p.pos):
            operand = self._operand("inner_operand")
            assert isinstance(operand, AffineExpr)
            return operand
        return self._chain(self._match("sum"))

    def map(self, rule: str) -> AffineMapAttr:
        dims, symbols, results = self._inputs_and_rest(rule)
        return affine_map(dims, symbols, tuple([self._build(result) for result in results]))

    def set(self, rule: str) -> AffineSetAttr:
        dims, symbols, parts = self._inputs_and_rest(rule)
        if not parts:
            return affine_set(dims, symbols, (affine_constant(0),), (True,))
        constraints: list[AffineExpr] = []
        equalities: list[bool] = []
        for part in parts:
            left, right = self._build(part.children[0]), self._build(part.children[2])
            comparison = self.p.text[part.children[1].start]
            constraints.append(subtract(right, left) if comparison == "<" else subtract(left, right))
            equalities.append(comparison == "=")
        return affine_set(dims, symbols, tuple(constraints), tuple(equalities))

    def _match(self, rule: str) -> list[Capture]:
        return peg.match("affine", rule, self.p, self._operand)

    def _inputs_and_rest(self, rule: str) -> tuple[int, int, list[Capture]]:
        parts = self._match(rule)
        if parts[0].rule != "inputs":
            parts = parts[0].children
        groups = parts[0].children
        for group in groups:
            for position, word in enumerate(group.children):
                name = self.p.text[word.start : word.end]
                if name in self.names:
                    raise ParseError(f"`{name}` is declared twice", word.start, word.end, "bad-affine")
                self.names[name] = affine_dim(position) if group is groups[0] else affine_symbol(position)
        dims = len(groups[0].children)
        return dims, len(self.names) - dims, parts[1:]

    def _operand(self, _rule: str) -> AffineExpr | Capture | None:
        p = self.p
        start = p.pos
        if p.text.find(",", self.last_operand, start) >= 0:
            self.operands = 0
        self.last_operand = start
        self.operands += 1
        if self.operands > limits.AFFINE_TERMS:
            raise p.error(f"this affine expression passes the limit of {limits.AFFINE_TERMS} terms", code="limit")
        first = p.peek()
        if first in ("(", "-"):
            return self._nested("group" if first == "(" else "negation")
        if first == "%":
            return self._value(False)
        if p.accept_keyword("symbol"):
            p.expect("(")
            symbol = self._value(True)
            p.expect(")")
            return symbol
        number = _INTEGER.match(p.text, start)
        if number is not None:
            p.advance_to(number.end())
            return affine_constant(bounded_integer(p.text, start, p.end, 63, "a constant"))
        if not p.peek_keyword():
            return None
        p.keyword()
        return Capture("word", start, p.end, [], None)

    def _nested(self, rule: str) -> Capture:
        start = self.p.pos
        self.depth += 1
        if self.depth > limits.TERM_DEPTH:
            raise self.p.error(f"this expression passes the limit of {limits.TERM_DEPTH} nested levels", code="limit")
        parts = self._match(rule)
        self.depth -= 1
        return Capture(rule, start, self.p.end, parts, None)

    def _value(self, is_symbol: bool) -> AffineExpr:
        if self.read_value is None:
            raise self.p.error("a map or set cannot refer to a value; use a dimension or symbol", code="bad-affine")
        return self.read_value(is_symbol)

    def _build(self, part: Capture) -> AffineExpr:
        if part.rule == "inner_operand":
            if isinstance(part.value, AffineExpr):
                return part.value
            assert isinstance(part.value, Capture)
            part = part.value
        if part.rule == "negation":
            return negate(self._build(part.children[-1]))
        if part.rule != "word":
            return self._chain(part.children)
        name = self.p.text[part.start : part.end]
        if name not in self.names:
            raise ParseError(f"`{name}` is not a declared dimension or symbol", part.start, part.end, "bad-affine")
        return self.names[name]

    def _chain(self, parts: list[Capture]) -> AffineExpr:
        """Operands with operators of one precedence between them."""
        left = self._build(parts[0])
        for index in range(1, len(parts), 2):
            start, end = parts[index].start, parts[index].end
            operator = self.p.text[start:end]
            right = self._build(parts[index + 1])
            if operator not in ("+", "-") and not is_symbolic(right):
                if operator != "*":
                    message = f"the right side of `{operator}` cannot depend on a dimension"
                    raise ParseError(message, start, end, "bad-affine")
                if not is_symbolic(left):
                    raise ParseError("only one side of `*` may depend on a dimension", start, end, "bad-affine")
            left = combine(operator, left, right)
        return left
