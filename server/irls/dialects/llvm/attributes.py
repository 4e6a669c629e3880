"""The attributes of the `llvm` dialect that no format describes in full."""

from typing import Final, cast

from irls.dialects.llvm import dwarf
from irls.ir.terms.attributes import dialect_attr, is_dialect_attr
from irls.ir.terms.term import Attribute, Pieces, Term, Type, stripped
from irls.ir.terms.types import IntegerType
from irls.ir.type_id import attribute_kind
from irls.specs.enums import EnumSpec
from irls.specs.extension import Extension
from irls.specs.formats.term_formats import read_stripped
from irls.specs.registry import Registry
from irls.specs.syntax_hooks import ATTRIBUTE_SYNTAX, PARAMETER_SYNTAX
from irls.syntax.terms import TermParser

_TBAA_MEMBER_KIND: Final = attribute_kind("llvm.tbaa_member")
EXTENSION: Final = Extension()

_DWARF_PARAMETERS: Final = {
    "di_basic_type:tag": dwarf.TAGS,
    "di_basic_type:encoding": dwarf.ENCODINGS,
    "di_compile_unit:sourceLanguage": dwarf.LANGUAGES,
    "di_composite_type:tag": dwarf.TAGS,
    "di_derived_type:tag": dwarf.TAGS,
    "di_imported_entity:tag": dwarf.TAGS,
    "di_string_type:tag": dwarf.TAGS,
    "di_string_type:encoding": dwarf.ENCODINGS,
    "di_subroutine_type:callingConvention": dwarf.CALLING_CONVENTIONS,
}
_CONVERT: Final = dwarf.OPERATIONS.cases["DW_OP_LLVM_convert"]


def _parse_constant(p: TermParser, constants: EnumSpec) -> int:
    if p.peek_keyword() not in constants.cases:
        raise p.expected(f"one of DWARF's `{constants.name}_...` names")
    return constants.cases[p.keyword()]


def _register_constant(name: str, constants: EnumSpec) -> None:
    def parse(p: TermParser) -> tuple[object, Pieces]:
        value = _parse_constant(p, constants)
        return value, (constants.text(value),)

    EXTENSION.add(PARAMETER_SYNTAX, f"llvm.{name}")(parse)


for _name, _constants in _DWARF_PARAMETERS.items():
    _register_constant(_name, _constants)


@EXTENSION.add(ATTRIBUTE_SYNTAX, "llvm.di_expression_elem")
def parse_expression_element(p: TermParser, type_: Type | None) -> Attribute:
    """`DW_OP_LLVM_convert(16, DW_ATE_signed)`. Only a conversion takes an encoding by name."""
    opcode = _parse_constant(p, dwarf.OPERATIONS)
    arguments: list[int] = []
    if p.accept("("):
        while not arguments or p.more(")", False):
            if arguments and opcode == _CONVERT and p.peek_keyword():
                arguments.append(_parse_constant(p, dwarf.ENCODINGS))
            else:
                arguments.append(p.integer() % 2**64)
    words = [str(argument) for argument in arguments]
    if opcode == _CONVERT:
        words[1:] = [dwarf.ENCODINGS.text(argument) or str(argument) for argument in arguments[1:]]
    text = dwarf.OPERATIONS.text(opcode) + (f"({', '.join(words)})" if words else "")
    return dialect_attr("llvm", "di_expression_elem", (text,), {"opcode": opcode, "arguments": tuple(arguments)})


@EXTENSION.add(ATTRIBUTE_SYNTAX, "llvm.constant_range")
def parse_constant_range(p: TermParser, type_: Type | None) -> Attribute:
    p.expect("<")
    start = p.pos
    integer = p.type()
    if not isinstance(integer, IntegerType) or not integer.width:
        raise p.error("expected an integer type", start)
    half = 1 << integer.width - 1
    bounds = []
    for _ in range(2):
        p.expect(",")
        bounds.append((p.integer() + half) % (2 * half) - half)
    p.expect(">")
    parameters: dict[str, object] = {"lower": bounds[0], "upper": bounds[1]}
    return dialect_attr("llvm", "constant_range", (f"<i{integer.width}, {bounds[0]}, {bounds[1]}>",), parameters)


@EXTENSION.add(PARAMETER_SYNTAX, "llvm.tbaa_type_desc:members")
def parse_members(p: TermParser) -> tuple[object, Pieces]:
    p.expect("{")
    members: list[Attribute] = []
    pieces: list[str | Term] = []
    while not members or p.more("}", False):
        start = p.pos
        member = read_stripped(cast(Registry, p.dialects), p, "llvm.tbaa_member", False, None)
        if not is_dialect_attr(member, _TBAA_MEMBER_KIND):
            raise p.error("expected a member such as `<#type, 0>`", start)
        pieces += [", " if members else "{", stripped(member)]
        members.append(member)
    return tuple(members), (*pieces, "}")
