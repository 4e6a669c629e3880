"""What the parses of one document share."""

from irls.ir.core import Item
from irls.parse.templates import Templates
from irls.specs.registry import Registry


class ParseContext:
    def __init__(self, registry: Registry) -> None:
        self.registry = registry
        self.templates = Templates()
        # Dead items for `dispose`. A parse lists its own here until it is done, in case it is dropped.
        self.garbage: list[list[Item]] = []


class GiveUpError(Exception):
    """The reader stopped: a repair grew past its budget, or the text passes the limit that `reason` names."""

    def __init__(self, position: int, reason: str = "") -> None:
        super().__init__()
        self.position = position
        self.reason = reason
