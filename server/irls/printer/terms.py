"""The canonical text of types, attributes and locations.

Bytecode stores many terms as this text, so it is exactly what MLIR prints. Aliases can nest terms
to any depth and share them any number of times, so the printer keeps its own stack, and copies
the text of a term that it meets again.
"""

from collections.abc import Sequence
from typing import Final, TypeAlias

from irls.base import limits
from irls.base.diagnostic import InputError
from irls.base.patterns import regex
from irls.base.wording import shortened
from irls.ir.terms import attributes as attrs
from irls.ir.terms import locations, types
from irls.ir.terms.affine import AffineExpr, AffineMapAttr, AffineSetAttr, identity_map
from irls.ir.terms.dense import attribute_type, is_packed
from irls.ir.terms.term import Attribute, Stripped, Term, Type, stripped
from irls.printer.affine import expression_text, map_text, set_text
from irls.printer.expansion import Expansion
from irls.printer.floats import float_text
from irls.printer.literals import dense_text, integer_text, scalar_text
from irls.printer.literals import keyword_or_string as keyword_or_string
from irls.printer.literals import quoted as quoted
from irls.printer.literals import symbol_text as symbol_text

_PRETTY_HEAD: Final = regex(r"[A-Za-z][A-Za-z0-9._]*+")
_NAME_CHARACTERS: Final = regex(r"[A-Za-z0-9._]*+")
# Text that may be cut short ends at this depth, or deeper if it may be long. Nobody reads a row of brackets.
_SHOWN_DEPTH: Final = 12


class _End:
    """Marks where a term's text is complete. It began at index `start` of the output."""

    __slots__ = ("start", "term")

    def __init__(self, term: Term, start: int) -> None:
        self.term = term
        self.start = start


class _BodyEnd:
    """Marks the end of a dialect's own text, which decides between `#dialect.body` and `#dialect<body>`."""

    __slots__ = ("start",)

    def __init__(self, start: int) -> None:
        self.start = start


_Part: TypeAlias = str | Term | _End | _BodyEnd


