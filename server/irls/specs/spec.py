"""The definitions of a dialect's ops, attributes and types, as TableGen gives them.

The registry builds each from its pack on first use. Predicates and type functions are expressions in the small
language of `expressions`; judge and apply them through `constraints`.
"""

from collections.abc import Callable
from typing import Any, Final, Literal, Protocol, TypeAlias, TypeVar

from irls.ir.forms import OpForm, OpName
from irls.ir.terms.definitions import Definition
from irls.ir.terms.term import Attribute, Term, Type
from irls.ir.type_id import token
from irls.specs.dialect import Dialect
from irls.specs.enums import EnumSpec
from irls.specs.extension import Hook
from irls.specs.properties.descriptors import OPERAND_SEGMENTS, RESULT_SEGMENTS, PropertyDescriptor

# JSON: a literal, or `[operator, argument...]`.
Expression: TypeAlias = Any
# `nested` is a variadic of variadics.
Arity: TypeAlias = Literal["one", "optional", "variadic", "nested"]
# Whether a format spells a term in a short way that only C++ knows, wherever it does not start with `!` or `#`.
Short: TypeAlias = Literal["never", "maybe", "sure"]

F = TypeVar("F")

_SAME_SIZE: Final = (token("SameVariadicOperandSize"), token("SameVariadicResultSize"))


class TermSource(Protocol):
    """What expressions and declarative formats need of a registry."""

    # Where `term_formats` keeps the parser that it makes for each definition.
    compiled_formats: "dict[TermSpec, Any]"

    def enum_attribute(self, spec: "AttributeSpec", value: int) -> Attribute | None: ...

    def dialect(self, name: str) -> Dialect: ...

    def knows_dialect(self, dialect: str) -> bool: ...

    def type_spec(self, dialect: str, mnemonic: str) -> "TermSpec | None": ...

    def attribute_spec(self, dialect: str, mnemonic: str) -> "TermSpec | None": ...

    def read_type(self, text: str, *parts: Type) -> Type | None: ...

    def read_attribute(self, text: str) -> Attribute | None: ...

    def build_term(self, spec: "TermSpec", parameters: dict[str, object]) -> Term | None: ...


class Constraint:
    """A predicate on a type, an attribute or an op."""

    __slots__ = ("expression", "summary", "terms", "verdicts")

    def __init__(self, expression: Expression, terms: TermSource, summary: str = "") -> None:
        self.expression = expression
        self.terms = terms
        # The definition's own words, which only imported packs have.
        self.summary = summary
        self.verdicts: dict[Term, bool | None] = {}


class ValueSpec:
    """A group of operands or results. `name` may be empty."""

    def __init__(
        self,
        name: str,
        arity: Arity,
        constraint: Constraint,
        buildable: Type | None,
        term: str,
        storage: str,
        sizes_attribute: str,
        short: Short,
    ) -> None:
        self.name = name
        self.arity = arity
        self.constraint = constraint
        # The one type that a format need not spell.
        self.buildable = buildable
        # "dialect.mnemonic", if it is a dialect's type, which a format prints without its prefix.
        self.term = term
        # The builtin class that `type($x)` must parse, such as "VectorType" or "ShapedType". Empty for any.
        self.storage = storage
        # For `nested`: the attribute that holds the size of each inner group.
        self.sizes_attribute = sizes_attribute
        self.short = short


