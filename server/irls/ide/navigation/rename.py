"""Renaming a value, a block, a symbol, an alias or a FileCheck variable. A clash is refused."""

import re

from irls.base.diagnostic import InputError, ParseError, Span
from irls.base.job import Job
from irls.ide.cursor import Cursor, cursor_at
from irls.ide.edits import Edit
from irls.ide.navigation.checked_symbols import check_line_edits
from irls.ide.navigation.navigation import NAME_CHARACTER, declaration_at, name_span, namesakes, occurrences
from irls.ide.navigation.symbol_index import Mention, index_symbols
from irls.ide.search import text_from
from irls.ir.core import Op, Region
from irls.ir.names import lookup
from irls.ir.terms.attributes import string_attr
from irls.lit import filecheck
from irls.printer.terms import term_text
from irls.syntax.scanner import STRING, SUFFIX_PATTERN, WORD, unescape
from irls.workspace.document import Document

_SUFFIX = re.compile(SUFFIX_PATTERN)
_VARIABLE = re.compile(r"\$?[A-Za-z_][A-Za-z0-9_]*")


def renamable_span(document: Document, offset: int) -> Span | None:
    cursor = cursor_at(document, offset)
    if cursor.token is not None and (cursor.value or cursor.block or cursor.symbol or cursor.alias):
        return name_span(cursor.token)
    variable = filecheck.variable_at(document.buffer, offset)
    return None if variable is None else variable.span


def rename(document: Document, offset: int, new_name: str) -> Job[list[Edit]]:
    """`new_name` may come with or without its sigil. Raises `InputError` if it cannot be used."""
    span = renamable_span(document, offset)
    if span is None:
        raise InputError("there is no name to rename here")
    buffer, cursor, new_name = document.buffer, cursor_at(document, offset), new_name.strip()
    old = buffer.text(span.start, span.end)
    quoted = ""
    if mention := Mention.under(cursor):
        name = _symbol_name(new_name)
        yield from _refuse_symbol_clash(document, cursor, mention, name)
        quoted = term_text(string_attr(name))
        spelling = "@" + (name if WORD.fullmatch(name) else quoted)
    elif old[0] in "%^#!":
        spelling = _with_sigil(old[0], new_name)
        if spelling != old and (yield from _is_taken(document, cursor, spelling)):
            raise InputError(f"`{spelling}` is already defined in this scope")
    else:
        spelling = _variable_name(document, old, new_name)

    edits = []
    for occurrence in (yield from occurrences(document, offset)):
        text = quoted if text_from(buffer, occurrence.span.start, 1) == '"' else spelling
        # `%0-1` is three tokens, but `%x-1` would be one.
        joins = old[0] in "%^" and NAME_CHARACTER.match(text_from(buffer, occurrence.span.end, 1))
        edits.append(Edit(occurrence.span, text + " " if joins else text))
    if mention:
        written = old[1:] if old[0] == "@" else old.strip('"')
        edits += check_line_edits(document, cursor.part, written, spelling[1:], edits)
    return edits


def _with_sigil(sigil: str, name: str) -> str:
    bare = name.removeprefix(sigil)
    if not _SUFFIX.fullmatch(bare):
        raise InputError(
            f"`{name}` is not a valid name: use digits alone, or letters, digits and `$._-` after no digit"
        )
    if sigil in "#!" and "." in bare:
        raise InputError("an alias cannot have a `.` in its name, which is kept for dialects")
    return sigil + bare


def _symbol_name(written: str) -> str:
    name = written.removeprefix("@")
    if STRING.fullmatch(name):
        try:
            name = unescape(name)
        except ParseError as error:
            raise InputError(error.message) from error
    elif name.startswith(("%", "^", "#", "!", "@", '"')):
        raise InputError(f"`{written}` is not a valid name for a symbol; put it in quotes if you mean it")
    if not name:
        raise InputError("a symbol needs a name")
    return name


def _variable_name(document: Document, old: str, name: str) -> str:
    if not _VARIABLE.fullmatch(name):
        raise InputError(f"`{name}` is not a valid name for a FileCheck variable")
    if name != old and any(filecheck.variables_named(document.buffer, name)):
        raise InputError(f"the FileCheck variable `{name}` is already in use")
    return name


def _is_taken(document: Document, cursor: Cursor, name: str) -> Job[bool]:
    if cursor.value is not None:
        declaration = declaration_at(document, cursor)
        if declaration is not None and any(operand.name == name for operand in declaration.operands):
            return True
        for region in {value.region or _region_at(cursor) for value in namesakes(cursor.value)}:
            if lookup(region, name) is not None or (yield from _is_defined_inside(region, name)):
                return True
        return False
    if cursor.block is not None:
        home = cursor.block.region or _region_at(cursor)
        return name in home.labels
    return name in cursor.part.unit.aliases


def _region_at(cursor: Cursor) -> Region:
    return (None if cursor.item is None else cursor.item.parent_region) or cursor.part.unit.body


def _is_defined_inside(region: Region, name: str) -> Job[bool]:
    pending = [region]
    while pending:
        region = pending.pop()
        if name in region.names or name in (region.guesses or ()):
            return True
        for run in region.runs:
            pending += [inner for op in run.items if isinstance(op, Op) for inner in op.regions if not inner.shadows]
            yield
    return False


def _refuse_symbol_clash(document: Document, cursor: Cursor, mention: Mention, name: str) -> Job[None]:
    if name == mention.path[-1]:
        return
    index = yield from index_symbols(document, cursor.part)
    if (yield from index.is_doubtful(mention.path[-1])) and (yield from index.named(name)):
        raise InputError(f"`@{name}` is already in use, and unknown ops hide which symbols it would clash with")
    target = yield from index.resolve(mention)
    if (yield from index.defined_in((target or mention).item.parent_op, name)) is not None:
        raise InputError(f"`@{name}` is already defined in this symbol table")
