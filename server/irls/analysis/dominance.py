"""Which blocks and ops come before which others on every path."""

from typing import Final

from irls.ir.core import Block, Item, Op, Region
from irls.ir.runs import precedes
from irls.ir.traits import GRAPH_REGIONS
from irls.ir.type_id import token

UNREACHABLE: Final = -1
_REGION_KINDS: Final = token("RegionKindInterface")
_POSITIONS_KEPT: Final = 8192
_SHORT_RUN: Final = 16


def may_be_graph(region: Region) -> bool:
    """Whether a use may come before its definition. As in MLIR, that needs a single block."""
    owner = region.owner
    if owner is None or owner.form.opaque:
        return True
    if region.block_count > 1:
        return False
    return not owner.form.name.registered or owner.has(GRAPH_REGIONS) or owner.has(_REGION_KINDS)


class Order:
    """`runs.precedes` for many questions in a row. Clear it after an edit."""

    def __init__(self) -> None:
        self._positions: dict[Item, int] = {}

    def clear(self) -> None:
        self._positions.clear()

    def precedes(self, first: Item, second: Item) -> bool:
        run, other = first.run, second.run
        if run is None or other is None:
            return False
        if run is not other:
            return run.index < other.index
        if len(run.items) <= _SHORT_RUN:
            return precedes(first, second)
        positions = self._positions
        position = positions.get(first, -1)
        if position < 0:
            if len(positions) > _POSITIONS_KEPT:
                positions.clear()
            for index, item in enumerate(run.items):
                positions[item] = index
            position = positions[first]
        return position < positions[second]


class DominatorTree:
    """Blocks are known by their place in the region, so a tree outlives a label that is parsed again."""

    def __init__(self, region: Region) -> None:
        self._numbers: dict[Block, int] = {}
        targets: list[tuple[Block, ...]] = []
        for run in region.runs:
            for item in run.items:
                if isinstance(item, Op):
                    targets[-1] = item.successors
                elif isinstance(item, Block):
                    self._numbers[item] = len(targets)
                    targets.append(())
        self._edges = [self._numbered(blocks) for blocks in targets]
        # The immediate dominator of each block. The entry is its own.
        self.parents = [UNREACHABLE] * len(targets)
        # A block's subtree is the `_sizes[block]` blocks from `_starts[block]` on, in pre-order.
        self._starts = [0] * len(targets)
        self._sizes = [1] * len(targets)
        if targets:
            order, spanning = _pre_order(self._edges)
            self._find_parents(order, spanning)
            self._number_subtrees(order)

    def _numbered(self, blocks: tuple[Block, ...]) -> list[int]:
        return [self._numbers[block] for block in blocks if block in self._numbers]

    def _find_parents(self, order: list[int], spanning: list[int]) -> None:
        """Georgiadis's Semi-NCA, on positions in `order`. Plain iteration is quadratic if many blocks share an exit."""
        position_of = {block: position for position, block in enumerate(order)}
        predecessors: list[list[int]] = [[] for _ in order]
        for position, block in enumerate(order):
            for target in self._edges[block]:
                predecessors[position_of[target]].append(position)
        # The semidominators found so far, and the least of them on each path from a block to just below its `ancestor`.
        semi = list(range(len(order)))
        least = list(semi)
        ancestor = list(spanning)
        for position in range(len(order) - 1, 0, -1):
            for source in predecessors[position]:
                if source > position:
                    _compress(source, position, ancestor, least)
                semi[position] = min(semi[position], least[source])
            least[position] = semi[position]
        above = list(spanning)
        for position, block in enumerate(order):
            while above[position] > semi[position]:
                above[position] = above[above[position]]
            self.parents[block] = order[above[position]]

    def _number_subtrees(self, order: list[int]) -> None:
        for block in order[:0:-1]:
            self._sizes[self.parents[block]] += self._sizes[block]
        used = [1] * len(self.parents)
        for block in order[1:]:
            parent = self.parents[block]
            self._starts[block] = self._starts[parent] + used[parent]
            used[parent] += self._sizes[block]

    def is_reachable(self, block: Block) -> bool:
        number = self._numbers.get(block, -1)
        return number >= 0 and self.parents[number] != UNREACHABLE

    def dominates(self, first: Block, second: Block) -> bool:
        """Everything dominates a block that cannot be reached."""
        above, below = self._numbers.get(first, -1), self._numbers.get(second, -1)
        if above < 0 or below < 0 or self.parents[below] == UNREACHABLE:
            return True
        if self.parents[above] == UNREACHABLE:
            return False
        return 0 <= self._starts[below] - self._starts[above] < self._sizes[above]

    def has_edges(self, block: Block, successors: tuple[Block, ...]) -> bool:
        number = self._numbers.get(block, -1)
        return number >= 0 and self._edges[number] == self._numbered(successors)

    def replace(self, old: list[Block], new: list[Block]) -> bool:
        """Put each new block in the place of an old one. False if the tree cannot follow."""
        if len(old) != len(new) or not all([block in self._numbers for block in old]):
            return False
        self._numbers.update(zip(new, [self._numbers.pop(block) for block in old], strict=True))
        return True


def _pre_order(edges: list[list[int]]) -> tuple[list[int], list[int]]:
    """The reachable blocks, depth first, and for each the position of the one that led to it."""
    order: list[int] = []
    spanning: list[int] = []
    seen = [False] * len(edges)
    stack = [(0, 0)]
    while stack:
        block, source = stack.pop()
        if not seen[block]:
            seen[block] = True
            for target in edges[block]:
                stack.append((target, len(order)))
            order.append(block)
            spanning.append(source)
    return order, spanning


def _compress(position: int, bound: int, ancestor: list[int], least: list[int]) -> None:
    """Point `position`, and those above it, at their first ancestor that is not past `bound`."""
    path: list[int] = []
    while ancestor[position] > bound:
        path.append(position)
        position = ancestor[position]
    while path:
        below = path.pop()
        least[below] = min(least[below], least[position])
        ancestor[below] = ancestor[position]
        position = below


class Dominance:
    """Answers for one unit. Trees are built when first needed."""

    def __init__(self) -> None:
        self.order = Order()
        self.trees: dict[Region, DominatorTree] = {}

    def tree(self, region: Region) -> DominatorTree:
        tree = self.trees.get(region)
        if tree is None:
            tree = self.trees[region] = DominatorTree(region)
        return tree

    def dominates(self, definition: Op | Block, user: Op, region: Region) -> bool:
        """Whether what `definition` defines is available to `user`. Both sit directly in `region`."""
        block = definition.block if isinstance(definition, Op) else definition
        used_in = user.block
        if block is None or used_in is None:
            return True
        if block is used_in:
            return definition is block or self.order.precedes(definition, user) or may_be_graph(region)
        return self.tree(region).dominates(block, used_in) or may_be_graph(region)

    def is_reachable(self, op: Op) -> bool:
        region, block = op.parent_region, op.block
        return region is None or block is None or region.block_count < 2 or self.tree(region).is_reachable(block)