class AttributeSpec:
    """An inherent attribute."""

    def __init__(
        self,
        name: str,
        constraint: Constraint,
        storage: str,
        term: str,
        optional: bool,
        has_default: bool,
        default: Attribute | None,
        value_type: Type | None,
        enum: EnumSpec | None,
        keyword: bool,
        short: Short,
    ) -> None:
        self.name = name
        self.constraint = constraint
        # Its builtin class, such as "UnitAttr", "IntegerAttr", "BoolAttr", "StringAttr", "TypeAttr", "ArrayAttr",
        # "FlatSymbolRefAttr" or "DenseI64ArrayAttr"; "SymbolNameAttr" for a string that formats spell `@name`; or "".
        self.storage = storage
        # "dialect.mnemonic", if it is a dialect's attribute, which a format prints without its prefix.
        self.term = term
        self.optional = optional
        # An op gets its default on creation, unless the attribute is also `optional`. A unit attribute has none.
        self.has_default = has_default
        # None with `has_default` if only C++ knows it.
        self.default = default
        # The type that a format passes to the attribute's parser, and leaves out when printing.
        self.value_type = value_type
        # The enum that it holds: as an integer attribute, or as the first parameter of `term`.
        self.enum = enum
        # Whether a format spells it as a bare keyword; `Registry.enum_attribute` builds it from the value.
        self.keyword = keyword
        self.short = short


class NativeSpec:
    """A property that is not an attribute. Its descriptor parses and prints it, and has its default."""

    def __init__(self, name: str, descriptor: PropertyDescriptor) -> None:
        self.name = name
        self.descriptor = descriptor


class RegionSpec:
    def __init__(self, name: str, variadic: bool, min_blocks: int, max_blocks: int | None) -> None:
        self.name = name
        self.variadic = variadic
        self.min_blocks = min_blocks
        self.max_blocks = max_blocks


class SuccessorSpec:
    def __init__(self, name: str, variadic: bool) -> None:
        self.name = name
        self.variadic = variadic


class TypeRelation:
    """How the types of named operands, results and (typed) attributes follow from each other.

    `same`: all of `names` have one type. `derived`: `names` is (source, target), and `constraints.derive` maps the
    source's type to the target's type, or to a tuple of types if the target is variadic.
    """

    def __init__(
        self,
        kind: Literal["same", "derived"],
        names: tuple[str, ...],
        function: Constraint | None = None,
        loose: bool = False,
    ) -> None:
        self.kind = kind
        self.names = names
        # None for `same`, and where only C++ knows the function.
        self.function = function
        # Whether C++ also accepts other types than the derived one.
        self.loose = loose


