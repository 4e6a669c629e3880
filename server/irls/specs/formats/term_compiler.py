"""The declarative format of a type or attribute, compiled to a reader of its parameters and a printer of its text.

Bytecode stores that text, so the printer puts every space where MLIR's generated one does.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from irls.base.diagnostic import InputError
from irls.base.wording import in_backticks
from irls.ir.terms.term import Pieces, Term, Type
from irls.ir.terms.types import NONE
from irls.specs.formats.language import Element, Spacing, anchor_of, elements_of, is_keyword, significant
from irls.specs.formats.parameters import StrippedReader, parameter_syntax
from irls.specs.spec import ParameterSpec, TermSource, TermSpec
from irls.specs.syntax_hooks import PARAMETER_SYNTAX, TERM_DIRECTIVE, TERM_DIRECTIVE_PRINTER
from irls.syntax.terms import TermParser


class _Values:
    def __init__(self, values: dict[str, object]) -> None:
        self.values = values
        # The text of the parameters that a hand-written syntax read.
        self.texts: dict[str, Pieces] = {}
        self.written_type: Type | None = None


_Read: TypeAlias = Callable[[TermParser, _Values], None]
_Print: TypeAlias = Callable[[_Values, list[str | Term]], None]


class _Unprintable(Exception):
    """A parameter's text is known only from reading it."""


