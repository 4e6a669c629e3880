"""What the outline and a lens say of a dump."""

from irls.passes.answers import op_counts, outcome
from irls.passes.history import Step


def dump_detail(step: Step) -> str:
    """Such as `12 → 9 ops`, or `unchanged`."""
    if step.changed and (step.ops_before is None or step.ops_after is None):
        return f"changed, {op_counts(step)}"
    return op_counts(step) if step.changed is not False and not step.cut_off else outcome(step)


def dump_lens(step: Step) -> str:
    action = "show what changed" if step.changed else "go to the next change"
    return f"dump {step.index + 1} · {dump_detail(step)} · {action}"
