"""Decodes a file's attributes and types on demand, and notes what each refers to.

An entry may refer to any other, so a file can hold a cycle or a chain of any length. Decoding
recurses only a few levels; then it unwinds, and takes up the innermost entry afresh.
"""

from typing import Final

from irls.base.diagnostic import ParseError
from irls.base.patterns import regex
from irls.bytecode import versions
from irls.bytecode.builtin_codes import DENSE_NUMBERS, FILE_POSITION
from irls.bytecode.encoding import ENCODING, Encoding
from irls.bytecode.layout import ATTRIBUTES, RESOURCES, STRINGS, TABLE_BITS, TABLE_MASK, TYPES, node
from irls.bytecode.read.container import BytecodeFile, decode_string, section_label
from irls.bytecode.read.cursor import ByteCursor
from irls.bytecode.read.kept_text import kept_as_text
from irls.bytecode.read.mapping import release_pages
from irls.bytecode.read.producer import Producer
from irls.bytecode.refusal import DamagedBytecode, Refusal
from irls.bytecode.varint import WORD, unzigzag, varint
from irls.ir.terms.attributes import DenseElementsAttr, EncodedAttr, StringAttr, dense_elements_attr, encoded_attr
from irls.ir.terms.dense import dense_from_bytes
from irls.ir.terms.locations import Location, file_location
from irls.ir.terms.lookalike_types import as_shaped
from irls.ir.terms.term import Attribute, Term, Type
from irls.ir.terms.types import EncodedType, OpaqueType, encoded_type
from irls.printer.terms import TermPrinter
from irls.specs.registry import Registry
from irls.syntax.dialect_names import body_end

_RECURSION: Final = 24
# A blob at least this long is left where it is in the file.
LARGE_ENTRY: Final = 1 << 14
_SKIMMED: Final = 1024
# The printer numbers `distinct` attributes from 0, but does not see those in an entry that is kept as text.
_FIRST_KEPT_DISTINCT: Final = 1_000_000_000
_DISTINCT: Final = regex(r'"(?:[^"\\]|\\.)*+"|\bdistinct\[([0-9]++)\]|[#!](\w++)[\w.$]*+(?=<)')
_SECTION: Final = section_label(versions.ENTRY_SECTION)


class _TooDeep(Exception):
    pass


class FileFieldReader:
    """An `EntryReader` over one entry or record. `size` passes the cursor's end if a large blob follows."""

    def __init__(self, decoder: "Decoder", cursor: ByteCursor, size: int, group: str) -> None:
        self.version = decoder.file.layout.version
        self.release = decoder.producer.release
        self.group = group
        self.dialect_versions = decoder.file.dialect_versions
        self.registry = decoder.registry
        self.cursor = cursor
        # The nodes that were read.
        self.children: list[int] = []
        self.met_opaque = False
        # The large blob that the entry ends in.
        self.payload: memoryview | None = None
        self._decoder = decoder
        self._layout = decoder.file.layout
        self._size = size

    def damaged(self, expected: str) -> DamagedBytecode:
        return self.cursor.damaged(expected)

    def distinct_number(self) -> int:
        return self._decoder.distinct_number()

    def varint(self) -> int:
        return self.cursor.number("number")

    def signed(self) -> int:
        value = unzigzag(self.cursor.number("signed number"))
        if self.cursor.trace is not None:
            self.cursor.trace[-1].value = value
        return value

    def flagged(self) -> tuple[int, bool]:
        value = self.cursor.flagged("number", "flagged")
        return value, self.cursor.flag

    def byte(self) -> int:
        return self.cursor.byte("byte")

    def length(self) -> int:
        return self.cursor.count("length")

    def blob(self) -> bytes | memoryview:
        cursor = self.cursor
        size = cursor.number("blob length")
        start = cursor.at
        if self._size == cursor.end or size != self._size - start:
            return cursor.take(size, "blob")
        cursor.note_bytes(start, self._size, "blob")
        cursor.at = cursor.end
        payload = self.payload = self._decoder.file.view[cursor.base + start : cursor.base + self._size]
        return payload

    def bits(self, width: int) -> int:
        if width <= 8:
            return self.byte() & ((1 << width) - 1)
        words = (self.signed(),) if width <= 64 else self.signed_list()
        pattern = int.from_bytes(b"".join([(word & WORD).to_bytes(8, "little") for word in words]), "little")
        return pattern & ((1 << width) - 1) if pattern.bit_length() > width else pattern

    def string(self) -> str:
        index = self.cursor.index("string", len(self._layout.strings), STRINGS)
        self.children.append(node(STRINGS, index))
        return self._layout.strings[index]

    def resource(self) -> str:
        index = self.cursor.index("resource", self._decoder.file.dialect_resource_count, RESOURCES)
        self.children.append(node(RESOURCES, index))
        return self._layout.resources[index].key

    def attribute(self) -> Attribute:
        return self._attribute_at(self.cursor.number("attribute"))

    def whole_attribute(self) -> Attribute:
        found = self.attribute()
        payload = self._layout.unread.get(self.children[-1])
        if payload is None or not isinstance(found, DenseElementsAttr):
            return found
        return dense_from_bytes(found.type, payload) or found

    def optional_attribute(self) -> Attribute | None:
        index = self.cursor.flagged("optional attribute", "present")
        if not self.cursor.flag and index:
            raise self.damaged("an optional attribute, which is 0 or odd")
        return self._attribute_at(index) if self.cursor.flag else None

    def _attribute_at(self, index: int) -> Attribute:
        found = self._term(ATTRIBUTES, index, "attribute")
        assert isinstance(found, Attribute)
        return found

    def type(self) -> Type:
        found = self._term(TYPES, self.cursor.number("type"), "type")
        assert isinstance(found, Type)
        return found

    def _term(self, table: int, index: int, what: str) -> Term:
        self.cursor.checked_index(index, what, self._decoder.counts[table], table)
        self.children.append(node(table, index))
        found = self._decoder.nested(node(table, index), self.cursor)
        self.met_opaque = self.met_opaque or isinstance(found, (EncodedAttr, EncodedType))
        return found

    def signed_list(self) -> tuple[int, ...]:
        return tuple([self.signed() for _ in range(self.length())])

    def attributes(self) -> tuple[Attribute, ...]:
        return tuple([self.attribute() for _ in range(self.length())])

    def types(self) -> tuple[Type, ...]:
        return tuple([self.type() for _ in range(self.length())])


