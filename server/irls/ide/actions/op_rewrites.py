"""Rewriting an op in another form that means the same: generic, custom, or with self-describing properties."""

import re
from collections.abc import Iterator
from itertools import count

from irls.base.diagnostic import InputError, ParseError, Span
from irls.ide.cursor import Token, tokens
from irls.ide.edits import Action, Edit
from irls.ide.formatting import INDENT, line_ending
from irls.ide.pieces import item_span
from irls.ir.core import NO_TEXT, Op, Region
from irls.ir.forms import NO_PROPERTIES
from irls.ir.names import lookup
from irls.ir.offsets import item_start, region_start, written_regions
from irls.ir.runs import last_item, ops_in, previous_item
from irls.ir.terms.locations import Location, LocationAlias
from irls.ir.terms.types import function_type
from irls.ir.walk import nested_items, walk
from irls.printer.custom import print_op_custom
from irls.printer.generic import print_op
from irls.printer.literals import quoted
from irls.printer.terms import TermPrinter
from irls.specs.op_parser import OpParser, OpState
from irls.specs.properties.names import self_describing
from irls.syntax.aliases import AliasScope
from irls.workspace.document import Document
from irls.workspace.parts import Part
from irls.workspace.spans import token_length

# Editors ask for actions whenever the cursor moves.
REWRITTEN_LENGTH = 100_000


def rewrites(document: Document, part: Part, op: Op) -> list[Action]:
    if op.form.opaque or op.width > REWRITTEN_LENGTH or op in part.unit.syntax_errors:
        return []
    read = [token for token in tokens(document, op) if token.at >= op.at]
    try:
        return list(_Rewriter(document, part, op, read).actions())
    except InputError:
        return []


def _implicit_terminators(op: Op) -> list[Op]:
    endings = [last_item(region) for region in written_regions(op)]
    return [ending for ending in endings if isinstance(ending, Op) and ending.at == NO_TEXT]


