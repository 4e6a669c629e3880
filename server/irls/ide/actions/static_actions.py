"""Code actions on lists such as `[%i, 4]`: fold their constant operands, and mend a result type that they contradict.

An op's dialect says which apply. They change single tokens, so the op keeps its layout, comments and aliases.
"""

import itertools
from collections.abc import Sequence

from irls.analysis import views
from irls.analysis.fact_hooks import (
    FOLDABLE_BOUNDS,
    FOLDABLE_LISTS,
    GIVES_FUNCTION_RESULTS,
    RESULT_TYPE_FIX,
    FoldableLists,
    ResultTypeFix,
)
from irls.analysis.static_values import MixedEntry, constant, split
from irls.analysis.verifier.rules import Unjudged
from irls.base.diagnostic import Span
from irls.ide.cursor import Token, tokens
from irls.ide.edits import Action, Edit
from irls.ir.core import NO_TEXT, Op, Value
from irls.ir.terms.term import Type
from irls.ir.terms.types import DYNAMIC
from irls.ir.traits import FUNCTION_LIKE
from irls.printer.terms import term_text
from irls.specs.properties.descriptors import OPERAND_SEGMENTS
from irls.specs.spec import find_for
from irls.workspace.document import Document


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

    def result_span(self, after: str = "to") -> Span:
        after = "->" if self.is_generic else after
        if not any(token.text == after for token in self.outer):
            raise Unjudged
        span, depth = self.type_span(after), 0
        # A syntax may go on after the type, as that of `stablehlo.reduce` does.
        for token in self.outer:
            depth += {"<": 1, ">": -1}.get(token.text, 0) if token.start >= span.start else 0
            if token.start >= span.start and token.text == ">" and not depth:
                return Span(span.start, token.end)
        return span

    def source_span(self) -> Span:
        """The type of the first operand."""
        if not self.is_generic:
            return self.type_span(":", "into")
        inputs = self.inputs()
        depth = 0
        for token, following in itertools.pairwise(inputs):
            depth += {"<": 1, ">": -1}.get(token.text, 0)
            if not depth and following.text == ",":
                return Span(inputs[0].start, token.end)
        raise Unjudged

    def inputs(self) -> list[Token]:
        """The tokens of the operands' types in generic form."""
        span = self.type_span(":", "->")
        return [token for token in self.tokens if span.start < token.start and token.end < span.end]

    def uses(self) -> list[Token]:
        return [token for token in self.tokens if token.kind == "value" and token.at > self.op.at]

    def array_span(self, key: str) -> Span:
        """The numbers of `key = array<type: ...>`."""
        words = [token.text for token in self.tokens]
        for index in range(len(words) - 6):
            if words[index : index + 4] == [key, "=", "array", "<"] and words[index + 5] == ":":
                return Span(self.tokens[index + 6].start, self.tokens[words.index(">", index) - 1].end)
        raise Unjudged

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
    lists, bounds = find_for(op.form, FOLDABLE_LISTS), find_for(op.form, FOLDABLE_BOUNDS)
    fix = find_for(op.form, RESULT_TYPE_FIX)
    if op.at == NO_TEXT or not (lists or bounds or fix):
        return []
    errors = [found for found in document.part_of(op).checker.findings.get(op, []) if found.severity == "error"]
    try:
        if not errors:
            text = _OpText(document, op)
            edits = _fold(text, lists) if lists else _fold_bounds(text, bounds) if bounds else ()
            return [Action("Fold constant operands into the static lists", edits)] if edits else []
        for finding in errors:
            if fix is not None and finding.code == fix.code:
                right = fix.right_type(op.form)
                edits = _mend_result(_OpText(document, op), right, fix)
                title = f"Change the result type to {term_text(right)}"
                return [Action(title, edits, "quickfix", document.diagnostic(finding))]
    except Unjudged:
        pass
    return []


def _mend_result(text: _OpText, right: Type, fix: ResultTypeFix) -> tuple[Edit, ...]:
    """Uses that expect the old type get a cast if one is valid, and else the new type."""
    result = text.op.results[0]
    span = text.result_span(fix.after)
    stale = [
        user
        for user in dict.fromkeys(result.users)
        if any(value is result and type_ is result.type for value, type_ in _stated_operands(user))
    ]
    if stale and fix.can_cast is not None and fix.can_cast(right, result.type):
        return tuple(_retype_result(text, right, fix.cast))
    edits = [Edit(span, term_text(right))]
    spelt = [token.text for token in text.tokens if span.start <= token.start < span.end]
    # A function's result type must follow what it returns.
    functions = [views.parent(user) for user in stale if find_for(user.form, GIVES_FUNCTION_RESULTS)]
    for user in dict.fromkeys(stale + functions):
        edits += _retype_uses(_OpText(text.document, user), result, spelt, term_text(right))
    return tuple(sorted(edits, key=lambda edit: edit.span))


def _stated_operands(op: Op) -> list[tuple[Value, Type]]:
    return list(zip(op.operands, op.form.operand_types, strict=False))


