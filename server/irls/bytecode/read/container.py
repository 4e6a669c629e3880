"""Opens a bytecode file: its sections, strings and names, and where each entry, record and resource lies.

Nothing here looks inside an entry or copies a blob, so it costs the same however large the weights are.
"""

from typing import Final

from irls.base import limits
from irls.bytecode import versions
from irls.bytecode.jax_export import Extent, is_export, modules_of
from irls.bytecode.layout import (
    ATTRIBUTES,
    FILE_HEADER,
    OP_NAMES,
    RECORDS,
    RESOURCES,
    SECTION_NAMES,
    STRINGS,
    TYPES,
    ByteLayout,
    Section,
    StoredResource,
    node,
    op_name,
)
from irls.bytecode.read.cursor import NO_TABLE, ByteCursor, TracedRead
from irls.bytecode.read.mapping import release_pages
from irls.bytecode.refusal import DamagedBytecode, Refusal
from irls.ir.unit import Blob, Resource

_LONGEST_PRODUCER: Final = 4096
# Enough for an ID and two numbers.
_HEAD: Final = 19
_OPTIONAL_SECTIONS: Final = (versions.RESOURCE_SECTION, versions.RESOURCE_DIRECTORY_SECTION)


def decode_string(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


class StoredName:
    """`registered` says whether the producer knew the op. It is None below version 5."""

    def __init__(self, name: str, registered: bool | None) -> None:
        self.name = name
        self.registered = registered


class BytecodeFile:
    """Raises `DamagedBytecode`. With `trace`, every field that is read from the file is added to it."""

    def __init__(self, data: bytes | memoryview, trace: list[TracedRead] | None = None) -> None:
        self.view = memoryview(data)
        self.trace = trace
        self.dialects: list[str] = []
        self.dialect_versions: dict[str, bytes] = {}
        self.op_names: list[StoredName] = []
        # For attributes, then types: where each entry starts in the file, and where the last one ends.
        self.entry_starts: list[list[int]] = []
        self.record_starts: list[int] = []
        # Those with a value. The rows of `layout.resources` include the ones without.
        self.resources: list[Resource] = []
        self.external_groups: list[str] = []
        self.dialect_resource_count = 0
        self._bodies: dict[int, tuple[int, int]] = {}

        modules = modules_of(data) if is_export(data) else [Extent(0, len(self.view))]
        # Where the bytecode lies in the file.
        self.extent = modules[0]
        self.layout = self._read_header()
        self.layout.file = self.view
        self.layout.wrapping = _wrapping(modules, len(self.view))
        self._read_sections()
        self._read_strings()
        self._read_names()
        self._read_entry_sizes()
        if versions.PROPERTY_SECTION in self._bodies:
            self._read_records()
        if versions.RESOURCE_DIRECTORY_SECTION in self._bodies:
            self._read_resources()

    def cursor(self, start: int, end: int, section: str) -> ByteCursor:
        return ByteCursor(bytes(self.view[start:end]), start, section, self.trace)

    def section(self, identifier: int) -> ByteCursor:
        start, end = self._bodies[identifier]
        return self.cursor(start, end, section_label(identifier))

    def string(self, cursor: ByteCursor, what: str) -> int:
        return self._used_string(cursor.index(what, len(self.layout.strings), STRINGS))

    def _used_string(self, index: int) -> int:
        self.layout.tables[STRINGS].references[index] += 1
        return index

    def _read_header(self) -> ByteLayout:
        start, end = self.extent
        cursor = self.cursor(start, min(start + _LONGEST_PRODUCER, end), f"the {FILE_HEADER}")
        if not cursor.data.startswith(versions.MAGIC):
            raise cursor.damaged("the magic number 4d 4c ef 52")
        cursor.take(len(versions.MAGIC), "magic number")
        version = cursor.number("format version")
        length = cursor.data.find(b"\0", cursor.at) - cursor.at
        if length < 0:
            cursor.mark = cursor.at
            raise cursor.damaged("a producer string that ends in NUL")
        producer = decode_string(cursor.take(length + 1, "producer")[:-1])
        if version > versions.LATEST:
            raise Refusal(f"`{producer}` wrote bytecode version {version}, but the latest known is {versions.LATEST}")
        layout = ByteLayout(version, producer)
        layout.total = len(self.view)
        layout.sections.append(Section(FILE_HEADER, start, cursor.at))
        return layout

    def _read_sections(self) -> None:
        origin, total = self.extent
        start = origin + self.layout.sections[0].size
        while start < total:
            cursor = self.cursor(start, min(start + _HEAD, total), "a section header")
            code = cursor.byte("section ID")
            identifier = code & ~versions.ALIGNED_SECTION
            if identifier >= len(SECTION_NAMES) or identifier in self._bodies:
                raise cursor.damaged(f"the ID of a section that has not come yet, but it is {identifier}")
            cursor.annotate(SECTION_NAMES[identifier] + (", aligned" if code != identifier else ""))
            cursor.section = section_label(identifier)
            length = cursor.number("section length")
            length_at = cursor.mark
            padding = self._padding(cursor, read_alignment(cursor), origin, total) if code != identifier else 0
            body = start + cursor.at + padding
            if length > total - body:
                cursor.mark = length_at
                raise cursor.damaged(f"a section of {length} bytes, but the file ends after {total - body}")
            self._bodies[identifier] = (body, body + length)
            self.layout.sections.append(Section(SECTION_NAMES[identifier], start, body + length - start, padding))
            start = body + length
        self._check_presence()

    def _check_presence(self) -> None:
        needed = list(range(versions.IR_SECTION + 1))
        if self.layout.version >= versions.PROPERTIES:
            needed.append(versions.PROPERTY_SECTION)
        if any(identifier in self._bodies for identifier in _OPTIONAL_SECTIONS):
            needed += _OPTIONAL_SECTIONS
        for identifier in needed:
            if identifier not in self._bodies:
                expected = f"{section_label(identifier)}, but the file ends"
                raise DamagedBytecode("the list of sections", self.extent.end, expected)

    def _padding(self, cursor: ByteCursor, alignment: int, origin: int, end: int) -> int:
        """The length of the padding after `cursor`, up to a multiple of `alignment` from `origin`."""
        start = cursor.base + cursor.at
        length = (origin - start) % alignment
        if length > end - start or bytes(self.view[start : start + length]).strip(versions.PADDING):
            raise DamagedBytecode(cursor.section, start, f"{length} bytes of padding, each cb")
        cursor.note_bytes(cursor.at, cursor.at + length, "padding")
        return length

    def _read_strings(self) -> None:
        cursor = self.section(versions.STRING_SECTION)
        sizes = [cursor.count("string length, last string first") for _ in range(cursor.count("string count"))]
        sizes.reverse()
        for size in sizes:
            data = cursor.take(size, "string")
            if not data.endswith(b"\0"):
                raise cursor.damaged("a string that ends in NUL")
            self.layout.strings.append(decode_string(data[:-1]))
        cursor.expect_end("strings")
        table = self.layout.tables[STRINGS]
        table.sizes.extend(sizes)
        table.references.extend([0] * len(sizes))

    def _flagged_string(self, cursor: ByteCursor, what: str, meaning: str, since: int) -> int:
        if self.layout.version < since:
            cursor.flag = False
            return self.string(cursor, what)
        index = cursor.flagged(what, meaning)
        return self._used_string(cursor.checked_index(index, what, len(self.layout.strings), STRINGS))

    def _read_dialect(self, cursor: ByteCursor) -> str:
        dialect = self.dialects[cursor.index("dialect", len(self.dialects), NO_TABLE)]
        cursor.annotate(dialect)
        return dialect

    def _read_names(self) -> None:
        cursor = self.section(versions.NAME_SECTION)
        layout = self.layout
        for _ in range(cursor.count("dialect count")):
            index = self._flagged_string(cursor, "dialect name", "has a version", versions.DIALECT_VERSIONS)
            self.dialects.append(layout.strings[index])
            if cursor.flag:
                if cursor.byte("section ID") != versions.DIALECT_VERSION_SECTION:
                    raise cursor.damaged("the dialect's version, in a section with ID 7")
                self.dialect_versions[self.dialects[-1]] = cursor.take(cursor.count("section length"), "version")
        if layout.version >= versions.SHORT_ARGUMENTS:
            cursor.count("op name count")
        table = layout.tables[OP_NAMES]
        # Names share their strings, so a small file could spell out a great deal.
        spelt = 0
        while cursor.at < cursor.end:
            dialect = self._read_dialect(cursor)
            table.dialects.append((len(self.op_names), dialect))
            for _ in range(cursor.count("count of its op names")):
                index = self._flagged_string(cursor, "op name", "registered", versions.PROPERTIES)
                spelt += len(dialect) + len(layout.strings[index])
                if spelt > limits.PRINTED_TERM_LENGTH:
                    raise Refusal(f"the op names pass the limit of {limits.PRINTED_TERM_LENGTH:,} characters")
                table.children[len(self.op_names)] = [node(STRINGS, index)]
                table.sizes.append(cursor.at - cursor.mark)
                table.references.append(0)
                registered = cursor.flag if layout.version >= versions.PROPERTIES else None
                self.op_names.append(StoredName(op_name(dialect, layout.strings[index]), registered))

    def _read_entry_sizes(self) -> None:
        cursor = self.section(versions.ENTRY_SIZE_SECTION)
        counts = (cursor.count("attribute count"), cursor.count("type count"))
        offset, end = self._bodies[versions.ENTRY_SECTION]
        for kind in (ATTRIBUTES, TYPES):
            table = self.layout.tables[kind]
            starts = [offset]
            sizes: list[int] = []
            while len(sizes) < counts[kind]:
                table.dialects.append((len(sizes), self._read_dialect(cursor)))
                count = cursor.count("count of its entries")
                if count > counts[kind] - len(sizes):
                    raise cursor.damaged(f"at most {counts[kind] - len(sizes)} more entries, but it has {count}")
                for _ in range(count):
                    size = cursor.flagged("entry size", "binary")
                    if size > end - offset:
                        raise cursor.damaged(f"an entry that fits the {end - offset} bytes left, but it has {size}")
                    if not cursor.flag:
                        table.textual.add(len(sizes))
                    offset += size
                    sizes.append(size)
                    starts.append(offset)
            table.sizes.extend(sizes)
            table.references.extend([0] * len(sizes))
            self.entry_starts.append(starts)
        cursor.expect_end("entry sizes")

    def _read_records(self) -> None:
        cursor = self.section(versions.PROPERTY_SECTION)
        table = self.layout.tables[RECORDS]
        for _ in range(cursor.count("record count") if cursor.end else 0):
            size = cursor.count("record length")
            self.record_starts.append(cursor.base + cursor.at)
            self.layout.records.append(cursor.data[cursor.at : cursor.at + size])
            table.sizes.append(size)
            table.references.append(0)
            cursor.at += size
        cursor.expect_end("records")

    def _read_resources(self) -> None:
        cursor = self.section(versions.RESOURCE_DIRECTORY_SECTION)
        strings = self.layout.strings
        offset, end = self._bodies[versions.RESOURCE_SECTION]
        external_count = cursor.count("count of external groups")
        rows: list[tuple[StoredResource, int, list[int]]] = []
        while external_count or cursor.at < cursor.end:
            external = external_count > 0
            group = strings[self.string(cursor, "group name")] if external else self._read_dialect(cursor)
            if external:
                external_count -= 1
                self.external_groups.append(group)
            for _ in range(cursor.count("count of its resources")):
                key = self.string(cursor, "resource key")
                size = cursor.number("resource size")
                if size > end - offset:
                    raise cursor.damaged(f"a resource that fits the {end - offset} bytes left, but it has {size}")
                kind = cursor.byte("resource kind")
                if kind > versions.STRING_RESOURCE:
                    raise cursor.damaged(f"a resource kind of 0, 1 or 2, but it is {kind}")
                cursor.annotate(("blob", "bool", "string")[kind])
                children = [node(STRINGS, key)]
                stored = StoredResource(external, group, strings[key], None, 0)
                if size:
                    stored = self._read_resource(stored, kind, offset, offset + size, children)
                rows.append((stored, size, children))
                offset += size
        self._add_resource_rows([row for row in rows if not row[0].external])
        self.dialect_resource_count = len(self.layout.resources)
        self._add_resource_rows([row for row in rows if row[0].external])

    def _add_resource_rows(self, rows: list[tuple[StoredResource, int, list[int]]]) -> None:
        table = self.layout.tables[RESOURCES]
        for stored, size, children in rows:
            table.children[len(self.layout.resources)] = children
            table.sizes.append(size)
            table.references.append(0)
            self.layout.resources.append(stored)

    def _read_resource(
        self, row: StoredResource, kind: int, start: int, end: int, children: list[int]
    ) -> StoredResource:
        cursor = self.cursor(start, min(start + _HEAD, end), section_label(versions.RESOURCE_SECTION))
        value: Blob | bool | str
        if kind == versions.BOOL_RESOURCE:
            value = cursor.byte("boolean resource") != 0
        elif kind == versions.STRING_RESOURCE:
            string = self.string(cursor, "string resource")
            children.append(node(STRINGS, string))
            value = self.layout.strings[string]
        else:
            alignment = read_alignment(cursor)
            length = cursor.number("blob length")
            padding = self._padding(cursor, alignment, self._bodies[versions.RESOURCE_SECTION][0], end)
            first = start + cursor.at + padding
            if length != end - first:
                raise cursor.damaged(f"a blob of the {end - first} bytes that its resource has left, not of {length}")
            cursor.note_bytes(first - start, end - start, "blob")
            value = Blob(alignment, self.view[first:end])
            row = StoredResource(row.external, row.group, row.key, value.data, padding)
            release_pages(self.view, end - start)
        self.resources.append(Resource(row.external, row.group, row.key, value))
        return row


def _wrapping(modules: list[Extent], total: int) -> list[Section]:
    """All of the file but the first module."""
    found: list[Section] = []
    done = 0
    for start, end in [*sorted(modules), Extent(total, total)]:
        found.append(Section("JAX export wrapper", done, start - done))
        if start < end and (order := modules.index(Extent(start, end))):
            found.append(Section(f"JAX export's VJP of order {order}", start, end - start))
        done = end
    return [section for section in found if section.size]


def section_label(identifier: int) -> str:
    return f"section {identifier} ({SECTION_NAMES[identifier]})"


def read_alignment(cursor: ByteCursor) -> int:
    alignment = cursor.number("alignment")
    if not alignment or alignment & (alignment - 1) or alignment >> 32:
        raise cursor.damaged(f"an alignment that is a power of two, but it is {alignment}")
    return alignment
