"""The whole module as it stood at a dump, put together from the dumps that last showed each of its pieces."""

from dataclasses import dataclass

from irls.base.diagnostic import InputError
from irls.base.job import Job
from irls.base.patterns import regex
from irls.passes.history import History
from irls.passes.log import PassLog
from irls.passes.scopes import Scope, shifted
from irls.passes.shown_module import MODULE
from irls.passes.spelling import NAMES

_DISTINCT = regex(r"distinct\[([0-9]{1,9})\]")


@dataclass(frozen=True)
class Extracted:
    text: str
    # What the user should know of it.
    caveat: str


def extract(log: PassLog, index: int) -> Job[Extracted]:
    history = History(log)
    yield from history.read(index + 1)
    return last_module(history)


def last_module(history: History) -> Extracted:
    """At the last dump that `history` has read."""
    if history.steps[-1].cut_off:
        raise InputError(
            f"dump {len(history.steps)} is cut off; the one before it shows the module that its pass was given"
        )
    state, caveat = history.state, ""
    orphans = list(state.orphans.values())
    root = state.root or next((scope for scope in reversed(orphans) if scope.key[0] == MODULE), None)
    if root is None:
        caveat = "no dump so far shows the whole module, so this holds only the ops that were dumped"
        caveat += "; `--mlir-print-ir-module-scope` shows it all"
        lines = [line for orphan in orphans for line in shifted(_Writer("").lines(orphan, set()), 2)]
        return Extracted("".join(f"{line}\n" for line in ["module {", *lines, "}"]), caveat)
    for orphan in orphans:
        if orphan is not root:
            root.adopt(orphan)
    ir = root.sighting.ir
    lines = _Writer(ir.prologue + "\n".join(ir.written) + ir.epilogue).lines(root, set())
    return Extracted(ir.prologue + "".join(f"{line}\n" for line in lines) + ir.epilogue, caveat)


class _Writer:
    """Each dump has named its values and numbered its distinct attributes as if it stood alone."""

    def __init__(self, module: str) -> None:
        self._next_distinct = max(map(int, _DISTINCT.findall(module)), default=-1) + 1

    def lines(self, scope: Scope, visible: set[str], names: dict[str, str] | None = None) -> list[str]:
        """`visible` are the values of the ops around it, and `names` what its dump's names have become."""
        sighting, op = scope.sighting, scope.sighting.op
        written = sighting.ir.written
        if names is None:
            names = self._names(scope, visible) if scope.parent is not None else {}

        def own(first: int, end: int) -> list[str]:
            kept = shifted(written[first:end], -op.indent)
            return [NAMES.sub(lambda found: names.get(found[0], found[0]), line) for line in kept] if names else kept

        heads = [written[child.first][: child.name_end] for child in op.children if child.has_results]
        visible = visible | {names.get(name, name) for head in heads for name in NAMES.findall(head)}
        lines, at = [], op.first
        for child in scope.children.values():
            first, end = (child.slot.first, child.slot.end) if child.slot else (max(op.end - 1, at),) * 2
            is_own = child.sighting.dump == sighting.dump
            inner = self.lines(child, visible, names if is_own else None)
            # Not every op lets those inside it leave out `builtin`.
            if not is_own and op.kind.name != MODULE and inner[0].startswith("module"):
                inner[0] = "builtin." + inner[0]
            lines += own(at, first) + shifted(inner, child.slot.indent - op.indent if child.slot else 2)
            at = end
        return lines + own(at, op.end)

    def _names(self, scope: Scope, visible: set[str]) -> dict[str, str]:
        sighting = scope.sighting
        text = "\n".join(sighting.ir.written[sighting.op.first : sighting.op.end])
        if not visible and "distinct[" not in text:
            return {}
        used = dict.fromkeys(NAMES.findall(text))
        names = {}
        for name in visible.intersection(used):
            fresh = f"%v{name[1:]}"
            while fresh in used or fresh in visible:
                fresh += "_"
            names[name] = fresh
        ours = [name for name in used if name[0] == "d"]
        theirs = _distinct_in_slot(scope)
        if len(theirs) != len(ours):
            theirs = [f"distinct[{self._next_distinct + number}]" for number in range(len(ours))]
            self._next_distinct += len(ours)
        return names | dict(zip(ours, theirs, strict=True))


def _distinct_in_slot(scope: Scope) -> list[str]:
    """The distinct attributes that the op had in its parent's dump, where other ops may share them."""
    if scope.parent is None or scope.slot is None:
        return []
    text = "\n".join(scope.parent.sighting.ir.lines[scope.slot.first : scope.slot.end])
    return list(dict.fromkeys(found[0] for found in _DISTINCT.finditer(text)))