class OpSpec(OpName):
    """A registered op.

    `traits` holds `token(name)` for each trait and interface under its TableGen name, with lists and base interfaces
    flattened: "SameOperandsAndResultType", "SameTypeOperands", "SingleBlock", "Pure", "InferTypeOpInterface"...
    """

    def __init__(self, name: str, owner: Dialect) -> None:
        super().__init__(name)
        self.owner = owner
        # Set if an import replaces a shipped op. It gives the assumptions of shipped code that no longer hold.
        self.compare_with_shipped: Callable[[], frozenset[str]] | None = None
        self._broken: frozenset[str] = frozenset()
        self.registered = True
        # Whether it is from a project's own pack, so that irls may know nothing of its C++.
        self.imported = False
        # Whether it takes the place of a shipped op.
        self.redefines = False
        # Such as "::mlir::arith::CmpIOp".
        self.class_name = ""
        self.operands: tuple[ValueSpec, ...] = ()
        self.results: tuple[ValueSpec, ...] = ()
        # In the order of declaration.
        self.attributes: tuple[AttributeSpec, ...] = ()
        self.natives: tuple[NativeSpec, ...] = ()
        self.regions: tuple[RegionSpec, ...] = ()
        self.successors: tuple[SuccessorSpec, ...] = ()
        self.relations: tuple[TypeRelation, ...] = ()
        # Further predicates on the whole op, for `constraints.judge_op`. They do not repeat `relations`.
        self.checks: tuple[Constraint, ...] = ()
        # Whether the sizes of the groups are stored, as `operandSegmentSizes` and `resultSegmentSizes`.
        self.operand_segments = False
        self.result_segments = False
        # False in old dialects that keep inherent attributes in the dictionary.
        self.attributes_are_properties = True
        # Whether C++ encodes the properties in a way of its own.
        self.custom_encoding = False
        # The declarative assembly format. With neither it nor `custom_syntax`, the op has only the generic form.
        self.format: str | None = None
        # Shipped packs also hold what `language.parse_format` makes of it.
        self.format_tree: list[Any] | None = None
        self.custom_syntax = False
        # Whether C++ checks more than the spec says.
        self.custom_verifier = False
        # The name of the op that ends its regions when the text leaves it out.
        self.implicit_terminator = ""
        # The names of the ops that may hold it directly. Empty for any.
        self.parents: tuple[str, ...] = ()
        # Only imported packs have these; `source` is a `.td` file and a 1-based line.
        self.summary = ""
        self.description = ""
        self.source: tuple[str, int] | None = None
        # Its page in MLIR's manual, for shipped ops.
        self.url = ""
        # By the number of values, where no sizes are stored.
        self._operand_groups: dict[int, list[range] | None] = {}
        self._result_groups: dict[int, list[range] | None] = {}

    def _holds(self, assumption: str) -> bool:
        if self.compare_with_shipped is not None:
            self._broken, self.compare_with_shipped = self.compare_with_shipped(), None
        return assumption not in self._broken

    def _answers(self, hook: Hook[F], name: str, assumption: str) -> list[F]:
        shipped = self.owner.shipped(hook.part).get(hook, name)
        return self.owner.plugins.get(hook, name) + (shipped if shipped and self._holds(assumption) else [])

    def find_all(self, hook: Hook[F]) -> list[F]:
        """What is written by hand for this op, less any shipped code that does not fit this definition."""
        return self._answers(hook, self.name, hook.assumes)

    def find(self, hook: Hook[F], suffix: str = "") -> F | None:
        answers = self._answers(hook, self.name + suffix, hook.assumes)
        return answers[0] if answers else None

    def find_directive(self, hook: Hook[F], directive: str) -> F | None:
        name = f"{self.dialect}.{directive}"
        if self.owner.find(hook, name) is None:
            return self.owner.find_or_shared(hook, directive)
        answers = self._answers(hook, name, name)
        return answers[0] if answers else None

    def says(self, mark: Hook[bool]) -> bool:
        """Whether the op has the mark, or its whole dialect does."""
        return bool(self.find_all(mark) or self._answers(mark, self.dialect, mark.assumes))

    def has(self, trait: str) -> bool:
        return token(trait) in self.traits

    def attribute(self, name: str) -> AttributeSpec | None:
        for attribute in self.attributes:
            if attribute.name == name:
                return attribute
        return None

    def ranges_over(self, relation: TypeRelation) -> bool:
        """Whether a `derived` relation's source is a list of types."""
        sources = [value for value in self.operands + self.results if value.name == relation.names[0]]
        return bool(sources) and sources[0].arity in ("variadic", "nested")

    def operand_groups(self, form: OpForm) -> list[range] | None:
        """The positions of each of `operands`, or None if the op's operands do not fit them."""
        count, shared = len(form.operand_types), _SAME_SIZE[0] in self.traits
        if self.operand_segments:
            return _groups(self.operands, count, form.get(OPERAND_SEGMENTS), shared)
        if count not in self._operand_groups:
            self._operand_groups[count] = _groups(self.operands, count, None, shared)
        return self._operand_groups[count]

    def result_groups(self, form: OpForm) -> list[range] | None:
        count, shared = len(form.result_types), _SAME_SIZE[1] in self.traits
        if self.result_segments:
            return _groups(self.results, count, form.get(RESULT_SEGMENTS), shared)
        if count not in self._result_groups:
            self._result_groups[count] = _groups(self.results, count, None, shared)
        return self._result_groups[count]


def find_for(form: OpForm, hook: Hook[F]) -> F | None:
    """Nothing for an op that is unregistered, or whose text irls could not read."""
    spec = form.name
    return spec.find(hook) if isinstance(spec, OpSpec) and not form.opaque else None


