"""Code actions on offsets, sizes and strides: fold constant operands, and mend a subview's type.

They change single tokens, so the op keeps its layout, comments and aliases.
"""

import itertools

from irls.analysis import views
from irls.analysis.layouts import cast_conflict
from irls.analysis.rules import Unjudged
from irls.analysis.slices import (
    SLICED_OPERAND,
    StaticSlice,
    kept_sizes,
    mixed_list,
    right_subview_type,
    slice_entries,
    slice_fault,
    sliced_shape,
    static_slice,
    subview_axes,
    subview_type,
)
from irls.analysis.static_values import Entry, add, constant, split
from irls.base.diagnostic import Span
from irls.ide.cursor import Token, tokens
from irls.ide.edits import Action, Edit
from irls.ir.core import NO_TEXT, Op
from irls.ir.terms import Type
from irls.ir.types import DYNAMIC, MemRefType, tensor_type
from irls.printer.terms import term_text
from irls.workspace.document import Document

_INSERTS = ("tensor.insert_slice", "tensor.parallel_insert_slice")


class _OpText:
    """The parts of an op's text that the actions change."""

    def __init__(self, document: Document, op: Op) -> None:
        self.document = document
        self.op = op
        self.tokens = [token for token in tokens(document, op) if token.kind != "comment"]
        self.is_generic = any(token.at == op.at and token.text[0] == '"' for token in self.tokens)
        # The tokens outside all brackets, and the entries of each `[...]` there.
        self.outer: list[Token] = []
        self.lists: list[list[list[Token]]] = []
        opened = ""
        for token in self.tokens:
            if token.text in (")", "]", "}"):
                opened = opened[:-1]
            if not opened:
                self.outer.append(token)
                if token.text == "[":
                    self.lists.append([[]])
            elif opened == "[" and token.text == ",":
                self.lists[-1].append([])
            elif opened == "[":
                self.lists[-1][-1].append(token)
            if token.text in ("(", "[", "{"):
                opened += token.text

    def type_span(self, after: str, before: str = "") -> Span:
        """The type between two words of the signature, or after the last."""
        words = [token.text for token in self.outer]
        # Other colons come in `offset: [...]` and `%name:1`.
        colon = next(index for index, word in enumerate(words) if word == ":" and words[index + 1] not in ("[", "1"))
        first = words.index(after, colon) + 1
        if before:
            stop = words.index(before, first)
        else:
            stop = len(words) if self.op.location is None else len(words) - 1 - words[::-1].index("loc")
        return Span(self.outer[first].start, self.outer[stop - 1].end)

    def result_span(self) -> Span:
        return self.type_span("->" if self.is_generic else "to")

    def spelling(self, span: Span) -> str:
        return self.document.buffer.text(span.start, span.end)

    def line_break(self) -> str:
        """What starts a new line at the op's indentation."""
        buffer = self.document.buffer
        line = buffer.line_of(self.tokens[0].start)
        start = buffer.line_start(line)
        lead = buffer.text(start, self.tokens[0].start)
        ending = "\r\n" if buffer.text(max(start - 2, 0), start) == "\r\n" else "\n"
        return ending + lead[: len(lead) - len(lead.lstrip(" \t"))]


def static_actions(document: Document, op: Op) -> list[Action]:
    if op.form.opaque or op.at == NO_TEXT or not (op.name in SLICED_OPERAND or op.name == "tensor.pad"):
        return []
    errors = [found for found in document.part_of(op).checker.findings.get(op, []) if found.severity == "error"]
    try:
        if not errors:
            edits = _fold(_OpText(document, op))
            return [Action("Fold constant operands into the static lists", edits)] if edits else []
        for finding in errors:
            if finding.code == "subview-type":
                right = right_subview_type(op.form)
                edits = _mend_subview(_OpText(document, op), right)
                title = f"Change the result type to {term_text(right)}"
                return [Action(title, edits, "quickfix", document.diagnostic(finding))]
    except Unjudged:
        pass
    return []


def _mend_subview(text: _OpText, right: MemRefType) -> tuple[Edit, ...]:
    """Uses that expect the old type get a cast if one is valid, and else the new type."""
    result = text.op.results[0]
    span = text.result_span()
    stale = [
        user
        for user in dict.fromkeys(result.users)
        if any(value is result and type_ is result.type for value, type_ in _stated_operands(user))
    ]
    if stale and not cast_conflict(right, views.memref(result.type)):
        return tuple(_retype_result(text, right))
    edits = [Edit(span, term_text(right))]
    spelt = [token.text for token in text.tokens if span.start <= token.start < span.end]
    # A function's result type must follow what it returns.
    functions = [views.parent(user) for user in stale if user.name == "func.return"]
    for user in dict.fromkeys(stale + functions):
        edits += _retype_once(_OpText(text.document, user), spelt, term_text(right))
    return tuple(sorted(edits, key=lambda edit: edit.span))


def _stated_operands(op: Op) -> list[tuple[object, Type]]:
    return list(zip(op.operands, op.form.operand_types, strict=False))


