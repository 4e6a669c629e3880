"""For completion: the names of dialects and ops, each op with a snippet of its syntax."""

import re
from collections.abc import Iterator

from irls.ide.completion.choice import Choice
from irls.ide.completion.expected import Expected
from irls.ide.completion.op_syntax import snippet
from irls.ide.completion.typing_place import TypingPlace
from irls.ide.search import text_before
from irls.ir.forms import UNKNOWN_DIALECT
from irls.specs.spec import OpSpec
from irls.workspace.document import Document

_DIALECT_USE = re.compile(r"\b([a-z_]\w*)\.[a-z]")


def op_choices(document: Document, place: TypingPlace) -> Iterator[Choice]:
    """With no dialect typed yet: the ops of the dialects in use nearby, since loading every pack takes too long."""
    registry, default = document.registry, place.region.default_dialect.lstrip(UNKNOWN_DIALECT)
    dialect, dot, _ = place.prefix.partition(".")
    is_quoted = text_before(document.buffer, place.span.start, 1) == '"'
    rest_of_line = document.buffer.text(place.span.end, place.span.end + 2).strip(" ")
    is_bare = not is_quoted and rest_of_line[:1] in ("", "\r", "\n", "}")

    def choices(of: str, qualified: bool) -> Iterator[Choice]:
        for name in sorted(registry.op_names(of)) if registry.knows_dialect(of) else ():
            label = name if qualified else name.partition(".")[2]
            if qualified and not dot and place.prefix not in name:
                continue
            if isinstance(spec := registry.op(name), OpSpec) and (qualified or "." not in label):
                fields = snippet(spec, label) if is_bare else ""
                if label == place.prefix and fields and Expected(document, place.part.unit, spec, label).is_complete:
                    yield Choice(label, "op", spec.summary)
                yield Choice(label, "op", spec.summary, "" if fields == label else fields)

    if dot:
        yield from choices(dialect, True)
        return
    if not is_quoted:
        yield from choices(default, False)
    yield from (Choice(name, "dialect") for name in sorted(registry.dialect_names()))
    nearby = _DIALECT_USE.findall(document.buffer.text(place.span.start - 2048, place.span.end + 2048))
    for name in dict.fromkeys([*nearby, "func", "arith"]):
        yield from choices(name, True)
