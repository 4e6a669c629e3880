"""A typed view of the records in a TableGen dump."""

import json
from collections.abc import Iterator
from typing import Any

from irls.base.diagnostic import InputError


class Record:
    def __init__(self, dump: "RecordDump", name: str) -> None:
        self.dump = dump
        self.name = name
        self.fields: dict[str, Any] = dump.data[name]

    def isa(self, *classes: str) -> bool:
        return any([name in self.fields["!superclasses"] for name in classes])

    @property
    def anonymous(self) -> bool:
        return bool(self.fields.get("!anonymous"))

    def text(self, key: str) -> str:
        value = self.fields.get(key)
        return value.strip() if isinstance(value, str) else ""

    def number(self, key: str) -> int:
        value = self.fields.get(key)
        return value if isinstance(value, int) else 0

    def flag(self, key: str) -> bool:
        return self.number(key) != 0

    def strings(self, key: str) -> list[str]:
        return [value for value in self.fields.get(key) or () if isinstance(value, str)]

    def optional(self, key: str) -> "Record | None":
        value = self.fields.get(key)
        return Record(self.dump, value["def"]) if isinstance(value, dict) and "def" in value else None

    def record(self, key: str) -> "Record":
        found = self.optional(key)
        if found is None:
            raise InputError(f"`{self.name}` has no `{key}`")
        return found

    def records(self, key: str) -> "list[Record]":
        return [Record(self.dump, value["def"]) for value in self.fields.get(key) or ()]

    def arguments(self, key: str) -> "list[tuple[str, Record | str]]":
        """The named arguments of a dag, without the `Arg<...>` or `Res<...>` around them."""
        found: list[tuple[str, Record | str]] = []
        for value, name in (self.fields.get(key) or {}).get("args", ()):
            if isinstance(value, str):
                found.append((name or "", value))
                continue
            record = Record(self.dump, value["def"])
            found.append((name or "", record.record("constraint") if record.isa("OpVariable") else record))
        return found

    def record_arguments(self, key: str) -> "list[tuple[str, Record]]":
        return [(name, value) for name, value in self.arguments(key) if isinstance(value, Record)]

    def innermost(self, key: str) -> "Record":
        """The end of a chain of wrappers, such as `OptionalAttr`, that each name what they wrap by `key`."""
        record = self
        while (inner := record.optional(key)) is not None:
            record = inner
        return record

    def traits(self) -> "list[Record]":
        """Its traits in order, with lists opened and base interfaces added."""
        found: dict[str, Record] = {}
        pending = self.records("traits")[::-1]
        while pending:
            trait = pending.pop()
            if trait.name not in found:
                found[trait.name] = trait
                pending += (trait.records("traits") + trait.records("baseInterfaces"))[::-1]
        return list(found.values())

    def location(self) -> tuple[str, int] | None:
        """The name of the file that defines it, without folders, and the line."""
        places = self.strings("!locs")
        file, _, line = places[0].rpartition(":") if places else ("", "", "")
        return (file, int(line)) if line.isdecimal() else None


class RecordDump:
    def __init__(self, text: bytes) -> None:
        try:
            self.data: dict[str, Any] = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise InputError(f"not JSON: {error}") from None
        if not isinstance(self.data, dict) or not isinstance(self.data.get("!instanceof"), dict):
            raise InputError("not the output of `llvm-tblgen --dump-json`")

    def instances(self, class_name: str) -> Iterator[Record]:
        for name in self.data["!instanceof"].get(class_name, ()):
            yield Record(self, name)
