"""Signature help: the callee's arguments inside a call, and elsewhere the op's own syntax."""

from collections.abc import Sequence
from dataclasses import dataclass

from irls.analysis.symbols import resolve
from irls.ide.completion.op_syntax import SyntaxSlot, shown, slots_of, spaced
from irls.ide.completion.typing_place import TypingPlace, typing_place
from irls.ide.cursor import symbol_of
from irls.ir.handles import FunctionHandle
from irls.ir.terms.attributes import symbol_ref_attr
from irls.printer.terms import short_text
from irls.specs.constraints import describe
from irls.specs.spec import OpSpec
from irls.workspace.document import Document


@dataclass(frozen=True)
class Parameter:
    """`start` and `end` are offsets in the signature's label."""

    start: int
    end: int
    note: str = ""


@dataclass(frozen=True)
class Signature:
    """`active` is past the last of `parameters` if none is being typed."""

    label: str
    parameters: tuple[Parameter, ...]
    active: int
    note: str = ""


def signature_at(document: Document, offset: int) -> Signature | None:
    place = typing_place(document, offset)
    if place is None:
        return None
    if call := call_at(place):
        return _of_function(*call)
    spec = place.spec
    if spec is None:
        return None
    slots = spaced(written_slots(place, spec))
    label = f'"{spec.name}"' if place.is_generic else spec.name
    parameters: list[Parameter] = []
    current, active = active_slot(place, spec, slots), None
    for slot in slots:
        label += slot.lead + shown(slot)
        if slot.kind not in ("literal", "group"):
            active = len(parameters) if slot is current else active
            parameters.append(Parameter(len(label) - len(shown(slot)), len(label), _note(spec, slot)))
    return Signature(label, tuple(parameters), len(parameters) if active is None else active, spec.summary)


def call_at(place: TypingPlace) -> tuple[FunctionHandle, int] | None:
    """The function whose arguments are being typed after `@name(`, and the index of the current one."""
    if place.item is None or place.bracket != "(" or not place.leader.startswith("@"):
        return None
    opener = place.brackets[-1]
    path, defines = symbol_of(place.item, list(place.before), opener - 1)
    target = None if defines or not path else resolve(place.item, symbol_ref_attr(path[0], path[1:]))
    function = None if target is None else FunctionHandle.of(target)
    return None if function is None else (function, sum(token.text == "," for token in place.before[opener:]))


def _of_function(function: FunctionHandle, active: int) -> Signature:
    label = f"@{function.name}("
    names = [argument.name for argument in function.arguments]
    parameters: list[Parameter] = []
    for index, type_ in enumerate(function.argument_types):
        text = (f"{names[index]}: " if index < len(names) and names[index] else "") + short_text(type_)
        label += (", " if index else "") + text
        parameters.append(Parameter(len(label) - len(text), len(label)))
    results = ", ".join(map(short_text, function.result_types))
    if results:
        results = f" -> {results}" if len(function.result_types) == 1 else f" -> ({results})"
    return Signature(f"{label}){results}", tuple(parameters), active)


def written_slots(place: TypingPlace, spec: OpSpec) -> Sequence[SyntaxSlot]:
    """Those of the op's own syntax, or else just its operands."""
    slots = None if place.is_generic else slots_of(spec)
    if slots is not None:
        return slots
    operands = [
        slot for operand in spec.operands for slot in (SyntaxSlot("literal", ","), SyntaxSlot("operand", operand.name))
    ]
    return [SyntaxSlot("literal", "("), *operands[1:], SyntaxSlot("literal", ")")] if place.is_generic else operands[1:]


def active_slot(place: TypingPlace, spec: OpSpec, slots: Sequence[SyntaxSlot]) -> SyntaxSlot | None:
    """The slot that is being filled, found by following the tokens so far along the literals and operands."""
    lists = {operand.name for operand in spec.operands if operand.arity in ("variadic", "nested")} | {"operands"}
    position = 0
    in_list = False
    nested = 0
    for previous, token in zip(place.before, place.before[1:], strict=False):
        if nested or (token.text == "<" and previous.end == token.start and not _is_literal(slots, position, "<")):
            # The inside of a type or attribute has commas of its own.
            nested += {"<": 1, ">": -1}.get(token.text, 0)
            continue
        if token.text == "," and in_list:
            continue
        for index in range(position, len(slots)):
            slot = slots[index]
            if slot.kind == "operand" and token.kind == "value":
                in_list = slot.text in lists
                position = index + (not in_list)
                break
            if slot.kind == "literal" and slot.text == token.text:
                position, in_list = index + 1, False
                break
    ahead = [slot for slot in slots[position:] if slot.kind not in ("literal", "group", "space")]
    if place.prefix.startswith("%"):
        return next((slot for slot in ahead if slot.kind == "operand"), None)
    return next(iter(ahead), None)


def _is_literal(slots: Sequence[SyntaxSlot], position: int, text: str) -> bool:
    return position < len(slots) and slots[position].kind == "literal" and slots[position].text == text


def _note(spec: OpSpec, slot: SyntaxSlot) -> str:
    attribute = spec.attribute(slot.text.removeprefix("@"))
    if attribute is not None and slot.kind == "attribute":
        return describe(attribute.constraint) if attribute.enum is None else ", ".join(attribute.enum.cases)
    values = [value for value in (*spec.operands, *spec.results) if value.name == slot.text]
    return describe(values[0].constraint) if values else ""
