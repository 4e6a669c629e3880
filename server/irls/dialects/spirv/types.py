"""The types of the `spirv` dialect, which are not in TableGen."""

from collections.abc import Sequence
from typing import Final

from irls.base.diagnostic import UNKNOWN_SYNTAX
from irls.dialects.shared.enum_keywords import held_enum
from irls.dialects.shared.shapes import shape_text
from irls.ir.terms.attributes import UNIT, FloatAttr, IntegerAttr
from irls.ir.terms.dense import attribute_type
from irls.ir.terms.term import Attribute, Pieces, Term, Type, stripped
from irls.ir.terms.types import (
    DYNAMIC,
    DialectType,
    FloatType,
    IntegerType,
    OpaqueType,
    VectorType,
    dialect_type,
    is_dialect_type,
)
from irls.ir.type_id import type_kind
from irls.specs.extension import Extension
from irls.specs.formats.parameters import joined, parse_integer
from irls.specs.syntax_hooks import TYPE_SYNTAX
from irls.syntax.terms import TermParser

_IMAGE_KIND: Final = type_kind("spirv.image")
EXTENSION: Final = Extension()

_INTEGER_WIDTHS: Final = (1, 8, 16, 32, 64)
# After the element type, in order: each parameter, and the attribute that holds its enum.
_IMAGE_TRAITS: Final = {
    "dim": "dim",
    "depthInfo": "image_depth_info",
    "arrayedInfo": "image_arrayed_info",
    "samplingInfo": "image_sampling_info",
    "samplerUseInfo": "image_sampler_use_info",
    "imageFormat": "image_format",
}
# MLIR keeps counts, strides and offsets in 32 bits.
_COUNT_MASK: Final = 2**32 - 1
# The names of the structs whose bodies are being read, which may refer to them by name alone.
_open_structs: Final[list[str]] = []


def parameters_of(type_: Type, mnemonic: str) -> dict[str, object]:
    """Empty unless it is the type of this dialect with that mnemonic."""
    return type_.parameters if is_dialect_type(type_, type_kind(f"spirv.{mnemonic}")) else {}


def parse_enum_keyword(p: TermParser, mnemonic: str) -> str:
    """A bare case of the enum that `#spirv.mnemonic` holds."""
    enum = held_enum(p, f"spirv.{mnemonic}")
    if p.peek_keyword() not in enum.cases:
        raise p.expected(f"one of {enum.choices()}")
    return p.keyword()


def _names(types: Sequence[Type], key: str) -> frozenset[str]:
    """The names of the structs that `types` define, or of the enclosing ones that they refer to."""
    found = [type_.parameters.get(key) for type_ in types if isinstance(type_, DialectType)]
    return frozenset().union(*[names for names in found if isinstance(names, frozenset)])


def refers_to_enclosing_struct(type_: Type) -> bool:
    """Such a type has another text when it stands alone."""
    return bool(_names([type_], "references"))


def _holding(mnemonic: str, pieces: Pieces, inner: Type, parameters: dict[str, object]) -> DialectType:
    parameters.update({key: _names([inner], key) for key in ("definitions", "references")})
    return dialect_type("spirv", mnemonic, pieces, parameters)


def pointer_type(pointee: Type, storage_class: str) -> DialectType:
    parameters: dict[str, object] = {"pointeeType": pointee, "storageClass": storage_class}
    return _holding("ptr", ("<", pointee, f", {storage_class}>"), pointee, parameters)


def member_type(composite: Type, index: int) -> Type | None:
    """The type at `index` in a composite, or None if there is no such place."""
    count: object = None
    found: object = None
    if isinstance(composite, VectorType):
        count, found = composite.element_count(), composite.element
    elif isinstance(composite, DialectType) and composite.dialect == "spirv":
        parameters = composite.parameters
        members = parameters.get("members")
        if isinstance(members, tuple):
            count, found = len(members), members[index] if 0 <= index < len(members) else None
        elif composite.type_id is not _IMAGE_KIND:
            count, found = parameters.get("numElements"), parameters.get("columnType", parameters.get("elementType"))
    return found if isinstance(found, Type) and (not isinstance(count, int) or 0 <= index < count) else None


def _parse_component(p: TermParser) -> Type:
    start = p.pos
    found = p.type()
    if isinstance(found, IntegerType):
        fault = "" if found.width in _INTEGER_WIDTHS else "an integer here has 1, 8, 16, 32 or 64 bits"
    elif isinstance(found, VectorType):
        shape = found.shape or ()
        fault = "" if len(shape) == 1 and shape[0] <= 4 else "a vector here has one dimension, of at most 4 elements"
    elif isinstance(found, FloatType | OpaqueType) or (isinstance(found, DialectType) and found.dialect == "spirv"):
        fault = ""
    else:
        fault = "this type cannot be part of a SPIR-V type"
    if fault:
        raise p.error(fault, start, "bad-type")
    return found


