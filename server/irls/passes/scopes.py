"""The module as a log has shown it so far: a tree of the ops that a pass can run on, each with its latest dump."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final, NamedTuple, TypeAlias
from weakref import ref

from irls.ir.traits import ISOLATED_FROM_ABOVE
from irls.passes.printed_ir import PrintedIR
from irls.passes.printed_ops import PrintedOp, symbol_of

# An op's name and its symbol, and how many of its siblings before it have both the same.
ScopeKey: TypeAlias = tuple[str, str, int]
ScopePath: TypeAlias = tuple[ScopeKey, ...]
# No pipeline nests this deep, and the tree is walked by recursion.
_DEPTH: Final = 16


class Excerpt(NamedTuple):
    """Plain lines of a dump, moved right by `shift`. Text that several dumps show in pieces is a list of these."""

    dump: int
    first: int
    end: int
    shift: int


@dataclass(frozen=True)
class Sighting:
    """An op as one dump shows it."""

    dump: int
    ir: PrintedIR
    op: PrintedOp

    @property
    def identity(self) -> tuple[str, str]:
        return self.op.kind.name, symbol_of(self.op, self.ir.lines)

    def inner(self) -> Iterator[tuple[ScopeKey, "Sighting"]]:
        """The ops directly inside it that a pass might run on."""
        seen: Counter[tuple[str, str]] = Counter()
        for op in self.op.children:
            if ISOLATED_FROM_ABOVE in op.kind.traits if op.kind.registered else not op.has_results:
                child = Sighting(self.dump, self.ir, op)
                identity = child.identity
                if identity[1] or op.children or op.kind.registered:
                    yield (*identity, seen[identity]), child
                    seen[identity] += 1


class Scope:
    def __init__(self, key: ScopeKey, parent: "Scope | None", sighting: Sighting, slot: PrintedOp | None) -> None:
        self.key = key
        self.parent = parent
        self.sighting = sighting
        # The text that it replaces in its parent's dump. None if that dump lacks it.
        self.slot = slot
        self.children: dict[ScopeKey, Scope] = {}
        self.show(sighting)

    # Weak, so that the text of a dump goes as soon as a later one replaces it.
    @property
    def parent(self) -> "Scope | None":
        return None if self._parent is None else self._parent()

    @parent.setter
    def parent(self, parent: "Scope | None") -> None:
        self._parent = None if parent is None else ref(parent)

    @property
    def identity(self) -> tuple[str, str]:
        return self.key[:2]

    def show(self, sighting: Sighting) -> None:
        self.sighting = sighting
        inner = sighting.inner() if len(self.ancestors()) < _DEPTH else ()
        self.children = {key: Scope(key, self, each, each.op) for key, each in inner}

    def subtree(self) -> Iterator["Scope"]:
        yield self
        for child in self.children.values():
            yield from child.subtree()

    def ancestors(self) -> list["Scope"]:
        """Innermost first."""
        return [] if self.parent is None else [self.parent, *self.parent.ancestors()]

    def path_from(self, ancestor: "Scope") -> ScopePath:
        return () if self is ancestor or self.parent is None else (*self.parent.path_from(ancestor), self.key)

    def find(self, path: ScopePath) -> "Scope | None":
        child = self.children.get(path[0]) if path else self
        return child.find(path[1:]) if path and child is not None else child

    def adopt(self, orphan: "Scope") -> None:
        """Put `orphan` in the place of the child with its key, or else at the end."""
        replaced = self.children.get(orphan.key)
        orphan.parent, orphan.slot = self, replaced.slot if replaced else None
        self.children[orphan.key] = orphan

    def excerpts(self, indent: int = 0) -> list[Excerpt]:
        dump, op = self.sighting.dump, self.sighting.op
        shift = indent - op.indent
        found: list[Excerpt] = []
        at = op.first
        for child in self.children.values():
            slot = child.slot
            if child.sighting.op is slot and child.sighting.dump == dump and not child.children:
                continue
            first, end = (slot.first, slot.end) if slot else (max(op.end - 1, at),) * 2
            _extend(
                found, [Excerpt(dump, at, first, shift), *child.excerpts(slot.indent + shift if slot else indent + 2)]
            )
            at = end
        _extend(found, [Excerpt(dump, at, op.end, shift)])
        return found


def _extend(excerpts: list[Excerpt], more: list[Excerpt]) -> None:
    for excerpt in more:
        last = excerpts[-1] if excerpts else None
        if last and (last.dump, last.end, last.shift) == (excerpt.dump, excerpt.first, excerpt.shift):
            excerpts[-1] = last._replace(end=excerpt.end)
        elif excerpt.first < excerpt.end:
            excerpts.append(excerpt)


def shifted(lines: list[str], shift: int) -> list[str]:
    if not shift:
        return lines
    spaces = " " * abs(shift)
    return [spaces + line for line in lines] if shift > 0 else [line.removeprefix(spaces) for line in lines]
