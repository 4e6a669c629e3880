"""Plain lines in which each name is bound to what it means, so that renumbering makes no difference."""

from irls.base.job import Job
from irls.passes.printed_ops import LINES_PER_SLICE, PrintedOp, find_ops
from irls.passes.spelling import NAMES, blanked, same_terms
from irls.specs.registry import Registry


class _Names:
    __slots__ = ("meanings", "outer")

    def __init__(self, outer: "_Names | None") -> None:
        self.outer = outer
        self.meanings: dict[str, int] = {}

    def find(self, name: str) -> int | None:
        names: _Names | None = self
        while names is not None and name not in names.meanings:
            names = names.outer
        return None if names is None else names.meanings[name]


class BoundLines:
    """Values, blocks and distinct attributes are *entities*, numbered in an order that names do not affect."""

    def __init__(self, lines: list[str], ops: list[PrintedOp]) -> None:
        self.lines = lines
        self.ops = ops
        self.op_at = {op.first: op for op in ops}
        # For each line: the entities that it names, in order, and the op that it is part of.
        self.mentions: list[list[int]] = []
        self.owners: list[PrintedOp | None] = [None] * len(lines)
        # For each entity: its name, and the line that defines it.
        self.names: list[str] = []
        self.defined_on: list[int] = []

    def renamed(self, number: int, names: list[str]) -> str:
        pieces = NAMES.split(self.lines[number])
        entities = iter(self.mentions[number])
        pieces[1::2] = [piece if piece[0] == '"' else names[next(entities)] for piece in pieces[1::2]]
        return "".join(pieces)

    def define(self, name: str, line: int, names: _Names) -> int:
        names.meanings[name] = len(self.names)
        self.names.append(name)
        self.defined_on.append(line)
        return len(self.names) - 1


def bind_lines(lines: list[str], registry: Registry) -> Job[BoundLines]:
    bound = BoundLines(lines, (yield from find_ops(lines, registry)))
    # First the results and labels of each region, because a use may come before its definition.
    outermost = _Names(None)
    around: list[tuple[PrintedOp, _Names, _Names]] = []
    places: list[tuple[list[str], _Names, _Names]] = []
    for number, line in enumerate(lines):
        while around and around[-1][0].end <= number:
            around.pop()
        written = [name for name in NAMES.findall(line) if name[0] != '"']
        region = around[-1][2] if around else outermost
        if op := bound.op_at.get(number):
            for name in written[: line.count("%", 0, op.name_end)]:
                bound.define(name, number, region)
            own = _Names(region)
            around.append((op, own, own))
        elif line.lstrip().startswith("^") and line.endswith(":"):
            for name in written:
                bound.define(name, number, region)
        if not around:
            places.append((written, outermost, outermost))
            continue
        op, own, region = around[-1]
        bound.owners[number] = op
        places.append((written, region if line.lstrip().startswith("^") else own, around[min(len(around) - 1, 1)][1]))
        if line.endswith("{"):
            around[-1] = op, own, _Names(own)
        if not number % LINES_PER_SLICE:
            yield

    # Any other name is an argument that its op declares in a syntax of its own.
    for number, (written, names, function) in enumerate(places):
        mentions = []
        for name in written:
            entity = names.find(name)
            # The dump of a function numbers its distinct attributes afresh.
            mentions.append(
                bound.define(name, number, function if name[0] == "d" else names) if entity is None else entity
            )
        bound.mentions.append(mentions)
        if not number % LINES_PER_SLICE:
            yield
    return bound


def same_ir(one: list[str], other: list[str], registry: Registry) -> Job[bool]:
    """Whether two lists of plain lines differ only in names."""
    if len(one) != len(other) or one == other:
        return len(one) == len(other)
    renamed = False
    for number, (a, b) in enumerate(zip(one, other, strict=True)):
        if a != b and not same_terms(a.strip(), b.strip()):
            if not same_terms(blanked(a), blanked(b)):
                return False
            renamed = True
        if not number % LINES_PER_SLICE:
            yield
    if not renamed:
        return True
    return (yield from bind_lines(one, registry)).mentions == (yield from bind_lines(other, registry)).mentions
