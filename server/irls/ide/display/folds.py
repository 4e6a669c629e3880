"""Folding ranges. Editors ask for all of them after each edit, so this is one tight pass that reads no text."""

from typing import Final, TypeAlias

from irls.base.buffer import Buffer
from irls.base.job import Job
from irls.ir.core import Block, Op, Region, Run
from irls.ir.offsets import written_regions
from irls.ir.unit import Alias, Metadata
from irls.lit.splitting import MARKER
from irls.workspace.document import Document

# The lines after the first hide, up to and including the second. The kind is "comment", "region" or empty.
Fold: TypeAlias = tuple[int, int, str]

_SLICE: Final = 4096
_NO_GROUP: Final = -1


def folds(document: Document, limit: int) -> Job[list[Fold]]:
    """The `limit` longest, in the order of the text."""
    buffer = document.buffer
    folder = _Folder(buffer)
    for part in document.parts:
        body = part.unit.body
        yield from folder.add_regions(body, part.start)
        if len(document.parts) > 1 and (part.start or part.dump):
            end = part.start + body.width - body.tail
            folder.add(buffer.line_of(part.start), buffer.line_of(end), "region")
    yield from folder.add_comments()
    return folder.longest(limit)


class _Folder:
    def __init__(self, buffer: Buffer) -> None:
        self.buffer = buffer
        # Side by side, since most of a large file's folds are dropped.
        self._firsts: list[int] = []
        self._lengths: list[int] = []
        self._kinds: list[str] = []
        self._work = 0

    def add(self, first: int, last: int, kind: str = "") -> None:
        if last > first:
            self._firsts.append(first)
            self._lengths.append(last - first)
            self._kinds.append(kind)

    def longest(self, limit: int) -> list[Fold]:
        lengths = self._lengths
        chosen = sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True)[:limit]
        # The sort is stable, so of those that start in one line the outer comes first.
        chosen.sort(key=self._firsts.__getitem__)
        return list(dict.fromkeys([(self._firsts[n], self._firsts[n] + lengths[n], self._kinds[n]) for n in chosen]))

    def add_regions(self, body: Region, start: int) -> Job[None]:
        pending = [(body, start)]
        while pending:
            region, offset = pending.pop()
            # Where the open block, or the open run of aliases, began.
            group = _NO_GROUP
            for run in region.runs:
                group = self._add_items(run, offset, group, region is body, pending)
                offset += run.width
                self._work += len(run.items)
                if self._work > _SLICE:
                    self._work = 0
                    yield
            self._close(group, offset)

    def _add_items(self, run: Run, offset: int, group: int, at_top: bool, pending: list[tuple[Region, int]]) -> int:
        for item in run.items:
            if at_top and isinstance(item, Alias):
                group = offset + item.at if group == _NO_GROUP else group
            elif at_top and group != _NO_GROUP:
                self._close(group, offset)
                group = _NO_GROUP
            if isinstance(item, Op):
                if item.regions:
                    self._add_op(item, offset, pending)
            elif isinstance(item, Block):
                if item.width:
                    self._close(group, offset)
                    group = offset + item.at
            elif isinstance(item, Metadata):
                self._add_braces(offset + item.at, offset + item.width - 1)
            offset += item.width
        return group

    def _add_op(self, op: Op, offset: int, pending: list[tuple[Region, int]]) -> None:
        for region in written_regions(op):
            start = offset + region.at
            self._add_braces(start - 1, start + region.width)
            pending.append((region, start))
            offset += region.width
            self._work += 16

    def _add_braces(self, opener: int, closer: int) -> None:
        """The line of the closing brace stays in sight."""
        self.add(self.buffer.line_of(opener), self.buffer.line_of(closer) - 1)

    def _close(self, group: int, end: int) -> None:
        if group != _NO_GROUP:
            self.add(self.buffer.line_of(group), self.buffer.line_of(end - 1))

    def add_comments(self) -> Job[None]:
        buffer = self.buffer
        first = last = -2
        for count, offset in enumerate(buffer.find_all("//")):
            line = buffer.line_of(offset)
            start = buffer.line_start(line)
            is_alone = offset - start < 256 and not buffer.text(start, offset).strip()
            if is_alone and buffer.text(start, start + len(MARKER)) != MARKER:
                if line != last + 1:
                    self.add(first, last, "comment")
                    first = line
                last = line
            if count % 512 == 511:
                yield
        self.add(first, last, "comment")
