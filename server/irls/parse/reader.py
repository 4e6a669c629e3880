"""Reading a stretch of a region's items, with an explicit stack, so that nesting costs no recursion."""

from collections.abc import Callable
from typing import Final

from irls.base import limits
from irls.base.diagnostic import UNKNOWN_SYNTAX, ParseError, Span
from irls.base.job import Job
from irls.ir.core import Block, Item, Op, Region
from irls.ir.findings import Finding, Place
from irls.ir.forms import UNKNOWN_DIALECT
from irls.ir.unit import Alias, Junk, Metadata
from irls.parse.braces import BraceRepair, indentation
from irls.parse.context import GiveUpError, ParseContext
from irls.parse.declarations import read_alias, read_label, read_metadata
from irls.parse.fragment import Draft, Fragment
from irls.parse.lines import REGION, Line, line_at
from irls.parse.opaque import OpaqueScanner, mentions
from irls.parse.ops import OpReader, as_parse_error
from irls.parse.regions import fill_written
from irls.specs.op_parser import Argument, OpParser, set_named_arguments
from irls.syntax.aliases import AliasScope
from irls.syntax.scanner import code_at, skip_trivia

_SLICE: Final = 256
_SLOW_ITEM: Final = 8


def _may_start_op(code: int) -> bool:
    return code == ord("%") or code == ord('"') or ord("a") <= code <= ord("z") or ord("A") <= code <= ord("Z")


