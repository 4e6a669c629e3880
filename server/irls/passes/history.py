"""What each pass was given and what it left, found by keeping the state of the module from dump to dump.

A history holds no text. It names the lines of dumps, which are read again when somebody asks for them.
"""

from dataclasses import dataclass, field
from typing import Final
from weakref import ref

from irls.base.job import Job
from irls.ir.dispose import dispose
from irls.parse.context import ParseContext
from irls.parse.driver import parse_in
from irls.passes.bound_lines import same_ir
from irls.passes.counting import OpCount
from irls.passes.headers import DumpHeader
from irls.passes.log import DumpPlace, PassLog
from irls.passes.printed_ir import read_printed
from irls.passes.scopes import Excerpt, Scope, ScopePath, Sighting, shifted
from irls.passes.shown_module import ShownModule

_SKIPPED_REGION: Final = "{...}"


@dataclass
class Step:
    """One dump, and the run of a pass that it shows. `index` counts from 0."""

    index: int
    dump: DumpPlace
    # The op that the pass ran on, such as `func.func @main`.
    subject: str = ""
    cut_off: bool = False
    ops: OpCount | None = None
    # None where the log does not show enough.
    changed: bool | None = None
    # The op before and after the pass, where the log shows both.
    before: list[Excerpt] = field(default_factory=list)
    after: list[Excerpt] = field(default_factory=list)
    ops_before: OpCount | None = None
    ops_after: OpCount | None = None
    # For a Before dump, the After dump of the same run.
    sequel: int | None = None
    # The op as the log last showed it, and whether that is just as here. Ops are followed through these.
    previous: list[Excerpt] = field(default_factory=list)
    repeats: bool = False
    # Dumps of its siblings came between this one and the last of the same op, as if from another thread.
    out_of_turn: bool = False

    @property
    def header(self) -> DumpHeader:
        return self.dump.header


@dataclass
class _Awaited:
    """A Before dump whose result is yet to come: perhaps function by function, each as it is next shown."""

    step: Step
    sighting: Sighting
    pieces: dict[ScopePath, Sighting] = field(default_factory=dict)


