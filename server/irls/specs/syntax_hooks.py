"""The hooks for syntax that TableGen leaves to C++, and the objects that their functions are given.

    @EXTENSION.add(OP_SYNTAX, "arith.select")
    def parse_select(p: OpParser, op: OpState) -> None: ...

    @EXTENSION.add(DIRECTIVE, "cf.SwitchOpCases")
    def parse_cases(p: OpParser, op: OpState, slots: list[Slot]) -> None: ...

A directive that every dialect may use is registered by `builtin`, under a name without a dialect.
"""

from collections.abc import Callable, Collection, Sequence
from typing import Final, Protocol, TypeAlias

from irls.ir.core import Block, Op, Region, Value
from irls.ir.terms.affine import AffineExpr
from irls.ir.terms.attributes import DictionaryAttr
from irls.ir.terms.term import Attribute, Pieces, Term, Type
from irls.specs.extension import Hook
from irls.specs.op_parser import OpParser, OpState, OpSyntax, Steps, Use
from irls.syntax.terms import TermParser


class Slot:
    """One argument of a `custom<>` directive in an op's format, which the directive's parser fills in.

    `$x`, `type($x)` and `ref($x)` are the same slot. Lists stay empty for what is absent, and hold one
    element for what is not variadic. `attr-dict` has a slot too, but the attributes go in the `OpState`.
    """

    __slots__ = ("attribute", "name", "native", "regions", "sizes", "types", "uses")

    def __init__(self, name: str) -> None:
        # The variable's name, or the text of a quoted argument such as `"{}"`.
        self.name = name
        # Operands or successors.
        self.uses: list[Use] = []
        self.types: list[Type] = []
        # For a variadic of variadics, the length of each group in `uses`.
        self.sizes: tuple[int, ...] = ()
        self.attribute: Attribute | None = None
        self.native: object = None
        # Each from `OpState.add_region`, and yielded by the directive if the text has it.
        self.regions: list[Region] = []


class Shown:
    """One argument of a `custom<>` directive, as the directive's printer sees it."""

    __slots__ = ("attribute", "blocks", "name", "native", "regions", "sizes", "types", "values")

    def __init__(self, name: str) -> None:
        self.name = name
        self.values: Sequence[Value] = ()
        self.types: Sequence[Type] = ()
        self.sizes: tuple[int, ...] = ()
        self.attribute: Attribute | None = None
        self.native: object = None
        self.regions: Sequence[Region] = ()
        self.blocks: Sequence[Block] = ()


class NotPrintable(Exception):
    """Raised by a printer whose syntax cannot express this op, which is then printed in generic form."""


class OpPrinter(Protocol):
    """What an op's printer writes to, starting just after the op's name. Nothing adds spaces by itself.

    The text is parsed back and compared with the op, which is printed in generic form if anything
    was lost. So a printer need not check for what its syntax cannot say.
    """

    def write(self, *pieces: str | Term | Value | Block) -> None:
        """Text as it is, terms in their canonical form or as aliases, values and blocks by name."""

    def join(self, items: Sequence[str | Term | Value | Block]) -> None:
        """The same, with commas between."""

    def newline(self, extra: int = 0) -> None:
        """Go on in a new line, `extra` levels deeper than the op."""

    def value_name(self, value: Value) -> str: ...

    def symbol(self, name: str) -> None:
        """`@name`, quoted if need be."""

    def without_type(self, attribute: Attribute) -> None:
        """An attribute whose `: type` the syntax implies."""

    def affine(self, expr: AffineExpr, dims: Sequence[Value], symbols: Sequence[Value]) -> None:
        """An affine expression, with `%x` for a dimension and `symbol(%y)` for a symbol."""

    def result_types(self, types: Sequence[Type]) -> None:
        """What follows `->`: one type, or a list in parentheses."""

    def functional_type(self, inputs: Sequence[Type], results: Sequence[Type]) -> None: ...

    def attr_dict(self, op: Op, elided: Collection[str] = (), keyword: bool = False) -> None:
        """` {...}` or ` attributes {...}` with the inherent and discardable attributes, or nothing if none is left.

        Segment sizes, and defaults that the parser fills in, are always left out.
        """

    def argument(self, value: Value, typed: bool = True, attributes: DictionaryAttr | None = None) -> None:
        """A region's argument in the op's own text, as `OpParser.argument` reads it, location included."""

    def region(self, region: Region, arguments: bool = True, terminator: bool = True) -> None:
        """`{...}`. Without `arguments`, the op's own text has named those of the entry block.

        Without `terminator`, the terminator is left out if it is the one that the parser would add.
        """