def _parse_extents(p: TermParser, count: int, what: str) -> list[int]:
    start = p.pos
    extents = p.dimension_list(dynamic=False)
    if len(extents) != count:
        raise p.error(f"expected {what}", start if extents else -1, "bad-type")
    return [extent & _COUNT_MASK for extent in extents]


def _parse_stride(p: TermParser) -> str:
    """The end of an array type, as it is printed."""
    text = ">"
    if p.accept(","):
        p.expect_keyword("stride")
        p.expect("=")
        start = p.pos
        stride = parse_integer(p, 32, signed=False)
        if not stride:
            raise p.error("a stride must be greater than zero", start, "bad-type")
        text = f", stride={stride}>"
    p.expect(">")
    return text


@EXTENSION.add(TYPE_SYNTAX, "spirv.array")
def parse_array(p: TermParser) -> Type:
    p.expect("<")
    start = p.pos
    (count,) = _parse_extents(p, 1, "one number of elements, as in `4 x f32`")
    if not count:
        raise p.error("an array has at least one element", start, "bad-type")
    element = _parse_component(p)
    pieces = (f"<{count} x ", element, _parse_stride(p))
    return _holding("array", pieces, element, {"elementType": element, "numElements": count})


@EXTENSION.add(TYPE_SYNTAX, "spirv.rtarray")
def parse_runtime_array(p: TermParser) -> Type:
    p.expect("<")
    element = _parse_component(p)
    return _holding("rtarray", ("<", element, _parse_stride(p)), element, {"elementType": element})


@EXTENSION.add(TYPE_SYNTAX, "spirv.ptr")
def parse_pointer(p: TermParser) -> Type:
    p.expect("<")
    pointee = _parse_component(p)
    p.expect(",")
    storage_class = parse_enum_keyword(p, "storage_class")
    p.expect(">")
    return pointer_type(pointee, storage_class)


def _parse_keywords_to_end(p: TermParser, mnemonics: Sequence[str]) -> list[str]:
    words: list[str] = []
    for mnemonic in mnemonics:
        p.expect(",")
        words.append(parse_enum_keyword(p, mnemonic))
    p.expect(">")
    return words


@EXTENSION.add(TYPE_SYNTAX, "spirv.coopmatrix")
def parse_cooperative_matrix(p: TermParser) -> Type:
    p.expect("<")
    shape = _parse_extents(p, 2, "the numbers of rows and columns")
    element = _parse_component(p)
    scope, use = _parse_keywords_to_end(p, ("scope", "coop_matrix_use_khr"))
    pieces = (f"<{shape_text(shape)}", element, f", {scope}, {use}>")
    return _holding("coopmatrix", pieces, element, {"shape": tuple(shape), "elementType": element})


@EXTENSION.add(TYPE_SYNTAX, "spirv.matrix")
def parse_matrix(p: TermParser) -> Type:
    p.expect("<")
    start = p.pos
    (count,) = _parse_extents(p, 1, "one number of columns")
    if not 2 <= count <= 4:
        raise p.error("a matrix has 2, 3 or 4 columns", start, "bad-type")
    start = p.pos
    column = p.type()
    is_floats = isinstance(column, VectorType) and isinstance(column.element, FloatType)
    if not isinstance(column, VectorType) or not is_floats or column.shape not in ((2,), (3,), (4,)):
        raise p.error("a column is a vector of 2, 3 or 4 floats", start, "bad-type")
    p.expect(">")
    parameters: dict[str, object] = {"columnType": column, "elementType": column.element, "numElements": count}
    return dialect_type("spirv", "matrix", (f"<{count} x ", column, ">"), parameters)


@EXTENSION.add(TYPE_SYNTAX, "spirv.image")
def parse_image(p: TermParser) -> Type:
    p.expect("<")
    element = _parse_component(p)
    words = _parse_keywords_to_end(p, list(_IMAGE_TRAITS.values()))
    parameters: dict[str, object] = {"elementType": element, **dict(zip(_IMAGE_TRAITS, words, strict=True))}
    return _holding("image", ("<", element, f", {', '.join(words)}>"), element, parameters)