def _retype_once(text: _OpText, spelt: list[str], new: str) -> list[Edit]:
    """Replace a type's tokens, if they occur just once and so can only be the value's."""
    words = [token.text for token in text.tokens]
    places = [index for index in range(len(words)) if words[index : index + len(spelt)] == spelt]
    if len(places) != 1:
        return []
    return [Edit(Span(text.tokens[places[0]].start, text.tokens[places[0] + len(spelt) - 1].end), new)]


def _fold(text: _OpText) -> tuple[Edit, ...]:
    op = text.op
    if text.is_generic:
        return ()
    pads = op.name == "tensor.pad"
    lists = [mixed_list(op, f"static_{side}", side) for side in ("low", "high")] if pads else slice_entries(op)
    edits: list[Edit] = []
    for entries, written in zip(lists, text.lists, strict=False):
        for axis, entry in enumerate(entries):
            number = constant(entry)
            if isinstance(entry, int) or number is None or number == DYNAMIC:
                continue
            entries[axis] = number
            if _padded_shape(op, lists) is not None if pads else _is_valid_slice(op, lists):
                edits.append(Edit(Span(written[axis][0].start, written[axis][-1].end), str(number)))
            else:
                entries[axis] = entry
    if not edits:
        return ()
    new = _folded_type(op, lists)
    if op.name in _INSERTS and new is not op.form.operand_types[0]:
        edits += _retype_source(text, new)
    elif op.name not in _INSERTS and new is not views.result_type(op.form):
        edits += _retype_result(text, new)
    return tuple(sorted(edits, key=lambda edit: edit.span))


def _static(lists: list[list[Entry]]) -> StaticSlice:
    return StaticSlice(*[split(entries)[0] for entries in lists])


def _is_valid_slice(op: Op, lists: list[list[Entry]]) -> bool:
    return slice_fault(_static(lists), sliced_shape(op.form)) is None


def _padded_shape(op: Op, lists: list[list[Entry]]) -> tuple[int, ...] | None:
    """None if the paddings contradict the result's type."""
    shape = []
    low, high = [split(entries)[0] for entries in lists]
    stated = views.shape(views.result_type(op.form))
    for extent, before, after, known in zip(views.shape(op.form.operand_types[0]), low, high, stated, strict=True):
        total = add(add(extent, before), after)
        if DYNAMIC < min(before, after, total) < 0 or (DYNAMIC not in (total, known) and total != known):
            return None
        shape.append(known if total == DYNAMIC else total)
    return tuple(shape)


def _folded_type(op: Op, lists: list[list[Entry]]) -> Type:
    """The type of the slice, or of the padded tensor, under the new lists."""
    old = op.form.operand_types[0] if op.name in _INSERTS else views.result_type(op.form)
    if op.name == "memref.reinterpret_cast":
        return old
    if op.name == "memref.subview":
        source = views.memref(op.form.operand_types[0])
        axes = subview_axes(source, static_slice(op.form), views.memref(old))
        if axes is None:
            raise Unjudged
        return subview_type(source, _static(lists), axes)
    if op.name == "tensor.pad":
        shape = _padded_shape(op, lists)
    else:
        axes = kept_sizes(static_slice(op.form).sizes, views.shape(old))
        shape = None if axes is None else tuple(_static(lists).sizes[axis] for axis in axes)
    if shape is None:
        raise Unjudged
    return tensor_type(shape, views.tensor(old).element, views.tensor(old).encoding)


def _fresh_name(text: _OpText) -> str:
    part = text.document.part_of(text.op)
    everything = text.document.buffer.text(part.start, part.end)
    names = (f"%static_{number}" if number else "%static" for number in itertools.count())
    return next(name for name in names if name not in everything)


def _retype_result(text: _OpText, new: Type) -> list[Edit]:
    """The result's name passes to a cast, so its uses stay as they are."""
    span, result = text.result_span(), text.op.results[0]
    edits = [Edit(span, term_text(new))]
    if result.users:
        name, end = _fresh_name(text), text.tokens[-1].end
        dialect = text.op.form.name.dialect
        cast = f"{result.name} = {dialect}.cast {name} : {term_text(new)} to {text.spelling(span)}"
        edits += [Edit(text.tokens[0].span, name)]
        if end == span.end:
            edits[0] = Edit(span, term_text(new) + text.line_break() + cast)
        else:
            edits.append(Edit(Span(end, end), text.line_break() + cast))
    return sorted(edits, key=lambda edit: edit.span)


def _retype_source(text: _OpText, new: Type) -> list[Edit]:
    span, name = text.type_span(":", "into"), _fresh_name(text)
    source = next(token for token in text.tokens if token.kind == "value" and token.at > text.op.at)
    # Nothing but insertions may stand in the op that holds a parallel one.
    anchor = text if text.op.results else _OpText(text.document, views.parent(text.op))
    start = anchor.tokens[0].start
    cast = f"{name} = tensor.cast {source.text} : {text.spelling(span)} to {term_text(new)}"
    return [Edit(Span(start, start), cast + anchor.line_break()), Edit(source.span, name), Edit(span, term_text(new))]
