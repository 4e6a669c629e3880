"""What an op's printer writes to.

The result is a template: text with holes for names, regions and the locations of arguments. Filled one way
it is the output, and filled another it is a small text that is parsed back to see that nothing was lost.
"""

from collections.abc import Collection, Sequence
from typing import Final, NamedTuple

from irls.ir.core import Block, Op, Region, Value
from irls.ir.forms import NO_PROPERTIES
from irls.ir.terms.affine import AffineExpr
from irls.ir.terms.attributes import DictionaryAttr, dictionary_attr
from irls.ir.terms.term import Attribute, Term, Type
from irls.ir.terms.types import FunctionType
from irls.printer.affine import expression_text
from irls.printer.file_text import FileTerms
from irls.printer.literals import symbol_text
from irls.specs.properties.descriptors import OPERAND_SEGMENTS, RESULT_SEGMENTS
from irls.specs.registry import Registry
from irls.specs.spec import OpSpec

# No printed term has this character, so it can stand on both sides of a hole's number.
_MARK: Final = "\0"


class RegionHole(NamedTuple):
    """A region, and what `OpPrinter.region` was told of it."""

    region: Region
    arguments: bool
    terminator: bool


class LocationOf(NamedTuple):
    argument: Value


class Indent(NamedTuple):
    """The start of a further line of the op."""

    extra: int


Hole = Value | Block | RegionHole | LocationOf | Indent


class PrintTemplate:
    """`texts` has one more item than `numbers`, which index the holes: operands, then successors, then the rest."""

    def __init__(self, text: str, others: list[Hole]) -> None:
        parts = text.split(_MARK)
        self.texts = parts[::2]
        self.numbers = [int(number) for number in parts[1::2]]
        self.others = others

    def holes(self, op: Op) -> list[Hole]:
        """In the order of the text."""
        return [self.hole(op, number) for number in self.numbers]

    def hole(self, op: Op, number: int) -> Hole:
        if number < len(op.operands):
            return op.operands[number]
        number -= len(op.operands)
        return op.successors[number] if number < len(op.successors) else self.others[number - len(op.successors)]


class OpWriter:
    """The `OpPrinter` for one op."""

    def __init__(self, op: Op, registry: Registry, terms: FileTerms) -> None:
        self.registry = registry
        self.terms = terms
        self._parts: list[str] = []
        self._others: list[Hole] = []
        given: list[Value | Block] = [*op.operands, *op.successors]
        self._numbers = {subject: number for number, subject in enumerate(given)}
        self._given = len(given)

    def template(self) -> PrintTemplate:
        return PrintTemplate("".join(self._parts).rstrip(" "), self._others)

    def _hole(self, hole: Hole) -> str:
        number = self._numbers.get(hole) if isinstance(hole, Value | Block) else None
        if number is None:
            number = self._given + len(self._others)
            self._others.append(hole)
        return f"{_MARK}{number}{_MARK}"

    def _add(self, text: str) -> None:
        # Formats ask for a space around parts that turn out to be absent.
        if text[:1] == " " and self._parts and self._parts[-1][-1] == " ":
            text = text[1:]
        if text:
            self._parts.append(text)

    def write(self, *pieces: str | Term | Value | Block) -> None:
        for piece in pieces:
            if isinstance(piece, str):
                self._add(piece)
            else:
                self._add(self.terms.text(piece) if isinstance(piece, Term) else self._hole(piece))

    def join(self, items: Sequence[str | Term | Value | Block]) -> None:
        for index, item in enumerate(items):
            self.write(", " if index else "", item)

    def newline(self, extra: int = 0) -> None:
        if self._parts:
            self._add(self._parts.pop().rstrip(" "))
        self._add("\n" + self._hole(Indent(extra)))

    def value_name(self, value: Value) -> str:
        return self._hole(value)

    def symbol(self, name: str) -> None:
        self._add(symbol_text(name))

    def without_type(self, attribute: Attribute) -> None:
        self.terms.declare(attribute)
        self._add(self.terms.printer.untyped(attribute))

    def affine(self, expr: AffineExpr, dims: Sequence[Value], symbols: Sequence[Value]) -> None:
        names = [self._hole(value) for value in dims]
        self._add(expression_text(expr, names, [f"symbol({self._hole(value)})" for value in symbols]))

    def result_types(self, types: Sequence[Type]) -> None:
        bare = len(types) == 1 and not isinstance(types[0], FunctionType)
        self._add("" if bare else "(")
        self.join(types)
        self._add("" if bare else ")")

    def functional_type(self, inputs: Sequence[Type], results: Sequence[Type]) -> None:
        self._add("(")
        self.join(inputs)
        self._add(") -> ")
        self.result_types(results)

    def attr_dict(self, op: Op, elided: Collection[str] = (), keyword: bool = False) -> None:
        segments = [key for key in (OPERAND_SEGMENTS, RESULT_SEGMENTS) if key in op.form.name.property_index]
        self.dictionary(self.attributes(op), (*elided, *segments), keyword)

    def attributes(self, op: Op) -> dict[str, Attribute]:
        """Inherent and discardable alike, without the defaults that the parser fills in."""
        form = op.form
        entries = dict(form.attributes.entries)
        if form.properties is not NO_PROPERTIES:
            entries.update(self.registry.descriptor(form.name).inherent_entries(form.properties.data))
        for spec in form.name.attributes if isinstance(form.name, OpSpec) else ():
            if not spec.optional and spec.default is not None and entries.get(spec.name) is spec.default:
                del entries[spec.name]
        return entries

    def dictionary(self, entries: dict[str, Attribute], elided: Collection[str], keyword: bool) -> None:
        kept = {key: value for key, value in entries.items() if key not in elided}
        if kept:
            self.write(" attributes " if keyword else " ", dictionary_attr(kept))

    def argument(self, value: Value, typed: bool = True, attributes: DictionaryAttr | None = None) -> None:
        self.write(value)
        if typed:
            self.write(": ", value.type)
        if attributes is not None and attributes.entries:
            self.write(" ", attributes)
        self._add(self._hole(LocationOf(value)))

    def region(self, region: Region, arguments: bool = True, terminator: bool = True) -> None:
        self._add(self._hole(RegionHole(region, arguments, terminator)))
