"""How hovers spell lists that mix integers and values."""

from collections.abc import Sequence

from irls.analysis.fact_hooks import MixedLists
from irls.analysis.static_values import MixedEntry, constant
from irls.ir.core import Value


def entry_text(entry: MixedEntry) -> str:
    """A number if it is known, and else the value's name."""
    number = constant(entry)
    return entry.name if number is None and isinstance(entry, Value) else str(number)


def lists_text(names: Sequence[str], lists: MixedLists) -> str:
    named = zip(names, lists, strict=True)
    return " · ".join(f"{name} `[{', '.join(map(entry_text, entries))}]`" for name, entries in named)
