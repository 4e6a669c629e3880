"""A dialect's binary form for its attributes and types, which in MLIR is its `BytecodeDialectInterface`."""

from collections.abc import Callable
from typing import Final, NamedTuple

from irls.bytecode.field_reader import FieldReader
from irls.bytecode.field_writer import FieldWriter
from irls.ir.terms.term import Attribute, Term, Type
from irls.specs.extension import Hook


class Encoding(NamedTuple):
    """`write` returns False for a term that is stored as text. The readers return None for an unknown code."""

    write: Callable[[Term, FieldWriter], bool] | None = None
    read_attribute: Callable[[FieldReader], Attribute | None] | None = None
    read_type: Callable[[FieldReader], Type | None] | None = None


# By dialect. Without one, its attributes and types are stored as text.
ENCODING: Final[Hook[Encoding]] = Hook("encoding")
