"""Decodes each stored op's properties and attribute dictionary. A *record* is one entry of the properties section.

A record does not describe itself. It is read in each layout that its producer may have, and is refused unless those
that fit agree on what it says.
"""

from contextlib import suppress
from typing import cast

from irls.base.diagnostic import InputError
from irls.bytecode import versions
from irls.bytecode.layout import ATTRIBUTES, TYPES
from irls.bytecode.read.container import section_label
from irls.bytecode.read.decoder import Decoder, FileFieldReader
from irls.bytecode.read.producer import NEEDS_ITS_TOOL
from irls.bytecode.read.scan import StoredShape
from irls.bytecode.read.upgrade import upgraded
from irls.bytecode.refusal import DamagedBytecode, Refusal, UnknownLayout
from irls.ir.forms import NO_PROPERTIES, UNREGISTERED_PROPERTIES, OpForm, OpName, PropertyRef
from irls.ir.terms.attributes import EMPTY_DICTIONARY, DictionaryAttr, dictionary_attr, encoded_attr
from irls.ir.terms.term import Attribute, Type
from irls.printer.terms import short_text
from irls.specs.op_parser import OpState
from irls.specs.registry import Registry


class StoredProperties:
    """What one op name makes of a record: its fields in `source`, the attribute of an unregistered op, or neither."""

    def __init__(self, source: Registry) -> None:
        self.source = source
        self.data: tuple[object, ...] | None = None
        self.attribute: Attribute | None = None
        self.children: list[int] = []

    def is_opaque(self) -> bool:
        return self.data is None and self.attribute is None

    def entries(self, op: str) -> dict[str, Attribute]:
        return {} if self.data is None else self.source.descriptor(self.source.op(op)).entries(self.data)


