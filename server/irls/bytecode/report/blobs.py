"""The data of a file's constants, whether it is in a dense attribute or in a resource."""

import hashlib
from typing import Final, NamedTuple

from irls.bytecode.layout import ATTRIBUTES, RESOURCES, TABLE_BITS, TABLE_MASK, ByteLayout, node
from irls.bytecode.read.mapping import release_pages
from irls.ir.terms.attributes import DenseElementsAttr, DenseResourceAttr, unwrapped
from irls.ir.terms.term import Type

# Most weights of one size differ within this many bytes, and so need never be read whole.
SAMPLE: Final = 256
_SMALLEST_DENSE: Final = 32
# A code and two indices.
_LONGEST_REFERENCE: Final = 19
_WINDOW: Final = 1 << 23


class StoredBlob(NamedTuple):
    """`row` is its node. A resource has the type that an attribute gives it, if one does."""

    row: int
    data: bytes | memoryview
    type: Type | None


def blobs_of(layout: ByteLayout) -> list[StoredBlob]:
    dense: list[StoredBlob] = []
    resource_types: dict[str, Type] = {}
    table = layout.tables[ATTRIBUTES]
    for index, size in enumerate(table.sizes):
        if size >= _SMALLEST_DENSE:
            term = layout.term_at(ATTRIBUTES, index)
            # Such as `#vhlo.tensor_v1`, which holds its elements itself.
            value = term if index in table.textual else unwrapped(term)
            if isinstance(value, DenseElementsAttr):
                row = node(ATTRIBUTES, index)
                dense.append(StoredBlob(row, layout.unread.get(row, value.data), value.type))
        elif layout.resources and size <= _LONGEST_REFERENCE and _may_name_a_resource(layout, index):
            term = layout.term_at(ATTRIBUTES, index)
            if isinstance(term, DenseResourceAttr):
                resource_types.setdefault(term.key, term.type)
    resources = [
        StoredBlob(
            node(RESOURCES, index), resource.data, None if resource.external else resource_types.get(resource.key)
        )
        for index, resource in enumerate(layout.resources)
        if resource.data
    ]
    return resources + dense


def _may_name_a_resource(layout: ByteLayout, index: int) -> bool:
    children = layout.tables[ATTRIBUTES].children_of(index)
    return any([child & TABLE_MASK == RESOURCES for child in children]) or not (children or layout.complete)


def size_of(layout: ByteLayout, row: int) -> int:
    return layout.tables[row & TABLE_MASK].sizes[row >> TABLE_BITS]


def digest(data: bytes | memoryview, limit: int | None = None) -> bytes:
    """Of the first `limit` bytes."""
    hashed = hashlib.sha256()
    view = memoryview(data)[:limit]
    for start in range(0, len(view), _WINDOW):
        hashed.update(view[start : start + _WINDOW])
        release_pages(view, len(data))
    return hashed.digest()
