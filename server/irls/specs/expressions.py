"""The small language in which packs state predicates, type functions and defaults.

An expression is JSON: a literal, or `[operator, argument...]`. `null` stands for what only C++ knows, and spreads
as None through everything but `and` and `or`. So does any operator applied to a value that it does not fit,
and any question about a term of an unknown dialect: a verdict is true, false, or None for "cannot tell".
"""

import math
import operator
from collections.abc import Callable
from typing import Any, Final

from irls.ir.forms import OpForm
from irls.ir.terms import attributes as a
from irls.ir.terms import types as t
from irls.ir.terms.affine import AffineMapAttr
from irls.ir.terms.dense import attribute_type
from irls.ir.terms.term import Attribute, Term, Type
from irls.ir.type_id import attribute_kind, type_kind
from irls.specs.kinds import BUILTIN_KINDS, DECLARED_INTERFACES, OPEN_KINDS
from irls.specs.spec import Expression, OpSpec, TermSource

_LONGEST_REPEAT: Final = 2**20


def _is_mystery(value: object) -> bool:
    return isinstance(value, (t.UnknownType, t.OpaqueType, t.EncodedType, a.OpaqueAttr, a.EncodedAttr))


def is_kind(term: Term, kind: str, terms: TermSource) -> bool | None:
    """`kind` is a builtin class, an interface, `dialect.mnemonic`, or `dialect.` for all of a dialect."""
    if kind in ("Type", "Attribute"):
        return BUILTIN_KINDS[kind][0](term)
    if _is_mystery(term):
        # Whatever it holds, it is not one particular attribute of another dialect.
        dialect, _, mnemonic = kind.partition(".")
        return False if mnemonic and isinstance(term, a.OpaqueAttr) and term.dialect != dialect else None
    if not isinstance(term, (t.DialectType, a.DialectAttr)):
        if kind in BUILTIN_KINDS:
            return BUILTIN_KINDS[kind][0](term)
        return False if "." in kind or kind in DECLARED_INTERFACES else None
    if kind.endswith("."):
        return term.dialect == kind[:-1]
    if "." in kind:
        return term.type_id is (type_kind(kind) if isinstance(term, Type) else attribute_kind(kind))
    if kind in BUILTIN_KINDS and kind not in OPEN_KINDS:
        return False
    find = terms.type_spec if isinstance(term, Type) else terms.attribute_spec
    spec = find(term.dialect, term.mnemonic)
    if spec is None or kind in spec.traits:
        return None if spec is None else True
    declares_a_rival = kind in DECLARED_INTERFACES and not DECLARED_INTERFACES.isdisjoint(spec.traits)
    return False if kind in OPEN_KINDS or declares_a_rival else None


def type_of(value: Any) -> Any:
    """The type of a typed attribute. A type, or a tuple of them, stands for itself."""
    if isinstance(value, (Type, tuple)):
        return value
    if isinstance(value, a.StringAttr):
        return value.type or t.NONE
    found = attribute_type(value) if isinstance(value, Attribute) else None
    return value.parameters.get("type") if found is None and isinstance(value, a.DialectAttr) else found


def _element(value: Any) -> Any:
    if isinstance(value, t.DialectType):
        return value.parameters.get("elementType", value.parameters.get("element_type"))
    return value.element


def _element_or_self(value: Any) -> Any:
    value = type_of(value)
    if isinstance(value, t.DialectType) and "shape" in value.parameters:
        return None
    return t.element_type(value) if isinstance(value, Type) and not _is_mystery(value) else None


def _shape(value: Any) -> Any:
    return value.parameters.get("shape") if isinstance(value, t.DialectType) else value.shape


def _items(value: Any) -> Any:
    if isinstance(value, a.ArrayAttr):
        return value.elements
    if isinstance(value, t.TupleType):
        return value.members
    if isinstance(value, a.DenseArrayAttr):
        return value.values if isinstance(value.element, t.IntegerType) else (None,) * len(value.values)
    return value if isinstance(value, tuple) else None


def _number(value: Any) -> Any:
    return value.value if isinstance(value, a.IntegerAttr) else value if isinstance(value, int) else None


