"""One piece of IR that stands alone: a file, a `// -----` part of one, or a bytecode file."""

from typing import NamedTuple

from irls.ir.core import Block, Item, Op, Region, Value
from irls.ir.findings import Finding
from irls.ir.forms import OpForm
from irls.ir.origin import Origin
from irls.ir.runs import ops_in
from irls.ir.terms.locations import Location, LocationAlias
from irls.ir.terms.term import Term


class Alias(Item):
    """`#name = ...` or `!name = ...`. The `value` is None if it does not parse."""

    __slots__ = ("location", "name", "value")

    def __init__(self, name: str, value: Term | None) -> None:
        super().__init__()
        self.name = name
        self.value = value
        # What `loc(#name)` means, or None if the value cannot be a location.
        self.location: Location | None = None


class Blob(NamedTuple):
    alignment: int
    data: bytes | memoryview


class Resource(NamedTuple):
    """`group` is a dialect's name, or for an external resource any name."""

    external: bool
    group: str
    key: str
    value: Blob | bool | str


class Metadata(Item):
    """A `{-# ... #-}` section."""

    __slots__ = ("external_groups", "resources")

    def __init__(self, resources: tuple[Resource, ...]) -> None:
        super().__init__()
        self.resources = resources
        # Bytecode lists a group even if it has no resources.
        self.external_groups: tuple[str, ...] = ()


class Junk(Item):
    """Text that starts no item. Broken text that does start an op is an opaque op instead."""

    __slots__ = ()


def is_unread(item: Item | None) -> bool:
    """Whether the item's meaning is unknown, so that it may be any op, or define any symbol."""
    return isinstance(item, Junk) or (isinstance(item, Op) and item.form.opaque)


class Unit:
    def __init__(self, module: OpForm) -> None:
        self.body = Region()
        self.body.needs_block = True
        self.body.default_dialect = "builtin"
        # Holds the top-level items, whether or not the text has a module of its own. See `root`.
        self.top = Op(module)
        self.top.regions = (self.body,)
        self.body.owner = self.top

        # Every definition of each alias, in order. The first one counts.
        self.aliases: dict[str, list[Alias]] = {}
        self.alias_readers: dict[str, set[Item]] = {}
        # The items with a trailing `loc(#name)` of their own or on an argument.
        self.location_readers: dict[str, set[Item]] = {}
        self.metadata: list[Metadata] = []
        # The ownerless values and blocks that stand for undefined names.
        self.undefined: dict[str, Value] = {}
        self.undefined_labels: dict[str, Block] = {}
        # The definitions of a name after the first in one region.
        self.duplicates: dict[tuple[Region, str], list[Value]] = {}
        self.duplicate_labels: dict[tuple[Region, str], list[Block]] = {}
        self.syntax_errors: dict[Item, Finding] = {}
        self.opaque_ops: set[Op] = set()
        # Broken items whose reading may change with text far from them, such as one with an open bracket.
        self.unsure: set[Item] = set()
        # By name, the values in any `Region.guesses`.
        self.guesses: dict[str, list[Value]] = {}
        # Set if it was read from bytecode.
        self.origin: Origin | None = None
        # The top-level op is the root as it is, as in bytecode, and needs no module around it.
        self.rooted = False

    @property
    def root(self) -> Op:
        """The op that MLIR would hand out: the only top-level op if it is a module, else `top`."""
        if self.body.op_count == 1:
            only = ops_in(self.body)[0]
            if self.rooted or only.name == "builtin.module":
                return only
        return self.top

    def resolve(self, location: Location) -> Location | None:
        """See through a `LocationAlias`. None if it names no location."""
        if not isinstance(location, LocationAlias):
            return location
        definitions = self.aliases.get(location.name)
        return definitions[0].location if definitions else None

    def resources(self) -> list[Resource]:
        return [resource for section in self.metadata for resource in section.resources]


class Change:
    """What an edit did to a unit."""

    def __init__(self) -> None:
        # With all that they hold, except the contents of regions that moved to a new op.
        self.removed: list[Item] = []
        self.added: list[Item] = []
        # Surviving items that now refer to something else, or to something redefined in another
        # way: an operand, a successor or a location alias; or whose own definitions won or lost a clash.
        self.rebound: list[Item] = []
        # For each splice: the region, the surviving items on either side, and what it removed there.
        self.splices: list[tuple[Region, Item | None, Item | None, list[Item]]] = []
        # (old op, new op), where a re-parsed op took over regions of the old one.
        self.adoptions: list[tuple[Op, Op]] = []
        # Value names that a surviving region gained or lost.
        self.renamed: list[tuple[Region, str]] = []
        # How many ops were parsed from text.
        self.parsed_ops = 0
