"""Finds the first op that uses each constant. A layout does not keep operands, so a file's IR is scanned again."""

import re
from typing import Final

from irls.base.job import Job
from irls.base.patterns import regex
from irls.bytecode.layout import ByteLayout
from irls.bytecode.read.container import BytecodeFile
from irls.bytecode.read.scan import IrScanner, Listener, StoredShape
from irls.ir.core import Op

_SLICE: Final = 1024
# By name, so that dialects without a pack count too: `arith.constant`, `tosa.const`, `vhlo.constant_v1`.
_CONSTANT: Final = regex(r"\.(?:const|constant|literal)(?:_v[0-9]+)?$|\.constant\.", re.IGNORECASE)
_NO_CONSTANT: Final = -1


def is_constant(op_name: str) -> bool:
    return _CONSTANT.search(op_name) is not None


def first_users(layout: ByteLayout) -> Job[dict[int, int]]:
    """By the index of each constant op that is used, that of its first user in the file."""
    names = {name for name in {shape.name for shape in layout.shapes} if is_constant(name)}
    if not names:
        return {}
    if layout.file is None:
        return (yield from _from_ops(layout.ops, names))
    finder = _UserFinder(names)
    scanner = IrScanner(BytecodeFile(layout.file), finder)
    while scanner.advance(_SLICE):
        yield
    return finder.users


def _from_ops(ops: list[Op], names: set[str]) -> Job[dict[int, int]]:
    constants: dict[Op, int] = {}
    users: dict[int, int] = {}
    for index, op in enumerate(ops):
        for operand in op.operands:
            owner = operand.owner
            if isinstance(owner, Op) and owner in constants:
                users[constants.pop(owner)] = index
        if op.name in names and op.results and not op.operands:
            constants[op] = index
        if index % _SLICE == 0:
            yield
    return users


class _UserFinder(Listener):
    """As with `_from_ops`, a use that comes before its constant does not count."""

    def __init__(self, names: set[str]) -> None:
        self.users: dict[int, int] = {}
        self._names = names
        self._count = 0
        # By value number, the constant that defines it.
        self._values: list[int] = []
        self._outer_values: list[list[int]] = []
        # For each open region, the numbers of its first value and of its next one.
        self._first_ids = [0]
        self._next_ids = [0]

    def op(self, stored: StoredShape, location: int, operands: list[int], successors: list[int]) -> None:
        for number in operands:
            if self._values[number] != _NO_CONSTANT:
                self.users.setdefault(self._values[number], self._count)
        first = self._next_ids[-1]
        self._next_ids[-1] = first + len(stored.results)
        if not operands and stored.shape.name in self._names:
            for number in range(first, self._next_ids[-1]):
                self._values[number] = self._count
        self._count += 1

    def open_op(self, isolated: bool) -> None:
        self._outer_values.append(self._values)
        if isolated:
            self._values = []

    def open_region(self, blocks: int, values: int) -> None:
        self._first_ids.append(len(self._values))
        self._next_ids.append(len(self._values))
        self._values += [_NO_CONSTANT] * values

    def block(self, types: list[int], locations: list[int]) -> None:
        self._next_ids[-1] += len(types)

    def close_region(self) -> None:
        self._next_ids.pop()
        del self._values[self._first_ids.pop() :]

    def close_op(self) -> None:
        self._values = self._outer_values.pop()
