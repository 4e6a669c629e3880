"""Ops, blocks, regions and values.

A region is one flat sequence of items, cut into runs; a block is the item for its label, and owns
the ops up to the next one. Items store widths, never offsets, so an edit moves nothing after it.

An op's *own text* is its text, leading trivia included, with the contents of its regions cut out.
Fields that end in `at` are offsets into own text, and are `NO_TEXT` for what was never written.
"""

from typing import Final

from irls.ir.forms import OpForm
from irls.ir.terms.locations import Location
from irls.ir.terms.term import Type
from irls.ir.type_id import TypeID

NO_TEXT: Final = -1
# The `index` of a value in `Region.guesses`.
GUESSED: Final = 2**30


class Item:
    __slots__ = ("aliases", "at", "run", "width")

    def __init__(self) -> None:
        self.run: Run | None = None
        self.width = 0
        # Where its name starts: the op's name after any results, the `^` of a label, an alias's sigil.
        self.at = NO_TEXT
        # The aliases that its own text reads, with their sigils.
        self.aliases: tuple[str, ...] = ()

    @property
    def parent_region(self) -> "Region | None":
        """None for a root op, and for an item that an edit removed."""
        run = self.run
        return None if run is None else run.region

    @property
    def parent_op(self) -> "Op | None":
        run = self.run
        return None if run is None else run.region.owner


class Value:
    """A result or block argument. With no `owner`, it stands for a name that nothing defines."""

    __slots__ = ("index", "name", "owner", "type", "users")

    def __init__(self, name: str, type: Type, owner: "Op | Block | None", index: int) -> None:
        # As uses spell it: `%a`, and `%a#1` for the second of a group. Empty if it has no name.
        self.name = name
        self.type = type
        self.owner = owner
        self.index = index
        # One entry per use, in no meaningful order.
        self.users: list[Op] = []

    @property
    def region(self) -> "Region | None":
        owner = self.owner
        if isinstance(owner, Op):
            return owner.parent_region
        return None if owner is None else owner.region


class Op(Item):
    __slots__ = ("block", "form", "location", "operands", "regions", "results", "successors")

    def __init__(self, form: OpForm) -> None:
        super().__init__()
        self.form = form
        self.block: Block | None = None
        self.operands: tuple[Value, ...] = ()
        self.results: tuple[Value, ...] = ()
        self.successors: tuple[Block, ...] = ()
        self.regions: tuple[Region, ...] = ()
        # None unless the text gives one. It then is the op's source position, or for an op
        # without text that of the nearest parent with text.
        self.location: Location | None = None

    @property
    def name(self) -> str:
        return self.form.name.name

    def has(self, trait: TypeID) -> bool:
        return trait in self.form.name.traits

    def get(self, key: str) -> object:
        return self.form.get(key)


class Block(Item):
    """With no `region`, it stands for a label that nothing defines."""

    __slots__ = ("argument_ats", "argument_locations", "arguments", "label", "region", "users")

    def __init__(self, label: str, region: "Region | None") -> None:
        super().__init__()
        # With its `^`. Empty for a block without a label.
        self.label = label
        self.region = region
        self.arguments: tuple[Value, ...] = ()
        # Per argument, as for an op. A header block's offsets are into its op's own text.
        self.argument_locations: tuple[Location | None, ...] = ()
        self.argument_ats: tuple[int, ...] = ()
        # The ops that branch here, once per edge.
        self.users: list[Op] = []


class Run:
    """A stretch of a region's items, with the sums that let a search skip it."""

    __slots__ = ("block_count", "index", "items", "op_count", "region", "value_count", "width")

    def __init__(self, region: "Region", index: int, items: list[Item]) -> None:
        self.region = region
        self.index = index
        self.items = items
        self.width = 0
        self.op_count = 0
        self.block_count = 0
        self.value_count = 0


class Region:
    __slots__ = (
        "at",
        "block_count",
        "captures",
        "default_dialect",
        "guesses",
        "header",
        "implicit_terminator",
        "labels",
        "names",
        "needs_block",
        "op_count",
        "owner",
        "runs",
        "sealed",
        "shadows",
        "tail",
        "value_count",
        "width",
    )

    def __init__(self) -> None:
        self.owner: Op | None = None
        self.runs: list[Run] = []
        self.op_count = 0
        self.block_count = 0
        self.value_count = 0
        # Uses at any depth inside it of values from outside it.
        self.captures = 0

        # Where its contents, just after `{`, were cut from the owner's own text.
        self.at = NO_TEXT
        # All of its contents: the items, then `tail` characters of trivia before the `}`.
        self.width = 0
        self.tail = 0
        # The entry block for when the text has no label for one, with the arguments that the op's
        # own text names. It is among the items only when it is needed.
        self.header = Block("", self)
        # The first definition of each name. `Unit.duplicates` has the others.
        self.names: dict[str, Value] = {}
        self.labels: dict[str, Block] = {}
        # Names in an opaque owner's text. They count as arguments where no definition is in scope.
        self.guesses: dict[str, Value] | None = None

        # What the owner's syntax asked for, kept so that the contents can be parsed again alone.
        self.default_dialect = ""
        self.shadows = False
        self.needs_block = False
        self.implicit_terminator: OpForm | None = None
        # The owner's syntax looked at the contents, so an edit inside parses the owner again.
        self.sealed = False

    @property
    def parent_region(self) -> "Region | None":
        owner = self.owner
        return None if owner is None else owner.parent_region

    @property
    def entry(self) -> Block | None:
        first = self.runs[0].items[0] if self.runs else None
        return first if isinstance(first, Block) else None


def values_of(item: Item) -> tuple[Value, ...]:
    """The values that `item` defines: an op's results, or a block's arguments."""
    if isinstance(item, Op):
        return item.results
    return item.arguments if isinstance(item, Block) else ()