class TermPrinter:
    """Terms printed through one printer share their numbering of `distinct` attributes."""

    def __init__(self, limit: int = -1, faithful: bool = False, expansion: Expansion | None = None) -> None:
        # If not negative, text is cut short after about this many characters.
        self.limit = limit
        # Keep what MLIR's own printer loses: unused symbols in a layout, the grouping of sums, file ranges,
        # the last bits of wide floats, and the lowest affine constant.
        self.faithful = faithful
        # Shared by the printers of one file.
        self.expansion = expansion
        # Names to print in place of terms. Add one before the term is printed inside another.
        self.aliases: dict[Term, str] = {}
        # The keys of the `dense_resource`s printed, in order, with repeats.
        self.resources: list[str] = []
        # The terms printed whose text may not be MLIR's.
        self.inexact: list[Term] = []
        # The number given to each `distinct` attribute printed.
        self.distincts: dict[Term, int] = {}
        self._texts: dict[Term, str] = {}

    def text(self, term: Term) -> str:
        """Raises `InputError` if aliases make the text longer than the limit on printed terms."""
        found = self.aliases.get(term) or self._texts.get(term)
        if found is None:
            found = self._texts[term] = self._join([term])
        return found if self.expansion is None else self.expansion.spend(found)

    def definition(self, term: Term) -> str:
        """The text of `term` itself, even if it has an alias."""
        return self._join(self._parts(term, 0))

    def untyped(self, attribute: Attribute) -> str:
        """Without any `: type`, as where an op's syntax supplies it."""
        if attribute in self.aliases or attribute_type(attribute) is None:
            return self.text(attribute)
        return self._join(self._attribute(attribute, 0))

    def pieces(self, pieces: Sequence[str | Term]) -> str:
        return self._join(list(pieces))

    def _join(self, parts: list[_Part]) -> str:
        out: list[str] = []
        spans: dict[Term, tuple[int, int]] = {}
        length = copied = depth = 0
        stack = parts[::-1]
        while stack:
            part = stack.pop()
            if isinstance(part, str):
                text = part
            elif isinstance(part, _End):
                spans[part.term] = (part.start, len(out))
                depth -= 1
                continue
            elif isinstance(part, _BodyEnd):
                _close_body(out, part.start)
                continue
            elif part in self.aliases:
                text = self.aliases[part]
            elif part in self._texts or part in spans:
                if part not in self._texts:
                    self._texts[part] = "".join(out[spans[part][0] : spans[part][1]])
                text = self._texts[part]
                copied += len(text)
                if copied > limits.PRINTED_TERM_LENGTH:
                    most = limits.PRINTED_TERM_LENGTH
                    raise InputError(f"with its aliases expanded, a term passes the limit of {most:,} characters")
            elif self.limit >= 0 and depth >= max(_SHOWN_DEPTH, self.limit // _SHOWN_DEPTH):
                out.append("...")
                break
            else:
                depth += 1
                stack.append(_End(part, len(out)))
                inner = self._parts(part, len(out))
                if self.expansion is not None:
                    self.expansion.allow(part, inner)
                stack += inner[::-1]
                continue
            if text:
                out.append(text)
                length += len(text)
                if 0 <= self.limit < length:
                    break
        return "".join(out)

    def _parts(self, term: Term, start: int) -> list[_Part]:
        if isinstance(term, Type):
            return self._type(term, start)
        if isinstance(term, locations.Location):
            return ["loc(", *self._location(term), ")"]
        if isinstance(term, Attribute):
            parts = self._attribute(term, start)
            type_ = attribute_type(term)
            if type_ is None or type_ is types.NONE or term is attrs.TRUE or term is attrs.FALSE:
                return parts
            return [*parts, " : ", type_]
        if isinstance(term, AffineExpr):
            return [expression_text(term, faithful=self.faithful)]
        assert isinstance(term, Stripped)
        inner = term.term
        if inner in self.aliases:
            return [inner]
        if isinstance(inner, (types.DialectType, attrs.DialectAttr)):
            return [inner.mnemonic if term.keeps_mnemonic else "", *inner.pieces]
        if term.keeps_mnemonic and isinstance(inner, (attrs.FloatAttr, attrs.IntegerAttr)):
            return self._attribute(inner, start)
        return self._location(inner) if isinstance(inner, locations.Location) and term.keeps_mnemonic else [inner]

    def _type(self, term: Type, start: int) -> list[_Part]:
        if isinstance(term, types.IntegerType):
            return [f"{term.prefix}{term.width}"]
        if isinstance(term, types.FloatType):
            return [term.name]
        if isinstance(term, types.ShapedType):
            return self._shaped(term)
        if isinstance(term, types.FunctionType):
            inputs: list[_Part] = ["(", *_commas(term.inputs), ") -> "]
            if len(term.results) == 1 and not isinstance(term.results[0], types.FunctionType):
                return [*inputs, term.results[0]]
            return [*inputs, "(", *_commas(term.results), ")"]
        if isinstance(term, types.ComplexType):
            return ["complex<", term.element, ">"]
        if isinstance(term, types.TupleType):
            return ["tuple<", *_commas(term.members), ">"]
        if isinstance(term, types.DialectType):
            return [f"!{term.dialect}", ".", term.mnemonic, *term.pieces, _BodyEnd(start + 1)]
        if isinstance(term, types.OpaqueType):
            if not term.exact:
                self.inexact.append(term)
            return [f"!{term.dialect}", ".", term.body, _BodyEnd(start + 1)] if term.dialect else [term.body]
        if term is types.INDEX or term is types.NONE:
            return ["index" if term is types.INDEX else "none"]
        self.inexact.append(term)
        return [f"!{term.dialect}{_encoded(term.data)}" if isinstance(term, types.EncodedType) else "<unknown>"]

    def _shaped(self, term: types.ShapedType) -> list[_Part]:
        extents = ["*"] if term.shape is None else [types.extent_text(extent) for extent in term.shape]
        extras: list[str | Term] = [term.element]
        keyword = "tensor"
        if isinstance(term, types.VectorType):
            keyword = "vector"
            extents = [f"[{extent}]" if term.scalable[axis] else extent for axis, extent in enumerate(extents)]
        elif isinstance(term, types.MemRefType):
            keyword = "memref"
            if term.layout is not None and (self.faithful or not _is_identity(term.layout)):
                extras.append(term.layout)
            if term.space is not None:
                extras.append(self._elided(term.space))
        elif isinstance(term, types.TensorType) and term.encoding is not None:
            extras.append(term.encoding)
        return [f"{keyword}<{'x'.join([*extents, ''])}", *_commas(extras), ">"]

    def _elided(self, term: Attribute) -> str | Term:
        if isinstance(term, attrs.IntegerAttr) and term.type is types.I64:
            return str(term.value)
        if isinstance(term, attrs.FloatAttr) and term.type is types.F64:
            text = float_text(term.bits, term.type)
            return term if text.startswith("0x") else text
        return term

    def _attribute(self, term: Attribute, start: int) -> list[_Part]:
        """Its text up to any `: type`."""
        if isinstance(term, attrs.IntegerAttr):
            return [scalar_text(term.value, term.type) if term.type is types.I1 else integer_text(term.value)]
        if isinstance(term, attrs.FloatAttr):
            return [float_text(term.bits, term.type, self.faithful)]
        if isinstance(term, attrs.StringAttr):
            return [quoted(term.value if self.limit < 0 else term.value[: self.limit])]
        if isinstance(term, attrs.TypeAttr):
            return [term.value]
        if isinstance(term, attrs.ArrayAttr):
            elements = term.elements if self.limit < 0 else term.elements[: self.limit]
            return ["[", *_commas([self._elided(element) for element in elements]), "]"]
        if isinstance(term, attrs.DictionaryAttr):
            parts: list[_Part] = []
            for key, value in term.entries.items():
                parts.append((", " if parts else "") + keyword_or_string(key))
                if value is not attrs.UNIT:
                    parts += [" = ", value]
            return ["{", *parts, "}"]
        if isinstance(term, attrs.SymbolRefAttr):
            return ["::".join([symbol_text(name) for name in (term.root, *term.nested)])]
        if isinstance(term, attrs.DialectAttr):
            if not term.dialect:
                self.inexact.append(term)
                return ["#" + quoted(term.mnemonic), *term.pieces]
            return [f"#{term.dialect}", ".", term.mnemonic, *term.pieces, _BodyEnd(start + 1)]
        if isinstance(term, attrs.OpaqueAttr):
            if not term.exact:
                self.inexact.append(term)
            return [f"#{term.dialect}", ".", term.body, _BodyEnd(start + 1)] if term.dialect else [term.body]
        if isinstance(term, attrs.EncodedAttr):
            self.inexact.append(term)
            return [f"#{term.dialect}{_encoded(term.data)}"]
        if isinstance(term, attrs.DistinctAttr):
            number = self.distincts.setdefault(term, len(self.distincts))
            return [f"distinct[{number}]<", "" if term.referenced is attrs.UNIT else term.referenced, ">"]
        if isinstance(term, attrs.DenseArrayAttr):
            values = term.values if self.limit < 0 else term.values[: self.limit]
            listed = ", ".join([scalar_text(value, term.element, self.faithful) for value in values])
            return ["array<", term.element, f": {listed}>" if listed else ">"]
        return [self._leaf_attribute(term)]

    def _leaf_attribute(self, term: Attribute) -> str:
        if isinstance(term, (attrs.DenseElementsAttr, attrs.DenseStringsAttr)):
            return f"dense<{self._payload(term)}>"
        if isinstance(term, AffineMapAttr):
            return f"affine_map<{map_text(term, self.faithful)}>"
        if isinstance(term, AffineSetAttr):
            return f"affine_set<{set_text(term, self.faithful)}>"
        if isinstance(term, attrs.StridedLayoutAttr):
            offset = f", offset: {types.extent_text(term.offset)}" if term.offset else ""
            return f"strided<[{', '.join([types.extent_text(stride) for stride in term.strides])}]{offset}>"
        if isinstance(term, attrs.DenseResourceAttr):
            self.resources.append(term.key)
            return f"dense_resource<{keyword_or_string(term.key)}>"
        if isinstance(term, attrs.SparseElementsAttr):
            if not term.indices.type.element_count():
                return "sparse<>"
            values = self._payload(term.values)
            return f"sparse<{dense_text(term.indices, False, self.limit)}, {values}>"
        assert term is attrs.UNIT
        return "unit"

    def _payload(self, term: Attribute) -> str:
        # MLIR 22 and 23 lay out hexadecimal booleans differently, and both read decimal ones.
        packed = isinstance(term, attrs.DenseElementsAttr) and is_packed(term.type.element)
        return dense_text(term, not (self.faithful and packed), self.limit, self.faithful)

    def _location(self, term: locations.Location) -> list[_Part]:
        """What stands inside `loc(...)`."""
        if isinstance(term, locations.FileLocation):
            return [quoted(term.file) + _position(term.numbers, self.faithful)]
        if isinstance(term, locations.NameLocation):
            if term.child is locations.UNKNOWN_LOCATION:
                return [quoted(term.name)]
            return [quoted(term.name), "(", _inside(term.child), ")"]
        if isinstance(term, locations.CallSiteLocation):
            return ["callsite(", _inside(term.callee), " at ", _inside(term.caller), ")"]
        if isinstance(term, locations.FusedLocation):
            members = _commas([_inside(member) for member in term.members])
            return (
                ["fused[", *members, "]"] if term.metadata is None else ["fused<", term.metadata, ">[", *members, "]"]
            )
        if isinstance(term, locations.DialectLocation):
            self.inexact.append(term)
            return [term.attribute]
        return [term.name if isinstance(term, locations.LocationAlias) else "unknown"]


def term_text(term: Term) -> str:
    return TermPrinter().text(term)


def short_text(term: Term, limit: int = 80) -> str:
    """At most `limit` characters, for a message or hover. Its cost does not grow with the term."""
    return shortened(TermPrinter(limit).text(term), limit)


def _inside(location: locations.Location) -> Term:
    """A location as another holds it: without `loc(...)`."""
    return stripped(location, True)


def _commas(items: Sequence[str | Term]) -> list[_Part]:
    parts: list[_Part] = []
    for item in items:
        parts += [", ", item]
    return parts[1:]


def _encoded(data: bytes) -> str:
    return f'<encoded "0x{data.hex().upper()}">'


def _is_identity(layout: Attribute) -> bool:
    return isinstance(layout, AffineMapAttr) and layout.results == identity_map(layout.dims).results


def _position(numbers: tuple[int, ...], faithful: bool) -> str:
    if not faithful:
        numbers = (*numbers, 0, 0)[: max(len(numbers), 2)]
        if len(numbers) == 4 and numbers[0] == numbers[2]:
            numbers = (numbers[0], numbers[1], numbers[3])
        if len(numbers) == 3 and numbers[1] == numbers[2]:
            numbers = numbers[:2]
    start = "".join([f":{number}" for number in numbers[:2]]) or ":0"
    if len(numbers) <= 2:
        return start
    return f"{start} to {numbers[2] if len(numbers) == 4 else ''}:{numbers[-1]}"


def _close_body(out: list[str], dot: int) -> None:
    """Keep the dot at `out[dot]` only if what follows is a name with at most a `<...>` after it."""
    pretty = dot + 1 < len(out) and _PRETTY_HEAD.match(out[dot + 1]) is not None
    for index in range(dot + 1, len(out) if pretty else 0):
        name = _NAME_CHARACTERS.match(out[index])
        if name is not None and name.end() < len(out[index]):
            pretty = out[index][name.end()] == "<" and out[-1].endswith(">")
            break
    if not pretty:
        out[dot] = "<"
        out.append(">")