@EXTENSION.add(TYPE_SYNTAX, "spirv.sampled_image")
def parse_sampled_image(p: TermParser) -> Type:
    p.expect("<")
    start = p.pos
    image = p.type()
    if parameters_of(image, "image").get("dim") in (None, "Buffer", "SubpassData"):
        raise p.error("expected a `!spirv.image` that is not a `Buffer` or `SubpassData`", start, "bad-type")
    p.expect(">")
    return _holding("sampled_image", ("<", image, ">"), image, {"imageType": image})


@EXTENSION.add(TYPE_SYNTAX, "spirv.arm.tensor")
def parse_tensor(p: TermParser) -> Type:
    p.expect("<")
    start = p.pos
    shape = None
    if p.accept("*"):
        p.expect("x")
    else:
        shape = tuple(p.dimension_list())
        if not shape or 0 in shape:
            raise p.error("this tensor needs at least one dimension, and none of size 0", start, "bad-type")
        if 0 < shape.count(DYNAMIC) < len(shape):
            raise p.error("either all dimensions of this tensor are dynamic, or none is", start, "bad-type")
    element = _parse_component(p)
    p.expect(">")
    pieces = ("<*x" if shape is None else f"<{shape_text(shape)}", element, ">")
    return _holding("arm.tensor", pieces, element, {"shape": shape, "elementType": element})


def _without_type(p: TermParser, value: Attribute, start: int) -> Term:
    if isinstance(value, IntegerAttr | FloatAttr):
        return stripped(value, True)
    if attribute_type(value) is not None:
        raise p.error("the text of a decoration with this value is not known", start, UNKNOWN_SYNTAX)
    return value


def _parse_decorations(p: TermParser) -> list[Pieces]:
    """One or more, which MLIR keeps in the order of their numbers."""
    numbers = held_enum(p, "spirv.decoration").cases
    found: list[tuple[int, Pieces]] = []
    while not found or p.accept(","):
        name = parse_enum_keyword(p, "decoration")
        start = p.pos
        value = p.attribute() if p.accept("=") else UNIT
        found.append((numbers[name], (name,) if value is UNIT else (f"{name}=", _without_type(p, value, start))))
    return [pieces for _, pieces in sorted(found, key=lambda entry: entry[0])]


def _parse_member(p: TermParser) -> tuple[Type, bool, Pieces]:
    """Its type, whether it has an offset, and its text."""
    member = p.type()
    notes: list[Pieces] = []
    has_offset = False
    if p.accept("["):
        has_offset = p.peek().isdigit() or p.at("-")
        if has_offset:
            notes.append((str(parse_integer(p, 32, signed=False)),))
        if p.more("]", not has_offset):
            notes += _parse_decorations(p)
            p.expect("]")
    return member, has_offset, (member, " [", *joined(notes), "]") if notes else (member,)


def _parse_members(p: TermParser, name: str) -> tuple[list[Type], Pieces]:
    start = p.pos
    depth = len(_open_structs)
    members: list[tuple[Type, bool, Pieces]] = []
    _open_structs.append(name)
    try:
        p.expect("(")
        while p.more(")", not members):
            members.append(_parse_member(p))
    finally:
        del _open_structs[depth:]
    if len({has_offset for _, has_offset, _ in members}) > 1:
        raise p.error("either all members have an offset, or none has", start, "bad-type")
    return [member for member, _, _ in members], joined([pieces for _, _, pieces in members])


@EXTENSION.add(TYPE_SYNTAX, "spirv.struct")
def parse_struct(p: TermParser) -> Type:
    p.expect("<")
    start = p.pos
    name = p.keyword() if p.peek_keyword() else ""
    if name and p.at(">"):
        if name not in _open_structs:
            raise p.error("only a struct inside itself can go without a body", start, "bad-type")
        p.expect(">")
        return dialect_type("spirv", "struct", (f"<{name}>",), {"name": name, "references": frozenset([name])})
    if name:
        if name in _open_structs:
            raise p.error(f"a struct around this one is already called `{name}`", start, "bad-type")
        p.expect(",")
    members, body = _parse_members(p, name)
    decorations = (", ", *joined(_parse_decorations(p))) if members and p.accept(",") else ()
    p.expect(">")
    definitions = _names(members, "definitions")
    if name in definitions:
        raise p.error("the text of a struct that an alias repeats inside itself is not known", start, UNKNOWN_SYNTAX)
    parameters: dict[str, object] = {
        "name": name,
        "members": tuple(members),
        "definitions": definitions | {name} if name else definitions,
        "references": _names(members, "references") - {name},
    }
    return dialect_type("spirv", "struct", (f"<{name}, (" if name else "<(", *body, ")", *decorations, ">"), parameters)
