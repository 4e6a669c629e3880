"""What reading text yields: items that belong to no unit yet, and whose uses are still names."""

from bisect import bisect_left

from irls.base.diagnostic import ParseError
from irls.ir.core import Item, Op, Region
from irls.ir.findings import Finding
from irls.ir.forms import OpName
from irls.parse.lines import Line
from irls.specs.op_parser import OpState, Steps


class Fragment:
    def __init__(self) -> None:
        # The outermost items, and the trivia after them if the reader came to their region's end.
        self.items: list[Item] = []
        self.tail = -1
        # Every item with text, at any depth.
        self.written: list[Item] = []
        # The operands of the ops in `written`, one after another.
        self.operand_names: list[str] = []
        self.successor_names: list[tuple[Op, list[str]]] = []
        self.regions: list[Region] = []
        # (an empty region with the right width, the old region whose contents belong there)
        self.adoptions: list[tuple[Region, Region]] = []
        self.errors: dict[Item, Finding] = {}
        self.unsure: list[Item] = []


class Draft:
    """An op whose text is being read. Positions are offsets into the reader's text."""

    def __init__(self, start: int, first: int) -> None:
        self.start = start
        # Its first token, its name, and the end of its name.
        self.first = first
        self.name_at = first
        self.name_end = first
        # Its first line, if a template could cover that.
        self.line: Line | None = None
        # A template opened its region, so its syntax has not run.
        self.skipped = False
        # What `OpParser.compared_names` was before the ops in its regions.
        self.compared_names = False
        self.name: OpName | None = None
        self.generic = False
        # Each result name, with how many values it stands for.
        self.results: list[tuple[str, int]] = []
        self.state: OpState | None = None
        self.steps: Steps | None = None
        self.aliases: list[str] = []
        # The regions read so far, with where their contents start, and the end of the last one's `}`.
        self.regions: list[Region] = []
        self.region_starts: list[int] = []
        self.regions_end = -1
        self._widths_before: list[int] = []

        self.opaque = False
        self.error: ParseError | None = None
        self.unsure = False

        # While one of its regions is being read: the items and default dialect around the op.
        self.outer_items: list[Item] = []
        self.outer_dialect = ""

    def add_region(self, region: Region, start: int) -> None:
        self._widths_before.append(self._widths_before[-1] + self.regions[-1].width if self.regions else 0)
        self.regions.append(region)
        self.region_starts.append(start)

    def own(self, position: int) -> int:
        """Turn a position into an offset into the op's own text."""
        at = position - self.start
        last = bisect_left(self.region_starts, position) - 1
        if last >= 0:
            at -= self._widths_before[last] + min(self.regions[last].width, position - self.region_starts[last])
        return max(at, 0)

    def own_text(self, text: str, start: int, end: int) -> str:
        """The text between two positions, without the contents of the regions read so far."""
        pieces: list[str] = []
        for index, cut in enumerate(self.region_starts):
            if start <= cut <= end:
                pieces.append(text[start:cut])
                start = cut + self.regions[index].width
        pieces.append(text[start:end])
        return "".join(pieces)