def _is_integer(value: Any, prefix: str, width: int) -> bool | None:
    if _is_mystery(value):
        return None
    return isinstance(value, t.IntegerType) and prefix in ("", value.prefix) and width in (0, value.width)


def _is_strided(value: t.MemRefType) -> bool | None:
    if value.layout is None or isinstance(value.layout, a.StridedLayoutAttr):
        return True
    return (
        None if not isinstance(value.layout, AffineMapAttr) or len(value.layout.results) <= 1 else _keeps(value.layout)
    )


def _keeps(layout: AffineMapAttr) -> bool | None:
    """A map with several results is strided only if it is the identity, which unused symbols may disguise."""
    return None if layout.symbols else False


def _same_shape(value: Any, element: Type) -> Type | None:
    if isinstance(value, t.ShapedType):
        return value.with_element(element)
    return None if _is_mystery(value) else element


def _vector(shape: tuple[int, ...], element: Type, scalable: tuple[bool, ...] = ()) -> Type | None:
    fits = isinstance(element, Type) and min(shape, default=1) > 0 and len(scalable) in (0, len(shape))
    return t.vector_type(shape, element, scalable) if fits else None


def _with_extent(vector: t.VectorType, position: int, extent: int) -> Type | None:
    shape = list(vector.shape or ())
    shape[position] = extent
    return _vector(tuple(shape), vector.element, vector.scalable)


def _equal(left: Any, right: Any) -> bool | None:
    if left == right:
        return True
    hidden = [isinstance(side, t.UnknownType) or getattr(side, "exact", True) is False for side in (left, right)]
    return None if any(hidden) else False


def _unequal(left: Any, right: Any) -> bool | None:
    equal = _equal(left, right)
    return None if equal is None else not equal


_FUNCTIONS: Final[dict[str, Callable[..., Any]]] = {
    "not": operator.not_,
    "==": _equal,
    "!=": _unequal,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "+": operator.add,
    "-": operator.sub,
    "*": lambda left, right: int(left) * int(right),
    "/": operator.floordiv,
    "%": lambda left, right: int(left) % int(right),
    "|": operator.or_,
    "&": operator.and_,
    "power_of_two": lambda number: number > 0 and number.bit_count() == 1,
    "list": lambda *items: items,
    "in": lambda item, items: item in items,
    "at": lambda items, position: _items(items)[position],
    "size": lambda items: len(_items(items)),
    "slice": lambda items, front, back: items[front : len(items) - back],
    "sorted": lambda items: list(_items(items)) == sorted(_items(items)),
    "repeat": lambda count, item: (item,) * count if count <= _LONGEST_REPEAT else None,
    "integer": _is_integer,
    "type_of": type_of,
    "element": _element,
    "element_or_self": _element_or_self,
    "shape": _shape,
    "rank": lambda type_: len(_shape(type_)),
    "ranked": lambda type_: type_.shape is not None,
    "static": lambda type_: type_.element_count() is not None,
    "count": lambda type_: None if t.DYNAMIC in _shape(type_) else math.prod(_shape(type_)),
    "scalable": lambda type_: type_.scalable,
    "strided": _is_strided,
    "width": lambda type_: type_.width,
    "encoding": lambda type_: type_.encoding or a.UNIT,
    "inputs": lambda type_: type_.inputs,
    "results": lambda type_: type_.results,
    "parameter": lambda term, name: term.parameters.get(name),
    "number": _number,
    "held": lambda attribute: attribute.value if isinstance(attribute, (a.TypeAttr, a.StringAttr)) else None,
    "same_shape": _same_shape,
    "vector": _vector,
    "with_extent": _with_extent,
    "integer_type": lambda width: t.integer_type(width) if 0 < width < 2**24 else None,
    "integer_attr": lambda number, type_: a.integer_attr(int(number), type_),
    "string_attr": a.string_attr,
    "type_attr": a.type_attr,
    "array_attr": lambda *items: a.array_attr(items),
    "dense_array": lambda element, *items: a.dense_array_attr(element, tuple([int(item) for item in items])),
}
_SPECIAL_FORMS: Final = frozenset(
    {"it", "and", "or", "if", "with", "all", "is", "type", "attribute", "make_type", "make_attribute"}
    | {"named", "present", "operand_types", "result_types"}
)
OPERATORS: Final = _SPECIAL_FORMS | frozenset(_FUNCTIONS)


