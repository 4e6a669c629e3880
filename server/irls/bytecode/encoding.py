"""Finds a dialect's binary encodings, which are in the module of `encodings` that has its name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import cast

from irls.bytecode.field_reader import FieldReader
from irls.bytecode.field_writer import FieldWriter
from irls.ir.terms.term import Attribute, Term, Type


@dataclass(frozen=True)
class Encoding:
    """`write` returns False for a term that is stored as text. The readers return None for an unknown code."""

    write: Callable[[Term, FieldWriter], bool] | None = None
    read_attribute: Callable[[FieldReader], Attribute | None] | None = None
    read_type: Callable[[FieldReader], Type | None] | None = None


@cache
def encoding_of(dialect: str) -> Encoding | None:
    if not (dialect.isascii() and dialect.isidentifier()) or dialect.startswith("_"):
        return None
    name = f"irls.dialects.{dialect}.encoding"
    try:
        return cast(Encoding | None, getattr(import_module(name), "ENCODING", None))
    except ModuleNotFoundError as error:
        if not name.startswith(error.name or "?"):
            raise
        return None
