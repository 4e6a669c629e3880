"""What an op's custom syntax drives: a parser to read from, and a state to fill in.

A syntax is a function `(OpParser, OpState)`. It sees only its op's own text, so that an edit
elsewhere cannot change its result. If it has regions it is a generator, which yields each region
when the parser stands at its `{`; the driver fills it in, so that nesting costs no recursion.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Final, Protocol, TypeAlias, cast

from irls.base.diagnostic import ParseError
from irls.base.patterns import regex
from irls.ir.core import Block, Region, Value
from irls.ir.forms import OpForm, OpName
from irls.ir.terms.attributes import EMPTY_DICTIONARY, DictionaryAttr
from irls.ir.terms.locations import Location
from irls.ir.terms.term import Attribute, Type
from irls.ir.terms.types import UNKNOWN_TYPE
from irls.syntax.scanner import A_NEW_NAME, A_VALUE, SUFFIX_PATTERN, suffix_end
from irls.syntax.terms import TermParser

_RESULT_NUMBER: Final = regex(r"#([0-9]{1,9}+)")
_DEFINES_LABEL: Final = regex(r"(?:\([^\r\n]{0,1000}\))?:[ \t]*+(?://[^\r\n]*+)?[\r\n]\s*+(?![(!])")
# How an op with results begins, which tells its first result from an operand of the op before it.
RESULTS_PATTERN: Final = (
    rf'(?:%{SUFFIX_PATTERN}(?::[0-9]++)?[ \t]*+(?:,[ \t]*+|(?==)))++=[ \t]*+(?:"|[A-Za-z_]\w*+\.[A-Za-z_]|call\b)'
)
_RESULTS: Final = regex(RESULTS_PATTERN)


class Use:
    """A value or label where the text names it."""

    __slots__ = ("name", "start")

    def __init__(self, name: str, start: int) -> None:
        self.name = name
        self.start = start


class Argument:
    """A region's argument that the op's own text names. The syntax may set `type` afterwards."""

    __slots__ = ("attributes", "location", "name", "start", "type")

    def __init__(self, name: str, start: int, type: Type = UNKNOWN_TYPE) -> None:
        self.name = name
        self.start = start
        self.type = type
        self.attributes: DictionaryAttr = EMPTY_DICTIONARY
        self.location: Location | None = None


def set_named_arguments(block: Block, arguments: Sequence[Argument], start: int) -> None:
    """Their offsets are counted from `start`."""
    block.arguments = tuple([Value(a.name, a.type, block, index) for index, a in enumerate(arguments)])
    block.argument_locations = tuple([argument.location for argument in arguments])
    block.argument_ats = tuple([argument.start - start for argument in arguments])


class OpState:
    """An op in the making."""

    def __init__(self, name: OpName, result_count: int = 0) -> None:
        self.name = name
        # How many results the text names, which is 0 if it leaves them unnamed.
        self.result_count = result_count
        self.operands: list[Use] = []
        self.operand_types: list[Type] = []
        self.result_types: list[Type] = []
        self.successors: list[Use] = []
        self.regions: list[Region] = []
        # Inherent and discardable alike; `Registry.form` sorts them out and fills in defaults.
        self.attributes: dict[str, Attribute] = {}
        # Native properties and segment sizes (tuples of ints), by name.
        self.natives: dict[str, object] = {}
        # The `<...>` of the generic form or of `prop-dict`.
        self.properties: Attribute | None = None
        # See `free_attribute`.
        self.free_key = ""
        self.free_at = -1

    def free_attribute(self, key: str, at: int) -> None:
        """Promise that nothing but the attribute `key` depends on which symbol or integer stands at `at`.

        Lines that differ only there then need not run the syntax. The first promise counts.
        """
        if self.free_at < 0:
            self.free_key, self.free_at = key, at

    def add_region(self, arguments: Sequence[Argument] = (), shadows: bool = False) -> Region:
        """Add a region: yield it to have it parsed, or leave it empty, or fill it with generated ops.

        Before yielding, set any of its `needs_block`, `implicit_terminator` and `sealed`.
        """
        region = Region()
        region.shadows = shadows
        if arguments:
            # Offsets into the parser's text, until the driver knows where the op's own text lies.
            set_named_arguments(region.header, arguments, 0)
        self.regions.append(region)
        return region


class OpTable(Protocol):
    """The part of the registry that syntaxes reach through their parser."""

    def op(self, name: str) -> OpName: ...

    def form(self, state: OpState) -> OpForm: ...


class OpParser(TermParser):
    """Adds values, labels and region arguments to the terms."""

    # A syntax sets this if its result depends on which names are equal, as in `%m[%i, %i]`.
    compared_names: bool = False

    def op_name(self, name: str) -> OpName:
        return cast(OpTable, self.dialects).op(name)

    def form(
        self,
        name: str,
        operand_types: Sequence[Type] = (),
        result_types: Sequence[Type] = (),
        attributes: dict[str, Attribute] | None = None,
    ) -> OpForm:
        """The form of an op that has no text, such as an implicit terminator."""
        state = OpState(self.op_name(name))
        state.operand_types += operand_types
        state.result_types += result_types
        state.attributes.update(attributes or {})
        return cast(OpTable, self.dialects).form(state)

    def at_operand(self) -> bool:
        """Whether a value comes next, and is not the result of an op on the next line."""
        if self.peek() != "%":
            self.seek(A_VALUE)
            return False
        if self.pos - self.end < 2 and self.text[self.pos - 1] not in "\r\n":
            return True
        return not (self.on_new_line() and _RESULTS.match(self.text, self.pos))

    def value_name(self) -> str:
        """The name in a definition, which has no result number."""
        return self._name("%", "a name such as `%name`")

    def _name(self, sigil: str, what: str) -> str:
        start = self.pos
        end = suffix_end(self.text, start + 1)
        if end == start + 1 or not self.at(sigil):
            raise self.expected(what)
        self.advance_to(end)
        return self.text[start:end]

    def operand(self) -> Use:
        start = self.pos
        if not self.at_operand():
            raise self.expected("a value such as `%name`")
        name = self._name("%", "a value such as `%name`")
        found = _RESULT_NUMBER.match(self.text, self.pos) if self.at("#") else None
        if found is None:
            return Use(name, start)
        self.advance_to(found.end())
        number = int(found.group(1))
        return Use(f"{name}#{number}" if number else name, start)

    def operands(self) -> list[Use]:
        """Zero or more values with commas between them."""
        uses: list[Use] = []
        if self.at_operand():
            uses.append(self.operand())
            while self.accept(","):
                uses.append(self.operand())
        return uses

    def operands_in(self, opener: str, closer: str) -> list[Use]:
        self.expect(opener)
        uses = self.operands()
        self.expect(closer)
        return uses

    def successor(self) -> Use:
        starts_line = self.on_new_line()
        use = self.label()
        if starts_line and _DEFINES_LABEL.match(self.text, self.end):
            # An unfinished branch must leave the next block its label. The error reaches as far as was looked.
            raise ParseError("expected a block such as `^name`", self.end, self.end)
        return use

    def label(self) -> Use:
        start = self.pos
        return Use(self._name("^", "a block such as `^name`"), start)

    def argument(self, typed: bool = False, with_attributes: bool = False) -> Argument:
        """`%name`, then `: type` and an optional dictionary if asked for, then an optional location."""
        use = self.operand()
        self.seek(A_NEW_NAME)
        if "#" in self.text[use.start : self.end]:
            raise self.error("an argument's name cannot have a result number", use.start)
        argument = Argument(use.name, use.start)
        if typed:
            self.expect(":")
            argument.type = self.type()
        if with_attributes and self.at("{"):
            argument.attributes = self.dictionary()
        argument.location = self.trailing_location()
        return argument

    def arguments_in_parentheses(self, typed: bool = False, with_attributes: bool = False) -> list[Argument]:
        self.expect("(")
        arguments: list[Argument] = []
        while self.more(")", not arguments):
            arguments.append(self.argument(typed, with_attributes))
        return arguments

    def attr_dict(self, op: OpState, keyword: bool = False) -> None:
        """An optional `{...}`, or with `keyword` an optional `attributes {...}`."""
        if not (self.accept_keyword("attributes") if keyword else self.at("{")):
            return
        start = self.pos
        for key, value in self.dictionary().entries.items():
            if key in op.attributes:
                raise self.error(f"attribute `{key}` is given twice", start)
            op.attributes[key] = value

    def add_operands(self, op: OpState, uses: Sequence[Use], types: Sequence[Type]) -> None:
        if len(uses) != len(types):
            message = f"the op has {len(uses)} operands here, but {len(types)} types for them"
            raise self.error(message, uses[0].start if uses else max(self.end - 1, 0), "operand-count")
        op.operands.extend(uses)
        op.operand_types.extend(types)

    def add_operands_of(self, op: OpState, uses: Sequence[Use], type_: Type) -> None:
        op.operands += uses
        op.operand_types += [type_] * len(uses)


Steps: TypeAlias = Iterator[Region]
OpSyntax: TypeAlias = Callable[[OpParser, OpState], Steps | None]
