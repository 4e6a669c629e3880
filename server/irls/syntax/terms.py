"""The parser of types, attributes and locations, which accepts and normalises them as MLIR does.

It looks at a term's first token and sends it to a direct scanner, or through the memo to a grammar
or to the term's dialect. Every nested term comes back here, where its depth is counted.
"""

from typing import Final, Protocol

from irls.base import limits
from irls.base.diagnostic import ParseError
from irls.base.patterns import regex
from irls.ir.terms.affine import AffineExpr, AffineMapAttr, AffineSetAttr
from irls.ir.terms.attributes import (
    EMPTY_DICTIONARY,
    FALSE,
    TRUE,
    UNIT,
    DictionaryAttr,
    SymbolRefAttr,
    array_attr,
    dictionary_attr,
    float_attr,
    integer_attr,
    string_attr,
    symbol_ref_attr,
    type_attr,
)
from irls.ir.terms.dense import attribute_type
from irls.ir.terms.locations import Location, location_alias
from irls.ir.terms.term import Attribute, Term, Type
from irls.ir.terms.types import DYNAMIC, F64, I64, NONE, FloatType, FunctionType, function_type
from irls.syntax import attributes, dense, literals, numbers, peg
from irls.syntax.affine import AffineReader, ValueReader
from irls.syntax.aliases import AliasScope
from irls.syntax.dialect_names import parse_dialect_term
from irls.syntax.locations import parse_location, parse_wrapped_location
from irls.syntax.memo import TermMemo, spelling_at
from irls.syntax.nesting import NestingParser
from irls.syntax.scanner import A_TYPE, AN_ATTRIBUTE, code_at, skip_trivia, suffix_end, word_end
from irls.syntax.types import TYPE_KEYWORDS, build_type, extent_at

_EXTENT: Final = regex(r"[0-9]++|\?")
_WIDE_INTEGER_TYPE: Final = regex(r"[su]?i[0-9]+")
_SHORT_TYPE: Final = 200
# Worth remembering, unlike a few plain entries: ops with regions have no template, and repeat these.
_DICTIONARY_OF_LISTS: Final = regex(r"\{[^{}\[\r\n]{0,200}+\[[^{}\r\n]{0,1000}+\}")
_KEYWORD_VALUES: Final[dict[str, Attribute]] = {"true": TRUE, "false": FALSE, "unit": UNIT}
_GRAMMAR_ATTRIBUTES: Final = frozenset({"affine_map", "affine_set", "strided", "distinct"})


class DialectTerms(Protocol):
    """The dialects whose types and attributes have a known syntax."""

    @property
    def memo(self) -> TermMemo: ...

    def parse_type(self, p: "TermParser", dialect: str) -> Type | None:
        """Parse from the mnemonic on, or return None if the syntax is unknown."""

    def parse_attribute(self, p: "TermParser", dialect: str, type: Type | None) -> Attribute | None:
        """Likewise. `type` is the one that follows the attribute, or else the one expected."""

    def knows_dialect(self, dialect: str) -> bool: ...

    def as_location(self, term: Term) -> Location | None:
        """What a term means inside `loc(...)`, or None if it surely is no location."""


