"""What the C++ class names in records stand for."""

from dataclasses import dataclass, field
from typing import Any

from irls.importer.records import Record, RecordDump
from irls.specs.kinds import BUILTIN_KINDS


@dataclass
class CppClass:
    """`kind` is `op`, `type`, `attribute`, `builtin`, `interface`, `enum` or `enum_attribute` (an integer)."""

    kind: str
    name: str
    # Of a type or attribute.
    parameters: list[str] = field(default_factory=list)
    # Of an enum: its entry in a pack, and its values by C++ name.
    enum: dict[str, Any] = field(default_factory=dict)
    symbols: dict[str, int] = field(default_factory=dict)
    # Of an interface.
    of_types: bool = False


def qualified(*parts: str) -> str:
    return "::" + "::".join([part.strip(": ") for part in parts if part.strip(": ")])


def bare(class_name: str) -> str:
    return class_name.rpartition("::")[2].strip()


def class_of_op(op: Record) -> str:
    # TableGen takes what precedes the first underscore for the dialect's prefix.
    prefix, _, rest = op.name.partition("_")
    return qualified(op.text("cppNamespace"), rest if prefix and rest else op.name)


def class_of_term(term: Record) -> str:
    return qualified(term.record("dialect").text("cppNamespace"), term.text("cppClassName"))


def class_of_enum(enum: Record) -> str:
    return qualified(enum.text("cppNamespace"), enum.text("className"))


def is_enum(record: Record) -> bool:
    return record.isa("EnumInfo", "EnumAttrInfo")


class ClassIndex:
    def __init__(self) -> None:
        self._classes = {f"::mlir::{name}": CppClass("builtin", name) for name in BUILTIN_KINDS}
        # The classes of types and attributes that have no mnemonic, and the base classes of any.
        self._nameless: set[str] = set()
        self._by_bare_name: dict[str, list[str]] = {name: [f"::mlir::{name}"] for name in BUILTIN_KINDS}

    def add(self, class_name: str, entry: CppClass) -> None:
        if class_name not in self._classes:
            self._classes[class_name] = entry
            self._by_bare_name.setdefault(bare(class_name), []).append(class_name)

    def add_dump(self, dump: RecordDump) -> None:
        for op in dump.instances("Op"):
            self.add(class_of_op(op), CppClass("op", f"{op.record('opDialect').text('name')}.{op.text('opName')}"))
        for term in dump.instances("AttrOrTypeDef"):
            dialect = term.record("dialect").text("name")
            if dialect != "builtin":
                self._nameless.add(qualified(term.text("cppBaseClassName")))
            if dialect != "builtin" and not term.text("mnemonic"):
                self._nameless.add(class_of_term(term))
            elif dialect != "builtin":
                kind = "type" if term.isa("TypeDef") else "attribute"
                parameters = [name for name, _ in term.arguments("parameters")]
                self.add(class_of_term(term), CppClass(kind, f"{dialect}.{term.text('mnemonic')}", parameters))
        for enum in [*dump.instances("EnumInfo"), *dump.instances("EnumAttrInfo")]:
            self._add_enum(enum)
        for interface in dump.instances("Interface"):
            name = interface.text("cppInterfaceName")
            entry = CppClass("interface", name, of_types=interface.isa("TypeInterface"))
            self.add(qualified(interface.text("cppNamespace"), name), entry)

    def _add_enum(self, enum: Record) -> None:
        cases = enum.records("enumerants")
        value_type = enum.optional("valueType")
        width = enum.number("bitwidth") or (value_type.number("bitwidth") if value_type else 0) or 32
        values: list[int] = []
        for case in cases:
            # A negative value leaves the choice to C++, which counts on.
            values.append(case.number("value") if case.number("value") >= 0 else values[-1] + 1 if values else 0)
        entry: dict[str, Any] = {"cases": [[case.text("str"), x] for case, x in zip(cases, values, strict=True)]}
        entry["width"] = width
        if enum.isa("BitEnumBase", "BitEnumAttr"):
            entry["separator"] = enum.fields["separator"]
            entry["groups_first"] = enum.flag("printBitEnumPrimaryGroups")
            entry["quoted"] = enum.fields.get("printBitEnumQuoted", 1) != 0
        symbols = {case.text("symbol"): value for case, value in zip(cases, values, strict=True)}
        name = class_of_enum(enum)
        self.add(name, CppClass("enum", name, [], entry, symbols))
        if enum.flag("genSpecializedAttr"):
            self.add(f"{name}Attr", CppClass("enum_attribute", name, [], entry, symbols))

    def is_nameless(self, name: str) -> bool:
        """Whether a dialect defines the class, or terms derived from it, but gives it no mnemonic."""
        ending = qualified(name)
        return any([full.endswith(ending) or ending.endswith(full) for full in self._nameless if full != "::"])

    def enums_in(self, namespace: str) -> list[CppClass]:
        prefix = qualified(namespace) + "::"
        return [entry for name, entry in self._classes.items() if entry.kind == "enum" and name.startswith(prefix)]

    def find(self, name: str, namespace: str = "") -> CppClass | None:
        """Look `name` up from inside `namespace`, as C++ would, or else take the one class that ends so."""
        scopes = [] if name.strip().startswith("::") else namespace.strip(":").split("::")
        for depth in range(len(scopes), -1, -1):
            found = self._classes.get(qualified(*scopes[:depth], name))
            if found is not None:
                return found
        ending = qualified(name)
        matches = [full for full in self._by_bare_name.get(bare(name), ()) if full.endswith(ending)]
        if len(matches) > 1 and f"::mlir{ending}" in matches:
            matches = [f"::mlir{ending}"]
        return self._classes[matches[0]] if len(matches) == 1 else None
