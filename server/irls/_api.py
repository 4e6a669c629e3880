"""The public Python API: modules and their layouts. The IR behind them stays private, and so may change."""

import os
import warnings
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal, TypeAlias, TypedDict, Unpack

from irls._api_terms import Attribute, Callbacks, Type, as_encoding
from irls._api_views import Function, ModuleState, Operation
from irls.base.diagnostic import InputError
from irls.base.job import finish
from irls.bytecode import layout, versions
from irls.bytecode.read.container import BytecodeFile
from irls.bytecode.read.reader import read_bytecode, skim_bytecode
from irls.bytecode.report import costs
from irls.bytecode.report.views import VIEWS, Report
from irls.bytecode.write.writer import Encoded, EncodeOptions, Refusal, write_bytecode
from irls.ir import handles
from irls.ir.findings import Place
from irls.ir.implicit import LocationSource
from irls.ir.unit import Unit
from irls.specs.registry import Registry, load_registry
from irls.workspace.document import Document
from irls.workspace.loading import map_file
from irls.workspace.sizes import part_locations, position_of, refuse_unsound

_Folders: TypeAlias = Sequence[str | os.PathLike[str]]
_Bytecode: TypeAlias = bytes | bytearray | memoryview | str | os.PathLike[str]


class LossWarning(UserWarning):
    """The bytecode is what `mlir-opt` would write, but reading it back would not give all of the IR."""


class _Options(TypedDict, total=False):
    version: int
    producer: str
    strip_locations: bool
    elide_resources: bool
    dialect_versions: Mapping[str, bytes]
    callbacks: Sequence[Callbacks]


class Module:
    """The IR of one file. Get one from `parse` or `read`."""

    def __init__(self, unit: Unit, registry: Registry, document: Document | None, name: str) -> None:
        self._unit = unit
        self._registry = registry
        self._document = document
        self._name = name
        self._locations = LocationSource("", 0, "")
        if document is not None:
            self._locations = part_locations(document, document.parts[0], name)
        self._state = ModuleState(unit, registry, document, self._locations)

    @staticmethod
    def parse(text: str, *, name: str = "<stdin>", dialects: _Folders = ()) -> "Module":
        """Parse and verify text. `name` is the file name in implicit locations."""
        if not isinstance(text, str):
            raise TypeError("`text` is a string; `Module.read` takes bytecode")
        document = Document(text, _registry(dialects), split=False)
        finish(document.settle())
        module = Module(document.parts[0].unit, document.registry, document, name)
        try:
            refuse_unsound(document, document.parts[0])
        except Refusal as refusal:
            raise InputError(module._located(refusal.message, refusal.place)) from None
        return module

    @staticmethod
    def read(source: _Bytecode, *, callbacks: Sequence[Callbacks] = (), dialects: _Folders = ()) -> "Module":
        """Read bytecode from bytes, or from a file, which is mapped and must not change while it is in use."""
        registry = _registry(dialects)
        encodings = tuple([as_encoding(item, registry) for item in callbacks])
        return Module(finish(read_bytecode(_data(source), registry, encodings)).unit, registry, None, "")

    @property
    def root(self) -> "Operation":
        return Operation(self._unit.root, self._state)

    @property
    def dialect_versions(self) -> dict[str, bytes]:
        """Those in the bytecode that it was read from."""
        return {} if self._unit.origin is None else dict(self._unit.origin.dialect_versions)

    def walk(self) -> Iterator["Operation"]:
        return self.root.walk()

    def functions(self) -> list["Function"]:
        """The function-like ops at any depth."""
        return [Function(op) for op in self.walk() if handles.FunctionHandle.of(op._op) is not None]

    def encode(self, **options: Unpack[_Options]) -> bytes:
        encoded = self._encoded(options)
        for warning in encoded.warnings:
            warnings.warn(self._located(warning.message, warning.place), LossWarning, stacklevel=2)
        return encoded.data

    def layout(self, **options: Unpack[_Options]) -> "Layout":
        """The layout of what `encode` writes with the same options."""
        return Layout(self._encoded(options).layout)

    def _encoded(self, options: _Options) -> Encoded:
        for key in options.keys() - _Options.__annotations__.keys():
            raise TypeError(f"there is no option `{key}`")
        chosen = EncodeOptions(
            options.get("version", versions.LATEST),
            options.get("producer", versions.DEFAULT_PRODUCER),
            options.get("strip_locations", False),
            options.get("elide_resources", False),
            tuple(options.get("dialect_versions", {}).items()),
            tuple([as_encoding(item, self._registry) for item in options.get("callbacks", ())]),
        )
        try:
            return finish(write_bytecode(self._unit, self._registry, chosen, self._locations))
        except Refusal as refusal:
            raise InputError(self._located(refusal.message, refusal.place)) from None

    def _located(self, message: str, place: Place | None) -> str:
        if place is None or self._document is None:
            return message
        line, column = position_of(self._document, place)
        return f"{self._name}:{line}:{column}: {message}"


class Layout:
    """Where the bytes of one bytecode file go. Get one from `Module.layout` or `read`."""

    def __init__(self, inner: layout.ByteLayout) -> None:
        self._layout = inner
        self._report = Report(inner)

    @staticmethod
    def read(source: _Bytecode, *, dialects: _Folders = ()) -> "Layout":
        """That of existing bytecode as it is, without building its IR."""
        file = BytecodeFile(_data(source))
        finish(skim_bytecode(file, _registry(dialects)))
        return Layout(file.layout)

    @property
    def total(self) -> int:
        return self._layout.total

    def rows(
        self, by: Literal["section", "symbol", "op", "dialect", "entry", "source"] = "section"
    ) -> list[tuple[str, int]]:
        """Names and bytes, largest first, as `irls size --by` gives them. They add up to `total`."""
        if by not in VIEWS:
            raise ValueError(f"there is no view by `{by}`")
        return [(row.name, row.size) for row in self._report.rows(by)]

    def size_of(self, subject: Operation | Attribute | Type) -> int | None:
        """The bytes of an op with all inside it, or of a table entry. None if the layout does not have it."""
        if isinstance(subject, Operation):
            size = costs.op_size(self._layout, subject._op)
            return None if size is None else size.total
        entry = costs.table_entry(self._layout, subject._term)
        return None if entry is None else entry.size


def _registry(dialects: _Folders) -> Registry:
    if isinstance(dialects, str):
        raise TypeError("`dialects` is a list of folders")
    registry = load_registry(tuple([Path(folder).resolve() for folder in dialects]))
    if dialects and registry.problems:
        raise InputError(registry.problems[0])
    return registry


def _data(source: _Bytecode) -> bytes | memoryview:
    # A copy of any other buffer, because the IR refers to its blobs and must not see them change.
    return map_file(source) if isinstance(source, str | os.PathLike) else bytes(source)