def evaluate(expression: Expression, it: object, terms: TermSource, form: OpForm | None = None) -> Any:
    """The value of `expression`, where `["it"]` is `it`, and names refer to the parts of `form`."""
    if not isinstance(expression, list):
        return expression
    name: str = expression[0]
    if name == "it":
        return it
    if name in ("and", "or"):
        decisive = name == "or"
        undecided: bool | None = not decisive
        for index in range(1, len(expression)):
            verdict = evaluate(expression[index], it, terms, form)
            if verdict is None:
                undecided = None
            elif bool(verdict) == decisive:
                return decisive
        return undecided
    if name in ("with", "all", "if"):
        subject = evaluate(expression[1], it, terms, form)
        if subject is None:
            return None
        if name == "with":
            return evaluate(expression[2], subject, terms, form)
        if name == "if":
            return evaluate(expression[2 if subject else 3], it, terms, form)
        items = _items(subject)
        return None if items is None else _combined([evaluate(expression[2], x, terms, form) for x in items], False)
    arguments: list[Any] = []
    for index in range(1, len(expression)):
        argument = expression[index]
        if isinstance(argument, list):
            argument = evaluate(argument, it, terms, form)
        if argument is None:
            return None
        arguments.append(argument)
    try:
        if name == "is":
            return _is_any_kind(arguments, terms)
        function = _FUNCTIONS.get(name)
        return _ask(name, arguments, terms, form) if function is None else function(*arguments)
    except (AttributeError, TypeError, IndexError, ValueError, ZeroDivisionError):
        # C++ would have failed a cast here, which an earlier part of the predicate rules out.
        return None


def _combined(verdicts: list[Any], decisive: bool) -> bool | None:
    undecided: bool | None = not decisive
    for verdict in verdicts:
        if verdict is None:
            undecided = None
        elif bool(verdict) == decisive:
            return decisive
    return undecided


def _is_any_kind(arguments: list[Any], terms: TermSource) -> bool | None:
    """The kinds follow the term."""
    undecided: bool | None = False
    for index in range(1, len(arguments)):
        verdict = is_kind(arguments[0], arguments[index], terms)
        if verdict:
            return True
        if verdict is None:
            undecided = None
    return undecided


def _ask(name: str, arguments: list[Any], terms: TermSource, form: OpForm | None) -> Any:
    """The operators that need the registry or the op."""
    if name == "type":
        return terms.read_type(arguments[0], *arguments[1:])
    if name == "attribute":
        return terms.read_attribute(arguments[0])
    if name in ("make_type", "make_attribute"):
        dialect, _, mnemonic = arguments[0].partition(".")
        spec = (terms.type_spec if name == "make_type" else terms.attribute_spec)(dialect, mnemonic)
        if spec is not None and spec.is_type and len(arguments) == 1 and not spec.parameters:
            return terms.read_type(f"!{spec.name}")
        if spec is None or any([not p.optional for p in spec.parameters[len(arguments) - 1 :]]):
            return None
        values = [*arguments[1:], *[parameter.default for parameter in spec.parameters[len(arguments) - 1 :]]]
        return terms.build_term(spec, {p.name: value for p, value in zip(spec.parameters, values, strict=True)})
    if form is None:
        return None
    if name in ("operand_types", "result_types"):
        return form.operand_types if name == "operand_types" else form.result_types
    found = named_part(form, arguments[0])
    return found if name == "named" else found is not None


def named_part(form: OpForm, name: str) -> Type | tuple[Type, ...] | Attribute | None:
    """The type of an operand or result (a tuple if variadic), or an attribute. None if it is absent."""
    spec = form.name
    if isinstance(spec, OpSpec):
        for values, types in ((spec.operands, form.operand_types), (spec.results, form.result_types)):
            for position, value in enumerate(values):
                if value.name == name:
                    groups = spec.operand_groups(form) if values is spec.operands else spec.result_groups(form)
                    if groups is None:
                        return t.UNKNOWN_TYPE
                    found = types[groups[position].start : groups[position].stop]
                    return found if value.arity in ("variadic", "nested") else found[0] if found else None
    attribute = form.get(name)
    return attribute if isinstance(attribute, Attribute) else None
