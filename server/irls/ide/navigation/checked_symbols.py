"""Where a lit test's CHECK lines spell a symbol that is being renamed."""

import re
from collections.abc import Sequence

from irls.base import limits
from irls.base.diagnostic import Span
from irls.ide.edits import Edit
from irls.lit.filecheck import directives_in
from irls.lit.script import read_script
from irls.workspace.document import Document
from irls.workspace.parts import Part


def check_line_edits(document: Document, part: Part, old: str, new: str, renamed: Sequence[Edit]) -> list[Edit]:
    """`old` and `new` are as written after the `@`. Where another symbol has the old name, its lines are left alone."""
    buffer = document.buffer
    if buffer.length > limits.UPDATED_LENGTH:
        return []
    text, name = buffer.text(), re.escape(old)
    done = {edit.span.start for edit in renamed}
    in_code = re.finditer(rf'"(?:[^"\\\n]|\\.)*+"|//.*|(@{name})(?![\w$.])', text)
    namesakes = [found.start() for found in in_code if found[1] and found.start() not in done]
    if any(part.start <= offset < part.end for offset in namesakes):
        return []
    start, end = (part.start, part.end) if namesakes else (0, len(text))

    spelt = re.compile(rf'(?:@|\bsym_name = "(?={name}"))(?P<name>{name})(?![\w$.])')
    # A label often leaves the sigil out.
    in_label = re.compile(rf"\s*(?:[\w.]*func +(?:private +)?)?(?P<name>{name})(?:\(.*)?\s*")
    edits = []
    for directive in directives_in(text[start:end], {"CHECK"}.union(*read_script(buffer).prefix_groups)):
        pattern, base = directive["pattern"], start + directive.start("pattern")
        label = in_label.fullmatch(pattern) if directive["suffix"] == "LABEL" else None
        for found in [label] if label else spelt.finditer(pattern):
            spelling = new.strip('"') if found[0].startswith("sym_name") else new
            edits.append(Edit(Span(base + found.start("name"), base + found.end("name")), spelling))
    return edits
