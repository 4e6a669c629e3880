"""What a bytecode file says beyond its IR, kept so that writing it again loses nothing."""

from typing import NamedTuple

from irls.ir.core import Op, Value


class UseOrder(NamedTuple):
    """The order of a value's uses, as bytecode stores it: a permutation, or pairs that describe one."""

    pairs: bool
    numbers: tuple[int, ...]


class Origin:
    def __init__(self, producer: str, version: int, release: int) -> None:
        self.producer = producer
        self.version = version
        # The release of MLIR that the producer is taken to be built on.
        self.release = release
        # The ops count as unregistered, so that they print as that release would print them.
        self.as_written = False
        # By op name, how the current release differs, for the ops that therefore stay as the producer had them.
        self.changed: dict[str, str] = {}
        # Whatever else a user should know before relying on what was read.
        self.doubts: list[str] = []
        self.use_orders: dict[Value, UseOrder] = {}
        # The ops that the file marks as isolated. Older producers mark only those that declare it.
        self.isolated: set[Op] = set()
        self.dialect_versions: dict[str, bytes] = {}
        # Whether the producer knew each op. Versions below 5 do not say.
        self.registered: dict[str, bool] = {}