class Decoder:
    """With `skim`, large entries are not read: each stands as a term that holds just its first bytes.

    With `as_written`, another release's entry stays text unless it would be printed just as it is stored.
    """

    def __init__(
        self,
        file: BytecodeFile,
        registry: Registry,
        callbacks: tuple[Encoding, ...],
        skim: bool,
        as_written: bool = False,
    ) -> None:
        self.file = file
        self.producer = Producer(file.layout.producer, registry)
        self.as_written = as_written and self.producer.release != versions.DEFAULT_RELEASE
        # The texts that another release stored, and that the current one would not parse.
        self.unparsed: list[str] = []
        self.counts = [len(starts) - 1 for starts in file.entry_starts]
        # By node. Plain positions, of which there may be one per op, are apart and by index.
        self.terms: dict[int, Term] = {}
        self._positions: list[Term | None] = [None] * self.counts[ATTRIBUTES]
        # Whether some entry is in an encoding that we do not know, and so may refer to anything.
        self.met_opaque = False
        self.registry = registry
        self._callbacks = callbacks
        self._encodings: dict[str, Encoding | None] = {}
        self._window: ByteCursor | None = None
        self._skim = skim
        # The entries being decoded, outermost first.
        self._path: dict[int, None] = {}
        self._depth = 0
        self._distincts = 0
        # The longest stretches of builtin attributes, unless a callback or a trace must see each of them.
        stretches = [] if callbacks or file.trace is not None else file.layout.tables[ATTRIBUTES].stretches()
        builtins = [(first, end) for dialect, first, end in stretches if dialect == "builtin"]
        self._plain_builtins = sorted(builtins, key=lambda stretch: stretch[0] - stretch[1])[:4]

    def distinct_number(self) -> int:
        self._distincts += 1
        return self._distincts - 1

    def term(self, table: int, index: int) -> Term:
        wanted = node(table, index)
        found = self._positions[index] if table == ATTRIBUTES else None
        if found is None:
            found = self.terms.get(wanted) or self._read_position(wanted)
        if found is not None:
            return found
        self._path = {wanted: None}
        try:
            while self._path:
                self._depth = 0
                try:
                    self._decode(next(reversed(self._path)))
                except _TooDeep:
                    continue
        finally:
            self._path = {}
        return self.terms[wanted]

    def indices(self) -> dict[Term, int]:
        """Of all that was decoded."""
        found = {term: wanted >> TABLE_BITS for wanted, term in self.terms.items()}
        for index, position in enumerate(self._positions):
            if position is not None:
                found[position] = index
        return found

    def nested(self, wanted: int, cursor: ByteCursor) -> Term:
        """The term that an entry or record refers to."""
        found = self.terms.get(wanted)
        if found is not None:
            return found
        if not self._path:
            return self.term(wanted & TABLE_MASK, wanted >> TABLE_BITS)
        if wanted in self._path:
            raise cursor.damaged("a reference to another entry, but this one contains itself")
        self._path[wanted] = None
        if self._depth >= _RECURSION:
            raise _TooDeep
        self._depth += 1
        found = self._decode(wanted)
        self._depth -= 1
        return found

    def _decode(self, wanted: int) -> Term:
        kind = wanted & TABLE_MASK
        index = wanted >> TABLE_BITS
        starts = self.file.entry_starts[kind]
        table = self.file.layout.tables[kind]
        dialect = table.dialect_at(index)
        children: list[int] = []
        if index in table.textual:
            term = self._parse(kind, dialect, starts[index], starts[index + 1])
        else:
            term = self._read(kind, dialect, starts[index], starts[index + 1], children)
        table.children[index] = children
        self.terms[wanted] = term
        del self._path[wanted]
        return term

    def _parse(self, kind: int, dialect: str, start: int, end: int) -> Term:
        if self._skim and end - start >= LARGE_ENTRY:
            return self._stand_in(kind, dialect, start, end, "text")
        cursor = self.file.cursor(start, end, _SECTION)
        if not cursor.take(end - start, "text").endswith(b"\0"):
            raise cursor.damaged("the text of an entry, ending in NUL")
        text = decode_string(cursor.data[:-1])
        known = self._renumbered(text, dialect, 0)
        term = self.registry.read_type(known) if kind == TYPES else self.registry.read_attribute(known)
        if term is not None and not (self.as_written and TermPrinter(faithful=True).text(term) != text):
            return term
        # Another release, of MLIR or of a project, may have another syntax. Text that is kept as it is loses nothing.
        imported = any([not pack.shipped for pack in self.registry.packs(dialect)])
        if imported or not self.producer.is_shipped:
            kept = kept_as_text(
                self._renumbered(text, dialect, _FIRST_KEPT_DISTINCT), dialect, kind == TYPES, self.registry
            )
            if kept is not None:
                if term is None and not imported:
                    self.unparsed.append(text)
                return term if isinstance(term, Location) else kept
        shown = text if len(text) < 80 else text[:77] + "..."
        raise cursor.damaged(f"the text of {'a type' if kind == TYPES else 'an attribute'}, but found `{shown}`")

    def _renumbered(self, text: str, owner: str, first: int) -> str:
        """Each text entry numbers its `distinct` attributes from 0, yet they differ from all others."""
        if "distinct[" not in text or not self.registry.knows_dialect(owner):
            return text
        numbers: dict[str, int] = {}
        pieces: list[str] = []
        done = 0
        position = 0
        while (found := _DISTINCT.search(text, position)) is not None:
            written, dialect = found.groups()
            position = found.end()
            if dialect is not None and not self.registry.knows_dialect(dialect):
                # To MLIR, the body of an unregistered term is only text.
                try:
                    position = body_end(text, position)
                except ParseError:
                    break
            elif written is not None:
                if written not in numbers:
                    numbers[written] = first + self.distinct_number()
                pieces += (text[done : found.start(1)], str(numbers[written]))
                done = found.end(1)
        return "".join([*pieces, text[done:]])

    def _read(self, kind: int, dialect: str, start: int, end: int, children: list[int]) -> Term:
        large = end - start >= LARGE_ENTRY
        if large and self._skim and self._is_dense(kind, dialect, start):
            return self._skim_dense(start, end, children)
        if dialect not in self._encodings:
            self._encodings[dialect] = self.registry.dialect(dialect).find(ENCODING, dialect)
        own = self._encodings[dialect]
        for encoding in self._callbacks if own is None else (*self._callbacks, own):
            # Most large entries end in a blob, and then their first bytes are all that has to be copied.
            for stop in (start + _SKIMMED, end) if large else (end,):
                reader = FileFieldReader(self, self.file.cursor(start, stop, _SECTION), end - start, dialect)
                term = self._attempt(encoding, kind, reader, stop < end)
                if term is not None and (stop == end or reader.payload is not None):
                    children += reader.children
                    self._note_payload(reader)
                    if isinstance(term, OpaqueType) and not term.dialect:
                        self.unparsed.append(term.body)
                    return term
        if dialect == "builtin" and not self.met_opaque and self.producer.is_shipped:
            raise DamagedBytecode(_SECTION, start, f"the code of a builtin {'type' if kind == TYPES else 'attribute'}")
        self.met_opaque = True
        if self._skim:
            return self._stand_in(kind, dialect, start, end, "opaque bytes")
        data = self.file.cursor(start, end, _SECTION).take(end - start, "opaque bytes")
        return encoded_type(dialect, data) if kind == TYPES else encoded_attr(dialect, data)

    def _read_position(self, wanted: int) -> Term | None:
        """A short cut for `file:line:column`, of which there may be one per op. None leaves it to the encodings."""
        index = wanted >> TABLE_BITS
        table = self.file.layout.tables[ATTRIBUTES]
        if wanted & TABLE_MASK != ATTRIBUTES or not self._may_be_position(index) or index in table.textual:
            return None
        starts = self.file.entry_starts[ATTRIBUTES]
        start: int = starts[index]
        end: int = starts[index + 1]
        if end - start >= LARGE_ENTRY:
            return None
        # Positions come one after another, and copying each alone would cost more than reading it.
        cursor = self._window
        if cursor is None or start < cursor.base or end > cursor.base + len(cursor.data):
            cursor = self._window = self.file.cursor(start, max(end, start + _SKIMMED), _SECTION)
        cursor.at, cursor.end = start - cursor.base, end - cursor.base
        try:
            if cursor.number("") != FILE_POSITION:
                return None
            name, line, column = node(ATTRIBUTES, cursor.number("")), cursor.number(""), cursor.number("")
        except DamagedBytecode:
            return None
        file = self.terms.get(name)
        if not isinstance(file, StringAttr) or cursor.at != cursor.end or (line | column) >> 32:
            return None
        if not table.usual_children:
            table.usual_children = [name]
        elif table.usual_children[0] != name:
            table.children[index] = [name]
        position = self._positions[index] = file_location(file.value, (line, column))
        return position

    def _may_be_position(self, index: int) -> bool:
        for first, end in self._plain_builtins:  # noqa: SIM110
            if first <= index < end:
                return True
        return False

    def _attempt(self, encoding: Encoding, kind: int, reader: FileFieldReader, partial: bool) -> Term | None:
        term: Term | None = None
        try:
            if kind == TYPES and encoding.read_type is not None:
                term = encoding.read_type(reader)
            elif kind == ATTRIBUTES and encoding.read_attribute is not None:
                term = encoding.read_attribute(reader)
            if term is not None:
                reader.cursor.expect_end("entry")
        except DamagedBytecode as error:
            own = 0 <= error.offset - reader.cursor.base <= reader.cursor.end
            # It needs the meaning of an entry that we cannot read, or another release lays it out otherwise.
            foreign = self.producer.release != versions.DEFAULT_RELEASE
            may_differ = foreign if reader.group == "builtin" else not self.producer.is_shipped
            if own and (partial or reader.met_opaque or may_differ):
                return None
            raise
        if term is not None and not isinstance(term, Type if kind == TYPES else Attribute):
            raise Refusal(f"a callback for the `{reader.group}` dialect returned the wrong kind of term")
        return term

    def _is_dense(self, kind: int, dialect: str, start: int) -> bool:
        return kind == ATTRIBUTES and dialect == "builtin" and self.file.view[start] == varint(DENSE_NUMBERS)[0]

    def _skim_dense(self, start: int, end: int, children: list[int]) -> Term:
        reader = FileFieldReader(self, self.file.cursor(start, start + 32, _SECTION), end - start, "builtin")
        reader.varint()
        type_ = as_shaped(reader.type())
        if type_ is None:
            raise reader.damaged("a shaped type")
        head = bytes(reader.blob()[:_SKIMMED])
        reader.cursor.expect_end("entry")
        children += reader.children
        self._note_payload(reader)
        return dense_elements_attr(type_, head, False)

    def _note_payload(self, reader: FileFieldReader) -> None:
        if reader.payload is not None:
            self.file.layout.unread[next(reversed(self._path))] = reader.payload
            release_pages(self.file.view, len(reader.payload))

    def _stand_in(self, kind: int, dialect: str, start: int, end: int, what: str) -> Term:
        cursor = self.file.cursor(start, min(end, start + _SKIMMED), _SECTION)
        cursor.note_bytes(0, end - start, what)
        self.file.layout.unread[next(reversed(self._path))] = self.file.view[start:end]
        release_pages(self.file.view, end - start)
        return encoded_type(dialect, cursor.data) if kind == TYPES else encoded_attr(dialect, cursor.data)
