"""The format's constants: its versions, section IDs and op mask bits."""

from typing import Final

from irls.base.patterns import regex
from irls.bytecode.jax_export import is_export

MAGIC: Final = b"ML\xefR"
PADDING: Final = b"\xcb"
DEFAULT_PRODUCER: Final = "MLIR22.1.8"
DEFAULT_RELEASE: Final = 22

# The first format version with each feature.
DIALECT_VERSIONS: Final = 1
NESTED_SECTIONS: Final = 2
USE_ORDERS: Final = 3
SHORT_ARGUMENTS: Final = 4
PROPERTIES: Final = 5
LATEST: Final = 6

STRING_SECTION: Final = 0
NAME_SECTION: Final = 1
ENTRY_SECTION: Final = 2
ENTRY_SIZE_SECTION: Final = 3
IR_SECTION: Final = 4
RESOURCE_SECTION: Final = 5
RESOURCE_DIRECTORY_SECTION: Final = 6
DIALECT_VERSION_SECTION: Final = 7
PROPERTY_SECTION: Final = 8
ALIGNED_SECTION: Final = 0x80

HAS_ATTRIBUTES: Final = 0x01
HAS_RESULTS: Final = 0x02
HAS_OPERANDS: Final = 0x04
HAS_SUCCESSORS: Final = 0x08
HAS_REGIONS: Final = 0x10
HAS_USE_ORDERS: Final = 0x20
HAS_PROPERTIES: Final = 0x40

BLOB_RESOURCE: Final = 0
BOOL_RESOURCE: Final = 1
STRING_RESOURCE: Final = 2

_RELEASE: Final = regex(r"MLIR([0-9]{1,4})\.")


def is_bytecode(data: bytes | memoryview) -> bool:
    """Given the whole file, it is also true of a JAX export, which all that reads bytecode takes as well."""
    return bytes(data[:4]) == MAGIC or is_export(data)


def named_release(producer: str) -> int | None:
    """The MLIR release that a producer string names, if it names one."""
    found = _RELEASE.match(producer)
    return None if found is None else int(found.group(1))