class History:
    def __init__(self, log: PassLog) -> None:
        self.log = log
        self.steps: list[Step] = []
        self.state = ShownModule(log)
        self._awaited: dict[Scope, _Awaited] = {}
        # The Before dumps that an After dump may follow, by pass and op.
        self._begun: dict[tuple[str, tuple[str, str]], tuple[Step, ref[Scope]]] = {}
        # Ops of which a dump was cut off, so that the next shows the work of two passes.
        self._missed: set[tuple[str, str]] = set()
        self._turns = _Turns()

    def read(self, count: int | None = None) -> Job[None]:
        """Read the first `count` dumps, or all. Call it once."""
        for index, dump in enumerate(self.log.dumps[:count]):
            step = Step(index, dump)
            yield from self._read_step(step)
            self.steps.append(step)
            yield
        for awaited in self._awaited.values():
            if awaited.pieces:
                yield from self._resolve(awaited, awaited.sighting, is_partial=True)
        self._awaited.clear()
        # With `--mlir-print-ir-after-change`, a pass on the module may lie unseen between two turns.
        if not any(step.header.when == "Before" or step.changed is False for step in self.steps):
            for step in self.steps:
                step.out_of_turn = False

    def _read_step(self, step: Step) -> Job[None]:
        ir = yield from self.log.ir(step.index)
        header, step.cut_off = step.header, ir.cut_off
        if not ir.ops:
            return
        sighting = Sighting(step.index, ir, ir.ops[0])
        identity = (header.op_name, header.symbol) if header.op_name else sighting.identity
        step.subject = identity[0].removeprefix("builtin.") + (f" @{identity[1]}" if identity[1] else "")
        if ir.cut_off:
            self._missed.add(sighting.identity)
            return
        shown = [Excerpt(step.index, 0, len(ir.lines), 0)]
        step.ops = ir.counts.between(0, len(ir.lines))
        begun = None if header.when == "Before" else self._begun.pop((header.pass_name, identity), None)
        known = begun[1]() if begun else None
        if known not in self._awaited:
            known = yield from self.state.locate(sighting)
        scope, has_orphans = self.state.gather(sighting, known)

        differs: bool | None = None
        if known is not None or has_orphans:
            step.previous = scope.excerpts()
            differs = yield from self._differ(step.previous, shown)
            step.repeats = differs is False and scope.sighting.op.generic == sighting.op.generic
            missed = self._missed.intersection(each.identity for each in (*scope.subtree(), *scope.ancestors()))
            self._missed.difference_update(each.identity for each in scope.subtree())
            if (missed and differs) or (known is None and not differs):
                differs = None
        yield from self._resolve_awaited(scope, sighting)
        if not header.op_name:
            self._turns.note(step, scope)

        if header.when == "Before":
            step.before, step.ops_before = shown, step.ops
            self._awaited[scope] = _Awaited(step, sighting)
            self._begun[header.pass_name, identity] = step, ref(scope)
        else:
            given = begun[0].before if begun else step.previous
            if given != step.previous:
                differs = yield from self._differ(given, shown)
            step.before, step.after, step.changed, step.ops_after = given, shown, differs, step.ops
            step.ops_before = (yield from self._count(given)) if begun or known else None
            if begun:
                first = begun[0]
                first.sequel, first.after, first.changed, first.ops_after = step.index, shown, differs, step.ops
        self.state.update(scope, sighting)

    def _resolve_awaited(self, scope: Scope, sighting: Sighting) -> Job[None]:
        if not self._awaited:
            return
        for ancestor in scope.ancestors():
            if awaited := self._awaited.get(ancestor):
                path = scope.path_from(ancestor)
                if not any(path[:length] in awaited.pieces for length in range(1, len(path) + 1)):
                    awaited.pieces[path] = sighting
        now = Scope(scope.key, None, sighting, None)
        for inner in scope.subtree():
            if (awaited := self._awaited.pop(inner, None)) and (counterpart := now.find(inner.path_from(scope))):
                yield from self._resolve(awaited, counterpart.sighting)

    def _resolve(self, awaited: _Awaited, sighting: Sighting, is_partial: bool = False) -> Job[None]:
        result = Scope((*sighting.identity, 0), None, sighting, None)
        for path, piece in sorted(awaited.pieces.items(), key=lambda item: len(item[0])):
            if inner := result.find(path):
                inner.show(piece)
        step = awaited.step
        step.after = result.excerpts()
        step.changed = yield from self._differ(step.before, step.after)
        if is_partial:
            step.changed = step.changed or None
        else:
            step.ops_after = yield from self._count(step.after)

    def _count(self, excerpts: list[Excerpt]) -> Job[OpCount]:
        count = OpCount()
        for excerpt in excerpts:
            count += (yield from self.log.ir(excerpt.dump)).counts.between(excerpt.first, excerpt.end)
        return count

    def _differ(self, before: list[Excerpt], after: list[Excerpt]) -> Job[bool | None]:
        old, new, is_comparable = yield from self.sides(before, after)
        if not is_comparable:
            return None
        if not (yield from same_ir(old, new, self.log.registry)):
            return True
        return None if _SKIPPED_REGION in new[0] else False

    def lines(self, excerpts: list[Excerpt]) -> Job[list[str]]:
        lines: list[str] = []
        for excerpt in excerpts:
            ir = yield from self.log.ir(excerpt.dump)
            lines += shifted(ir.lines[excerpt.first : excerpt.end], excerpt.shift)
        return lines

    def sides(self, before: list[Excerpt], after: list[Excerpt]) -> Job[tuple[list[str], list[str], bool]]:
        """The plain lines of both, and whether they are in the same form. MLIR prints invalid IR in generic form."""
        old, new = (yield from self.lines(before)), (yield from self.lines(after))
        forms = set()
        for excerpt in (*before, *after):
            forms.add((yield from self.log.ir(excerpt.dump)).ops[0].generic)
        if len(forms) > 1:
            generic = [(yield from self._generic(old)), (yield from self._generic(new))]
            return (generic[0], generic[1], True) if all(generic) else (old, new, False)
        wholes = [(yield from self.log.ir(before[0].dump)), (yield from self.log.ir(after[0].dump))]
        # Only the dump of a whole module has its resources.
        is_whole = [len(old), len(new)] == [len(ir.lines) for ir in wholes] and all(ir.resources for ir in wholes)
        if is_whole and wholes[0].resources != wholes[1].resources:
            return old + wholes[0].resources, new + wholes[1].resources, True
        return old, new, True

    def _generic(self, lines: list[str]) -> Job[list[str]]:
        """Empty if irls does not know the syntax of some op."""
        from irls.printer.generic import generic_text

        if lines[0].startswith('"') and any("<<" in line for line in lines):
            return lines
        registry = self.log.registry
        unit = yield from parse_in(ParseContext(registry), "\n".join(lines))
        is_known = not unit.syntax_errors and not unit.opaque_ops and not unit.undefined
        text = (yield from generic_text(unit, registry)) if is_known else ""
        found = (yield from read_printed(text, registry)).lines
        is_wrapped = unit.root is unit.top
        yield from dispose([unit.top])
        return shifted(found[1:-1], -2) if is_wrapped else found


class _Turns:
    """One thread takes an op through a whole nested pipeline before it starts on the next."""

    def __init__(self) -> None:
        self._rounds: dict[Scope | None, tuple[list[Scope], dict[Scope, set[str]], list[Step]]] = {}

    def note(self, step: Step, scope: Scope) -> None:
        for ended in (*scope.subtree(), *[None] * bool(scope.children)):
            suspects = self._rounds.pop(ended, ([], {}, []))[2]
            # The inliner runs passes of its own on functions, whenever it sees fit.
            for suspect in suspects if "inlin" in step.header.pass_name.lower() else ():
                suspect.out_of_turn = False
        if scope.parent is None and scope.children:
            return
        last, passes, suspects = self._rounds.setdefault(scope.parent, ([], {}, []))
        if scope in passes and last != [scope] and step.header.title not in passes[scope]:
            step.out_of_turn = True
            suspects.append(step)
        last[:] = [scope]
        passes.setdefault(scope, set()).add(step.header.title)
