"""Binary encodings of StableHLO, CHLO and VHLO terms: a number that says which kind it is, and then its fields."""

from collections.abc import Callable, Mapping
from typing import Any, Final, NamedTuple

from irls.bytecode.encoding import Encoding
from irls.bytecode.field_reader import FieldReader
from irls.bytecode.field_writer import FieldWriter
from irls.dialects.shared.hlo_records import TERM_RECORD, TermRecord
from irls.ir.terms.attributes import DialectAttr
from irls.ir.terms.term import Attribute, Term, Type
from irls.ir.terms.types import DialectType
from irls.ir.type_id import TypeID
from irls.specs.extension import Extension


class Codec(NamedTuple):
    write: Callable[[FieldWriter, Any], None]
    read: Callable[[FieldReader], Any]


def list_codec(item: Codec) -> Codec:
    def write(w: FieldWriter, values: Any) -> None:
        w.varint(len(values))
        for value in values:
            item.write(w, value)

    return Codec(write, lambda r: tuple([item.read(r) for _ in range(r.length())]))


def flagged_codec(flag: Codec) -> Codec:
    """An attribute that may be absent, after a flag that says which."""

    def write(w: FieldWriter, value: Any) -> None:
        flag.write(w, int(value is not None))
        if value is not None:
            w.attribute(value)

    return Codec(write, lambda r: r.attribute() if flag.read(r) else None)


_DOUBLE: Final = Codec(lambda w, bits: w.bits(64, bits), lambda r: r.bits(64) & (2**64 - 1))
CODECS: Final = {
    "byte": Codec(lambda w, value: w.byte(value), lambda r: r.byte()),
    "unsigned": Codec(lambda w, value: w.varint(value), lambda r: r.varint()),
    "signed": Codec(lambda w, value: w.signed(value), lambda r: r.signed()),
    "signeds": Codec(lambda w, values: w.signed_list(values), lambda r: r.signed_list()),
    "double": _DOUBLE,
    "doubles": list_codec(_DOUBLE),
    "string": Codec(lambda w, value: w.string(value), lambda r: r.string()),
    "type": Codec(lambda w, value: w.type(value), lambda r: r.type()),
    "types": Codec(lambda w, values: w.types(values), lambda r: r.types()),
    "attribute": Codec(lambda w, value: w.attribute(value), lambda r: r.attribute()),
    "attributes": Codec(lambda w, values: w.attributes(values), lambda r: r.attributes()),
    "optional": Codec(lambda w, value: w.optional_attribute(value), lambda r: r.optional_attribute()),
}


class _Entry(NamedTuple):
    code: int
    record: TermRecord
    fields: dict[str, Codec]


def _entries(
    records: Extension, prefix: str, table: Mapping[int, str], codecs: Mapping[str, Codec]
) -> dict[int, _Entry]:
    entries: dict[int, _Entry] = {}
    for code, line in table.items():
        mnemonic, *listed = line.split()
        (record,) = records.get(TERM_RECORD, prefix + mnemonic)
        pairs = [field.partition(":")[::2] for field in listed or record.fields]
        entries[code] = _Entry(code, record, {key: codecs[name or record.fields[key].codec] for key, name in pairs})
    return entries


def record_encoding(
    records: Extension,
    dialect: str,
    attributes: Mapping[int, str],
    types: Mapping[int, str],
    codecs: Mapping[str, Codec] = CODECS,
) -> Encoding:
    """Each code has a mnemonic, and then its fields as `key` or `key:codec` unless they are as the record has them."""
    attribute_entries = _entries(records, f"#{dialect}.", attributes, codecs)
    type_entries = _entries(records, f"!{dialect}.", types, codecs)
    by_kind: dict[TypeID, list[_Entry]] = {}
    for entry in [*attribute_entries.values(), *type_entries.values()]:
        by_kind.setdefault(entry.record.type_id, []).append(entry)

    def write(term: Term, w: FieldWriter) -> bool:
        if not isinstance(term, (DialectAttr, DialectType)):
            return False
        present = {key for key, value in term.parameters.items() if value is not None}
        for entry in by_kind.get(term.type_id, []):
            if present <= entry.fields.keys():
                w.varint(entry.code)
                for key, codec in entry.fields.items():
                    codec.write(w, term.parameters[key])
                return True
        return False

    def read(entries: dict[int, _Entry], r: FieldReader) -> Term | None:
        entry = entries.get(r.varint())
        if entry is None:
            return None
        values = {key: codec.read(r) for key, codec in entry.fields.items()}
        try:
            return entry.record.type(values) if entry.record.is_type else entry.record.attribute(values)
        except ValueError as expected:
            raise r.damaged(str(expected)) from None

    def read_attribute(r: FieldReader) -> Attribute | None:
        term = read(attribute_entries, r)
        return term if isinstance(term, Attribute) else None

    def read_type(r: FieldReader) -> Type | None:
        term = read(type_entries, r)
        return term if isinstance(term, Type) else None

    return Encoding(write, read_attribute, read_type)
