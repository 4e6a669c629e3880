"""Tells the user that irls lacks a dialect's syntax: one hint for each dialect, on the first of its ops."""

from typing import Final

from irls.ir.core import Item, Op
from irls.ir.findings import Finding, Place
from irls.ir.offsets import item_start
from irls.ir.runs import items_of
from irls.ir.unit import Unit
from irls.specs.registry import Registry

# Up to this many ops are compared by offset; more are quicker to find by a walk from the top.
_FEW: Final = 16


def _subject(op: Op) -> str:
    """What a hint is about: a dialect, or one known op."""
    return op.name if op.form.name.registered else op.form.name.dialect


class OpaqueHints:
    def __init__(self, unit: Unit, registry: Registry) -> None:
        self._unit = unit
        self._registry = registry
        self._ops: dict[str, set[Op]] = {}
        self._first: dict[str, Op] = {}
        # By subject, the ops that have come since `settle`. A subject that lost its first op is here too.
        self.unsettled: dict[str, set[Op]] = {}

    def hint(self, op: Op) -> Finding | None:
        """Take note of an opaque op, and return its hint if it has one."""
        if op in self._unit.syntax_errors or "." not in op.name:
            return None
        subject = _subject(op)
        ops = self._ops.setdefault(subject, set())
        if op not in ops:
            ops.add(op)
            self.unsettled.setdefault(subject, set()).add(op)
        if self._first.get(subject) is not op:
            return None
        if op.form.name.registered:
            message = f"irls lacks the syntax of `{subject}`, so it is not checked; the generic form works"
            return Finding("unknown-syntax", Place(op), message, "hint")
        if self._registry.is_only_imported(subject):
            problem = f"the `{subject}` dialect was imported only in part, so `{op.name}` and its like are not checked"
        elif self._registry.knows_dialect(subject):
            problem = f"`{op.name}` is not in irls's `{subject}` dialect, so it is not checked"
        else:
            problem = f"irls does not know the `{subject}` dialect, so its ops are not checked"
        message = f"{problem}; set `tool` to the project's `*-opt`, or run `irls dialect import` on its `.td` files"
        return Finding("unknown-dialect", Place(op), message, "hint")

    def forget(self, op: Op) -> None:
        subject = _subject(op)
        if op not in self._ops.get(subject, ()):
            return
        self._ops[subject].remove(op)
        self.unsettled.setdefault(subject, set()).discard(op)
        if self._first.get(subject) is op:
            del self._first[subject]

    def settle(self) -> list[Op]:
        """Choose each subject's first op, and return those that gained or lost their hint."""
        chosen: dict[str, Op] = {}
        wanted: set[str] = set()
        for subject, newcomers in self.unsettled.items():
            first = self._first.get(subject)
            candidates = self._ops[subject] if first is None else newcomers | {first}
            if not candidates:
                del self._ops[subject]
            elif len(candidates) <= _FEW:
                chosen[subject] = min(candidates, key=item_start)
            else:
                wanted.add(subject)
        self.unsettled = {}
        stack: list[Item] = [self._unit.top]
        while stack and wanted:
            item = stack.pop()
            if isinstance(item, Op):
                if item.form.opaque and _subject(item) in wanted and item in self._ops[_subject(item)]:
                    wanted.remove(_subject(item))
                    chosen[_subject(item)] = item
                for region in item.regions[::-1]:
                    stack += items_of(region)[::-1]
        changed: list[Op] = []
        for subject, op in chosen.items():
            first = self._first.get(subject)
            if first is not op:
                changed += [op] if first is None else [first, op]
                self._first[subject] = op
        return changed
