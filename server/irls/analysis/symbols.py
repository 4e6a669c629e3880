"""Symbols: which op a reference names, and which ops refer to a symbol.

An op whose definition we lack may be a symbol table or not, so a lookup tries its regions and
then goes on outwards.
"""

from irls.ir.core import Item, Op, Region
from irls.ir.forms import OpForm
from irls.ir.handles import symbol_name
from irls.ir.runs import precedes
from irls.ir.terms.attributes import ArrayAttr, DialectAttr, DictionaryAttr, SymbolRefAttr
from irls.ir.terms.term import Stripped, Term
from irls.ir.traits import SYMBOL_TABLE
from irls.ir.unit import is_unread
from irls.ir.walk import walk


def may_be_table(op: Op) -> bool:
    return op.has(SYMBOL_TABLE) or op.form.opaque or not op.form.name.registered


class SymbolTable:
    """The named ops directly in one region."""

    def __init__(self, region: Region) -> None:
        self.definitions: dict[str, list[Op]] = {}
        # Text that we could not read, which may define any name.
        self.unread: set[Item] = set()
        self._first: dict[str, Op] = {}
        for run in region.runs:
            for item in run.items:
                self.add(item)

    def add(self, item: Item) -> None:
        name = symbol_name(item) if isinstance(item, Op) else None
        if name is not None and isinstance(item, Op):
            same = self.definitions.setdefault(name, [])
            if item not in same:
                same.append(item)
            self._first.pop(name, None)
        if is_unread(item):
            self.unread.add(item)

    def remove(self, item: Item) -> None:
        self.unread.discard(item)
        name = symbol_name(item) if isinstance(item, Op) else None
        if name is not None and isinstance(item, Op) and item in self.definitions.get(name, []):
            self.definitions[name].remove(item)
            self._first.pop(name, None)
            if not self.definitions[name]:
                del self.definitions[name]

    def get(self, name: str) -> Op | None:
        """The first definition of `name` in the text."""
        first = self._first.get(name)
        if first is None:
            for op in self.definitions.get(name, []):
                if first is None or precedes(op, first):
                    first = self._first[name] = op
        return first


class Resolution:
    """`path` has the op for each leading name of a reference that resolves."""

    def __init__(self, path: list[Op], target: Op | None, certain: bool) -> None:
        self.path = path
        self.target = target
        # False if text that we could not read, or a second definition, may change the answer.
        self.certain = certain


class SymbolTables:
    """Tables built on demand. Make a new one after an edit, unless you keep `built` current."""

    def __init__(self) -> None:
        self.built: dict[Region, SymbolTable] = {}

    def of(self, region: Region) -> SymbolTable:
        table = self.built.get(region)
        if table is None:
            table = self.built[region] = SymbolTable(region)
        return table

    def scopes(self, user: Item) -> list[Region]:
        """The regions in which a reference from `user` is looked up, innermost first."""
        found: list[Region] = []
        region = user.parent_region
        while region is not None and region.owner is not None:
            owner = region.owner
            if may_be_table(owner):
                found.append(region)
                if owner.has(SYMBOL_TABLE):
                    break
            region = owner.parent_region
        return found

    def visible(self, user: Item) -> dict[str, Op]:
        """The symbols that `user` can name without a `::`."""
        found: dict[str, Op] = {}
        for region in self.scopes(user):
            table = self.of(region)
            for name in table.definitions:
                op = table.get(name)
                if op is not None:
                    found.setdefault(name, op)
        return found

    def lookup(self, user: Item, reference: SymbolRefAttr) -> Resolution:
        path: list[Op] = []
        regions = self.scopes(user)
        certain = True
        for name in (reference.root, *reference.nested):
            found: Op | None = None
            for region in regions:
                table = self.of(region)
                found = table.get(name)
                if found is not None:
                    certain = certain and len(table.definitions[name]) == 1 and not found.form.opaque
                    break
                # An opaque op may hold any symbol, and so may unread text in a table.
                owner = region.owner
                if owner is None or owner.form.opaque or (table.unread and owner.has(SYMBOL_TABLE)):
                    certain = False
            if found is None:
                return Resolution(path, None, certain)
            path.append(found)
            regions = list(found.regions) if may_be_table(found) else []
        return Resolution(path, path[-1], certain)

    def resolve(self, user: Item, reference: SymbolRefAttr) -> Op | None:
        return self.lookup(user, reference).target


def resolve(user: Item, reference: SymbolRefAttr) -> Op | None:
    """The op that `reference` names when `user` holds it. For many lookups, keep a `SymbolTables`."""
    return SymbolTables().resolve(user, reference)


def references(form: OpForm) -> list[SymbolRefAttr]:
    """The symbol references among an op's properties and attributes, at any depth."""
    found: list[SymbolRefAttr] = []
    pending = [term for term in (*form.properties.data, form.attributes) if isinstance(term, Term)][::-1]
    seen: set[Term] = set()
    while pending:
        term = pending.pop()
        if term in seen:
            continue
        seen.add(term)
        if isinstance(term, SymbolRefAttr):
            found.append(term)
        elif isinstance(term, ArrayAttr):
            pending += term.elements[::-1]
        elif isinstance(term, DictionaryAttr):
            pending += list(term.entries.values())[::-1]
        elif isinstance(term, DialectAttr):
            pending += [piece for piece in term.pieces[::-1] if isinstance(piece, Term)]
        elif isinstance(term, Stripped):
            pending.append(term.term)
    return found


def users(root: Op, symbol: Op) -> list[tuple[Op, SymbolRefAttr]]:
    """The references under `root` that name `symbol`, or something inside it. This walks all of `root`."""
    name = symbol_name(symbol)
    tables = SymbolTables()
    candidates: dict[OpForm, list[SymbolRefAttr]] = {}
    found: list[tuple[Op, SymbolRefAttr]] = []
    for op in walk(root):
        held = candidates.get(op.form)
        if held is None:
            held = candidates[op.form] = [r for r in references(op.form) if r.root == name or name in r.nested]
        found += [(op, reference) for reference in held if symbol in tables.lookup(op, reference).path]
    return found
