"""One thing that completion offers."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["value", "block", "symbol", "dialect", "op", "type", "attribute", "property", "case", "keyword"]
CHOICE_LIMIT = 400


@dataclass(frozen=True)
class Choice:
    """`snippet`, if any, is in LSP's syntax. `label` is what a client without snippets inserts."""

    label: str
    kind: Kind
    detail: str = ""
    snippet: str = ""
