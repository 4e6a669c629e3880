"""Turns a pack's JSON entries into the `OpSpec`s and `TermSpec`s that the rest of irls uses."""

from collections.abc import Callable
from typing import Any, Final

from irls.ir.forms import UNKNOWN_DIALECT
from irls.ir.terms.attributes import integer_attr, string_bytes
from irls.ir.terms.term import Attribute, Type
from irls.ir.terms.types import integer_type
from irls.ir.type_id import token
from irls.specs.enums import EnumSpec
from irls.specs.expressions import evaluate, is_kind
from irls.specs.kinds import BUILTIN_KINDS
from irls.specs.packs.pack import FORMAT, Fields
from irls.specs.properties.descriptors import (
    OPERAND_SEGMENTS,
    PROPERTY_KIND,
    RESULT_SEGMENTS,
    AttributeDescriptor,
    BoolDescriptor,
    EnumDescriptor,
    IntegerDescriptor,
    PropertyDescriptor,
    StringDescriptor,
    UnknownDescriptor,
)
from irls.specs.properties.struct import PropertyField, StructDescriptor
from irls.specs.properties.wrappers import (
    ArrayDescriptor,
    DefaultedDescriptor,
    OptionalDescriptor,
    SegmentsDescriptor,
)
from irls.specs.spec import (
    AttributeSpec,
    Constraint,
    NativeSpec,
    OpSpec,
    ParameterSpec,
    RegionSpec,
    Short,
    SuccessorSpec,
    TermSource,
    TermSpec,
    TypeRelation,
    ValueSpec,
)

_NATIVE_KINDS: Final = ("unknown", "integer", "bool", "unit", "string", "enum", "optional", "array")
_PARAMETER_KINDS: Final = ("unknown", "integer", "bool", "float", "string", "enum", "type", "attribute", "array")
_DEEPEST_WRAPPER: Final = 8


def enum_attribute(terms: TermSource, enum: EnumSpec, term: str, value: int) -> Attribute | None:
    """An enum's value as the dialect attribute `term`, or without one as an integer."""
    if not term:
        return integer_attr(value, integer_type(enum.width))
    built = evaluate(["make_attribute", term, value], None, terms)
    return built if isinstance(built, Attribute) else None


