"""The answers about a log, in the words and the JSON that the command line and the editors share."""

from typing import Final

from irls.base.diagnostic import InputError
from irls.base.job import Job
from irls.passes.blame import Blame, Event
from irls.passes.diff import Diff, diff_lines
from irls.passes.history import History, Step

ONE_THREAD: Final = "`--mlir-disable-threading` prevents that"
CUT_OFF: Final = "this dump is cut off: the program stopped while printing it"
INTERLEAVED: Final = f"another dump starts before this one ends, as when threads print at once; {ONE_THREAD}"
OUT_OF_TURN: Final = (
    f"dumps of different ops are interleaved from here, as when passes run on several threads; {ONE_THREAD}"
)
_CHANGES_NAMED: Final = 3


def outcome(step: Step) -> str:
    """Such as `changed`. Empty where the log does not show enough."""
    if step.cut_off:
        return "cut off"
    return "" if step.changed is None else "changed" if step.changed else "unchanged"


def op_counts(step: Step) -> str:
    """Such as `12 → 9 ops`, or `12+ ops` where unknown syntax may hide some."""
    if step.changed and step.ops_before is not None and step.ops_after is not None:
        return f"{step.ops_before} → {step.ops_after} ops"
    return "" if step.ops is None else f"{step.ops} {'op' if step.ops.total == 1 else 'ops'}"


def record(step: Step) -> dict[str, object]:
    header = step.header
    return {
        "index": step.index + 1,
        "pass": header.pass_name,
        "line": step.dump.line + 1,
        "changed": step.changed,
        "ops": step.ops and step.ops.total,
        "when": header.when.lower(),
        "argument": header.argument or None,
        "options": header.options or None,
        "on": step.subject or None,
        "ops_before": step.ops_before and step.ops_before.total,
        "ops_after": step.ops_after and step.ops_after.total,
        "written_ops": step.ops and step.ops.written,
        "cut_off": step.cut_off,
        "file": step.dump.path and str(step.dump.path),
    }


def warnings(history: History) -> list[tuple[Step, str]]:
    last = history.steps[-1]
    found = [
        (step, CUT_OFF if step is last or step.dump.path else INTERLEAVED) for step in history.steps if step.cut_off
    ]
    found += [(step, OUT_OF_TURN) for step in history.steps if step.out_of_turn][:1]
    return sorted(found, key=lambda warning: warning[0].index)


def changing_steps(history: History) -> list[Step]:
    """A run that has both a Before and an After dump counts once."""
    return [step for step in history.steps if step.changed and step.sequel is None]


def pass_diff(history: History, step: Step) -> Job[Diff]:
    number = step.index + 1
    if step.cut_off:
        raise InputError(f"dump {number} is cut off, so what its pass changed is not known")
    if not step.before or not step.after or (step.changed is None and step.before[0].dump == step.after[0].dump):
        missing, flag = ("left", "after") if step.header.when == "Before" else ("was given", "before")
        raise InputError(
            f"the log does not show what the pass of dump {number} {missing}; `--mlir-print-ir-{flag}-all` would"
        )
    before, after, _ = yield from history.sides(step.before, step.after)
    return (yield from diff_lines(before, after, history.log.registry))


def blame_sentences(blame: Blame) -> list[str]:
    """Names of passes are in backticks."""
    made = blame.made
    first = f"already there in dump {made.step.index + 1}, the first that shows this IR" + _doubt(made)
    sentences = [first if blame.is_original else f"made {_by(made)}"]
    if changes := blame.changes:
        more = len(changes) - _CHANGES_NAMED
        listed = ", ".join(_by(change) for change in changes[-_CHANGES_NAMED:])
        sentences.append(
            f"changed {listed}" + (f", and {more} times before" if more > 1 else ", and once before" * more)
        )
    sentences.append(f"removed {_by(blame.removed)}" if blame.removed else "not removed in this log")
    return sentences


def _by(event: Event) -> str:
    if event.culprit is None:
        return f"before dump {event.step.index + 1}, by a pass that the log leaves out{_doubt(event)}"
    return f"by `{event.culprit.header.pass_name}` (dump {event.culprit.index + 1}{', a guess' * event.is_guess})"


def _doubt(event: Event) -> str:
    return " (a guess)" * event.is_guess


def blame_record(blame: Blame) -> dict[str, object]:
    """The record of the pass that made the op, or else of the dump that first shows it."""

    def brief(event: Event) -> dict[str, object]:
        name = event.culprit and event.culprit.header.pass_name
        return {"index": (event.culprit or event.step).index + 1, "pass": name, "guess": event.is_guess}

    return record(blame.made.culprit or blame.made.step) | {
        "op": blame.op_name,
        "made": blame.made.culprit is not None,
        "guess": blame.made.is_guess,
        "changed_by": [brief(change) for change in blame.changes],
        "removed_by": blame.removed and brief(blame.removed),
    }
