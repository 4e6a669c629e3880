"""The registry: every dialect that a project can use, given its imported packs and its release of MLIR.

It is what an `MLIRContext` is to dialects. A shipped pack is read when its dialect is first asked about, a
definition is built when its name is, and hand-written code is imported when a `Dialect` first needs it.
"""

import importlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Final

from irls.base.diagnostic import InputError, ParseError
from irls.ir.forms import UNREGISTERED_PROPERTIES, OpForm, OpName
from irls.ir.terms.locations import Location
from irls.ir.terms.term import Attribute, Term, Type
from irls.ir.terms.types import FLOAT_TYPES, I1, I32, I64, INDEX
from irls.specs.dialect import Dialect, packs_in_folders
from irls.specs.dialect_locations import as_location
from irls.specs.enums import EnumSpec
from irls.specs.formats import op_formats, term_formats
from irls.specs.formats.term_compiler import TermFormat
from irls.specs.op_forms import FormMaker
from irls.specs.op_parser import OpState, OpSyntax
from irls.specs.packs.pack import CURRENT_RELEASE, Pack, PackError
from irls.specs.packs.spec_reader import SpecReader, enum_attribute
from irls.specs.plugins import PLUGINS, load_plugins
from irls.specs.properties.names import DescriptorRegistry
from irls.specs.properties.struct import SELF_DESCRIBING, StructDescriptor, UnregisteredDescriptor
from irls.specs.spec import AttributeSpec, OpSpec, TermSpec
from irls.specs.syntax_hooks import OP_SYNTAX
from irls.syntax.aliases import AliasScope
from irls.syntax.memo import TermMemo
from irls.syntax.terms import TermParser

SHIPPED: Final = Path(importlib.import_module("irls.grammar").__path__[0]) / "dialects"

_CURRENT: Final = str(CURRENT_RELEASE)
_COMMON_TYPES: Final[dict[str, Type]] = {"i1": I1, "i32": I32, "i64": I64, "index": INDEX, **FLOAT_TYPES}
_UNREGISTERED: Final = UnregisteredDescriptor()