def _groups(specs: tuple[ValueSpec, ...], count: int, stored: object, shared: bool) -> list[range] | None:
    if isinstance(stored, tuple):
        sizes: list[int] = list(stored)
    else:
        flexible = sum([spec.arity != "one" for spec in specs])
        if flexible > 1 and not shared:
            return None
        each = (count - len(specs) + flexible) // flexible if flexible else 0
        sizes = [1 if spec.arity == "one" else each for spec in specs]
    if len(sizes) != len(specs) or sum(sizes) != count:
        return None
    groups: list[range] = []
    start = 0
    for index, spec in enumerate(specs):
        size = sizes[index]
        if size < 0 or (spec.arity == "one" and size != 1) or (spec.arity == "optional" and size > 1):
            return None
        groups.append(range(start, start + size))
        start += size
    return groups


class ParameterSpec:
    """A parameter of a dialect's attribute or type, and its value in `parameters`.

    | kind | value |
    |---|---|
    | `integer`, `enum` | int |
    | `bool`, `float`, `string` | bool, float, str |
    | `type`, `attribute` | the term; an `AffineMap` is its attribute |
    | `array` | a tuple of what `element` describes |
    | `unknown` | whatever a hand-written directive makes of it |
    """

    def __init__(
        self,
        name: str,
        kind: Literal["integer", "bool", "float", "string", "enum", "type", "attribute", "array", "unknown"],
        storage: str,
        term: str,
        width: int,
        signed: bool,
        enum: EnumSpec | None,
        element: "ParameterSpec | None",
        optional: bool,
        default: Any,
        nullable: bool,
        self_type: bool,
        custom: bool,
        bare: bool,
        short: Short,
    ) -> None:
        self.name = name
        self.kind = kind
        # For `type` and `attribute`: as in `AttributeSpec`. For the rest, the bare name of the C++ type.
        self.storage = storage
        self.term = term
        # For `integer`. The width is 0 for an integer of any width.
        self.width = width
        self.signed = signed
        self.enum = enum
        self.element = element
        # Whether a format may leave it out, for `default`: None for a term or a `nullable` value, else 0, (), ""...
        self.optional = optional
        self.default = default
        # Whether it is a `std::optional`, whose value may be None.
        self.nullable = nullable
        # Whether it is the attribute's own type, which follows the attribute as `: type`.
        self.self_type = self_type
        # Whether C++ that the importer does not understand parses or prints it, or gives its default.
        self.custom = custom
        # For `enum`: whether it is printed by `EnumSpec.text`, rather than by `EnumSpec.printed`.
        self.bare = bare
        self.short = short


class TermSpec:
    """A dialect's attribute or type. With neither `format` nor `custom_syntax`, it is just its mnemonic."""

    def __init__(
        self,
        dialect: str,
        mnemonic: str,
        is_type: bool,
        class_name: str,
        parameters: tuple[ParameterSpec, ...],
        format: str | None,
        format_tree: list[Any] | None,
        custom_syntax: bool,
        imported: bool,
        own_dispatch: bool,
        traits: frozenset[str],
        summary: str,
        description: str,
        source: tuple[str, int] | None,
    ) -> None:
        self.dialect = dialect
        self.mnemonic = mnemonic
        self.is_type = is_type
        self.class_name = class_name
        self.parameters = parameters
        self.format = format
        self.format_tree = format_tree
        self.custom_syntax = custom_syntax
        self.imported = imported
        # Whether its dialect's C++ sees the text first, and so may accept more than the format does.
        self.own_dispatch = own_dispatch
        # Names of traits and interfaces.
        self.traits = traits
        self.summary = summary
        self.description = description
        self.source = source
        self.definition = Definition()

    @property
    def name(self) -> str:
        return f"{self.dialect}.{self.mnemonic}"