class FormReader:
    """The forms are those of the decoder's registry, unless it keeps the file as it was written."""

    def __init__(self, decoder: Decoder) -> None:
        self._decoder = decoder
        self._file = decoder.file
        self._producer = decoder.producer
        self._target = decoder.registry
        self._sources: dict[str, list[Registry]] = {}
        self._records: dict[tuple[int, int], StoredProperties] = {}
        self._foreign_names: dict[OpName, OpName] = {}
        # By op name, how the current release differs, for the ops that therefore stay as their producer had them.
        self.changed: dict[str, str] = {}
        # The dialects with records that fit a layout which may not be the producer's.
        self.assumed: dict[str, None] = {}

    def dictionary(self, stored: StoredShape) -> DictionaryAttr:
        found = EMPTY_DICTIONARY if stored.dictionary < 0 else self._decoder.term(ATTRIBUTES, stored.dictionary)
        if not isinstance(found, DictionaryAttr):
            expected = f"attribute {stored.dictionary} of `{stored.shape.name}` to be a dictionary"
            raise DamagedBytecode(section_label(versions.IR_SECTION), stored.offset, expected)
        return found

    def result_types(self, stored: StoredShape) -> tuple[Type, ...]:
        return tuple([cast(Type, self._decoder.term(TYPES, index)) for index in stored.results])

    def record(self, stored: StoredShape) -> StoredProperties:
        key = (stored.name, stored.shape.record)
        found = self._records.get(key)
        if found is None:
            found = self._records[key] = self._choose(stored)
        return found

    def inherent(self, stored: StoredShape, key: str) -> object:
        """The property or else the attribute called `key`, or None."""
        record = None if stored.shape.record < 0 else self.record(stored)
        if record is not None and record.data is not None:
            position = record.source.op(stored.shape.name).property_index.get(key)
            if position is not None:
                return record.data[position]
        if record is not None and isinstance(record.attribute, DictionaryAttr) and key in record.attribute.entries:
            return record.attribute.entries[key]
        return self.dictionary(stored).entries.get(key)

    def form(self, stored: StoredShape, operands: tuple[Type, ...]) -> OpForm:
        name = self._target.op(stored.shape.name)
        record = None if stored.shape.record < 0 else self.record(stored)
        if self._decoder.as_written or (record is not None and record.is_opaque()):
            return self._foreign_form(stored, operands)
        source = self._sources_of(name.name)[0] if record is None else record.source
        results, attributes = self.result_types(stored), dict(self.dictionary(stored).entries)
        state = OpState(name)
        state.operand_types, state.result_types, state.attributes = list(operands), list(results), attributes
        try:
            if record is not None and record.attribute is not None:
                state.properties = record.attribute
                return self._target.form(state)
            if source is self._target:
                return self._target.make_form(
                    name, operands, results, attributes, None if record is None else record.data
                )
        except InputError as error:
            raise self._misfit(stored, source, str(error)) from None
        try:
            return self._upgraded(state, source, {} if record is None else record.entries(name.name))
        except InputError as error:
            self.changed.setdefault(name.name, str(error))
            return self._foreign_form(stored, operands)

    def _upgraded(self, state: OpState, source: Registry, entries: dict[str, Attribute]) -> OpForm:
        change = self._producer.difference(source.release, state.name.name)
        state.attributes = upgraded(state.name, change, state.attributes)
        entries = upgraded(state.name, change, entries)
        state.properties = dictionary_attr(entries) if entries else None
        try:
            form = self._target.form(state)
        except InputError as error:
            raise InputError(f"takes other properties ({error})") from None
        if form.dropped_keys:
            raise InputError(f"has no `{form.dropped_keys[0]}`")
        return form

    def _foreign_form(self, stored: StoredShape, operands: tuple[Type, ...]) -> OpForm:
        """The op as its producer would print it. It counts as unregistered, even if a pack has its name."""
        like = self._target.op(stored.shape.name)
        name = self._foreign_names.get(like)
        if name is None:
            name = self._foreign_names[like] = OpName(like.name)
            name.properties_id = UNREGISTERED_PROPERTIES
        held: Attribute | None = None
        if stored.shape.record >= 0:
            record = self.record(stored)
            entries = record.entries(name.name)
            held = dictionary_attr(entries) if entries else record.attribute
            if record.is_opaque():
                held = encoded_attr(name.dialect, self._file.layout.records[stored.shape.record])
        properties = NO_PROPERTIES if held is None else PropertyRef(UNREGISTERED_PROPERTIES, (held,))
        return OpForm(name, operands, self.result_types(stored), self.dictionary(stored), properties)

    def _sources_of(self, op: str) -> list[Registry]:
        if op not in self._sources:
            self._sources[op] = self._producer.sources(op)
        return self._sources[op]

    def _choose(self, stored: StoredShape) -> StoredProperties:
        op = stored.shape.name
        sources = self._sources_of(op)
        readings: list[StoredProperties] = []
        refusals: list[Refusal] = []
        # The likeliest is read last, since a listing shows the last reading.
        for source in sources[::-1]:
            try:
                readings.append(self._read(stored, source))
            except DamagedBytecode:
                raise
            except Refusal as refusal:
                refusals.append(refusal)
        fitting = [reading for reading in readings if not reading.is_opaque()]
        if not readings and self._target not in sources:
            # irls itself writes the current layouts under any producer string.
            with suppress(Refusal):
                fitting = [found for found in [self._read(stored, self._target)] if not found.is_opaque()]
        if not fitting and refusals:
            raise refusals[-1]
        if len(fitting) > 1 and self._meaning(fitting[0], op) != self._meaning(fitting[1], op):
            releases = sorted([reading.source.release for reading in fitting])
            raise UnknownLayout(
                f"the properties of `{op}` mean one thing in MLIR {releases[0]} and another in {releases[1]}, and "
                f"`{self._producer.name}` may follow either; {NEEDS_ITS_TOOL}"
            )
        chosen = (fitting or readings)[-1]
        dialect = op.partition(".")[0]
        if chosen.data is not None and dialect not in self.assumed and self._producer.is_assumed(dialect):
            self.assumed[dialect] = None
        return chosen

    def _meaning(self, record: StoredProperties, op: str) -> dict[str, str] | None:
        """As text, because a default is a term of its own release."""
        entries = record.entries(op)
        try:
            entries = upgraded(self._target.op(op), self._producer.difference(record.source.release, op), entries)
        except InputError:
            return None
        return {key: short_text(value, 200) for key, value in entries.items()}

    def _read(self, stored: StoredShape, source: Registry) -> StoredProperties:
        record = StoredProperties(source)
        name = source.op(stored.shape.name)
        start = self._file.record_starts[stored.shape.record]
        size = len(self._file.layout.records[stored.shape.record])
        cursor = self._file.cursor(start, start + size, section_label(versions.PROPERTY_SECTION))
        reader = FileFieldReader(self._decoder, cursor, size, name.dialect)
        if not self._file.op_names[stored.name].registered:
            record.attribute = reader.attribute()
            cursor.expect_end("record")
        elif name.registered:
            try:
                data = cast(tuple[object, ...], source.descriptor(name).read(reader))
                cursor.expect_end("record")
                record.data = data
            except InputError as error:
                if isinstance(error, DamagedBytecode) and error.section != cursor.section:
                    raise
                if not reader.met_opaque:
                    reason = f"expected {error.expected}" if isinstance(error, DamagedBytecode) else str(error)
                    raise self._misfit(stored, source, reason) from None
        record.children = [] if record.is_opaque() else reader.children
        return record

    def _misfit(self, stored: StoredShape, source: Registry, reason: str) -> Refusal:
        record = stored.shape.record
        section = versions.IR_SECTION if record < 0 else versions.PROPERTY_SECTION
        offset = stored.offset if record < 0 else self._file.record_starts[record]
        by_release = "" if self._producer.is_named else "set `release` to the MLIR that it is built on, or "
        return (Refusal if self._producer.is_shipped else UnknownLayout)(
            f"the properties of `{stored.shape.name}` in {section_label(section)}, at byte {offset}, do not fit "
            f"their layout in MLIR {source.release} ({reason}); `{self._producer.name}` wrote the file, so unless it "
            f"is damaged, {by_release}{NEEDS_ITS_TOOL}, or import its definitions with `irls dialect import`"
        )
