"""From C++ predicates, builders and defaults to the language of `expressions`. What is not understood becomes None."""

import json
import re
from collections.abc import Callable
from typing import Final

from irls.importer.classes import ClassIndex, CppClass, bare
from irls.importer.cpp import Node, Untranslatable, parse_expression
from irls.importer.records import Record
from irls.importer.vocabulary import CLASS_FAMILIES, FUNCTIONS, IT, METHODS, PDL_RANGE, llvm_struct
from irls.ir.terms.floats import float_bits, float_value
from irls.ir.terms.types import DYNAMIC, F32, FLOAT_TYPES
from irls.specs.kinds import FLOAT_CLASSES
from irls.specs.spec import Expression

Scope = dict[str, Expression]

_CHILD: Final = "__child__"
_CONTEXT: Final = ["context"]
_BUILDER: Final = ["builder"]
_OP: Final = ["op"]
_CONSTANTS: Final[Scope] = {
    "true": True,
    "false": False,
    "$_ctxt": _CONTEXT,
    "$_builder": _BUILDER,
    "$_op": _OP,
    "this": _OP,
    "kDynamic": DYNAMIC,
    "kOptionalSpecValue": 2**32 - 1,
}
_CASTS: Final = frozenset({"cast", "static_cast", "ArrayRef", "SmallVector", "Builder", "VectorType", "Type"})
_INTEGER_TESTS: Final = {"isInteger": "", "isSignlessInteger": "i", "isSignedInteger": "si", "isUnsignedInteger": "ui"}
_FLOAT_SPELLINGS: Final = {name.upper(): name for name in FLOAT_TYPES}
_FLOAT_KINDS: Final = {name: kind for kind, name in FLOAT_CLASSES.items()}
_NUMBER: Final = re.compile(r"(0x[0-9a-fA-F]+|0|[1-9]\d*)[uUlL]*")
_DECIMAL: Final = re.compile(r"\d+\.\d*(?:[eE][-+]?\d+)?f?")
# Marks a float as written, which has a meaning only as the value of an attribute.
_FLOAT: Final = "float"


def _squashed(name: str) -> str:
    return name.replace("_", "").lower()


def _is(expression: Expression, operator: str) -> bool:
    return isinstance(expression, list) and expression[0] == operator


def _joined(operator: str, parts: list[Expression]) -> Expression:
    """`and` or `or`, flattened and without what cannot matter."""
    neutral = operator == "and"
    flat: list[Expression] = []
    for part in parts:
        for item in part[1:] if _is(part, operator) else [part]:
            if item is (not neutral):
                return item
            if item is not neutral and item not in flat:
                flat.append(item)
    return neutral if not flat else flat[0] if len(flat) == 1 else [operator, *flat]


def _with(subject: Expression, body: Expression) -> Expression:
    return body if subject == IT or not isinstance(body, list) else ["with", subject, body]


def _mentions(expression: Expression, *wanted: Expression) -> bool:
    return isinstance(expression, list) and (expression in wanted or any([_mentions(x, *wanted) for x in expression]))


def _has_float(expression: Expression) -> bool:
    return isinstance(expression, list) and (_is(expression, _FLOAT) or any([_has_float(x) for x in expression]))


def _float_attribute(type_: Expression, value: Expression) -> Expression:
    if not _is(type_, "type") or not (_is(value, _FLOAT) or type(value) is int):
        raise Untranslatable
    spelling: str = value[1] if _is(value, _FLOAT) else f"{value}.0"
    number = float(spelling.removesuffix("f"))
    if spelling.endswith("f"):
        number = float_value(float_bits(number, F32), F32)
    return ["attribute", f"{number:.17e} : {type_[1]}"]


def _elements(expression: Expression) -> list[Expression]:
    return list(expression[1:]) if _is(expression, "list") else [expression]


def _scalar(expression: Expression) -> Expression:
    """`{}` is zero where C++ wants a number."""
    return 0 if expression == ["list"] else expression


