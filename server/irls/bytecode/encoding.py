"""Finds a dialect's binary encodings, which are in the module of `encodings` that has its name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import cast

from irls.bytecode.entry_reader import EntryReader
from irls.bytecode.entry_writer import EntryWriter
from irls.ir.terms import Attribute, Term, Type


@dataclass(frozen=True)
class Encoding:
    """`write` returns False for a term that is stored as text. The readers return None for an unknown code."""

    write: Callable[[Term, EntryWriter], bool] | None = None
    read_attribute: Callable[[EntryReader], Attribute | None] | None = None
    read_type: Callable[[EntryReader], Type | None] | None = None


@cache
def encoding_of(dialect: str) -> Encoding | None:
    if not (dialect.isascii() and dialect.isidentifier()) or dialect.startswith("_"):
        return None
    name = f"irls.bytecode.encodings.{dialect}"
    try:
        return cast(Encoding | None, getattr(import_module(name), "ENCODING", None))
    except ModuleNotFoundError as error:
        if error.name != name:
            raise
        return None
