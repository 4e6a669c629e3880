"""Decodes each stored op's properties and attribute dictionary. A *record* is one entry of the properties section."""

from contextlib import suppress
from typing import cast

from irls.base.diagnostic import InputError
from irls.bytecode import versions
from irls.bytecode.layout import ATTRIBUTES, TYPES
from irls.bytecode.read.container import section_label
from irls.bytecode.read.decoder import Decoder, FileFieldReader
from irls.bytecode.read.scan import StoredShape
from irls.bytecode.refusal import DamagedBytecode, Refusal
from irls.ir.forms import UNREGISTERED_PROPERTIES, OpForm, OpName, PropertyRef
from irls.ir.terms.attributes import (
    EMPTY_DICTIONARY,
    ArrayAttr,
    DenseArrayAttr,
    DictionaryAttr,
    IntegerAttr,
    array_attr,
    dense_array_attr,
    dictionary_attr,
    encoded_attr,
    integer_attr,
)
from irls.ir.terms.term import Attribute, Type
from irls.ir.terms.types import I64
from irls.specs.op_parser import OpState
from irls.specs.registry import Registry
from irls.specs.spec import OpSpec


class StoredProperties:
    """What one op name makes of a record: its fields, the attribute of an unregistered op, or neither."""

    def __init__(self) -> None:
        self.data: tuple[object, ...] | None = None
        self.attribute: Attribute | None = None
        self.children: list[int] = []

    def is_opaque(self) -> bool:
        return self.data is None and self.attribute is None


def _as_expected(name: OpName, key: str, stored: Attribute) -> Attribute:
    """Lists of integers have changed class between releases, in both directions, and mean the same."""
    spec = name.attribute(key) if isinstance(name, OpSpec) else None
    storage = "" if spec is None else spec.storage
    if storage == "DenseI64ArrayAttr" and isinstance(stored, ArrayAttr):
        values = [item.value for item in stored.elements if isinstance(item, IntegerAttr) and item.type is I64]
        return dense_array_attr(I64, tuple(values)) if len(values) == len(stored.elements) else stored
    if storage == "ArrayAttr" and isinstance(stored, DenseArrayAttr) and stored.element is I64:
        return array_attr(tuple([integer_attr(value, I64) for value in stored.values]))
    return stored


class FormReader:
    """`source` has the producer's layouts, and `target` is the registry that the forms are for."""

    def __init__(self, decoder: Decoder, source: Registry, target: Registry) -> None:
        self._decoder = decoder
        self._file = decoder.file
        self._source = source
        self._target = target
        self._records: dict[tuple[int, int], StoredProperties] = {}
        self._foreign_names: dict[OpName, OpName] = {}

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
            found = self._records[key] = self._read(stored)
        return found

    def inherent(self, stored: StoredShape, key: str) -> object:
        """The property or else the attribute called `key`, or None."""
        record = None if stored.shape.record < 0 else self.record(stored)
        position = self._source.op(stored.shape.name).property_index.get(key)
        if record is not None and record.data is not None and position is not None:
            return record.data[position]
        if record is not None and isinstance(record.attribute, DictionaryAttr) and key in record.attribute.entries:
            return record.attribute.entries[key]
        return self.dictionary(stored).entries.get(key)

    def form(self, stored: StoredShape, operand_types: tuple[Type, ...]) -> OpForm:
        name = self._target.op(stored.shape.name)
        results = self.result_types(stored)
        attributes = self.dictionary(stored)
        record = None if stored.shape.record < 0 else self.record(stored)
        if record is not None and record.is_opaque():
            data = encoded_attr(name.dialect, self._file.layout.records[stored.shape.record])
            return self._foreign_form(name, operand_types, results, attributes, data)
        state = OpState(name)
        state.operand_types = list(operand_types)
        state.result_types = list(results)
        state.attributes = dict(attributes.entries)
        if self._source is not self._target:
            state.attributes = {key: _as_expected(name, key, value) for key, value in state.attributes.items()}
        if record is not None and record.data is not None and self._source is not self._target:
            return self._upgraded(state, attributes, record.data)
        try:
            if record is not None and record.attribute is not None:
                state.properties = record.attribute
                return self._target.form(state)
            fields = None if record is None else record.data
            return self._target.make_form(name, operand_types, results, state.attributes, fields)
        except InputError as error:
            raise self._misfit(stored, str(error)) from None

    def _upgraded(self, state: OpState, attributes: DictionaryAttr, data: tuple[object, ...]) -> OpForm:
        """An op that has changed too much since the producer's release stays as that release would print it."""
        entries = dictionary_attr(self._source.descriptor(self._source.op(state.name.name)).entries(data))
        upgraded = {key: _as_expected(state.name, key, value) for key, value in entries.entries.items()}
        state.properties = dictionary_attr(upgraded) if upgraded else None
        with suppress(InputError):
            form = self._target.form(state)
            if not form.dropped_keys:
                return form
        operands, results = tuple(state.operand_types), tuple(state.result_types)
        return self._foreign_form(state.name, operands, results, attributes, entries)

    def _foreign_form(
        self,
        like: OpName,
        operands: tuple[Type, ...],
        results: tuple[Type, ...],
        attributes: DictionaryAttr,
        properties: Attribute,
    ) -> OpForm:
        """The form of an op that counts as unregistered, even if a pack has its name."""
        name = self._foreign_names.get(like)
        if name is None:
            name = self._foreign_names[like] = OpName(like.name)
            name.properties_id = UNREGISTERED_PROPERTIES
        return OpForm(name, operands, results, attributes, PropertyRef(UNREGISTERED_PROPERTIES, (properties,)))

    def _read(self, stored: StoredShape) -> StoredProperties:
        record = StoredProperties()
        name = self._source.op(stored.shape.name)
        start = self._file.record_starts[stored.shape.record]
        size = len(self._file.layout.records[stored.shape.record])
        cursor = self._file.cursor(start, start + size, section_label(versions.PROPERTY_SECTION))
        reader = FileFieldReader(self._decoder, cursor, size, name.dialect)
        if not self._file.op_names[stored.name].registered:
            record.attribute = reader.attribute()
            cursor.expect_end("record")
        elif name.registered:
            try:
                data = cast(tuple[object, ...], self._source.descriptor(name).read(reader))
                cursor.expect_end("record")
                record.data = data
            except InputError as error:
                if isinstance(error, DamagedBytecode) and error.section != cursor.section:
                    raise
                if not reader.met_opaque:
                    reason = f"expected {error.expected}" if isinstance(error, DamagedBytecode) else str(error)
                    raise self._misfit(stored, reason) from None
        record.children = [] if record.is_opaque() else reader.children
        return record

    def _misfit(self, stored: StoredShape, reason: str) -> Refusal:
        record = stored.shape.record
        section = versions.IR_SECTION if record < 0 else versions.PROPERTY_SECTION
        offset = stored.offset if record < 0 else self._file.record_starts[record]
        return Refusal(
            f"the properties of `{stored.shape.name}` in {section_label(section)}, at byte {offset}, do not fit "
            f"their layout in MLIR {self._source.release} ({reason}); `{self._file.layout.producer}` wrote the "
            "file, so unless it is damaged, import that producer's definitions with `irls dialect import`, "
            "or have it write bytecode version 4"
        )
