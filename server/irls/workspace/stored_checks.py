"""The verifier's findings on IR that was read from bytecode, which has no lines to place them on."""

from typing import NamedTuple

from irls.analysis.verifier.verify import Checker
from irls.base.job import Job
from irls.bytecode import versions
from irls.bytecode.read.reader import read_bytecode
from irls.ir.core import Item, Op
from irls.ir.handles import FunctionHandle
from irls.ir.unit import Unit
from irls.specs.registry import Registry


class StoredFinding(NamedTuple):
    severity: str
    code: str
    message: str


def check_bytecode(data: bytes | memoryview, registry: Registry) -> Job[list[StoredFinding]]:
    loaded = yield from read_bytecode(data, registry)
    if loaded.opaque is not None:
        return [StoredFinding("info", "not-checked", f"only the structure is checked: {loaded.opaque}")]
    return (yield from check_stored(loaded.unit, registry))


def check_stored(unit: Unit, registry: Registry) -> Job[list[StoredFinding]]:
    checker = Checker(unit, registry)
    yield from checker.check_all()
    producer = versions.DEFAULT_PRODUCER if unit.origin is None else unit.origin.producer
    foreign = versions.named_release(producer) != versions.DEFAULT_RELEASE
    found: list[StoredFinding] = []
    for finding in [finding for findings in checker.findings.values() for finding in findings]:
        item = finding.place.item
        if foreign and finding.code == "unknown-op":
            # The op was valid for whoever wrote it.
            message = (
                f"`{producer}` wrote it, and MLIR {versions.DEFAULT_RELEASE} has dropped, changed or yet to add it"
            )
            found.append(StoredFinding("warning", finding.code, _whereabouts(item) + message))
        else:
            found.append(StoredFinding(finding.severity, finding.code, _whereabouts(item) + finding.message))
    return list(dict.fromkeys(found))


def _whereabouts(item: Item) -> str:
    op = item if isinstance(item, Op) else item.parent_op
    function = FunctionHandle.around(item)
    if op is None:
        return ""
    return f"`{op.name}`: " if function is None else f"`{op.name}` in `@{function.name}`: "