class Registry:
    """Where packs define the same name, the first folder wins, and shipped packs come last."""

    def __init__(
        self, folders: tuple[Path, ...] = (), release: int = CURRENT_RELEASE, followed: str = _CURRENT
    ) -> None:
        self.folders = folders
        # Whose definitions these are. Only the reader of bytecode asks for those of another release.
        self.release = release
        # The project's `release` setting. It changes no definition, only how far a shipped one is believed.
        self.followed = followed
        self.follows_shipped = followed == _CURRENT
        self.memo = TermMemo()
        self.compiled_formats: dict[TermSpec, TermFormat | None] = {}
        self.descriptors = DescriptorRegistry(self)
        self._problems = list(load_plugins())
        self._all_checked = False
        self._reader = SpecReader(self)
        self._dialects = {"builtin": Dialect("builtin", PLUGINS, None)}
        self._packs: dict[str, list[Pack]] = {}
        self._all_releases: dict[str, list[Pack]] = {}
        self._imported: list[Pack] = []
        self._shipped: dict[str, list[Path]] = {}
        self._ops: dict[str, OpName] = {}
        self._makers: dict[OpName, FormMaker] = {}
        self._syntaxes: dict[OpName, OpSyntax | None] = {}
        self._terms: dict[tuple[str, str, str], TermSpec | None] = {}
        for shipped in dict.fromkeys([str(release), str(CURRENT_RELEASE)]):
            for path in (SHIPPED / shipped).glob("*.json"):
                self._shipped.setdefault(path.stem, []).append(path)
        for path in packs_in_folders():
            self._shipped.setdefault(path.stem, []).append(path)
        for folder in folders:
            if not folder.is_dir():
                self._problems.append(f"{folder}: there is no such folder of dialect packs")
            self._imported += self._opened(sorted(filter(Path.is_file, folder.glob("*.json"))), shipped=False)

    def _opened(self, paths: list[Path], shipped: bool) -> list[Pack]:
        packs: list[Pack] = []
        for path in paths:
            try:
                packs.append(Pack(path, shipped))
            except PackError as error:
                self._problems.append(str(error))
        return packs

    @property
    def problems(self) -> list[str]:
        """What is wrong with the user's packs and plugins, each with its file and key. The rest of them works."""
        if not self._all_checked:
            self._all_checked = True
            for pack in self._imported:
                for mnemonic in pack.sections["ops"]:
                    self.op(f"{pack.dialect}.{mnemonic}")
                for section in ("attributes", "types"):
                    for mnemonic in pack.sections[section]:
                        self._term(section, pack.dialect, mnemonic)
        return list(dict.fromkeys(self._problems))

    # Dialects

    def dialect(self, name: str) -> Dialect:
        """Any name has one, which is empty if nothing is written for it."""
        found = self._dialects.get(name)
        if found is None:
            found = self._dialects[name] = Dialect(name, PLUGINS, self._dialects["builtin"])
        return found

    def packs(self, dialect: str) -> list[Pack]:
        packs = self._packs.get(dialect)
        if packs is None:
            packs = [pack for pack in self._imported if pack.dialect == dialect]
            packs = self._packs[dialect] = packs + self._opened(self._shipped.get(dialect, []), shipped=True)
        return packs

    def dialect_names(self) -> list[str]:
        return sorted({*self._shipped, *[pack.dialect for pack in self._imported]})

    def knows_dialect(self, dialect: str) -> bool:
        return dialect in self._shipped or bool(self.packs(dialect))

    def is_only_imported(self, dialect: str) -> bool:
        """Whether the dialect would be unknown without the project's packs."""
        return dialect not in self._shipped and bool(self.packs(dialect))

    def rejects_unknown_ops(self, dialect: str) -> bool:
        """An import may have missed a root, and a `.td` file cannot say that C++ adds no op and allows no other."""
        packs = self.packs(dialect)
        return bool(packs) and all([pack.shipped and not pack.unknown_ops for pack in packs])

    def _mnemonics(self, section: str, dialect: str) -> list[str]:
        return sorted({mnemonic for pack in self.packs(dialect) for mnemonic in pack.sections[section]})

    def op_names(self, dialect: str) -> list[str]:
        """Whole names, such as `arith.addi`."""
        return [f"{dialect}.{mnemonic}" for mnemonic in self._mnemonics("ops", dialect)]

    def type_names(self, dialect: str) -> list[str]:
        """Mnemonics, such as `ptr`."""
        return self._mnemonics("types", dialect)

    def attribute_names(self, dialect: str) -> list[str]:
        return self._mnemonics("attributes", dialect)

    def _holder(self, section: str, dialect: str, mnemonic: str) -> Pack | None:
        for pack in self.packs(dialect):
            if mnemonic in pack.sections[section]:
                return pack
        return None

    # Ops

    def op(self, name: str) -> OpName:
        """The one `OpName` for `name`, which is an `OpSpec` if a pack has it."""
        found = self._ops.get(name)
        if found is None:
            found = self._ops[name] = self._new_op(name)
        return found

    def _new_op(self, name: str) -> OpName:
        dialect, _, mnemonic = name.partition(".")
        pack = self._holder("ops", dialect, mnemonic)
        try:
            spec = None if pack is None else self._reader.op(name, pack.entry("ops", mnemonic))
        except PackError as error:
            self._problems.append(str(error))
            spec = None
        if spec is None:
            unregistered = OpName(name)
            unregistered.properties_id = UNREGISTERED_PROPERTIES
            return unregistered
        if pack is not None and not pack.shipped and dialect in self._shipped:
            spec.redefines = any([x.shipped and mnemonic in x.sections["ops"] for x in self.packs(dialect)])
            spec.compare_with_shipped = partial(self._compare_with_shipped, spec)
        struct = self._reader.struct(spec)
        if struct.fields:
            spec.properties_id, spec.property_index = struct.type_id, struct.index
            self.descriptors.add(struct)
        self._makers[spec] = FormMaker(spec, struct)
        return spec

    def _compare_with_shipped(self, imported: OpSpec) -> frozenset[str]:
        """Shipped code serves the op as each shipped release defines it, so the closest of those counts."""
        from irls.specs.redefinition import broken_assumptions

        dialect, _, mnemonic = imported.name.partition(".")
        if dialect not in self._all_releases:
            # Of a later release, only the layouts are known.
            older = [path for path in SHIPPED.glob(f"*/{dialect}.json") if int(path.parent.name) < CURRENT_RELEASE]
            paths = sorted({*self._shipped[dialect], *older})
            self._all_releases[dialect] = self._opened(paths, shipped=True)
        entries = [
            pack.entry("ops", mnemonic) for pack in self._all_releases[dialect] if mnemonic in pack.sections["ops"]
        ]
        broken = [broken_assumptions(self._reader.op(imported.name, entry), imported) for entry in entries]
        return min(broken, key=len, default=frozenset())

    def is_imported(self, name: OpName) -> bool:
        """Whether the project's own packs define the op, or are all that says its dialect lacks it."""
        holder = self._holder("ops", name.dialect, name.name.partition(".")[2])
        return any([not pack.shipped for pack in (self.packs(name.dialect) if holder is None else [holder])])

    def has_broken_entry(self, name: OpName) -> bool:
        """Whether a pack has the op, but could not be read, so that the op must not be encoded as unregistered."""
        return not name.registered and self._holder("ops", name.dialect, name.name.partition(".")[2]) is not None

    def _maker(self, name: OpName) -> FormMaker:
        maker = self._makers.get(name)
        if maker is None:
            maker = self._makers[name] = FormMaker(name, _UNREGISTERED)
        return maker

    def descriptor(self, name: OpName) -> StructDescriptor:
        """It has no fields if the op has no properties."""
        return self._maker(name).struct

    def syntax(self, name: OpName) -> OpSyntax | None:
        if name not in self._syntaxes:
            known = (
                op_formats.op_syntax(self, name)
                if isinstance(name, OpSpec)
                else self.dialect(name.dialect).find(OP_SYNTAX, name.name)
            )
            self._syntaxes[name] = known
        return self._syntaxes[name]

    def form(self, state: OpState) -> OpForm:
        """Sort inherent from discardable, fill in defaults, and intern. Raises `InputError` for a bad property."""
        return self._maker(state.name).from_state(state)

    def make_form(
        self,
        name: OpName,
        operand_types: tuple[Type, ...],
        result_types: tuple[Type, ...],
        attributes: dict[str, Attribute],
        data: tuple[object, ...] | None = None,
    ) -> OpForm:
        """Likewise for an op in bytecode, whose record, if it has one, its descriptor has read as `data`."""
        return self._maker(name).from_record(operand_types, result_types, attributes, data)

    def forget_terms(self) -> None:
        """Empty the bounded caches that hold terms of earlier inputs."""
        self.memo.clear()
        self._reader.forget_verdicts()

    # Types, attributes and enums

    def type_spec(self, dialect: str, mnemonic: str) -> TermSpec | None:
        return self._term("types", dialect, mnemonic)

    def attribute_spec(self, dialect: str, mnemonic: str) -> TermSpec | None:
        return self._term("attributes", dialect, mnemonic)

    def _term(self, section: str, dialect: str, mnemonic: str) -> TermSpec | None:
        key = (section, dialect, mnemonic)
        if key not in self._terms:
            pack = self._holder(section, dialect, mnemonic)
            if pack is None:
                return None
            # Stays if the entry is broken, and ends a default that refers to its own definition.
            self._terms[key] = None
            try:
                self._terms[key] = self._reader.term(mnemonic, section == "types", pack.entry(section, mnemonic))
            except PackError as error:
                self._problems.append(str(error))
        return self._terms[key]

    def enum(self, name: str, dialect: str = "") -> EnumSpec | None:
        """By the end of its C++ name, such as `arith::CmpIPredicate`. Naming its dialect spares a search."""
        ending = "::" + name.lstrip(":")
        for candidate in [dialect] if dialect else self.likely_dialects(name):
            for pack in self.packs(candidate):
                for full in pack.sections["enums"]:
                    if full.endswith(ending):
                        try:
                            return pack.enum(full)
                        except PackError as error:
                            self._problems.append(str(error))
        return None

    def likely_dialects(self, class_name: str) -> list[str]:
        """All dialects, with those first that a C++ name's namespaces suggest."""
        namespaces = class_name.lower().split("::")
        return sorted(self.dialect_names(), key=lambda dialect: dialect not in namespaces)

    def enum_attribute(self, spec: AttributeSpec, value: int) -> Attribute | None:
        return None if spec.enum is None else enum_attribute(self, spec.enum, spec.term, value)

    def parse_type(self, p: TermParser, dialect: str) -> Type | None:
        return term_formats.parse_type(self, p, dialect)

    def parse_attribute(self, p: TermParser, dialect: str, type: Type | None) -> Attribute | None:
        if dialect == SELF_DESCRIBING:
            return self.descriptors.parse_self_describing(p)
        return term_formats.parse_attribute(self, p, dialect, type)

    def as_location(self, term: Term) -> Location | None:
        return as_location(self, term)

    def build_term(self, spec: TermSpec, parameters: dict[str, object]) -> Term | None:
        return term_formats.build_term(self, spec, parameters)

    def read_type(self, text: str, *parts: Type) -> Type | None:
        """The type that all of `text` spells, or None. In it, `!_0`, `!_1`... stand for `parts`."""
        found = _COMMON_TYPES.get(text) or self._read(text, lambda p: p.type(), parts)
        return found if isinstance(found, Type) else None

    def read_attribute(self, text: str) -> Attribute | None:
        found = self._read(text, lambda p: p.attribute())
        return found if isinstance(found, Attribute) else None

    def _read(self, text: str, rule: Callable[[TermParser], Term], parts: tuple[Type, ...] = ()) -> Term | None:
        aliases = AliasScope()
        aliases.defined.update({f"!_{index}": part for index, part in enumerate(parts)})
        parser = TermParser(text, 0, self, aliases)
        try:
            term = rule(parser)
        except ParseError as error:
            if error.code == "limit":
                raise InputError(f"cannot read `{text[:40]}...`: {error.message}") from None
            return None
        return None if parser.peek() else term


_LOADED: Final[dict[tuple[tuple[Path, ...], int, str], tuple[object, Registry]]] = {}


def _stamp(folders: tuple[Path, ...]) -> object:
    stamps: list[tuple[Path, int, int]] = []
    for path in [path for folder in folders for path in (folder, *sorted(folder.glob("*.json")))]:
        try:
            status = path.stat()
        except OSError:
            continue
        stamps.append((path, status.st_mtime_ns, status.st_size))
    return stamps


def load_registry(folders: tuple[Path, ...] = (), release: int = CURRENT_RELEASE, followed: str = _CURRENT) -> Registry:
    """The same registry as last time, unless a pack in `folders` has changed since."""
    stamp = _stamp(folders)
    known = _LOADED.get((folders, release, followed))
    if known is None or known[0] != stamp:
        known = _LOADED[folders, release, followed] = (stamp, Registry(folders, release, followed))
    return known[1]
