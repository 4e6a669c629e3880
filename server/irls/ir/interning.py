"""Sharing equal objects without keeping them alive."""

from typing import Any, Final, Generic, TypeVar
from weakref import ref

T = TypeVar("T")

# A compiled class cannot derive from `ref`.
_Entry: Final[Any] = type("Entry", (ref,), {"__slots__": ("key",)})


class InternTable(Generic[T]):
    """Finds an object by its key for as long as something else holds the object. The entry goes when the object does.

    It is `weakref.WeakValueDictionary` at a fraction of the cost, which every new term and form pays.
    """

    def __init__(self) -> None:
        self._entries: dict[object, Any] = {}
        # One bound method for all entries.
        self._on_death = self._remove

    def get(self, key: object) -> T | None:
        entry = self._entries.get(key)
        found: T | None = None if entry is None else entry()
        return found

    def add(self, key: object, value: T) -> None:
        """`key` must not refer to `value`, which could then never die."""
        entry = _Entry(value, self._on_death)
        entry.key = key
        self._entries[key] = entry

    def __len__(self) -> int:
        return len(self._entries)

    def clear(self) -> None:
        self._entries.clear()

    def _remove(self, entry: Any) -> None:
        key = entry.key
        if self._entries.get(key) is entry:
            del self._entries[key]