class Translator:
    """Translates code that stands in `namespace`. `parts` maps an op's names to whether each is an attribute."""

    def __init__(self, classes: ClassIndex, namespace: str, parts: dict[str, bool] | None = None) -> None:
        self.classes = classes
        self.namespace = namespace
        self.parts = parts or {}
        self._child: Record | None = None

    def find(self, name: str) -> CppClass | None:
        return self.classes.find(name, self.namespace)

    def code(self, text: str, scope: Scope | None = None) -> Expression:
        try:
            found = self._value(parse_expression(text), {"$_self": IT} if scope is None else scope)
        except (Untranslatable, IndexError):
            return None
        return None if _mentions(found, _CONTEXT, _BUILDER, _OP) or _has_float(found) else found

    def predicate(self, record: Record | None) -> Expression:
        if record is None:
            return True
        if record.isa("CPred"):
            return self.code(record.text("predExpr"))
        children = record.records("children")
        kind = record.record("kind").name.removeprefix("PredCombiner") if record.isa("CombinedPred") else ""
        if kind in ("And", "Or"):
            return _joined(kind.lower(), [self.predicate(child) for child in children])
        if kind == "Not":
            inner = self.predicate(children[0])
            return inner and ["not", inner] if isinstance(inner, list) else None if inner is None else not inner
        if kind == "SubstLeaves" and record.text("pattern") == "$_self":
            return self._substituted(record, {"$_self": IT})
        if kind == "Concat":
            outer, self._child = self._child, children[0]
            found = self.code(f"{record.text('prefix')} {_CHILD} {record.text('suffix')}")
            self._child = outer
            return found
        return None

    def _substituted(self, record: Record, scope: Scope) -> Expression:
        subject = self.code(record.text("replacement"), scope)
        inner = self.predicate(record.records("children")[0])
        return None if subject is None and inner is not True else _with(subject, inner)

    def _condition(self, node: Node, scope: Scope) -> Expression:
        try:
            found = self._value(node, scope)
        except (Untranslatable, IndexError):
            return None
        return ["present", found[1]] if _is(found, "named") else found

    def _value(self, node: Node, scope: Scope) -> Expression:
        if node.kind == "number":
            if _DECIMAL.fullmatch(node.text):
                return [_FLOAT, node.text]
            found = _NUMBER.fullmatch(node.text)
            if found is None:
                raise Untranslatable
            return int(found.group(1), 0)
        if node.kind == "string":
            if "\\" in node.text:
                raise Untranslatable
            return node.text[1:-1]
        if node.kind == "name":
            return self._name(node.text, scope)
        if node.kind == "list":
            return ["list", *[self._value(child, scope) for child in node.children]]
        if node.kind == "apply":
            function, *arguments = node.children
            if not arguments:
                return self._body(function, scope)
            return _with(self._value(arguments[0], scope), self._body(function, scope))
        handlers: dict[str, Callable[[Node, Scope], Expression]] = {
            "operator": self._operator,
            "call": self._call,
            "method": self._method,
        }
        if node.kind not in handlers:
            raise Untranslatable
        return handlers[node.kind](node, scope)

    def _body(self, function: Node, scope: Scope) -> Expression:
        if function.kind != "lambda":
            raise Untranslatable
        # A parameter becomes the new `it`, which hides the old one.
        inner = {function.text: IT} if function.text else dict(scope)
        for statement in function.children[:-1]:
            inner[statement.text] = self._value(statement.children[0], inner)
        return self._value(function.children[-1], inner)

    def _name(self, name: str, scope: Scope) -> Expression:
        if name in scope:
            return scope[name]
        if name == _CHILD and self._child is not None:
            if self._child.text("pattern") == "$_self":
                return self._substituted(self._child, scope)
            return self.predicate(self._child) if "$_self" in scope else None
        if bare(name) in _CONSTANTS:
            return _CONSTANTS[bare(name)]
        if name.startswith("$") and name[1:] in self.parts:
            return ["named", name[1:]]
        owner, _, symbol = name.rpartition("::")
        enum = self.find(owner) if owner else None
        if enum is None or symbol not in enum.symbols:
            raise Untranslatable
        return enum.symbols[symbol]

    def _operator(self, node: Node, scope: Scope) -> Expression:
        if node.text in ("&&", "||"):
            # An element of an array is never null.
            parts = [self._condition(child, scope) for child in node.children]
            return _joined("and" if node.text == "&&" else "or", [True if part == IT else part for part in parts])
        if node.text == "!":
            inner = self._condition(node.children[0], scope)
            if inner is None or inner == IT:
                raise Untranslatable
            return inner[1] if _is(inner, "not") else ["not", inner]
        values = [self._value(child, scope) for child in node.children]
        if len(values) == 1 and node.text == "-" and _is(values[0], _FLOAT) and values[0][1][0] != "-":
            return [_FLOAT, "-" + values[0][1]]
        if len(values) == 1:
            if not isinstance(values[0], int):
                raise Untranslatable
            return -values[0] if node.text == "-" else ~values[0]
        if node.text == "|" and all([isinstance(value, int) for value in values]):
            return values[0] | values[1]
        return [{"?": "if", "[]": "at"}.get(node.text, node.text), *values]

    def kind_test(self, subject: Expression, class_names: tuple[str, ...]) -> Expression:
        tests: list[Expression] = []
        for class_name in class_names:
            found = self.find(class_name)
            family = CLASS_FAMILIES.get("::".join(class_name.split("::")[-2:]))
            if found is not None and found.kind == "enum_attribute":
                tests.append(_with(subject, enum_test(found)))
            elif found is not None and found.name in ("Type", "Attribute"):
                tests.append(True)
            elif found is not None and found.kind != "enum":
                tests.append(["is", subject, found.name])
            else:
                tests.append(family and ["is", subject, family])
        return _joined("or", tests)

    def _call(self, node: Node, scope: Scope) -> Expression:
        name = bare(node.text)
        if name == "all_of" and len(node.children) == 2:
            return ["all", self._value(node.children[0], scope), self._body(node.children[1], scope)]
        if name == "bool":
            return self._condition(node.children[0], scope)
        values = [self._value(child, scope) for child in node.children]
        if name in ("isa", "isa_and_nonnull", "isa_and_present"):
            return self.kind_test(values[0], node.templates)
        if name in _CASTS and len(values) == 1:
            return values[0]
        if name == "SmallVector" and len(values) == 2:
            return ["repeat", *values]
        if name == "APInt" and len(values) == 2:
            return values[1]
        if name == "is_contained":
            return ["in", values[1], values[0]]
        owner = self.find(node.text.rpartition("::")[0]) if "::" in node.text.strip(":") else None
        if owner is not None and name in ("get", "getLiteral"):
            return self._construct(owner, [value for value in values if value != _CONTEXT])
        if owner is not None and owner.kind == "op" and name == "getOperationName":
            return owner.name
        for key in (f"{bare(self.namespace)}::{name}", "::".join(node.text.split("::")[-2:]), name):
            if key in FUNCTIONS and len(values) == 1:
                return _with(values[0], FUNCTIONS[key])
        for part, is_attribute in self.parts.items():
            if not values and not is_attribute and _squashed(name) == "get" + _squashed(part):
                return ["named", part]
        raise Untranslatable

    def _method(self, node: Node, scope: Scope) -> Expression:
        name = node.text
        receiver, *values = [self._value(child, scope) for child in node.children]
        if name == "getContext":
            return _CONTEXT
        if receiver == _BUILDER:
            return self._built(node, values)
        if receiver == _OP:
            side = ["operand_types"] if "Operand" in name else ["result_types"]
            if name in ("getOperand", "getResult"):
                return ["at", side, values[0]]
            if name in ("getNumOperands", "getNumResults"):
                return ["size", side]
            raise Untranslatable
        if name in ("isa", "hasTrait"):
            return self.kind_test(receiver, node.templates)
        if name == "cast":
            return receiver
        if name in _INTEGER_TESTS:
            return ["integer", receiver, _INTEGER_TESTS[name], values[0] if values else 0]
        if name.startswith("is") and name[2:].upper() in _FLOAT_SPELLINGS:
            return ["is", receiver, _FLOAT_KINDS[_FLOAT_SPELLINGS[name[2:].upper()]]]
        cast = node.children[0]
        owner = self.find(cast.templates[0]) if bare(cast.text) == "cast" and cast.templates else None
        for parameter in owner.parameters if owner is not None and not values else ():
            if _squashed(name) == "get" + _squashed(parameter):
                return ["parameter", receiver, parameter]
        if name == "getValue" and owner is not None and owner.name in ("TypeAttr", "StringAttr"):
            return ["held", receiver]
        if name == "getValue" and owner is not None and (owner.name == "IntegerAttr" or owner.enum):
            return ["number", receiver]
        if (name, len(values)) in METHODS:
            return METHODS[name, len(values)](receiver, *values)
        # A type that is defined in C++ has the parameters that its getters suggest.
        if owner is not None and owner.kind == "type" and not owner.parameters and re.fullmatch(r"get\w+Type", name):
            return ["parameter", receiver, name[3].lower() + name[4:]]
        raise Untranslatable

    def _built(self, node: Node, values: list[Expression]) -> Expression:
        """A method of MLIR's `Builder`."""
        name = node.text.removeprefix("get")
        if name in ("Type", "Attr") and node.templates:
            owner = self.find(node.templates[0])
            if owner is None:
                raise Untranslatable
            return self._construct(owner, values)
        scalar = re.fullmatch(r"(I\d+|B?F\d+\w*|TF32|Index|None)Type", name)
        if scalar is not None:
            return ["type", _FLOAT_SPELLINGS.get(scalar.group(1).upper(), scalar.group(1).lower())]
        number = re.fullmatch(r"(Dense)?(?:(I\d+)|(Index)|Bool)(?:Integer)?(Array)?Attr", name)
        if number is not None:
            type_ = ["type", (number.group(2) or number.group(3) or "i1").lower()]
            if number.group(1):
                return ["dense_array", type_, *_elements(values[0])]
            if number.group(4):
                return ["array_attr", *[["integer_attr", item, type_] for item in _elements(values[0])]]
            return ["integer_attr", _scalar(values[0]), type_]
        if name in ("F16FloatAttr", "F32FloatAttr", "F64FloatAttr"):
            return _float_attribute(["type", name[:3].lower()], values[0])
        if name == "StrArrayAttr":
            return ["array_attr", *[["string_attr", item] for item in _elements(values[0])]]
        if name.endswith("ArrayAttr") and values == [["list"]]:
            return ["array_attr"]
        return self._builtin(name, values)

    def _construct(self, owner: CppClass, values: list[Expression]) -> Expression:
        if owner.kind == "builtin":
            return self._builtin(owner.name, values)
        if owner.kind == "enum_attribute":
            return ["integer_attr", _scalar(values[0]), ["type", f"i{owner.enum['width']}"]]
        if owner.kind not in ("type", "attribute"):
            raise Untranslatable
        if owner.name == "llvm.struct":
            return llvm_struct(*_elements(values[0]))
        if owner.name == "pdl.range":
            return _with(values[0], PDL_RANGE)
        if len(values) > len(owner.parameters):
            raise Untranslatable
        # The value of an enum's attribute is its parameter `value`.
        scalars = [_scalar(value) for value in values] if owner.parameters == ["value"] else values
        return [f"make_{owner.kind}", owner.name, *scalars]

    def _builtin(self, name: str, values: list[Expression]) -> Expression:
        if name in FLOAT_CLASSES or name in ("IndexType", "NoneType"):
            return ["type", FLOAT_CLASSES.get(name, name.removesuffix("Type").lower())]
        if name == "IntegerType" and isinstance(values[0], int) and values[1:] in ([], [True], [False]):
            return ["type", f"{'' if len(values) == 1 else 's' if values[1] else 'u'}i{values[0]}"]
        if name == "IntegerType" and len(values) == 1:
            return ["integer_type", values[0]]
        if name == "VectorType":
            return ["vector", values[0] if isinstance(values[0], list) else ["list", values[0]], *values[1:]]
        if name == "IntegerAttr":
            return ["integer_attr", _scalar(values[1]), values[0]]
        if name == "FloatAttr" and len(values) == 2:
            return _float_attribute(*values)
        if name == "BoolAttr":
            return ["integer_attr", values[0], ["type", "i1"]]
        if name == "StringAttr" and len(values) == 1:
            return ["string_attr", "" if values[0] == ["list"] else values[0]]
        if name == "TypeAttr":
            return ["type_attr", values[0]]
        if name == "DictionaryAttr" and values in ([], [["list"]]):
            return ["attribute", "{}"]
        if name == "RankedTensorType" and len(values) == 2 and _is(values[1], "type"):
            return ["type", f"tensor<{''.join([f'{int(x)}x' for x in _numbers(values[0])])}{values[1][1]}>"]
        if name == "DenseIntElementsAttr" and _is(values[0], "type"):
            return ["attribute", f"dense<{json.dumps(_numbers(values[1]))}> : {values[0][1]}"]
        raise Untranslatable


def _numbers(expression: Expression) -> list[int]:
    items = _elements(expression)
    if not all([isinstance(item, int) and item >= 0 for item in items]):
        raise Untranslatable
    return items


def enum_test(enum: CppClass) -> Expression:
    """That an attribute is an integer that holds a value of the enum."""
    width = enum.enum["width"]
    values = sorted(set(enum.symbols.values()))
    number: Expression = ["number", IT]
    if "separator" in enum.enum:
        valid = 0
        for value in values:
            valid |= value
        fits = ["==", ["&", number, (2**width - 1) & ~valid], 0]
    else:
        fits = ["in", number, ["list", *[value - 2**width * (value >> (width - 1)) for value in values]]]
    return ["and", ["is", IT, "IntegerAttr"], ["integer", ["type_of", IT], "i", width], fits]
