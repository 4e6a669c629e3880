"""Short names for the rows of a layout's tables."""

from typing import Final

from irls.base.wording import shortened
from irls.bytecode.kernels import kernel_in
from irls.bytecode.layout import (
    ATTRIBUTES,
    RECORDS,
    RESOURCES,
    STRINGS,
    TABLE_BITS,
    TABLE_MASK,
    TYPES,
    ByteLayout,
    op_name,
)
from irls.ir.terms.attributes import DenseElementsAttr, EncodedAttr, unwrapped
from irls.ir.terms.types import EncodedType
from irls.printer.terms import quoted, short_text

# By table.
ROW_KINDS: Final = ("attribute", "type", "string", "properties record", "resource", "op name")
TABLE_NAMES: Final = ("attributes", "types", "strings", "properties", "resources", "op names")

KERNEL: Final = "Pallas kernel"
LABEL_LENGTH: Final = 72
_SHOWN_PAYLOAD: Final = 16


def label(layout: ByteLayout, row: int) -> str:
    """What the row holds. It does not name its index, so that the rows of two files can be matched."""
    table = row & TABLE_MASK
    index = row >> TABLE_BITS
    if table in (ATTRIBUTES, TYPES):
        return _term_label(layout, table, index)
    if table == STRINGS and kernel_in(layout.strings[index]):
        return KERNEL
    if table == STRINGS:
        return "string " + shortened(quoted(layout.strings[index][:LABEL_LENGTH]), LABEL_LENGTH)
    if table == RECORDS:
        return "properties " + shortened(layout.records[index][:LABEL_LENGTH].hex(" "), LABEL_LENGTH)
    if table == RESOURCES:
        resource = layout.resources[index]
        return "resource " + shortened(
            f"{resource.group}.{resource.key}" if resource.external else resource.key, LABEL_LENGTH
        )
    mnemonic = layout.strings[layout.tables[table].children_of(index)[0] >> TABLE_BITS]
    return shortened(op_name(layout.tables[table].dialect_at(index), mnemonic), LABEL_LENGTH)


def detail(layout: ByteLayout, row: int, use: str = "") -> str:
    """`use` is such as `by arith.constant in @main`."""
    table = row & TABLE_MASK
    index = row >> TABLE_BITS
    text = f"{ROW_KINDS[table]} #{index}"
    if table == STRINGS and (kernel := kernel_in(layout.strings[index])):
        text += f", {kernel.summary}"
    if index in layout.tables[table].textual:
        text += ", stored as text"
    references = layout.tables[table].references[index] if layout.complete else 0
    if references > 1:
        return f"{text}, used {references:,} times" + (f", first {use}" if use else "")
    if references:
        return f"{text}, used once {use}".rstrip()
    return f"{text}, used {use}" if use else text


def _term_label(layout: ByteLayout, table: int, index: int) -> str:
    term = layout.term_at(table, index)
    if isinstance(term, (EncodedAttr, EncodedType)):
        if index in layout.tables[table].textual:
            return shortened(term.data.decode("utf-8", "surrogateescape"), LABEL_LENGTH)
        return shortened(f"opaque {term.dialect} bytes {term.data[:LABEL_LENGTH].hex(' ')}", LABEL_LENGTH)
    value = unwrapped(term)
    if isinstance(value, DenseElementsAttr) and len(value.data) > _SHOWN_PAYLOAD:
        return f"dense<...> : {short_text(value.type, LABEL_LENGTH)}"
    return "" if term is None else short_text(term, LABEL_LENGTH)
