"""What surrounds the ops in a printed file: aliases before them, and resources after them."""

import re
from typing import Final

from irls.ir.attributes import DialectAttr, OpaqueAttr
from irls.ir.locations import UNKNOWN_LOCATION, CallSiteLocation, FusedLocation, Location, NameLocation
from irls.ir.subterms import subterms
from irls.ir.terms import Term
from irls.ir.types import OpaqueType
from irls.ir.unit import Blob, Resource, Unit
from irls.printer.literals import keyword_or_string, quoted
from irls.printer.terms import TermPrinter

_ALIAS_USE: Final = re.compile(r"[#!][A-Za-z0-9$_-]++(?![.<])")


class FileTerms:
    """Prints the terms of one file so that they parse back as they are.

    Nested locations and debug information form deep graphs with much sharing, so they get aliases.
    """

    def __init__(self, unit: Unit | None) -> None:
        self.unit = unit
        self.printer = TermPrinter(faithful=True)
        self._definitions: list[str] = []
        self._seen: set[Term] = set()
        self._kept_aliases: set[str] = set()

    def text(self, term: Term) -> str:
        self.declare(term)
        return self.printer.text(term)

    def location(self, location: Location) -> str:
        """`loc(...)`, as it follows an op or argument."""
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

    def _define(self, term: Term) -> None:
        if isinstance(term, (OpaqueAttr, OpaqueType)) and not term.exact:
            self._keep_aliases(term.body)
        stem = _alias_stem(term)
        if stem:
            name = f"#{stem}{len(self._definitions)}"
            while self.unit is not None and name in self.unit.aliases:
                name += "_"
            self._definitions.append(f"{name} = {self.printer.definition(term)}\n")
            self.printer.aliases[term] = name

    def _keep_aliases(self, body: str) -> None:
        """A body that we cannot parse, but MLIR can, still needs the aliases that it names."""
        if self.unit is None:
            return
        stack = [(name, False) for name in _ALIAS_USE.findall(body)]
        while stack:
            name, finished = stack.pop()
            value = self.unit.aliases[name][0].value if self.unit.aliases.get(name) else None
            if value is not None and finished:
                self._definitions.append(f"{name} = {self.printer.text(value)}\n")
            elif value is not None and name not in self._kept_aliases:
                self._kept_aliases.add(name)
                stack.append((name, True))
                stack += [(inner, False) for inner in _ALIAS_USE.findall(TermPrinter().text(value))]


def _alias_stem(term: Term) -> str:
    if isinstance(term, (CallSiteLocation, FusedLocation)):
        return "loc"
    if isinstance(term, NameLocation) and term.child is not UNKNOWN_LOCATION:
        return "loc"
    return term.mnemonic if isinstance(term, DialectAttr) and term.mnemonic.startswith("di_") else ""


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
