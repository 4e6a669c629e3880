"""Cuts another release's packs down to what reading its bytecode needs, beside the packs of the current release.

An op is kept if its record is laid out otherwise, or means something else. Two keys of its entry say how:
`renumbered` pairs the old and new numbers of each enum that it stores as integers, with null for a case that is gone,
and `regrouped` says that its operand segments are in another order.
"""

from typing import Any, Final

from irls.importer.entries import Entry
from irls.specs.packs.pack import SECTIONS

# Lists of enum values, where TableGen's dump has lost the enum.
_ENUM_LISTS: Final = {("affine", "parallel", "reductions"): ("memref", "::mlir::arith::AtomicRMWKind")}
# Before MLIR 21, C++ showed these native enums as attributes.
_SHOWN_AS: Final = {"::mlir::LLVM::IntegerOverflowFlags": "llvm.overflow"}
_FIRST_TO_SHOW_INTEGERS: Final = 21


def differences(release: int, other: dict[str, Entry], current: dict[str, Entry]) -> dict[str, Entry]:
    packs: dict[str, Entry] = {}
    for dialect, pack in other.items():
        if dialect not in current:
            packs[dialect] = pack
            continue
        known = current[dialect]
        ops: dict[str, Entry] = {}
        for mnemonic, op in pack["ops"].items():
            op = _as_shown(op) if release < _FIRST_TO_SHOW_INTEGERS else op
            now = known["ops"].get(mnemonic)
            changes = {} if now is None else _changes(dialect, mnemonic, other, current)
            if changes or _layout(op) != _layout(now or {}) or (now is None and "class" in op):
                ops[mnemonic] = op | changes
        terms = {key: {name: x for name, x in pack[key].items() if name not in known[key]} for key in SECTIONS[1:]}
        kept = str([ops, terms])
        enums = {name: enum for name, enum in pack["enums"].items() if repr(name) in kept}
        packs[dialect] = {**pack, **terms, "ops": ops, "enums": enums}
    return packs


def _as_shown(op: Entry) -> Entry:
    natives = [
        [name, native | {"term": _SHOWN_AS[native["enum"]], "shown_as_term": True}]
        if native.get("enum") in _SHOWN_AS
        else [name, native]
        for name, native in op.get("natives", ())
    ]
    return op | {"natives": natives} if natives else op


def _layout(op: Entry) -> Any:
    """All that an op's properties record depends on."""
    attributes = [
        (name, bool(x.get("optional")), "default" in x, x.get("storage"), x.get("term"), x.get("default"))
        for name, x in sorted(op.get("attributes", ()), key=lambda pair: str(pair[0]))
    ]
    segments = [
        (side, len(op.get(side, ())))
        for side, trait in (("operands", "AttrSizedOperandSegments"), ("results", "AttrSizedResultSegments"))
        if trait in op.get("traits", ())
    ]
    return attributes, op.get("natives"), segments, bool(attributes and op.get("plain_attributes"))


def _changes(dialect: str, mnemonic: str, other: dict[str, Entry], current: dict[str, Entry]) -> Entry:
    op, now = other[dialect]["ops"][mnemonic], current[dialect]["ops"][mnemonic]
    renumbered: Entry = {}
    for name, attribute in op.get("attributes", ()):
        # Python bindings do not name the class of an enum's attribute.
        known = attribute if attribute.get("storage") else dict(now.get("attributes", ())).get(name, {})
        as_integer = known.get("enum") if known.get("storage") == "IntegerAttr" else None
        holder, enum = _ENUM_LISTS.get((dialect, mnemonic, name), (dialect, as_integer))
        if enum in current[holder]["enums"]:
            numbers = dict(current[holder]["enums"][enum]["cases"])
            cases = other[holder]["enums"][enum]["cases"]
            if pairs := [[value, numbers.get(case)] for case, value in cases if numbers.get(case) != value]:
                renumbered[name] = pairs
    before, after = ([name for name, _ in entry.get("operands", ())] for entry in (op, now))
    moved = len(before) == len(after) and any(
        [old != new and old in after for old, new in zip(before, after, strict=True)]
    )
    changes = {"renumbered": renumbered, "regrouped": moved and "AttrSizedOperandSegments" in op.get("traits", ())}
    return {key: value for key, value in changes.items() if value}