OpPrint: TypeAlias = Callable[[OpPrinter, Op], None]
Directive: TypeAlias = Callable[[OpParser, OpState, list[Slot]], Steps | None]
DirectivePrint: TypeAlias = Callable[[OpPrinter, Op, list[Shown]], None]
# None means that the type is not of the kind that the rule needs.
Transformer: TypeAlias = Callable[[Type], Type | Sequence[Type] | None]
Finisher: TypeAlias = Callable[[OpParser, OpState], None]
TypeSyntax: TypeAlias = Callable[[TermParser], Type]
AttributeSyntax: TypeAlias = Callable[[TermParser, Type | None], Attribute]
# Gets the values of the directive's arguments (None where not yet parsed), and replaces them in the list.
TermDirective: TypeAlias = Callable[[TermParser, list[object]], None]
TermDirectivePrint: TypeAlias = Callable[[list[object]], Pieces]
# Reads one parameter, and gives its value and its canonical text.
ParameterSyntax: TypeAlias = Callable[[TermParser], tuple[object, Pieces]]

# By op name. These win over the op's declarative format.
OP_SYNTAX: Final[Hook[OpSyntax]] = Hook("syntax", assumes="spelling")
OP_PRINTER: Final[Hook[OpPrint]] = Hook("syntax", assumes="spelling")
# By `dialect.Name` or `Name`, for `custom<Name>(...)`. A directive with regions is a generator. At the head
# of an optional group, one that takes no token is absent. The format writes a space before a printer runs.
DIRECTIVE: Final[Hook[Directive]] = Hook("syntax")
DIRECTIVE_PRINTER: Final[Hook[DirectivePrint]] = Hook("syntax")
# For a `TypesMatchWith`: by `dialect.op:target`, where the pack could not translate the rule.
TRANSFORMER: Final[Hook[Transformer]] = Hook("syntax")
# By op name: sets `result_types` once all else is parsed, where the format leaves them to C++.
INFERENCE: Final[Hook[Finisher]] = Hook("syntax")
# By op name: runs last, after a declarative format.
FINISHER: Final[Hook[Finisher]] = Hook("syntax")
# By op name: what MLIR adds to an op whatever its syntax, such as attributes that its verifier memoizes.
COMPLETION: Final[Hook[Callable[[OpState], None]]] = Hook("syntax")
# By `dialect.mnemonic`. The parser stands after the mnemonic, which a stripped term does not have.
TYPE_SYNTAX: Final[Hook[TypeSyntax]] = Hook("syntax")
ATTRIBUTE_SYNTAX: Final[Hook[AttributeSyntax]] = Hook("syntax")
# By `dialect.Name` or `Name`, for `custom<Name>(...)` in the format of a type or attribute.
TERM_DIRECTIVE: Final[Hook[TermDirective]] = Hook("syntax")
TERM_DIRECTIVE_PRINTER: Final[Hook[TermDirectivePrint]] = Hook("syntax")
# By `dialect.mnemonic:parameter`, or by `dialect.Kind` or `Kind` with the last part of the parameter's C++ type.
PARAMETER_SYNTAX: Final[Hook[ParameterSyntax]] = Hook("syntax")


# By dialect: projects add ops to it as a matter of course, so an op that no pack has is no mistake.
TAKES_NEW_OPS: Final[Hook[bool]] = Hook("syntax")
# By dialect: its ops name values inside affine expressions, where MLIR ignores a result number such as `#1`.
IGNORES_RESULT_NUMBERS: Final[Hook[bool]] = Hook("syntax")
# By `dialect.mnemonic`: how MLIR's printer starts the alias that it gives such an attribute.
ALIAS_STEM: Final[Hook[str]] = Hook("syntax")
