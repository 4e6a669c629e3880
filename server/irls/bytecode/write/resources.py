"""Writes resources: the builtin dialect's blobs that the IR uses, and all external ones.

In the layout the dialect's come first, so that their rows are the indices that attributes use.
"""

from irls.bytecode import versions
from irls.bytecode.layout import RESOURCES, STRINGS, ByteLayout, StoredResource, node
from irls.bytecode.refusal import Refusal
from irls.bytecode.varint import BYTES, varint
from irls.bytecode.write.pools import Pools
from irls.bytecode.write.sink import Sink
from irls.ir.findings import Place
from irls.ir.unit import Blob, Resource, Unit


class ResourceSections:
    def __init__(self, unit: Unit, used: list[str], elide: bool, pools: Pools, layout: ByteLayout) -> None:
        self.directory = Sink()
        self.data = Sink()
        self.alignment = 1
        self._elide = elide
        self._pools = pools
        self._layout = layout
        self._blobs: dict[str, Blob] = {}
        self._external: dict[str, list[Resource]] = {}
        for section in unit.metadata:
            for name in section.external_groups:
                self._external.setdefault(name, [])
            for resource in section.resources:
                self._sort(resource, Place(section))
        keys = [key for key in used if key in self._blobs] + [key for key in used if key not in self._blobs]
        self.indices = {key: index for index, key in enumerate(keys)}
        rows = len(keys) + sum([len(group) for group in self._external.values()])
        layout.tables[RESOURCES].references.extend([0] * rows)
        layout.tables[RESOURCES].sizes.extend([0] * rows)
        self._stored: dict[int, StoredResource] = {}

    def _sort(self, resource: Resource, place: Place) -> None:
        if resource.external:
            self._external.setdefault(resource.group, []).append(resource)
        elif resource.group != "builtin":
            raise Refusal(f"how the `{resource.group}` dialect stores its resources is not known", place)
        elif isinstance(resource.value, Blob):
            self._blobs[resource.key] = resource.value
        else:
            raise Refusal(f"resource `{resource.key}` of the builtin dialect must be a blob", place)

    def write(self, builtin: int) -> None:
        self.directory.write(varint(len(self._external)))
        row = len(self.indices)
        for name, members in self._external.items():
            self._write_group(name, None, [(member.key, member.value) for member in members], row)
            row += len(members)
        if self.indices:
            self._write_group("builtin", builtin, [(key, self._blobs.get(key)) for key in self.indices], 0)
        self._layout.resources = [self._stored[row] for row in range(len(self._stored))]

    def _write_group(
        self, name: str, dialect: int | None, members: list[tuple[str, Blob | bool | str | None]], first_row: int
    ) -> None:
        table = self._layout.tables[RESOURCES]
        # The values go first, so their strings enter the pool before the group's name and keys.
        for row, (key, value) in enumerate(members, first_row):
            start = self.data.size()
            table.children[row] = []
            padding = 0 if self._elide else self._write_value(value, table.children[row])
            table.sizes[row] = self.data.size() - start
            data = value.data if isinstance(value, Blob) and not self._elide else None
            self._stored[row] = StoredResource(dialect is None, name, key, data, padding)
        self.directory.write(varint(self._pools.string(name) if dialect is None else dialect) + varint(len(members)))
        for row, (key, value) in enumerate(members, first_row):
            string = self._pools.string(key)
            table.children[row].append(node(STRINGS, string))
            self.directory.write(varint(string) + varint(table.sizes[row]) + BYTES[_kind(value)])

    def _write_value(self, value: Blob | bool | str | None, children: list[int]) -> int:
        """Returns how much padding it took."""
        if isinstance(value, Blob):
            self.data.write(varint(value.alignment) + varint(len(value.data)))
            padding = -self.data.size() % max(value.alignment, 1)
            self.data.write(versions.PADDING * padding)
            self.data.write(value.data)
            self.alignment = max(self.alignment, value.alignment)
            return padding
        if isinstance(value, bool):
            self.data.write(BYTES[1 if value else 0])
        elif isinstance(value, str):
            string = self._pools.string(value)
            children.append(node(STRINGS, string))
            self.data.write(varint(string))
        return 0


def _kind(value: Blob | bool | str | None) -> int:
    if isinstance(value, bool):
        return versions.BOOL_RESOURCE
    return versions.STRING_RESOURCE if isinstance(value, str) else versions.BLOB_RESOURCE
