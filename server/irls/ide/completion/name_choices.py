"""For completion: the names that the file defines. These are values, blocks, symbols and aliases."""

from collections.abc import Iterator

from irls.analysis.symbols import SymbolTables
from irls.base.job import Job
from irls.ide.completion.choice import CHOICE_LIMIT, Choice
from irls.ide.completion.scope import operand_test, values_in_scope
from irls.ide.completion.typing_place import TypingPlace
from irls.ide.cursor import symbol_of
from irls.ir.core import Value
from irls.ir.handles import FunctionHandle
from irls.ir.terms.attributes import symbol_ref_attr
from irls.ir.terms.locations import Location
from irls.ir.terms.types import UNKNOWN_TYPE
from irls.printer.terms import short_text, symbol_text


def value_choices(place: TypingPlace) -> Job[list[Choice]]:
    suits = operand_test(place)
    letters = place.prefix[1:]
    fitting: list[Value] = []
    others: list[Value] = []
    for count, value in enumerate(values_in_scope(place), 1):
        if letters in value.name:
            if suits is None or suits(value.type):
                fitting.append(value)
            elif len(others) < CHOICE_LIMIT:
                others.append(value)
        if len(fitting) == CHOICE_LIMIT:
            break
        if count % 512 == 0:
            yield
    chosen = (fitting + others)[:CHOICE_LIMIT]
    return [Choice(v.name, "value", "" if v.type is UNKNOWN_TYPE else short_text(v.type)) for v in chosen]


def block_choices(place: TypingPlace) -> Iterator[Choice]:
    blocks = [block for block in place.region.labels.values() if block is not place.region.entry]
    return (Choice(b.label, "block", ", ".join(short_text(a.type) for a in b.arguments)) for b in blocks)


def symbol_choices(place: TypingPlace) -> Iterator[Choice]:
    user, tables = place.item or place.region.header, SymbolTables()
    found = tables.visible(user)
    if place.back(1) == "::":
        path = symbol_of(user, list(place.before), len(place.before) - 2)[0]
        table = tables.resolve(user, symbol_ref_attr(path[0], path[1:])) if path else None
        regions = () if table is None else table.regions
        found = {name: ops[0] for region in regions for name, ops in tables.of(region).definitions.items()}
    is_call = place.spec is not None and place.spec.has("CallOpInterface")
    for name, op in sorted(found.items(), key=lambda pair: (FunctionHandle.of(pair[1]) is not None) != is_call):
        function = FunctionHandle.of(op)
        if op is not place.item:
            yield Choice(
                symbol_text(name), "symbol", short_text(function.type) if function and function.type else op.name
            )


def alias_choices(place: TypingPlace, sigil: str) -> Iterator[Choice]:
    in_location = any(index and place.before[index - 1].text == "loc" for index in place.brackets)
    for name, (alias, *_) in place.part.unit.aliases.items():
        if name[0] == sigil and alias is not place.item and isinstance(alias.value, Location) == in_location:
            if in_location and place.prefix[1:] not in name:
                continue
            detail = "" if alias.value is None or in_location else short_text(alias.value)
            yield Choice(name, "type" if sigil == "!" else "attribute", detail)