class SpecReader:
    """Its methods raise `PackError` for an entry that is malformed."""

    def __init__(self, terms: TermSource) -> None:
        self.terms = terms
        # By the identity of the shared entry, so that ops share verdicts.
        self._constraints: dict[int, Constraint] = {}

    def forget_verdicts(self) -> None:
        for constraint in self._constraints.values():
            constraint.verdicts.clear()

    def op(self, name: str, fields: Fields) -> OpSpec:
        spec = OpSpec(name, self.terms.dialect(fields.pack.dialect))
        spec.imported = not fields.pack.shipped
        spec.class_name = fields.text("class")
        spec.traits = frozenset([token(trait) for trait in fields.strings("traits")])
        spec.operands = tuple([self._value(key, x) for key, x in fields.named("operands")])
        spec.results = tuple([self._value(key, x) for key, x in fields.named("results")])
        spec.attributes = tuple([self._attribute(key, x) for key, x in fields.named("attributes")])
        spec.natives = tuple([NativeSpec(key, self._native(x, 0)) for key, x in fields.named("natives")])
        spec.regions = tuple([_region(key, x) for key, x in fields.named("regions")])
        spec.successors = tuple([SuccessorSpec(key, x.flag("variadic")) for key, x in fields.named("successors")])
        spec.relations = tuple([self._relation(fields.child("relations", x)) for x in fields.items("relations")])
        spec.checks = tuple([self._constraint(fields.child("checks", x)) for x in fields.items("checks")])
        spec.operand_segments = spec.has("AttrSizedOperandSegments")
        spec.result_segments = spec.has("AttrSizedResultSegments")
        spec.attributes_are_properties = not fields.flag("plain_attributes")
        spec.custom_encoding = fields.flag("custom_encoding")
        spec.custom_syntax = fields.flag("custom_syntax")
        spec.custom_verifier = fields.flag("custom_verifier")
        spec.format, spec.format_tree = _format(fields)
        spec.implicit_terminator = fields.text("terminator")
        if fields.flag("own_terminator"):
            spec.format, spec.custom_syntax = None, True
        spec.default_dialect = fields.text("default_dialect")
        if fields.flag("own_default_dialect"):
            spec.default_dialect = UNKNOWN_DIALECT + spec.dialect
        spec.parents = tuple(fields.strings("parents"))
        spec.summary, spec.description, spec.source = (
            fields.text("summary"),
            fields.text("description"),
            _source(fields),
        )
        if fields.pack.url:
            heading = f"{name}-{spec.class_name.removeprefix('::mlir')}"
            spec.url = f"{fields.pack.url}#{heading.replace('.', '').replace(':', '').lower()}"
        return spec

    def struct(self, spec: OpSpec) -> StructDescriptor:
        fields: list[PropertyField] = []
        initial: list[object] = []
        stored = spec.attributes if spec.attributes_are_properties else ()
        for attribute in sorted(stored, key=lambda attribute: string_bytes(attribute.name)):
            fields.append(PropertyField(attribute.name, self._attribute_descriptor(attribute)))
            initial.append(None if attribute.optional else attribute.default)
        fields += [PropertyField(native.name, native.descriptor) for native in spec.natives]
        if spec.operand_segments and spec.attributes_are_properties:
            fields.append(
                PropertyField(OPERAND_SEGMENTS, SegmentsDescriptor(tuple([x.name for x in spec.operands]), False))
            )
        if spec.result_segments and spec.attributes_are_properties:
            fields.append(
                PropertyField(RESULT_SEGMENTS, SegmentsDescriptor(tuple([x.name for x in spec.results]), True))
            )
        initial += [field.descriptor.default for field in fields[len(initial) :]]
        struct = StructDescriptor(f"{spec.class_name or spec.name}::Properties", tuple(fields), tuple(initial))
        if spec.custom_encoding:
            struct.unknown_layout = "only C++ knows how its properties are encoded"
        return struct

    def _attribute_descriptor(self, spec: AttributeSpec) -> AttributeDescriptor:
        kind = spec.term or ("StringAttr" if spec.storage == "SymbolNameAttr" else spec.storage) or "Attribute"
        expected = f"`#{kind}`" if spec.term else BUILTIN_KINDS[kind][1] if kind in BUILTIN_KINDS else f"a `{kind}`"
        terms, enum = self.terms, spec.enum

        def accepts(attribute: Attribute) -> bool:
            return is_kind(attribute, kind, terms) is not False

        descriptor = AttributeDescriptor(accepts, expected, spec.optional or spec.has_default, spec.default, enum)
        descriptor.default_is_unknown = spec.has_default and spec.default is None and not spec.optional
        if enum is not None:
            descriptor.of_enum = self._enum_builder(enum, spec.term)
        return descriptor

    def _enum_builder(self, enum: EnumSpec, term: str) -> Callable[[int], Attribute | None]:
        return lambda value: enum_attribute(self.terms, enum, term, value)

    def _constraint(self, fields: Fields) -> Constraint:
        found = self._constraints.get(id(fields.data))
        if found is None:
            found = Constraint(fields.boxed("constraint", True), self.terms, fields.text("summary"))
            self._constraints[id(fields.data)] = found
        return found

    def _type(self, fields: Fields, key: str) -> Type | None:
        built = evaluate(fields.expression(key), None, self.terms)
        return built if isinstance(built, Type) else None

    def _value(self, name: str, fields: Fields) -> ValueSpec:
        arity = fields.choice("arity", ("one", "optional", "variadic", "nested"))
        classes = fields.text("term"), fields.text("storage")
        buildable = self._type(fields, "buildable")
        return ValueSpec(
            name, arity, self._constraint(fields), buildable, *classes, fields.text("sizes"), _short(fields)
        )

    def _attribute(self, name: str, fields: Fields) -> AttributeSpec:
        default = evaluate(fields.boxed("default"), None, self.terms)
        return AttributeSpec(
            name,
            self._constraint(fields),
            storage=fields.text("storage"),
            term=fields.text("term"),
            optional=fields.flag("optional"),
            has_default="default" in fields.data,
            default=default if isinstance(default, Attribute) else None,
            value_type=self._type(fields, "value_type"),
            enum=_enum(fields),
            keyword=fields.flag("keyword"),
            short=_short(fields),
        )

    def _native(self, fields: Fields, depth: int) -> PropertyDescriptor:
        descriptor = self._plain_native(fields, depth)
        if "default" not in fields.data or fields.text("kind") == "unknown":
            return descriptor
        default = evaluate(fields.boxed("default"), None, self.terms)
        if default == ():
            default = descriptor.default
        elif isinstance(default, int) and isinstance(descriptor.default, int):
            default = bool(default) if isinstance(descriptor.default, bool) else int(default)
        if default is None or (descriptor.default is not None and type(default) is not type(descriptor.default)):
            return UnknownDescriptor(f"{descriptor.name} with a default in C++")
        return DefaultedDescriptor(descriptor, default)

    def _plain_native(self, fields: Fields, depth: int) -> PropertyDescriptor:
        kind = fields.choice("kind", _NATIVE_KINDS)
        if kind in ("optional", "array"):
            if depth > _DEEPEST_WRAPPER:
                raise fields.error("of", "nests too deeply")
            inner = self._native(fields.child("of", fields.data.get("of")), depth + 1)
            if kind == "optional":
                return OptionalDescriptor(inner, not fields.flag("tagged"))
            return ArrayDescriptor(inner, fields.flag("dense"))
        if kind == "enum":
            enum = _enum(fields)
            if enum is None:
                raise fields.error("enum", "is missing")
            descriptor = EnumDescriptor(enum, fields.text("mnemonic"), fields.text("term"))
            if fields.flag("shown_as_term"):
                descriptor.of_enum = self._enum_builder(enum, descriptor.term)
            return descriptor
        if kind == "integer":
            if fields.get("width", int, 64) not in (8, 16, 32, 64):
                raise fields.error("width", "must be 8, 16, 32 or 64")
            return IntegerDescriptor(fields.get("width", int, 64), not fields.flag("unsigned"))
        if kind == "unknown":
            written = self.terms.dialect(fields.pack.dialect).find(PROPERTY_KIND, fields.text("name"))
            return written or UnknownDescriptor(fields.text("name"))
        return StringDescriptor() if kind == "string" else BoolDescriptor(kind == "unit")

    def _relation(self, fields: Fields) -> TypeRelation:
        if "same" in fields.data:
            return TypeRelation("same", tuple(fields.strings("same")))
        expression = fields.expression("function")
        function = None if expression is None else Constraint(expression, self.terms)
        return TypeRelation("derived", (fields.text("from"), fields.text("to")), function, fields.flag("loose"))

    def term(self, mnemonic: str, is_type: bool, fields: Fields) -> TermSpec:
        text, tree = _format(fields)
        return TermSpec(
            fields.pack.dialect,
            mnemonic,
            is_type,
            class_name=fields.text("class"),
            parameters=tuple([self._parameter(key, x, 0) for key, x in fields.named("parameters")]),
            format=text,
            format_tree=tree,
            custom_syntax=fields.flag("custom_syntax"),
            imported=not fields.pack.shipped,
            own_dispatch=fields.flag("own_dispatch"),
            traits=frozenset(fields.strings("traits")),
            summary=fields.text("summary"),
            description=fields.text("description"),
            source=_source(fields),
        )

    def _parameter(self, name: str, fields: Fields, depth: int) -> ParameterSpec:
        kind = fields.choice("kind", _PARAMETER_KINDS)
        if depth > _DEEPEST_WRAPPER:
            raise fields.error("element", "nests too deeply")
        element = fields.child("element", fields.data.get("element")) if kind == "array" else None
        expression = fields.boxed("default")
        default = evaluate(expression, None, self.terms)
        enum = _enum(fields)
        if kind == "enum" and enum is None:
            raise fields.error("enum", "is missing")
        storage = fields.text("storage")
        is_foreign = not (fields.pack.shipped or fields.text("term") or not storage or storage in BUILTIN_KINDS)
        return ParameterSpec(
            name,
            kind,
            storage=storage,
            term=fields.text("term"),
            width=fields.get("width", int, 0),
            signed=not fields.flag("unsigned"),
            enum=enum,
            element=None if element is None else self._parameter(name, element, depth + 1),
            optional=fields.flag("optional"),
            default=default,
            nullable=fields.flag("nullable"),
            self_type=fields.flag("self_type"),
            custom=fields.flag("custom") or (default is None and expression is not None),
            bare=fields.flag("bare"),
            short="maybe" if is_foreign else "never",
        )


