"""Locations such as `loc("file":line:column)`, as links to the files that they name."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from pathlib import Path

from irls.base.diagnostic import ParseError, Span
from irls.base.job import Job
from irls.ide.cursor import cursor_at
from irls.ide.pieces import gather, whole
from irls.ide.search import search, text_before, text_from
from irls.passes.pretty_locations import FILE_PATTERN
from irls.specs.spec import OpSpec
from irls.syntax.scanner import unescape
from irls.workspace.document import Document
from irls.workspace.parts import Part

# More than this would keep the editor busy for no gain: go to definition follows any location.
LINK_LIMIT = 5000
_PATH_LENGTH = 1024
_LOCATION = re.compile(r'("(?:[^"\\\r\n]|\\.)++"):([0-9]{1,9})(?::([0-9]{1,9}))?')


@dataclass(frozen=True)
class Target:
    """A place in another file. Lines and columns count from 1, as in MLIR."""

    path: Path
    line: int
    column: int = 1


@dataclass(frozen=True)
class Link:
    span: Span
    target: Target


def links(document: Document, folders: Sequence[Path]) -> Job[list[Link]]:
    """Only files that exist get a link. A relative name is tried in each of `folders`."""
    find = cache(partial(_find_file, folders))
    ends = yield from search(document.buffer, '":', whole(document))
    found = yield from gather(ends[:LINK_LIMIT], lambda quote: _link_ending(document, quote, find))
    pretty = ((part, span) for part in document.parts for span in part.mask.pretty_locations)
    return found + (yield from gather(islice(pretty, LINK_LIMIT), lambda at: _pretty_links(document, *at, find)))


def target_at(document: Document, offset: int, folders: Sequence[Path]) -> Target | None:
    """Where a location points, or where an imported op is defined."""
    cursor = cursor_at(document, offset)
    if cursor.token is not None and cursor.token.kind == "op_name" and cursor.op is not None:
        spec = cursor.op.form.name
        source = spec.source if isinstance(spec, OpSpec) else None
        path = source and _existing(source[0], folders)
        return Target(path, source[1]) if source and path else None
    for span in cursor.part.mask.pretty_locations:
        if span.start < offset - cursor.part.start <= span.end:
            found = _pretty_links(document, cursor.part, span, partial(_find_file, folders))
            return next((link.target for link in found if link.span.start <= offset <= link.span.end), None)
    start = max(offset - 32, 0)
    for quote in re.finditer('":', text_from(document.buffer, start, _PATH_LENGTH)):
        for link in _link_ending(document, start + quote.start(), partial(_find_file, folders)):
            if link.span.start <= offset <= link.span.end:
                return link.target
    return None


def _link_ending(document: Document, quote: int, find: Callable[[str], Path | None]) -> list[Link]:
    before = text_before(document.buffer, quote, _PATH_LENGTH)
    opening = before.rfind('"')
    found = _LOCATION.match(before[opening:] + text_from(document.buffer, quote, 24))
    if found is None or (path := find(found[1])) is None:
        return []
    start = quote - len(before) + opening
    return [Link(Span(start, start + found.end()), Target(path, max(int(found[2]), 1), max(int(found[3] or 1), 1)))]


def _pretty_links(document: Document, part: Part, span: Span, find: Callable[[str], Path | None]) -> list[Link]:
    """Those in a location of `--mlir-pretty-debuginfo`, where a file's name has no quotes."""
    start = part.start + span.start
    return [
        Link(
            Span(start + found.start(), start + found.end()), Target(path, max(int(found[2]), 1), max(int(found[3]), 1))
        )
        for found in re.finditer(FILE_PATTERN, document.buffer.text(start, part.start + span.end))
        if (path := find('"' + found[1].replace("\\", "\\\\") + '"')) is not None
    ]


def _find_file(folders: Sequence[Path], literal: str) -> Path | None:
    try:
        return _existing(unescape(literal), folders)
    except ParseError:
        return None


def _existing(name: str, folders: Sequence[Path]) -> Path | None:
    # Merely looking at a Windows network path would contact its host.
    if re.match(r"[\\/]{2}", name):
        return None
    candidates = [Path(name)] if Path(name).is_absolute() else [folder / name for folder in folders]
    try:
        return next((path.resolve() for path in candidates if path.is_file()), None)
    except (OSError, ValueError):
        return None
