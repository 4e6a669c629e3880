"""The verifier's findings on IR that was read from bytecode, which has no lines to place them on."""

from typing import NamedTuple

from irls.analysis.verifier.verify import Checker
from irls.base.codes import LANGUAGE_CODES
from irls.base.job import Job
from irls.bytecode.read.producer import is_upstream
from irls.bytecode.read.reader import read_bytecode
from irls.bytecode.refusal import UnknownLayout
from irls.bytecode.versions import DEFAULT_PRODUCER, DEFAULT_RELEASE, LATEST, named_release
from irls.ir.core import Item, Op
from irls.ir.handles import FunctionHandle
from irls.ir.origin import Origin
from irls.ir.unit import Unit
from irls.specs.registry import Registry


class StoredFinding(NamedTuple):
    severity: str
    code: str
    message: str


def check_bytecode(data: bytes | memoryview, registry: Registry) -> Job[list[StoredFinding]]:
    try:
        loaded = yield from read_bytecode(data, registry)
    except UnknownLayout as refusal:
        return [StoredFinding("info", "not-checked", f"only the structure is checked: {refusal}")]
    if loaded.opaque is not None:
        return [StoredFinding("info", "not-checked", f"only the structure is checked: {loaded.opaque}")]
    return (yield from check_stored(loaded.unit, registry, for_producer=True))


def check_stored(unit: Unit, registry: Registry, for_producer: bool = False) -> Job[list[StoredFinding]]:
    """As the current release would judge it. `for_producer`, what may be right in another release is no error."""
    origin = unit.origin or Origin(DEFAULT_PRODUCER, LATEST, DEFAULT_RELEASE)
    found = [StoredFinding("warning", "other-release", doubt) for doubt in origin.doubts]
    if origin.as_written:
        return found
    checker = Checker(unit, registry)
    yield from checker.check_all()
    doubtful = "warning" if registry.follows_shipped else "hint"
    found += [StoredFinding(doubtful if for_producer else "error", "other-release", text) for text in changes(origin)]
    for finding in [finding for findings in checker.findings.values() for finding in findings]:
        item = finding.place.item
        op = item if isinstance(item, Op) else item.parent_op
        severity: str = finding.severity
        message = finding.message
        if finding.code == "unknown-op" and op is not None and op.name in origin.changed:
            continue
        if finding.code == "unknown-op" and named_release(origin.producer) != DEFAULT_RELEASE:
            # The op was valid for whoever wrote it.
            severity = doubtful
            message = f"`{origin.producer}` wrote it, and MLIR {DEFAULT_RELEASE} has dropped it or has yet to add it"
        elif op is not None and finding.code not in LANGUAGE_CODES and _may_differ(op, origin, registry):
            severity = doubtful if for_producer and severity != "hint" else severity
            message = f"in MLIR {DEFAULT_RELEASE}, {message}"
        found.append(StoredFinding(severity, finding.code, _whereabouts(item) + message))
    return list(dict.fromkeys(found))


def changes(origin: Origin) -> list[str]:
    return [
        f"`{name}` is kept as `{origin.producer}` wrote it: in MLIR {DEFAULT_RELEASE} it {change}, "
        "so that release would reject it or lose part of its meaning"
        for name, change in origin.changed.items()
    ]


def _may_differ(op: Op, origin: Origin, registry: Registry) -> bool:
    if registry.is_imported(op.form.name):
        return False
    return not registry.follows_shipped or (origin.release != DEFAULT_RELEASE and is_upstream(op.form.name.dialect))


def _whereabouts(item: Item) -> str:
    op = item if isinstance(item, Op) else item.parent_op
    function = FunctionHandle.around(item)
    if op is None:
        return ""
    return f"`{op.name}`: " if function is None else f"`{op.name}` in `@{function.name}`: "