def _enum(fields: Fields) -> EnumSpec | None:
    name = fields.text("enum")
    if name and name not in fields.pack.sections["enums"]:
        raise fields.error("enum", f"names `{name}`, which is not in `enums`")
    return fields.pack.enum(name) if name else None


def _short(fields: Fields) -> Short:
    short: Short = fields.choice("short", ("never", "maybe", "sure"))
    # The first format does not tell a class that was unknown from none.
    untold = not fields.pack.shipped and fields.pack.version == FORMAT and fields.boxed("constraint", True) is None
    return "maybe" if untold and not (fields.text("term") or fields.text("storage")) else short


def _region(name: str, fields: Fields) -> RegionSpec:
    most = fields.get("max_blocks", int, -1)
    return RegionSpec(name, fields.flag("variadic"), fields.get("min_blocks", int, 0), None if most < 0 else most)


def _format(fields: Fields) -> tuple[str | None, list[Any] | None]:
    # The tree is a private shortcut of the packs that ship with this very code.
    tree = fields.items("format_tree") if fields.pack.shipped and "format_tree" in fields.data else None
    return fields.text("format") if "format" in fields.data else None, tree


def _source(fields: Fields) -> tuple[str, int] | None:
    source = fields.items("source")
    if not source:
        return None
    if [type(part) for part in source] != [str, int]:
        raise fields.error("source", "must be a file and a line")
    return str((fields.pack.path.parent / source[0]).resolve()), source[1]