class TermFormat:
    def __init__(self, spec: TermSpec, terms: TermSource, read_stripped: StrippedReader) -> None:
        self.spec = spec
        self.terms = terms
        self.dialect = terms.dialect(spec.dialect)
        self.read_stripped = read_stripped
        self.parameters = {parameter.name: parameter for parameter in spec.parameters}
        self.defaults = {parameter.name: parameter.default for parameter in spec.parameters}
        self.self_type = next((parameter for parameter in spec.parameters if parameter.self_type), None)
        # What only C++ has, as phrases. The format is of no use unless this is empty.
        self.missing: list[str] = []
        if spec.format is None and (spec.custom_syntax or spec.parameters):
            self.missing.append("its C++ parser")
        elements = elements_of(spec.format, spec.format_tree)
        self._read = self._readers(elements)
        self._print = self._printers(elements, Spacing())

    def parse(self, p: TermParser, type_: Type | None) -> Term:
        found = _Values(dict(self.defaults))
        found.written_type = type_
        if self.self_type is not None:
            if type_ is not None:
                found.values[self.self_type.name] = type_
            elif not self.self_type.optional:
                raise p.error(f"`#{self.spec.name}` needs `: type` after it", max(p.end - 1, 0))
        self._read(p, found)
        return self._make(found)

    def build(self, parameters: dict[str, object], texts: dict[str, Pieces]) -> Term | None:
        found = _Values({**self.defaults, **parameters})
        found.texts.update(texts)
        try:
            return self._make(found)
        except _Unprintable:
            return None

    def _make(self, found: _Values) -> Term:
        spec = self.spec
        written: list[str | Term] = []
        self._print(found, written)
        pieces = _merged(written)
        if spec.is_type:
            return spec.definition.type(spec.dialect, spec.mnemonic, pieces, found.values)
        typed = self.self_type is not None or "TypedAttrInterface" in spec.traits or "TypedAttr" in spec.traits
        own = found.values.get("type" if self.self_type is None else self.self_type.name) if typed else None
        if typed and own is None and spec.imported:
            # C++ works its type out, and MLIR prints that after it.
            own = found.written_type
        type_ = own if isinstance(own, Type) and own is not NONE else None
        return spec.definition.attribute(spec.dialect, spec.mnemonic, pieces, found.values, type_)

    def _parameter(self, element: Element) -> ParameterSpec:
        """The parameter of a variable, or the one that a directive binds."""
        bound = [child for child in element.children if child.kind == "variable"] or [element]
        if bound[0].text not in self.parameters:
            raise InputError(f"`${bound[0].text}` is not a parameter")
        return self.parameters[bound[0].text]

    def _members(self, element: Element) -> list[Element]:
        """The variables and directives that `params` or `struct` lists."""
        if element.kind == "params" or [child.kind for child in element.children] == ["params"]:
            return [Element("variable", spec.name) for spec in self.spec.parameters if not spec.self_type]
        return list(element.children)

    def _presence(self, element: Element) -> Callable[[_Values], bool]:
        """Whether any parameter of `element` must be printed."""
        if element.kind in ("params", "struct"):
            specs = [self._parameter(member) for member in self._members(element)]
        else:
            specs = [self._parameter(e) for e in (element, *element.children) if e.kind == "variable"]
        if not any(spec.optional for spec in specs):
            return lambda found: True
        return lambda found: any(spec.optional and found.values[spec.name] != spec.default for spec in specs)

    # Reading

    def _readers(self, elements: Sequence[Element]) -> _Read:
        steps = [self._reader(element) for element in significant(elements)]

        def read(p: TermParser, found: _Values) -> None:
            for step in steps:
                step(p, found)

        return read

    def _reader(self, element: Element) -> _Read:
        kind, text = element.kind, element.text
        if kind == "literal":
            return (lambda p, found: p.expect_keyword(text)) if is_keyword(text) else (lambda p, found: p.expect(text))
        if kind == "variable":
            return self._variable(element)[0]
        if kind == "custom":
            return self._directive(element)[0]
        if kind == "params":
            return self._list_reader(self._members(element))
        if kind == "struct":
            return self._struct_reader(self._members(element))
        if kind == "group":
            return self._group_reader(element)
        raise InputError(f"`{kind}` has no place in the format of a type or attribute")

    def _list_reader(self, members: list[Element]) -> _Read:
        steps = [(self._reader(member), self._parameter(member)) for member in members]
        last_required = max([index for index, (_, spec) in enumerate(steps) if not spec.optional], default=0)

        def read(p: TermParser, found: _Values) -> None:
            took_text = False
            for index, (step, _) in enumerate(steps):
                if took_text and index <= last_required:
                    p.expect(",")
                elif took_text and not p.accept(","):
                    return
                before = p.pos
                step(p, found)
                took_text = p.pos != before

        return read

    def _struct_reader(self, members: list[Element]) -> _Read:
        steps = {self._parameter(member).name: self._reader(member) for member in members}
        required = [name for name in steps if not self.parameters[name].optional]

        def read(p: TermParser, found: _Values) -> None:
            if not required and not p.peek_keyword():
                return
            seen: set[str] = set()
            # With no optional member, a comma after the last one belongs to what follows.
            while not seen or (not len(seen) == len(required) == len(steps) and p.accept(",")):
                key = p.peek_keyword()
                if key in seen:
                    raise p.error(f"`{key}` is given twice")
                if key not in steps:
                    raise p.expected(
                        in_backticks([name for name in steps if name not in seen][:8], " or ") or "no more"
                    )
                seen.add(p.keyword())
                p.expect("=")
                steps[key](p, found)
            for name in required:
                if name not in seen:
                    raise p.expected(f"`, {name} = ...`")

        return read

    def _group_reader(self, group: Element) -> _Read:
        first, *rest = significant(group.children)
        then, otherwise = self._readers(rest), self._readers(group.otherwise)
        head = self._reader(first)
        text = first.text if first.kind == "literal" else ""

        def read(p: TermParser, found: _Values) -> None:
            before = p.pos
            if not text or (p.at_keyword(text) if is_keyword(text) else p.at(text)):
                head(p, found)
            (then if p.pos != before else otherwise)(p, found)

        return read

    # Parameters and directives, both ways

    def _variable(self, element: Element) -> tuple[_Read, _Print]:
        spec = self._parameter(element)
        name = spec.name
        written = self.dialect.find(PARAMETER_SYNTAX, f"{self.spec.name}:{name}")
        syntax = parameter_syntax(spec, self.terms, self.read_stripped, element.qualified)
        if written is None and syntax is None:
            written = self.dialect.find_or_shared(PARAMETER_SYNTAX, spec.storage)
            if written is None:
                self.missing.append(f"the syntax of its parameter `{name}`")

        def read(p: TermParser, found: _Values) -> None:
            if written is not None:
                found.values[name], found.texts[name] = written(p)
            elif syntax is not None:
                value = syntax.parse(p)
                found.values[name] = spec.default if value is None else value

        def print_(found: _Values, out: list[str | Term]) -> None:
            if name in found.texts:
                out += found.texts[name]
            elif written is None and syntax is not None:
                out += syntax.print(found.values[name])
            else:
                raise _Unprintable

        return read, print_

    def _directive(self, element: Element) -> tuple[_Read, _Print]:
        parse = self.dialect.find_or_shared(TERM_DIRECTIVE, element.text)
        show = self.dialect.find_or_shared(TERM_DIRECTIVE_PRINTER, element.text)
        if parse is None or show is None:
            self.missing.append(f"the directive `custom<{element.text}>`")
        arguments = [child.children[0] if child.kind == "ref" else child for child in element.children]
        bound = [(i, self._parameter(e).name) for i, e in enumerate(element.children) if e.kind == "variable"]

        def values_of(found: _Values) -> list[object]:
            return [found.values[e.text] if e.kind == "variable" else e.text for e in arguments]

        def read(p: TermParser, found: _Values) -> None:
            values = values_of(found)
            if parse is not None:
                parse(p, values)
            found.values.update({name: values[index] for index, name in bound})

        return read, lambda found, out: out.extend(() if show is None else show(values_of(found)))

    # Printing

    def _printers(self, elements: Sequence[Element], spacing: Spacing) -> _Print:
        steps = [self._printer(element, spacing) for element in elements]

        def print_(found: _Values, out: list[str | Term]) -> None:
            for step in steps:
                step(found, out)

        return print_

    def _printer(self, element: Element, spacing: Spacing) -> _Print:
        kind = element.kind
        if kind in ("literal", "space"):
            text = spacing.literal(element.text) if kind == "literal" else spacing.whitespace(element.text)
            return lambda found, out: out.append(text)
        if kind == "group":
            anchor, picks_first = anchor_of(element)
            anchored = self._presence(anchor)
            then = self._printers(element.children, spacing.copy())
            otherwise = self._printers(element.otherwise, spacing)
            return lambda found, out: (then if anchored(found) == picks_first else otherwise)(found, out)
        space = spacing.before_value()
        members = self._members(element) if kind in ("params", "struct") else [element]
        # On its own, a directive is printed even if its parameters are absent.
        steps = [
            (
                f"{self._parameter(member).name} = " if kind == "struct" else "",
                None if kind == "custom" else self._presence(member),
                (self._directive(member) if member.kind == "custom" else self._variable(member))[1],
            )
            for member in members
        ]

        def print_(found: _Values, out: list[str | Term]) -> None:
            separator = space
            for label, present, step in steps:
                if present is None or present(found):
                    out.append(separator + label)
                    step(found, out)
                    separator = ", "

        return print_


def _merged(pieces: list[str | Term]) -> Pieces:
    """With neighbouring strings joined, so that equal text gives equal pieces however it was put together."""
    merged: list[str | Term] = []
    for piece in pieces:
        last = merged[-1] if merged else None
        if isinstance(piece, str) and isinstance(last, str):
            merged[-1] = last + piece
        elif piece:
            merged.append(piece)
    return tuple(merged)
