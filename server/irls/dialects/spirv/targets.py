"""The attributes of the `spirv` dialect that describe a target and its interface, which are not in TableGen."""

from typing import Final

from irls.base.diagnostic import UNKNOWN_SYNTAX
from irls.dialects.shared.clauses import dialect_attribute
from irls.dialects.shared.enum_keywords import held_enum
from irls.dialects.spirv.types import parse_enum_keyword
from irls.ir.terms.attributes import dialect_attr
from irls.ir.terms.term import Attribute, Pieces, Type
from irls.specs.extension import Extension
from irls.specs.formats.parameters import parse_integer
from irls.specs.syntax_hooks import ATTRIBUTE_SYNTAX
from irls.syntax.terms import TermParser

EXTENSION: Final = Extension()

_UNKNOWN: Final = "Unknown"
_UNKNOWN_DEVICE: Final = 0x7FFFFFFF


def _parse_keyword_list(p: TermParser, mnemonic: str) -> tuple[str, ...]:
    p.expect(",")
    p.expect("[")
    words: list[str] = []
    while p.more("]", not words):
        words.append(parse_enum_keyword(p, mnemonic))
    return tuple(words)


@EXTENSION.add(ATTRIBUTE_SYNTAX, "spirv.vce")
def parse_requirements(p: TermParser, type_: Type | None) -> Attribute:
    p.expect("<")
    version = parse_enum_keyword(p, "version")
    capabilities = _parse_keyword_list(p, "capability")
    extensions = _parse_keyword_list(p, "ext")
    p.expect(">")
    text = f"<{version}, [{', '.join(capabilities)}], [{', '.join(extensions)}]>"
    parameters: dict[str, object] = {"version": version, "capabilities": capabilities, "extensions": extensions}
    return dialect_attr("spirv", "vce", (text,), parameters)


def _parse_device(p: TermParser) -> Pieces:
    """`vendor:type:number,` of which MLIR prints what comes before the first unknown part."""
    start = p.pos
    vendor = parse_enum_keyword(p, "vendor")
    kind, number = _UNKNOWN, _UNKNOWN_DEVICE
    if p.accept(":"):
        kind = parse_enum_keyword(p, "device_type")
        if p.accept(":"):
            number = parse_integer(p, 32, signed=False)
    if number != _UNKNOWN_DEVICE and _UNKNOWN in (vendor, kind):
        raise p.error("a device's number is lost without its vendor and type", start, UNKNOWN_SYNTAX)
    p.expect(",")
    if vendor == _UNKNOWN:
        # Empty pieces keep apart the attributes that differ only in a type that is not printed.
        return () if kind == _UNKNOWN else ("",) * (1 + list(held_enum(p, "spirv.device_type").cases).index(kind))
    parts = [vendor, kind, str(number)][: 1 + (kind != _UNKNOWN) + (number != _UNKNOWN_DEVICE)]
    return (f", {':'.join(parts)}",)


@EXTENSION.add(ATTRIBUTE_SYNTAX, "spirv.target_env")
def parse_target(p: TermParser, type_: Type | None) -> Attribute:
    p.expect("<")
    triple = dialect_attribute(p, "spirv.vce")
    p.expect(",")
    api = _UNKNOWN
    if p.accept_keyword("api"):
        p.expect("=")
        api = parse_enum_keyword(p, "client_api")
        p.expect(",")
    device = _parse_device(p) if p.peek_keyword() else ()
    limits = dialect_attribute(p, "spirv.resource_limits")
    p.expect(">")
    pieces = ("<", triple, "" if api == _UNKNOWN else f", api={api}", *device, ", ", limits, ">")
    return dialect_attr("spirv", "target_env", pieces, {"triple": triple, "limits": limits})


@EXTENSION.add(ATTRIBUTE_SYNTAX, "spirv.interface_var_abi")
def parse_interface_variable(p: TermParser, type_: Type | None) -> Attribute:
    p.expect("<")
    p.expect("(")
    descriptor_set = parse_integer(p, 32, signed=False)
    p.expect(",")
    binding = parse_integer(p, 32, signed=False)
    p.expect(")")
    storage_class = f", {parse_enum_keyword(p, 'storage_class')}" if p.accept(",") else ""
    p.expect(">")
    text = f"<({descriptor_set}, {binding}){storage_class}>"
    return dialect_attr("spirv", "interface_var_abi", (text,), {"descriptorSet": descriptor_set, "binding": binding})