class _Rewriter:
    def __init__(self, document: Document, part: Part, op: Op, read: list[Token]) -> None:
        self.document, self.part, self.op, self.read = document, part, op, read
        self.span = item_span(document, op)
        line = document.buffer.line_of(self.span.start)
        lead = document.buffer.text(document.buffer.line_start(line), self.span.start)
        self.indent = lead[: len(lead) - len(lead.lstrip())]
        self.newline = line_ending(document) + self.indent
        self.terms = TermPrinter(faithful=True)
        for name in {name for item in nested_items([op]) for name in item.aliases}:
            for alias in part.unit.aliases.get(name, [])[:1]:
                if (
                    alias.value is not None
                    and not isinstance(alias.value, Location)
                    and item_start(alias) < item_start(op)
                ):
                    self.terms.aliases[alias.value] = name

    def actions(self) -> Iterator[Action]:
        form = self.op.form
        # Printing numbers `distinct` attributes afresh, and has no place for a comment.
        if any(token.kind == "comment" or token.text == "distinct" for token in self.read):
            return
        is_generic = self.read[0].text[0] == '"'
        if not is_generic and (edits := self._generic(form.self_describing)):
            yield Action("Rewrite in generic form", edits)
        if is_generic and (edits := self._custom()):
            yield Action("Rewrite in custom form", edits)
        if form.properties is not NO_PROPERTIES and form.name.registered and self._properties(False):
            described = not form.self_describing
            edits = self._replace_properties(described) if is_generic else self._generic(described)
            if edits:
                yield Action(f"Write the properties in {'self-describing' if described else 'plain'} form", edits)

    def _properties(self, described: bool) -> str:
        form = self.op.form
        if form.properties is NO_PROPERTIES:
            return ""
        descriptor, data = self.document.registry.descriptor(form.name), form.properties.data
        attribute = self_describing(descriptor, data) if described else descriptor.to_attribute(data)
        return "" if attribute is None else f"<{self.terms.text(attribute)}>"

    def _replace_properties(self, described: bool) -> tuple[Edit, ...]:
        texts = [token.text for token in self.read]
        first = texts.index(")") + 1
        first = texts.index("]", first) + 1 if texts[first] == "[" else first
        if texts[first] != "<":
            end = self.read[first - 1].end
            return (Edit(Span(end, end), " " + self._properties(described)),)
        start = self.read[first].start
        depth = 0
        for index in range(first, len(texts)):
            # An integer set's `>=` and `<=` stand inside parentheses.
            is_comparison = texts[index + 1 : index + 2] == ["="] and self.read[index + 1].start == self.read[index].end
            depth += 0 if is_comparison else {"<": 1, ">": -1}.get(texts[index], 0)
            if depth == 0:
                return (Edit(Span(start, self.read[index].end), self._properties(described)),)
        return ()

    def _custom(self) -> tuple[Edit, ...]:
        inside = nested_items([self.op])
        text = self.document.buffer.text(self.span.start, self.span.end)
        has_inner_location = any(
            item.location is not None if isinstance(item, Op) else any(getattr(item, "argument_locations", ()))
            for item in inside[1:]
        )
        if ("//" in text and len(inside) > 1) or "distinct" in text or has_inner_location:
            return ()
        if any(item in self.part.unit.syntax_errors or item in self.part.unit.opaque_ops for item in inside):
            return ()
        printed = print_op_custom(self.op, self.document.registry, aliases=self.terms.aliases)
        return () if printed is None else self._whole(printed)

    def _whole(self, printed: str) -> tuple[Edit, ...]:
        return (Edit(self.span, printed.strip().replace("\n", self.newline) + self._location(self.op.location)),)

    def _location(self, location: Location | None) -> str:
        if location is None:
            return ""
        return f" loc({location.name})" if isinstance(location, LocationAlias) else f" {self.terms.text(location)}"

    def _generic(self, described: bool) -> tuple[Edit, ...]:
        """Only the op's own text changes, so what its regions hold keeps its form and its comments."""
        op, form = self.op, self.op.form
        if self._joins_previous(op) or any(self._joins_previous(ending) for ending in _implicit_terminators(op)):
            return ()
        written = written_regions(op)
        if any(region.block_count and region.at == NO_TEXT for region in op.regions):
            return () if written or described else self._with_generated_body()
        if written != [region for region in op.regions if region.at != NO_TEXT]:
            return ()
        text = f"{quoted(op.name)}({', '.join(value.name for value in op.operands)})"
        text += f"[{', '.join(block.label for block in op.successors)}]" if op.successors else ""
        text += f" {self._properties(described)}".rstrip()
        edits: list[Edit] = []
        start = self.read[0].start
        for index, region in enumerate(op.regions):
            text += ", {" if index else " ({"
            if region.at != NO_TEXT:
                opened = self.part.start + region_start(region)
                edits.append(Edit(Span(start, opened), text + self._entry_label(region)))
                edits += self._qualified_names(region)
                start = opened + region.width
                text = self._implicit_terminator(region, start)
            text += "}"
        text += ")" if op.regions else ""
        text += f" {self.terms.text(form.attributes)}" if form.attributes.entries else ""
        text += f" : {self.terms.text(function_type(form.operand_types, form.result_types))}"
        return (*edits, Edit(Span(start, self.span.end), text + self._location(op.location)))

    def _joins_previous(self, op: Op) -> bool:
        """Whether the quoted name of `op` would be read as an optional last part of the op before it."""
        previous = previous_item(op)
        if op.results or not isinstance(previous, Op) or previous.at == NO_TEXT:
            return False
        registry = self.document.registry
        syntax = registry.syntax(previous.form.name)
        text = self.document.own_text(previous)[previous.at :]
        if syntax is None or text.startswith('"'):
            return False
        aliases = self.part.unit.aliases
        scope = AliasScope(lambda name: aliases[name][0].value if aliases.get(name) else None)
        p = OpParser(f"{text}\n{quoted(op.name)}()", token_length(text), registry, scope)
        try:
            # An op's own text has only the braces of its regions.
            for _ in syntax(p, OpState(previous.form.name, len(previous.results))) or ():
                p.expect("{")
                p.expect("}")
        except ParseError:
            return True
        return p.end > len(text)

    def _with_generated_body(self) -> tuple[Edit, ...]:
        printed = print_op(self.op, self.document.registry)
        names = re.findall(r"%generated\w+", printed)
        return () if any(lookup(self.op.parent_region, name) for name in names) else self._whole(printed)

    def _entry_label(self, region: Region) -> str:
        header = region.header
        if region.entry is not header or (region.op_count and not header.arguments):
            return ""
        label = next(label for number in count() if (label := f"^bb{number}") not in region.labels)
        arguments = [
            f"{value.name}: {self.terms.text(value.type)}{self._location(location)}"
            for value, location in zip(header.arguments, header.argument_locations, strict=True)
        ]
        return f"{self.newline}{label}({', '.join(arguments)}):" if arguments else f"{self.newline}{label}:"

    def _implicit_terminator(self, region: Region, brace: int) -> str:
        last = last_item(region)
        if not isinstance(last, Op) or last.at != NO_TEXT:
            return ""
        buffer = self.document.buffer
        starts_line = not buffer.text(buffer.line_start(buffer.line_of(brace)), brace).strip()
        printed = print_op(last, self.document.registry).replace("\n", self.newline + " " * INDENT)
        return ("" if starts_line else self.newline) + " " * INDENT + printed + self.newline

    def _qualified_names(self, region: Region) -> Iterator[Edit]:
        """The generic form gives its regions no default dialect, so `return` becomes `func.return`."""
        outer = self.op.parent_region
        if outer is None or region.default_dialect == outer.default_dialect:
            return
        for op in [op for child in ops_in(region) for op in walk(child) if op.at != NO_TEXT]:
            start = self.document.offset_of(op, op.at)
            spelling = self.document.buffer.text(start, start + len(op.name))
            if op.form.name.dialect == region.default_dialect and spelling != op.name and spelling[0] != '"':
                yield Edit(Span(start, start), f"{region.default_dialect}.")
