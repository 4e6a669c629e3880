"""Changes to a document's text, as rename, formatting and code actions propose them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from irls.base.diagnostic import Diagnostic, Span


@dataclass(frozen=True, order=True)
class Edit:
    span: Span
    text: str


@dataclass(frozen=True)
class Action:
    """`edits` do not overlap. `fixes` is the diagnostic that they answer, if any."""

    title: str
    edits: tuple[Edit, ...]
    kind: Literal["quickfix", "refactor.rewrite"] = "refactor.rewrite"
    fixes: Diagnostic | None = None


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    pieces: list[str] = []
    done = 0
    for edit in sorted(edits, key=lambda edit: edit.span):
        pieces += [text[done : edit.span.start], edit.text]
        done = edit.span.end
    return "".join([*pieces, text[done:]])
