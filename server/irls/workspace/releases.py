"""Which findings hold for a project that follows another release of MLIR than the one whose definitions ship.

Text is always read by the shipped definitions. What rests on one of them may be false for that project, and becomes
a hint. The language's own rules, and the definitions that the project imported, hold as they are.
"""

import re
from typing import Final

from irls.base.codes import LANGUAGE_CODES
from irls.base.diagnostic import ParseError
from irls.base.patterns import regex
from irls.ir.core import NO_TEXT, Item, Op
from irls.ir.findings import Finding
from irls.ir.runs import previous_item
from irls.printer.terms import short_text
from irls.specs.packs.pack import CURRENT_RELEASE
from irls.specs.registry import Registry
from irls.specs.spec import OpSpec
from irls.syntax.dialect_names import body_end
from irls.workspace.document import Document
from irls.workspace.parts import Part

_DIALECT_TERM: Final = regex(r"[#!](\w++)(?:\.[\w.$]++|(?=<))\s*+")
# A word where a type or attribute belongs, such as the `token` type of later releases.
_UNKNOWN_WORD: Final = regex(r"expected an? [\w ]*(?:type|attribute)\b.*found `[A-Za-z]")
_ALIAS: Final = regex(r"[#!][\w$-]++(?![.<])")
# An unknown clause may be cut into several items that are no ops.
_MOST_PIECES: Final = 32
_LONGEST_TYPE: Final = 2000


def as_followed(document: Document, part: Part, findings: list[Finding]) -> list[Finding]:
    """`findings`, with a hint for each that the project's release, or that which printed a dump, may not share."""
    if document.registry.follows_shipped and not (part.dump and part.dump.is_newer):
        return findings
    return [
        finding._replace(severity="hint", message=f"in MLIR {CURRENT_RELEASE}, {finding.message}")
        if finding.severity != "hint" and rests_on_shipped(document, part, finding)
        else finding
        for finding in findings
    ]


def sure_errors(document: Document, part: Part) -> list[Finding]:
    """The errors that the part has in the project's release."""
    return [found for found in as_followed(document, part, document.findings(part)) if found.severity == "error"]


def rests_on_shipped(document: Document, part: Part, finding: Finding) -> bool:
    item, registry = finding.place.item, document.registry
    if finding.code == "type-mismatch":
        return isinstance(item, Op) and _is_shipped(registry, item) and _implies_type(document, part, item, finding)
    if finding.code in LANGUAGE_CODES:
        return False
    if part.unit.syntax_errors.get(item) is finding and finding.code not in ("unknown-op", "invalid-op"):
        return _is_shipped_syntax(document, item, finding)
    op = item if isinstance(item, Op) else item.parent_op
    if op is not None and finding.code == "invalid-op" and _redefines(op):
        return True
    return op is not None and not registry.is_imported(op.form.name)


def _redefines(op: Op) -> bool:
    """Whether an import defines a shipped op anew. What stands in for its C++ is then still that of our release."""
    return isinstance(op.form.name, OpSpec) and op.form.name.redefines


def _is_shipped(registry: Registry, op: Op) -> bool:
    return registry.knows_dialect(op.form.name.dialect) and not registry.is_imported(op.form.name)


def _is_shipped_syntax(document: Document, item: Item, finding: Finding) -> bool:
    if finding.code in ("bad-type", "bad-literal") or _UNKNOWN_WORD.match(finding.message):
        return True
    text = document.own_text(item)
    if _is_in_shipped_term(document.registry, text, finding.place.start):
        return True
    # A clause that another release adds at the end of an op is read as the start of the next item.
    for _ in range(_MOST_PIECES):
        if not isinstance(item, Op):
            return False
        if item.name and _has_shipped_syntax(document.registry, item, text):
            return True
        previous = previous_item(item)
        if previous is None or (item.form.name.dialect != item.name and "\n" in text[: item.at]):
            return False
        item, text = previous, document.own_text(previous)
    return False


def _has_shipped_syntax(registry: Registry, op: Op, text: str) -> bool:
    return op.at != NO_TEXT and text[op.at : op.at + 1] != '"' and (_is_shipped(registry, op) or _redefines(op))


def _is_in_shipped_term(registry: Registry, text: str, at: int) -> bool:
    position = 0
    while (found := _DIALECT_TERM.search(text, position)) is not None and found.start() <= at:
        position = found.end()
        packs = registry.packs(found[1])
        if any(pack.shipped for pack in packs):
            try:
                position = body_end(text, position) if text.startswith("<", position) else position + 1
            except ParseError:
                return False
            if at < position:
                return True
    return False


def _implies_type(document: Document, part: Part, op: Op, finding: Finding) -> bool:
    """Whether the op's syntax, and not its text, says what type the use expects."""
    text = document.own_text(op)[max(op.at, 0) :]
    # A syntax can only expect another type in another release if the text has a type to take it from.
    if text.startswith('"') or ":" not in text:
        return False

    def spelt_out(found: re.Match[str]) -> str:
        definitions = part.unit.aliases.get(found[0])
        value = definitions[0].value if definitions else None
        return found[0] if value is None else short_text(value, _LONGEST_TYPE)

    text = _ALIAS.sub(spelt_out, text)
    for value, expected in zip(op.operands, op.form.operand_types, strict=False):
        if value.name == finding.place.token and value.type is not expected:
            pattern = r"\s*".join(map(re.escape, short_text(expected, _LONGEST_TYPE).split()))
            return re.search(rf"(?<![\w<%@.]){pattern}(?![\w<.])", text) is None
    return False
