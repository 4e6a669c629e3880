"""Whole packs from dumps, and their text."""

import json
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, Final

from irls.base.diagnostic import InputError
from irls.importer.classes import ClassIndex
from irls.importer.corrections import add_missing_classes, correct
from irls.importer.cpp_parts import mark_cpp_parts
from irls.importer.entries import Entry, EntryMaker
from irls.importer.records import Record, RecordDump
from irls.specs.packs.pack import FORMAT, IMPORTED_FORMAT, SECTIONS

# Gives the path of the `.td` file that defines a record, if it can.
Locator = Callable[[Record], str | None]

_NAMED_LISTS: Final = ("operands", "results", "attributes", "natives", "regions", "successors", "parameters")
_SHARED_VALUES: Final = ("traits", "relations", "checks", "format", "format_tree")


class PackBuilder:
    """Gathers definitions by dialect. All dumps must be indexed before any is added, as they refer to each other."""

    def __init__(self, documented: bool) -> None:
        self.documented = documented
        self.classes = ClassIndex()
        self.packs: dict[str, Entry] = {}
        self._makers: dict[str, EntryMaker] = {}
        add_missing_classes(self.classes)

    def index(self, dump: RecordDump) -> None:
        self.classes.add_dump(dump)

    def add(self, dump: RecordDump, locate: Locator | None = None) -> None:
        for op in dump.instances("Op"):
            self._add(op, op.record("opDialect"), "ops", op.text("opName"), locate)
        for term in dump.instances("AttrOrTypeDef"):
            if term.record("dialect").text("name") != "builtin" and term.text("mnemonic"):
                section = "types" if term.isa("TypeDef") else "attributes"
                self._add(term, term.record("dialect"), section, term.text("mnemonic"), locate)

    def _add(self, record: Record, dialect: Record, section: str, mnemonic: str, locate: Locator | None) -> None:
        name = dialect.text("name")
        if not name.isidentifier():
            raise InputError(f"`{name}` cannot be the name of a dialect")
        if name not in self.packs:
            version = IMPORTED_FORMAT if self.documented else FORMAT
            self.packs[name] = {"format": version, "dialect": name, **{key: {} for key in SECTIONS}}
            self._makers[name] = EntryMaker(self.classes, self.documented)
            self.packs[name]["enums"] = self._makers[name].enums
            if dialect.text("cppNamespace").strip(":") != "mlir":
                for enum in self.classes.enums_in(dialect.text("cppNamespace")):
                    self._makers[name].use_enum(enum)
        entries = self.packs[name][section]
        if mnemonic in entries:
            return
        maker = self._makers[name]
        entries[mnemonic] = maker.op(record) if section == "ops" else maker.term(record)
        if self.documented:
            mark_cpp_parts(entries[mnemonic], record, self.classes)
        place = record.location()
        path = None if locate is None else locate(record)
        if path is not None and place is not None:
            entries[mnemonic]["source"] = [path, place[1]]

    def finish(self) -> dict[str, Entry]:
        for pack in self.packs.values():
            correct(pack)
        return self.packs


def _compact(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), sort_keys=True)


def _shareable(entries: Iterable[Entry]) -> Iterable[tuple[Any, Any]]:
    """Each place, as a container and a key, whose value may be replaced by an index into `shared`."""
    for entry in entries:
        yield from [(pair, 1) for key in _NAMED_LISTS for pair in entry.get(key, ())]
        yield from [(entry, key) for key in _SHARED_VALUES if key in entry]


def pack_text(pack: Entry) -> str:
    """The same pack always gives the same text: one definition a line, with what repeats stored once."""
    pack = json.loads(_compact(pack))
    places = list(_shareable([entry for section in SECTIONS for entry in pack[section].values()]))
    counts = Counter([_compact(container[key]) for container, key in places])
    shared: dict[str, int] = {}
    for container, key in places:
        text = _compact(container[key])
        if counts[text] > 1 and len(text) > 8:
            container[key] = shared.setdefault(text, len(shared))
    tables = ("enums", *SECTIONS)
    parts = [f"{_compact(key)}: {_compact(value)}" for key, value in pack.items() if key not in tables]
    for table in tables:
        rows = [f"{_compact(key)}: {_compact(value)}" for key, value in pack[table].items()]
        parts.append(f'"{table}": {{' + ",".join([f"\n  {row}" for row in rows]) + "\n}")
    parts.append('"shared": [' + ",".join([f"\n  {text}" for text in shared]) + "\n]")
    return "{\n" + ",\n".join(parts) + "\n}\n"
