"""What surrounds the ops in a printed file: aliases before them, and resources after them."""

from typing import Final

from irls.base.diagnostic import InputError
from irls.base.patterns import regex
from irls.ir.terms.attributes import DialectAttr, OpaqueAttr
from irls.ir.terms.locations import (
    UNKNOWN_LOCATION,
    CallSiteLocation,
    DialectLocation,
    FileLocation,
    FusedLocation,
    Location,
    NameLocation,
)
from irls.ir.terms.subterms import subterms
from irls.ir.terms.term import Term, Type
from irls.ir.terms.types import OpaqueType
from irls.ir.unit import Blob, Resource, Unit
from irls.printer.expansion import Expansion
from irls.printer.literals import keyword_or_string, quoted
from irls.printer.terms import TermPrinter

_ALIAS_USE: Final = regex(r"[#!][A-Za-z0-9$_-]++(?![.<])")
_LONGEST_FILE_IN_PLACE: Final = 200


class FileTerms:
    """Prints the terms of one file so that they parse back as they are.

    Nested locations and debug information form deep graphs with much sharing, so they get aliases.
    """

    def __init__(self, unit: Unit | None) -> None:
        self.unit = unit
        self.expansion = Expansion()
        self.printer = TermPrinter(faithful=True, expansion=self.expansion)
        # The aliases defined so far, by name.
        self.named: dict[str, Term] = {}
        self._counts: dict[str, int] = {}
        self._definitions: list[str] = []
        self._seen: set[Term] = set()
        # The source's own aliases that had to be kept.
        self._reserved: set[str] = set()
        # Whether `file:line:column` stands where it is used, and the quoted names of such files.
        self.positions_in_place = False
        self._files: dict[str, str] = {}

    def text(self, term: Term) -> str:
        self.declare(term)
        return self.printer.text(term)

    def location(self, location: Location) -> str:
        """`loc(...)`, as it follows an op or argument."""
        if self.positions_in_place and isinstance(location, FileLocation) and len(location.numbers) == 2:
            file = self._files.get(location.file)
            if file is None:
                file = self._files[location.file] = quoted(location.file)
            if len(file) <= _LONGEST_FILE_IN_PLACE:
                return f"loc({file}:{location.numbers[0]}:{location.numbers[1]})"
        if self.unit is not None:
            location = self.unit.resolve(location) or UNKNOWN_LOCATION
        text = self.text(location)
        return f"loc({text})" if location in self.printer.aliases else text

    def declare(self, root: Term) -> None:
        """Define the aliases that `root` needs, innermost first. A lone op has nowhere to define any."""
        if root in self._seen or self.unit is None:
            return
        stack = [(root, False)]
        while stack:
            term, finished = stack.pop()
            if finished:
                self._define(term)
            elif term not in self._seen:
                self._seen.add(term)
                stack.append((term, True))
                stack += [(inner, False) for inner in subterms(term)[::-1]]

    def header(self) -> str:
        return "".join(self._definitions)

    def alias_stem(self, term: Term) -> str:
        """What the term's alias starts with, or "" to print it in place."""
        # After an op, `loc(#dialect<...>)` would be read as the alias `#dialect`.
        if isinstance(term, (CallSiteLocation, FusedLocation, DialectLocation)):
            return "loc"
        if isinstance(term, NameLocation) and term.child is not UNKNOWN_LOCATION:
            return "loc"
        if not isinstance(term, DialectAttr) or not term.mnemonic.startswith("di_"):
            return ""
        # Without a body in angle brackets, it parses only inside the attribute that holds it.
        return term.mnemonic if term.pieces and str(term.pieces[0]).startswith("<") else ""

    def _define(self, term: Term) -> None:
        if isinstance(term, (OpaqueAttr, OpaqueType)) and not term.exact:
            self._keep_aliases(term.body)
        elif isinstance(term, DialectLocation) and isinstance(term.attribute, OpaqueAttr):
            # Only a tool that knows the dialect takes it for a location, and that one reads its body.
            self._keep_aliases(term.attribute.body)
        stem = self.alias_stem(term)
        if stem:
            name = self._fresh_name(("!" if isinstance(term, Type) else "#") + stem, term)
            self._definitions.append(f"{name} = {self.expansion.spend(self.printer.definition(term))}\n")
            self.printer.aliases[term] = name
            self.named[name] = term

    def _fresh_name(self, stem: str, term: Term) -> str:
        while True:
            number = self._counts[stem] = self._counts.get(stem, -1) + 1
            name = f"{stem}{number or ''}"
            if name not in self.named and name not in self._reserved and not self._may_be_needed(name, term):
                return name

    def _may_be_needed(self, name: str, term: Term) -> bool:
        """Whether the source means something else by `name`, which a term of unknown syntax may mention."""
        definitions = None if self.unit is None else self.unit.aliases.get(name)
        return bool(definitions and definitions[0].value is not term and not isinstance(term, Location))

    def _keep_aliases(self, body: str) -> None:
        """A body that we cannot parse, but MLIR can, still needs the aliases that it names."""
        if self.unit is None:
            return
        stack = [(name, False) for name in _ALIAS_USE.findall(body)]
        while stack:
            name, finished = stack.pop()
            value = self.unit.aliases[name][0].value if self.unit.aliases.get(name) else None
            if value is None or self.named.get(name) is value:
                continue
            if name in self.named:
                raise InputError(f"cannot print a term of unknown syntax that refers to `{name}`")
            if finished:
                self._definitions.append(f"{name} = {self.printer.text(value)}\n")
            elif name not in self._reserved:
                self._reserved.add(name)
                stack.append((name, True))
                stack += [(inner, False) for inner in _ALIAS_USE.findall(TermPrinter().text(value))]


def resources_text(resources: list[Resource]) -> str:
    """The `{-# ... #-}` section, or "" if there are no resources."""
    sections: list[str] = []
    for external in (False, True):
        groups: dict[str, list[str]] = {}
        for resource in resources:
            if resource.external == external:
                entry = f"      {keyword_or_string(resource.key)}: {_resource_value(resource.value)}"
                groups.setdefault(resource.group, []).append(entry)
        listed = [
            f"    {keyword_or_string(name)}: {{\n" + ",\n".join(group) + "\n    }" for name, group in groups.items()
        ]
        if listed:
            sections.append(f"  {'external' if external else 'dialect'}_resources: {{\n" + ",\n".join(listed) + "\n  }")
    return "\n{-#\n" + ",\n".join(sections) + "\n#-}\n" if sections else ""


def _resource_value(value: Blob | bool | str) -> str:
    if isinstance(value, Blob):
        return f'"0x{value.alignment.to_bytes(4, "little").hex().upper()}{value.data.hex().upper()}"'
    if isinstance(value, str):
        return quoted(value)
    return "true" if value else "false"