class TermParser(NestingParser):
    def __init__(self, text: str, pos: int, dialects: DialectTerms, aliases: AliasScope) -> None:
        super().__init__(text, pos)
        self.dialects = dialects
        self.aliases = aliases
        self.memo = dialects.memo
        # If set, it gets the span of every term, each after those inside it.
        self.recorder: list[tuple[int, int, Term]] | None = None

    def knows_dialect(self, dialect: str) -> bool:
        return self.dialects.knows_dialect(dialect)

    def as_location(self, term: Term) -> Location | None:
        return term if isinstance(term, Location) else self.dialects.as_location(term)

    def defined_term(self, dialect: str, is_type: bool, type_: Type | None) -> Term | None:
        if is_type:
            return self.dialects.parse_type(self, dialect)
        return self.dialects.parse_attribute(self, dialect, type_)

    def record(self, start: int, term: Term) -> None:
        if self.recorder is not None:
            self.recorder.append((start, self.end, term))

    # Types

    def type(self) -> Type:
        found = self.optional_type()
        if found is None:
            raise self.expected("a type")
        return found

    def optional_type(self) -> Type | None:
        start = self.pos
        end = word_end(self.text, start)
        if end > start and self.recorder is None:
            close = self.text.find(">", end, end + _SHORT_TYPE) + 1 if code_at(self.text, end) == ord("<") else end
            known = self.memo.plain_types.get(self.text[start:close]) if close else None
            if known is not None:
                self.advance_to(close)
                return known
        found = literals.PLAIN_TYPE.match(self.text, start) if end > start else None
        if found is None:
            first = self.peek()
            if first == "(":
                return self.function_type()
            if first != "!":
                self.seek(A_TYPE)
                return None
            named = self._named_term(None)
            assert isinstance(named, Type)
            self.record(start, named)
            return named
        spelling = found.group()
        result = self.memo.plain_types.get(spelling)
        if result is None:
            result = literals.plain_type(found, self.memo.plain_types)
            if result is None:
                return self._compound_type()
            self.memo.keep_plain(spelling, result)
        self.advance_to(found.end())
        if self.recorder is not None:
            element = literals.scalar_type(found.group(3) or "")
            if element is not None:
                self.recorder.append((found.start(3), found.end(3), element))
            self.record(start, result)
        return result

    def _compound_type(self) -> Type | None:
        start = self.pos
        keyword = self.peek_keyword()
        if keyword not in TYPE_KEYWORDS:
            if _WIDE_INTEGER_TYPE.fullmatch(keyword):
                raise self.error(f"this type passes the limit of {limits.INTEGER_WIDTH:,} bits", code="limit")
            return None
        result = self._memoized(keyword, None)
        assert isinstance(result, Type)
        self.record(start, result)
        return result

    def types(self) -> list[Type]:
        """One or more types with commas between them."""
        found = [self.type()]
        while self.accept(","):
            found.append(self.type())
        return found

    def type_list_in_parentheses(self) -> list[Type]:
        self.expect("(")
        if self.accept(")"):
            return []
        found = self.types()
        if not self.accept(")"):
            raise self.expected("`,` or `)`")
        return found

    def result_types(self) -> list[Type]:
        """What follows `->`: one type, or any number in parentheses."""
        return self.type_list_in_parentheses() if self.at("(") else [self.type()]

    def function_type(self) -> FunctionType:
        start = self.pos
        if not self.at("("):
            raise self.expected("a function type such as `(i32) -> i32`")
        self.enter()
        try:
            inputs = self.type_list_in_parentheses()
            self.expect("->")
            result = function_type(tuple(inputs), tuple(self.result_types()))
        finally:
            self.leave()
        self.record(start, result)
        return result

    def dimension_list(self, dynamic: bool = True, trailing_x: bool = True) -> list[int]:
        """`4x?x8x`, or without `trailing_x` `4x?x8`. It may be empty."""
        extents: list[int] = []
        while True:
            found = _EXTENT.match(self.text, self.pos)
            if found is None:
                if extents and not trailing_x:
                    raise self.expected("a dimension")
                return extents
            extents.append(extent_at(self.text, found.start(), found.end()))
            if extents[-1] == DYNAMIC and not dynamic:
                raise self.error("this dimension must be a constant", code="bad-type")
            self.advance_to(found.end())
            if trailing_x:
                self.expect("x")
            elif not self.accept("x"):
                return extents

    # Attributes

    def attribute(self, type: Type | None = None) -> Attribute:
        """With `type`, a literal has that type and is not followed by one."""
        found = self.optional_attribute(type)
        if found is None:
            raise self.expected("an attribute")
        return found

    def optional_attribute(self, type: Type | None = None) -> Attribute | None:
        start = self.pos
        first = self.peek()
        result: Attribute | None
        if first == "{":
            return self.dictionary() if self.at("{") else None
        if first == "@":
            return self.symbol_ref()
        if first == '"':
            result = self._string_attribute(type)
        elif "0" <= first <= "9" or first == "-":
            result = self._number_attribute(type)
        elif first == "[":
            result = self._array()
        elif first == "#":
            result = self._named_attribute(type)
        else:
            result = self._keyword_attribute(type)
        if result is not None:
            self.record(start, result)
        return result

    def dictionary(self) -> DictionaryAttr:
        start = self.pos
        found = _DICTIONARY_OF_LISTS.match(self.text, start) if self.recorder is None else None
        spelling = "" if found is None else found.group()
        known = self.memo.find(spelling, None, self.aliases) if spelling else None
        if isinstance(known, DictionaryAttr):
            self.advance_to(start + len(spelling))
            return known
        first_read = len(self.aliases.read)
        self.expect("{")
        entries: dict[str, Attribute] = {}
        self.enter()
        try:
            while self.more("}", not entries):
                self._add_entry(entries)
        finally:
            self.leave()
        result = dictionary_attr(entries) if entries else EMPTY_DICTIONARY
        if self.end == start + len(spelling):
            self.memo.keep(spelling, None, result, self.aliases, first_read)
        self.record(start, result)
        return result

    def _add_entry(self, entries: dict[str, Attribute]) -> None:
        start = self.pos
        key, value = literals.plain_entry(self) if self.recorder is None else ("", None)
        end = start + len(key)
        if not key:
            if self.peek() != '"' and not self.peek_keyword():
                raise self.expected("an attribute's name")
            key, end = self.keyword_or_string(), self.end
            if not key:
                raise self.error("an attribute's name cannot be empty", start)
            value = None if self.accept("=") else UNIT
        if key in entries:
            raise ParseError(f"`{key}` is in this dictionary twice", start, end, "duplicate-key")
        entries[key] = value or self.attribute()

    def symbol_ref(self) -> SymbolRefAttr:
        start = self.pos
        root = self.symbol_name()
        nested: list[str] = []
        while self.at(":"):
            end = self.end
            self.expect(":")
            if not self.accept(":"):
                self.advance_to(end)
                break
            nested.append(self.symbol_name())
        result = symbol_ref_attr(root, tuple(nested))
        self.record(start, result)
        return result

    def float_bits(self, type: FloatType = F64) -> int:
        """A decimal float or a hexadecimal bit pattern, with no type after it."""
        start = self.pos
        spelling = numbers.optional_number(self)
        if spelling is None:
            raise self.expected("a float")
        return numbers.float_in(type, spelling, start, self.end)

    def hex_string(self) -> bytes | None:
        """Take a string such as `"0x00FF"` if one comes next, and return its bytes."""
        close = self.text.find('"', self.pos + 1) if self.at('"0x') else -1
        data = dense.hex_bytes(self.text, self.pos + 3, close) if close > 0 else None
        if data is not None:
            self.advance_to(close + 1)
        return data

    def _string_attribute(self, type_: Type | None) -> Attribute:
        value = self.string()
        if type_ is None and self.accept(":"):
            type_ = self.type()
        return string_attr(value, None if type_ is NONE else type_)

    def _number_attribute(self, type_: Type | None) -> Attribute | None:
        start = self.pos
        spelling = numbers.optional_number(self)
        if spelling is None:
            return None
        end = self.end
        if type_ is None:
            type_ = self.type() if self.accept(":") else F64 if "." in spelling else I64
        if isinstance(type_, FloatType):
            return float_attr(numbers.float_in(type_, spelling, start, end), type_)
        if not numbers.is_scalar(type_):
            raise self.error("a number must have an integer, index or float type", start, "bad-literal")
        return integer_attr(numbers.integer_in(type_, spelling, start, end), type_)

    def _array(self) -> Attribute:
        self.expect("[")
        elements: list[Attribute] = []
        self.enter()
        try:
            while self.more("]", not elements):
                elements.append(self.attribute())
        finally:
            self.leave()
        return array_attr(tuple(elements))

    def _keyword_attribute(self, type_: Type | None) -> Attribute | None:
        keyword = self.peek_keyword()
        if keyword == "loc":
            return parse_wrapped_location(self)
        if keyword in _KEYWORD_VALUES:
            self.keyword()
            return _KEYWORD_VALUES[keyword]
        if keyword in _GRAMMAR_ATTRIBUTES:
            result = self._memoized(keyword, type_)
            assert isinstance(result, Attribute)
            return result
        if keyword in ("dense", "array", "dense_resource", "sparse"):
            self.enter()
            try:
                return (
                    attributes.parse_dense_array(self)
                    if keyword == "array"
                    else attributes.parse_elements(self, keyword, type_)
                )
            finally:
                self.leave()
        self.seek(AN_ATTRIBUTE)
        value = self.optional_type()
        return None if value is None else type_attr(value)

    # Affine structures, as ops and dialects spell them

    def affine_map(self) -> AffineMapAttr:
        """`(d0)[s0] -> (d0 + s0)`, without `affine_map<` around it."""
        return AffineReader(self).map("bare_map")

    def affine_set(self) -> AffineSetAttr:
        return AffineReader(self).set("bare_set")

    def affine_expression(self, value: ValueReader) -> AffineExpr:
        """An expression over values, as in `%i + symbol(%n)`."""
        return AffineReader(self, value).expression()

    # Locations

    def trailing_location(self) -> Location | None:
        """An optional `loc(...)`. A whole `loc(#name)` stays a reference, since it may point forward."""
        if self.peek() != "l" or not self.at_keyword("loc"):
            return None
        start = self.pos
        result: Location
        text = self.text
        opens_alias = code_at(text, start + 3) == ord("(") and code_at(text, start + 4) == ord("#")
        close = suffix_end(text, start + 5) if opens_alias else 0
        name = text[start + 4 : close] if close > start + 5 and code_at(text, close) == ord(")") else ""
        if name and "." not in name:
            self.advance_to(close + 1)
            result = location_alias(name)
        else:
            result = self._wrapped_position(start) or parse_wrapped_location(self, deferred=True)
        self.record(start, result)
        return result

    def _wrapped_position(self, start: int) -> Location | None:
        """A short cut for `loc("file":line:column)`."""
        if code_at(self.text, start + 3) != ord("("):
            return None
        self.pos = start + 4
        position = literals.file_position(self)
        if position is None:
            self.pos = start
        else:
            self.advance_to(self.pos + 1)
        return position

    def location(self) -> Location:
        """What stands inside `loc(...)`."""
        return parse_location(self)

    # Aliases, dialects and the memo

    def _named_attribute(self, type_: Type | None) -> Attribute | None:
        if self.at("#-}"):
            return None
        start = self.pos
        result = self._named_term(type_)
        assert isinstance(result, Attribute)
        if type_ is not None and attribute_type(result) not in (None, type_):
            raise self.error("this attribute does not have the type that is expected here", start, "bad-type")
        return result

    def _named_term(self, type_: Type | None) -> Term:
        end = suffix_end(self.text, self.pos + 1)
        if end == self.pos + 1:
            return self._self_describing_property()
        name = self.text[self.pos : end]
        if "." in name or code_at(self.text, end) == ord("<"):
            return self._memoized(name, type_)
        value = self.aliases.lookup(name)
        if value is None:
            raise ParseError(f"alias `{name}` is not defined before this use", self.pos, end, "undefined-alias")
        self.advance_to(end)
        return value

    def _self_describing_property(self) -> Attribute:
        """`#"name"<value>`, which the dialects read under the empty name."""
        error = self.error(f"expected a name after `{self.peek()}`")
        if not self.at('#"'):
            raise error
        self.advance_to(self.pos + 1)
        self.enter()
        try:
            result = self.dialects.parse_attribute(self, "", None)
        finally:
            self.leave()
        if result is None:
            raise error
        return result

    def _memoized(self, head: str, type_: Type | None) -> Term:
        """The term that starts with the keyword or dialect name `head`."""
        spelling = spelling_at(self.text, self.pos) if self.recorder is None else ""
        end = self.pos + len(spelling)
        if head[0] == "#" and self.text.startswith(":", skip_trivia(self.text, end)):
            spelling = ""
        result = self.memo.find(spelling, type_, self.aliases) if spelling else None
        if result is not None:
            self.advance_to(end)
            return result
        first_read = len(self.aliases.read)
        self.enter()
        try:
            result = self._parse_afresh(head, type_)
        finally:
            self.leave()
        if spelling and self.end == end:
            self.memo.keep(spelling, type_, result, self.aliases, first_read)
        return result

    def _parse_afresh(self, head: str, type_: Type | None) -> Term:
        if head in TYPE_KEYWORDS:
            plain = literals.plain_memref(self) if self.recorder is None else None
            return plain or build_type(head, self.text, peg.match("types", f"{head}_type", self, self.inner_term))
        if head == "affine_map":
            return literals.plain_affine_map(self) or AffineReader(self).map(head)
        if head == "affine_set":
            return AffineReader(self).set(head)
        if head == "strided":
            return literals.plain_strided_layout(self) or attributes.parse_strided_layout(self)
        if head == "distinct":
            return attributes.parse_distinct(self, type_)
        return parse_dialect_term(self, head, type_)

    def inner_term(self, rule: str) -> object:
        """Take what a grammar hands over at one of its `inner_...` rules."""
        if rule == "inner_type":
            return self.optional_type()
        if rule == "inner_attribute":
            return self.optional_attribute()
        if rule == "inner_location":
            return None if self.at("]") else self.location()
        return None if self.at(">") else dense.scan_literal(self)
