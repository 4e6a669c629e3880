"""The hand-written part of dialects: whatever TableGen leaves to C++.

`irls.dialects.<dialect>.syntax` fills these tables when it is imported, which happens the first time
that one of its names is looked up. What several dialects use goes in `irls.dialects.builtin.syntax`,
under a name without a dialect. A plugin fills the same tables. The first entry for a name stays.

    @OP_SYNTAXES.add("arith.select")
    def parse_select(p: OpParser, op: OpState) -> None: ...

    @DIRECTIVES.add("cf.SwitchOpCases")
    def parse_cases(p: OpParser, op: OpState, slots: list[Slot]) -> None: ...
"""

import importlib
import importlib.util
from collections.abc import Callable, Collection, Sequence
from typing import Final, Generic, Protocol, TypeAlias, TypeVar

from irls.ir.core import Block, Op, Region, Value
from irls.ir.terms.affine import AffineExpr
from irls.ir.terms.attributes import DictionaryAttr
from irls.ir.terms.term import Attribute, Pieces, Term, Type
from irls.specs.op_parser import OpParser, OpState, OpSyntax, Steps, Use
from irls.syntax.terms import TermParser

_PACKAGE: Final = "irls.dialects"
_loaded: Final[set[str]] = set()

F = TypeVar("F")


def load_dialect(dialect: str) -> None:
    """Import a dialect's hand-written module, if it has one."""
    if dialect in _loaded:
        return
    _loaded.add(dialect)
    name = f"{_PACKAGE}.{dialect}"
    found = importlib.util.find_spec(name) if dialect.isidentifier() and not dialect.startswith("_") else None
    if found is not None and importlib.util.find_spec(name + ".syntax" * bool(found.submodule_search_locations)):
        importlib.import_module(name + ".syntax" * bool(found.submodule_search_locations))


class NameTable(Generic[F]):
    """Functions by `dialect.name`, or by a plain name if all dialects share them."""

    def __init__(self) -> None:
        self.entries: dict[str, F] = {}

    def add(self, *names: str) -> Callable[[F], F]:
        def register(function: F) -> F:
            for name in names:
                self.entries.setdefault(name, function)
            return function

        return register

    def get(self, name: str) -> F | None:
        dialect, dot, _ = name.partition(".")
        load_dialect(dialect if dot else "builtin")
        return self.entries.get(name)

    def find(self, dialect: str, name: str) -> F | None:
        """The dialect's own entry, or else the shared one."""
        found = self.get(f"{dialect}.{name}")
        return self.get(name) if found is None else found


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
Hook: TypeAlias = Callable[[OpParser, OpState], None]
TypeSyntax: TypeAlias = Callable[[TermParser], Type]
AttributeSyntax: TypeAlias = Callable[[TermParser, Type | None], Attribute]
# Gets the values of the directive's arguments (None where not yet parsed), and replaces them in the list.
TermDirective: TypeAlias = Callable[[TermParser, list[object]], None]
TermDirectivePrint: TypeAlias = Callable[[list[object]], Pieces]
# Reads one parameter, and gives its value and its canonical text.
ParameterSyntax: TypeAlias = Callable[[TermParser], tuple[object, Pieces]]

# By op name. These win over the op's declarative format.
OP_SYNTAXES: Final[NameTable[OpSyntax]] = NameTable()
OP_PRINTERS: Final[NameTable[OpPrint]] = NameTable()
# By `dialect.Name` or `Name`, for `custom<Name>(...)`. A directive with regions is a generator. At the head
# of an optional group, one that takes no token is absent. The format writes a space before a printer runs.
DIRECTIVES: Final[NameTable[Directive]] = NameTable()
DIRECTIVE_PRINTERS: Final[NameTable[DirectivePrint]] = NameTable()
# For a `TypesMatchWith`: by `dialect.op:target`, where the pack could not translate the rule.
TRANSFORMERS: Final[NameTable[Transformer]] = NameTable()
# By op name: sets `result_types` once all else is parsed, where the format leaves them to C++.
INFERENCES: Final[NameTable[Hook]] = NameTable()
# By op name: runs last, after a declarative format.
FINISHERS: Final[NameTable[Hook]] = NameTable()
# By op name: what MLIR adds to an op whatever its syntax, such as attributes that its verifier memoizes.
COMPLETIONS: Final[NameTable[Callable[[OpState], None]]] = NameTable()
# By `dialect.mnemonic`. The parser stands after the mnemonic, which a stripped term does not have.
TYPE_SYNTAXES: Final[NameTable[TypeSyntax]] = NameTable()
ATTRIBUTE_SYNTAXES: Final[NameTable[AttributeSyntax]] = NameTable()
# By `dialect.Name` or `Name`, for `custom<Name>(...)` in the format of a type or attribute.
TERM_DIRECTIVES: Final[NameTable[TermDirective]] = NameTable()
TERM_DIRECTIVE_PRINTERS: Final[NameTable[TermDirectivePrint]] = NameTable()
# By `dialect.mnemonic:parameter`, or by `dialect.Kind` or `Kind` with the last part of the parameter's C++ type.
PARAMETER_SYNTAXES: Final[NameTable[ParameterSyntax]] = NameTable()