def _retype_uses(text: _OpText, value: Value, spelt: list[str], new: str) -> list[Edit]:
    """Replace a type's tokens where they can only be the value's: it is spelt once, or once for each that has it."""
    words = [token.text for token in text.tokens]
    places = [index for index in range(len(words)) if words[index : index + len(spelt)] == spelt]
    if text.op.has(FUNCTION_LIKE):
        # Only its results follow what it returns, and its arguments may have the same type.
        arrow = next((token.start for token in text.outer if token.text == "->"), 0)
        places = [place for place in places if text.tokens[place].start > arrow]
    if len(places) != 1:
        holders = [operand for operand, type_ in _stated_operands(text.op) if type_ is value.type]
        holders += [result for result in text.op.results if result.type is value.type]
        if len(holders) != len(places):
            return []
        places = [place for place, holder in zip(places, holders, strict=True) if holder is value]
    return [Edit(Span(text.tokens[place].start, text.tokens[place + len(spelt) - 1].end), new) for place in places]


def _fold_bounds(text: _OpText, groups: tuple[str, str, str]) -> tuple[Edit, ...]:
    """A step that is not positive stays an operand."""
    op = text.op
    lower, upper, steps = [views.operands(op, name) for name in groups]
    words = [token.text for token in text.tokens]
    if text.is_generic:
        return ()
    # The induction variables come first.
    uses = [token for token in text.tokens[words.index(")") :] if token.kind == "value"]
    edits = []
    for index, (value, token) in enumerate(zip([*lower, *upper, *steps], uses, strict=False)):
        number = constant(value)
        if number is not None and number != DYNAMIC and (number > 0 or index < len(lower) + len(upper)):
            edits.append(Edit(token.span, str(number)))
    return tuple(edits)


def _fold(text: _OpText, foldable: FoldableLists) -> tuple[Edit, ...]:
    op = text.op
    lists = [views.mixed_list(op, f"static_{name}", name) for name in foldable.names]
    before = [list(entries) for entries in lists]
    for entries in lists:
        for axis, entry in enumerate(entries):
            number = constant(entry)
            if isinstance(entry, int) or number is None or number == DYNAMIC:
                continue
            entries[axis] = number
            if not foldable.accepts(op, lists):
                entries[axis] = entry
    if lists == before:
        return ()
    if text.is_generic:
        edits = _generic_edits(text, foldable.names, before, lists)
    else:
        edits = [
            Edit(Span(spelt[0].start, spelt[-1].end), str(new))
            for old_entries, entries, written in zip(before, lists, text.lists, strict=False)
            for old, new, spelt in zip(old_entries, entries, written, strict=False)
            if old is not new
        ]
    new = foldable.folded_type(op, lists)
    if foldable.types_source and new is not op.form.operand_types[0]:
        edits += _retype_source(text, new, foldable.cast)
    elif not foldable.types_source and new is not views.result_type(op.form):
        edits += _retype_result(text, new, foldable.cast)
    return tuple(sorted(edits, key=lambda edit: edit.span))


def _generic_edits(
    text: _OpText, names: Sequence[str], before: list[list[MixedEntry]], lists: list[list[MixedEntry]]
) -> list[Edit]:
    """The folded operands leave the operand list, the segment sizes and the signature."""
    edits = [
        Edit(text.array_span(f"static_{name}"), ", ".join(map(str, split(new)[0])))
        for name, old, new in zip(names, before, lists, strict=True)
        if old != new
    ]
    pairs = zip(itertools.chain(*before), itertools.chain(*lists), strict=True)
    folded = [old is not new for old, new in pairs if isinstance(old, Value)]
    fixed = len(text.op.operands) - len(folded)
    segments = [1] * fixed + [len(split(entries)[1]) for entries in lists]
    edits.append(Edit(text.array_span(OPERAND_SEGMENTS), ", ".join(map(str, segments))))
    uses, types = text.uses(), text.inputs()
    edits += [Edit(Span(uses[at - 1].end, uses[at].end), "") for at, gone in enumerate(folded, fixed) if gone]
    # Each is an `index`, and so a comma and one token at the end.
    return [*edits, Edit(Span(types[-1 - 2 * sum(folded)].end, types[-1].end), "")]


def _fresh_name(text: _OpText) -> str:
    part = text.document.part_of(text.op)
    everything = text.document.buffer.text(part.start, part.end)
    names = (f"%static_{number}" if number else "%static" for number in itertools.count())
    return next(name for name in names if name not in everything)


def _retype_result(text: _OpText, new: Type, cast_op: str) -> list[Edit]:
    """The result's name passes to a cast, so its uses stay as they are."""
    span, result = text.result_span(), text.op.results[0]
    edits = [Edit(span, term_text(new))]
    if result.users:
        name, end = _fresh_name(text), text.tokens[-1].end
        cast = f"{result.name} = {cast_op} {name} : {term_text(new)} to {text.spelling(span)}"
        edits += [Edit(text.tokens[0].span, name)]
        if end == span.end:
            edits[0] = Edit(span, term_text(new) + text.line_break() + cast)
        else:
            edits.append(Edit(Span(end, end), text.line_break() + cast))
    return sorted(edits, key=lambda edit: edit.span)


def _retype_source(text: _OpText, new: Type, cast_op: str) -> list[Edit]:
    span, name, source = text.source_span(), _fresh_name(text), text.uses()[0]
    # Nothing but insertions may stand in the op that holds a parallel one.
    anchor = text if text.op.results else _OpText(text.document, views.parent(text.op))
    start = anchor.tokens[0].start
    cast = f"{name} = {cast_op} {source.text} : {text.spelling(span)} to {term_text(new)}"
    return [Edit(Span(start, start), cast + anchor.line_break()), Edit(source.span, name), Edit(span, term_text(new))]
