"""What an op's syntax allows at the cursor, found by running that syntax on the text before it.

The parser notes what it looks for when the text ends. Words that it only compares with what it read, such as the cases
of an enum in a hand-written syntax, are tried one by one.
"""

from collections.abc import Iterator, Sequence

from irls.base.diagnostic import ParseError
from irls.ide.completion.op_syntax import slots_of
from irls.ide.cursor import Token
from irls.ide.cursor_terms import parser_of, run_syntax
from irls.ir.core import Item, Op
from irls.ir.traits import SYMBOL
from irls.ir.unit import Unit
from irls.specs.enums import EnumSpec
from irls.specs.op_parser import OpState
from irls.specs.properties.descriptors import EnumDescriptor
from irls.specs.spec import OpSpec
from irls.syntax.scanner import A_NEW_NAME, WORD
from irls.workspace.document import Document

# The text is read once for each word that is tried.
_LONGEST = 8192
_NONSENSE = "no_such_word"
_VISIBILITIES = ("private", "public", "nested")


class Expected:
    def __init__(self, document: Document, unit: Unit, spec: OpSpec, text: str, result_count: int = 0) -> None:
        self._document, self._unit, self._spec, self._text = document, unit, spec, text
        self._result_count = result_count
        # The scanner's `sought`.
        self.sought: dict[str, str] = {}
        end, error = self._read(text, self.sought)
        self.is_reached = end == len(text.rstrip())
        # Whether the op could end here.
        self.is_complete = error is None

    def _read(self, text: str, sought: dict[str, str] | None = None) -> tuple[int, Exception | None]:
        parser = parser_of(self._document, self._unit, text, 0)
        parser.sought = sought
        try:
            run_syntax(self._document, OpState(self._spec, self._result_count), parser)
        # A syntax may fail in any way on half of an op, whose regions are left empty.
        except Exception as error:
            return parser.end, error.with_traceback(None)
        return parser.end, None

    def allows(self, more: str) -> bool:
        end, error = self._read(self._text + more)
        # What is missing after a text is blamed on its last character.
        is_blamed = isinstance(error, ParseError) and error.start == len(self._text) and len(more) > 1
        return end == len(self._text) + len(more) and not is_blamed

    def is_new_name(self) -> bool:
        """Whether a `%name` here defines a value, as the first in `iter_args(%sum = %zero)` does."""
        sought: dict[str, str] = {}
        self._read(f"{self._text}%name", sought)
        return A_NEW_NAME in sought or self.allows("%name =")

    def words(self) -> dict[str, str]:
        """Keywords and cases, each with the name of its enum, if it has one."""
        found = {word: enum for word, enum in self.sought.items() if word[0] == '"' or WORD.fullmatch(word)}
        # Where any word or string will do, trying them shows nothing.
        quotes = [quote for quote in ("", '"') if not self.allows(f"{quote}{_NONSENSE}{quote}")]
        for word, enum in self._candidates():
            spellings = [f"{quote}{word}{quote}" for quote in quotes if (enum if quote else WORD.fullmatch(word))]
            if found.keys().isdisjoint(spellings) and (spelling := next(filter(self.allows, spellings), None)):
                found[spelling] = enum
        return found

    def _candidates(self) -> Iterator[tuple[str, str]]:
        spec = self._spec
        yield from ((slot.text, "") for slot in slots_of(spec) or () if slot.kind == "literal")
        yield from ((word, "") for word in _VISIBILITIES if SYMBOL in spec.traits)
        yield from ((case, enum.name) for enum in enums_of(spec).values() for case in enum.cases if case)


def enums_of(spec: OpSpec) -> dict[str, EnumSpec]:
    """By the name of the attribute or property."""
    found = {attribute.name: attribute.enum for attribute in spec.attributes if attribute.enum is not None}
    return found | {n.name: n.descriptor.enum for n in spec.natives if isinstance(n.descriptor, EnumDescriptor)}


def expected_after(document: Document, unit: Unit, item: Item | None, before: Sequence[Token]) -> Expected | None:
    """`before` are the item's tokens from its name on. None unless they are the start of an op in a known syntax."""
    if not isinstance(item, Op) or not before or before[0].text[0] == '"' or before[-1].at - before[0].at > _LONGEST:
        return None
    spec = item.form.name
    if not isinstance(spec, OpSpec) or document.registry.syntax(spec) is None:
        return None
    pieces = [
        token.text + ("" if following is not None and following.start == token.end else " ")
        for token, following in zip(before, [*before[1:], None], strict=True)
    ]
    expected = Expected(document, unit, spec, "".join(pieces), len(item.results))
    return expected if expected.is_reached else None