class Reader:
    """Reads items for `region`, which it does not change, from the start of `text`."""

    def __init__(
        self,
        text: str,
        context: ParseContext,
        region: Region,
        depth: int,
        aliases: AliasScope,
        layout: BraceRepair | None,
    ) -> None:
        self.fragment = Fragment()
        self.p = OpParser(text, 0, context.registry, aliases)
        self.ops = OpReader(self.p, context, self.fragment, layout)
        self.ops.dialect = region.default_dialect
        self.templates = context.templates
        self.region = region
        self.depth = depth
        self.drafts: list[Draft] = []
        self.items = self.fragment.items
        # The end of the last item.
        self.position = 0

        # In a log, the stretches between outermost items that were blanked for not being MLIR, last first.
        self.noise: list[Span] = []
        self.layout = layout
        # The indentation of the op that owns `region`.
        self.indent = -1
        # The braces that were found to be missing or extra.
        self.imbalance = BraceRepair()
        # For a repair: whether to stop after an outermost item, the old regions whose contents stand
        # unchanged at some position, and how many items are too many.
        self.stops_at: Callable[[int], bool] | None = None
        self.adoptable: dict[int, Region] = {}
        self.budget = -1
        self._items_on_line = 0
        self._spare_results = limits.GROUPED_RESULTS + len(text)

    def read(self) -> Job[None]:
        """Read until `stops_at` agrees, or to the region's end, which sets `fragment.tail`."""
        p = self.p
        fragment = self.fragment
        work = 0
        while self.drafts or self.stops_at is None or not self.stops_at(self.position):
            work += 1
            if work > _SLICE:
                work = 0
                if 0 <= self.budget < len(fragment.written):
                    raise GiveUpError(self.position)
                yield
            if self.layout is not None and self._lacks_brace(self.layout):
                if not self.drafts:
                    raise GiveUpError(self.position)
                self._close_region(False)
                continue
            if not self.drafts and self.noise and self._read_noise():
                continue
            first = skip_trivia(p.text, self.position)
            line = line_at(p.text, first) if _may_start_op(code_at(p.text, first)) else None
            if line is not None and self._repeat(line):
                self._items_on_line = 0
                continue
            work += _SLOW_ITEM
            p.advance_to(self.position)
            self._check_limits()
            if not self._read_item(line):
                fragment.tail = p.pos - self.position
                return

    def _check_limits(self) -> None:
        """No template helps with broken items, or with many on one line, so these are bounded."""
        p = self.p
        if p.on_new_line():
            self._items_on_line = 0
        self._items_on_line += p.peek() not in ("}", "")
        if self._items_on_line > limits.OPS_PER_LINE:
            raise GiveUpError(p.pos, f"this line passes the limit of {limits.OPS_PER_LINE:,} ops")
        if len(self.fragment.errors) > limits.SYNTAX_ERRORS:
            raise GiveUpError(
                self.position - 1, f"this text passes the limit of {limits.SYNTAX_ERRORS:,} syntax errors"
            )

    def _repeat(self, line: Line) -> bool:
        """Read an op, or up to its region, by a template."""
        if line.follower != REGION:
            op = self.templates.apply(self.p, line, self.position, self.ops.dialect, self.fragment)
            if op is not None:
                self.items.append(op)
                self.position += op.width
            return op is not None
        if self.layout is not None or (self.adoptable and not self.drafts):
            return False
        region = self.templates.open_region(self.p, line, self.ops.dialect)
        if region is not None:
            draft = Draft(self.position, line.first)
            draft.line, draft.skipped = line, True
            draft.add_region(region, line.end)
            self._open_region(draft, region)
        return region is not None

    def _read_noise(self) -> bool:
        self.p.advance_to(self.position)
        if self.noise[-1].start >= self.p.pos:
            return False
        span = self.noise.pop()
        if span.start >= self.position:
            self._add(Junk(), span.start, span.end)
        return True

    def _read_item(self, line: Line | None) -> bool:
        p = self.p
        first = p.peek()
        at_top = not self.drafts and not self.depth
        if first == "}" and (at_top or (self.layout is not None and self.layout.is_deeper(p, self._indent()))):
            self._read_stray_brace()
        elif first == "}" or not first:
            if not self.drafts:
                return False
            self._close_region(first == "}")
        elif first == "^" and not at_top:
            self._read_declaration(Block("", self.drafts[-1].regions[-1] if self.drafts else self.region))
        elif at_top and first in "#!":
            self._read_declaration(Alias("", None))
        elif at_top and p.at("{-#"):
            self._read_declaration(Metadata(()))
        else:
            draft = Draft(self.position, p.pos)
            draft.line = line
            self.ops.begin(draft)
            self._continue_op(draft)
        return True

    def _add(self, item: Item, first: int, end: int) -> None:
        item.at = first - self.position
        item.width = end - self.position
        self.items.append(item)
        self.fragment.written.append(item)
        self.position = end

    def _continue_op(self, draft: Draft) -> None:
        """Read an op to its end, or into its next region that cannot be adopted."""
        p = self.p
        while True:
            step = self.ops.resume(draft)
            if isinstance(step, Op):
                self.items.append(step)
                self.position = p.end
                self._spare_results -= len(step.results)
                if self._spare_results < 0:
                    raise GiveUpError(
                        draft.first, f"groups of results pass the limit of {limits.GROUPED_RESULTS:,} values"
                    )
                return
            draft.add_region(step, p.pos + 1 if p.at("{") else p.end)
            draft.compared_names = draft.compared_names or p.compared_names
            if not self._adopt(draft, step):
                self._open_region(draft, step)
                return

    def _open_region(self, draft: Draft, region: Region) -> None:
        self.position = draft.region_starts[-1]
        if self.depth + len(self.drafts) >= limits.REGION_DEPTH:
            raise GiveUpError(self.position - 1, f"regions nest deeper than the limit of {limits.REGION_DEPTH:,}")
        if len(draft.regions) > limits.REGION_COUNT:
            raise GiveUpError(self.position - 1, f"this op passes the limit of {limits.REGION_COUNT:,} regions")
        draft.outer_items, draft.outer_dialect = self.items, self.ops.dialect
        self.drafts.append(draft)
        self.items = []
        self.ops.dialect = region.default_dialect

    def _close_region(self, has_brace: bool) -> None:
        draft = self.drafts.pop()
        items, end = self.items, self.p.pos
        self.items, self.ops.dialect = draft.outer_items, draft.outer_dialect
        self.p.compared_names = False
        op = self.templates.close_region(self.p, draft, self.fragment) if draft.skipped and has_brace else None
        if op is None and draft.skipped:
            self._catch_up(draft, items)
        region = draft.regions[-1]
        fill_written(region, items)
        self.fragment.regions.append(region)
        if op is None:
            self._end_region(draft, region, self.position, has_brace)
            self._continue_op(draft)
        else:
            region.tail = end - self.position
            region.width = end - draft.region_starts[0]
            self.items.append(op)
            self.position = draft.start + op.width

    def _catch_up(self, draft: Draft, items: list[Item]) -> None:
        """No template has what follows the region, so run the op's syntax up to there after all."""
        self.p.advance_to(draft.start)
        self.ops.begin(draft)
        region = self.ops.resume(draft)
        assert isinstance(region, Region), "a syntax depends only on its op's own text"
        draft.regions[0], draft.skipped = region, False
        for item in items:
            if isinstance(item, Block):
                item.region = region
        self.p.advance_to(self.position)

    def _end_region(self, draft: Draft, region: Region, items_end: int, has_brace: bool) -> None:
        p = self.p
        start = draft.region_starts[-1]
        region.tail = p.pos - items_end if has_brace else 0
        region.width = items_end + region.tail - start
        p.advance_to(p.pos + 1 if has_brace else items_end)
        draft.regions_end = p.end
        if not has_brace:
            self.imbalance.missing += 1
            draft.error = draft.error or ParseError("this `{` is never closed", start - 1, start, "unbalanced-brace")
            draft.opaque = draft.unsure = True
            draft.steps = None

    def _adopt(self, draft: Draft, region: Region) -> bool:
        """Skip the contents of a region if they are those of an old one, and mean the same here."""
        start = draft.region_starts[-1]
        old = None if self.drafts else self.adoptable.get(start)
        if (
            old is None
            or region.sealed
            or (old.default_dialect, old.shadows) != (region.default_dialect, region.shadows)
        ):
            return False
        p = self.p
        items_end = start + old.width - old.tail
        p.advance_to(items_end)
        unclosed = self.layout is not None and self.layout.lacks_brace(p, self._indent_of(draft))
        if not unclosed and p.peek() not in ("}", ""):
            return False
        self.fragment.adoptions.append((region, old))
        self._end_region(draft, region, items_end, not unclosed and p.peek() == "}")
        return True

    def _indent(self) -> int:
        return self._indent_of(self.drafts[-1]) if self.drafts else self.indent

    def _indent_of(self, draft: Draft) -> int:
        return 0 if self.layout is None else self.layout.op_indentation(self.p.text, draft.first)

    def _lacks_brace(self, layout: BraceRepair) -> bool:
        if layout.missing <= 0:
            return False
        p = self.p
        p.advance_to(self.position)
        indent = self._indent()
        if self.drafts and not indent:
            # Unindented contents say nothing, unless they repeat their op, as the next function would.
            draft = self.drafts[-1]
            first = draft.region_starts[-1] + self.items[0].at if self.items else p.pos
            if not indentation(p.text, first) and not p.text.startswith(p.text[draft.name_at : draft.name_end], first):
                return False
        return layout.lacks_brace(p, indent)

    def _read_stray_brace(self) -> None:
        p = self.p
        first = p.pos
        junk = Junk()
        self.imbalance.extra += 1
        scanner = OpaqueScanner(p, self.ops.is_op, True)
        scanner.take_token()
        if not p.on_new_line():
            scanner.to_region()
        self._report(junk, ParseError("this `}` closes nothing", first, first + 1, "unbalanced-brace"), first, p.end)
        self._add(junk, first, p.end)

    def _read_declaration(self, item: Item) -> None:
        p = self.p
        first = p.pos
        read: list[str] = []
        p.aliases.read = read
        try:
            if isinstance(item, Block):
                read_label(p, item, self.position)
            elif isinstance(item, Alias):
                read_alias(p, item)
            elif isinstance(item, Metadata):
                read_metadata(p, item)
        except Exception as error:
            item = self._recover(item, as_parse_error(error, first, first + 1), first)
        if isinstance(item, Alias):
            if item.value is None:
                self.ops.broken_aliases.add(item.name)
            elif item.name not in self.ops.broken_aliases:
                p.aliases.defined.setdefault(item.name, item.value)
        if read:
            item.aliases = tuple(dict.fromkeys(read))
        self._add(item, first, p.end)

    def _recover(self, item: Item, error: ParseError, first: int) -> Item:
        p = self.p
        p.advance_to(self.position)
        scanner = OpaqueScanner(p, self.ops.is_op, True)
        scanner.take_token()
        scanner.to_region()
        # The scanner stops before a location, which here belongs to the item.
        while p.at_keyword("loc"):
            scanner.take_token()
            scanner.to_region()
        if (isinstance(item, Block) and not item.label) or (isinstance(item, Alias) and not item.name):
            item = Junk()
        if isinstance(item, Block):
            self._add_unread_arguments(item, first)
        unknown = error.code == UNKNOWN_SYNTAX or self.ops.dialect.startswith(UNKNOWN_DIALECT)
        if unknown and not isinstance(item, Alias):
            self.fragment.unsure.append(item)
        elif self.ops.broken_aliases.isdisjoint(p.aliases.read):
            self._report(item, error, first, p.end)
        else:
            self.fragment.unsure.append(item)
        return item

    def _add_unread_arguments(self, block: Block, first: int) -> None:
        """Keep the arguments that lie within a broken label's text, and guess those after the fault."""
        text, end = self.p.text, self.p.end
        types = {value.name: value.type for value in block.arguments}
        arguments: list[Argument] = []
        for name in mentions(text[first:end]):
            if name[0] == "%" and "#" not in name:
                arguments.append(Argument(name, text.find(name, arguments[-1].start + 1 if arguments else first)))
                arguments[-1].type = types.get(name, arguments[-1].type)
        set_named_arguments(block, arguments, self.position)

    def _report(self, item: Item, error: ParseError, first: int, end: int) -> None:
        start = max(first, min(error.start, end - 1))
        stop = max(start + 1, min(error.end, end))
        place = Place(item, start=start - self.position, end=stop - self.position)
        self.fragment.errors[item] = Finding(error.code, place, error.message)
        self.fragment.unsure.append(item)
