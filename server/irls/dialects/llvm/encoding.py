"""The binary encodings of the llvm dialect: most debug attributes, and loop annotations. MLIR 22 added them."""

from typing import Final, cast

from irls.base.diagnostic import InputError
from irls.bytecode.encoding import ENCODING, Encoding
from irls.bytecode.field_reader import FieldReader
from irls.bytecode.field_writer import FieldWriter
from irls.bytecode.versions import DEFAULT_RELEASE
from irls.dialects.llvm import dwarf
from irls.ir.terms.attributes import DialectAttr, StringAttr, string_attr
from irls.ir.terms.term import Attribute, Pieces, Term
from irls.ir.type_id import TypeID, attribute_kind
from irls.specs.extension import Extension
from irls.specs.formats.term_formats import build_term

EXTENSION: Final = Extension()

# In the order of their codes. After the colon: Attribute, Optional attribute, List of those, String, Bool, Number,
# number that May be absent, or Vector of numbers.
_LAYOUTS: Final = {
    "di_basic_type": "tag:N name:S sizeInBits:N encoding:N",
    "di_compile_unit": "id:A sourceLanguage:N file:A producer:O isOptimized:B emissionKind:N nameTableKind:N",
    "di_composite_type": "recId:O isRecSelf:B tag:N name:O file:O line:N scope:O baseType:O flags:N sizeInBits:N "
    "alignInBits:N dataLocation:O rank:O allocated:O associated:O elements:L",
    "di_derived_type": "tag:N name:O baseType:O sizeInBits:N alignInBits:N offsetInBits:N dwarfAddressSpace:M "
    "extraData:O",
    "di_expression_elem": "opcode:N arguments:V",
    "di_expression": "operations:L",
    "di_file": "name:S directory:S",
    "di_global_variable": "scope:O name:O linkageName:O file:A line:N type:A isLocalToUnit:B isDefined:B alignInBits:N",
    "di_global_variable_expression": "var:A expr:O",
    "di_imported_entity": "tag:N scope:A entity:A file:O line:N name:O elements:L",
    "di_label": "scope:A name:O file:O line:N",
    "di_lexical_block": "scope:A file:O line:N column:N",
    "di_lexical_block_file": "scope:A file:O discriminator:N",
    "di_local_variable": "scope:A name:O file:O line:N arg:N alignInBits:N type:O flags:N",
    "di_namespace": "name:O scope:O exportSymbols:B",
    "di_subprogram": "recId:O isRecSelf:B id:O compileUnit:O scope:O name:O linkageName:O file:O line:N scopeLine:N "
    "subprogramFlags:N type:O retainedNodes:L annotations:L",
    "di_subrange": "count:O lowerBound:O upperBound:O stride:O",
    "di_subroutine_type": "callingConvention:N types:L",
    "loop_annotation": "disableNonforced:O vectorize:O interleave:O unroll:O unrollAndJam:O licm:O distribute:O "
    "pipeline:O peeled:O unswitch:O mustProgress:O isVectorized:O startLoc:O endLoc:O parallelAccesses:L",
}
_MNEMONICS: Final = list(_LAYOUTS)
_CODES: Final[dict[TypeID, int]] = {attribute_kind(f"llvm.{name}"): code for code, name in enumerate(_MNEMONICS)}
_FIELDS: Final = {name: [(field[:-2], field[-1]) for field in text.split()] for name, text in _LAYOUTS.items()}
# The numbers that are written by their DWARF names.
_NAMED: Final = {
    "tag": dwarf.TAGS,
    "encoding": dwarf.ENCODINGS,
    "sourceLanguage": dwarf.LANGUAGES,
    "callingConvention": dwarf.CALLING_CONVENTIONS,
    "opcode": dwarf.OPERATIONS,
}


def _write(term: Term, w: FieldWriter) -> bool:
    if not isinstance(term, DialectAttr) or term.type_id not in _CODES:
        return False
    w.varint(_CODES[term.type_id])
    for name, kind in _FIELDS[term.mnemonic]:
        value = term.parameters.get(name)
        if value is None and kind in "ASN":
            raise InputError(f"bytecode cannot store a `#llvm.{term.mnemonic}` without its `{name}`")
        _write_field(w, kind, value)
    if term.parameters.get("splitDebugFilename") is not None:
        w.losses.append("the `splitDebugFilename` of `#llvm.di_compile_unit`")
    return True


def _write_field(w: FieldWriter, kind: str, value: object) -> None:
    if kind == "A":
        w.attribute(cast(Attribute, value))
    elif kind == "O":
        w.optional_attribute(cast(Attribute | None, value))
    elif kind == "S":
        w.string(cast(StringAttr, value).value)
    elif kind == "B":
        w.byte(1 if value else 0)
    elif kind == "N":
        w.varint(cast(int, value))
    elif kind == "M":
        w.flagged(cast(int, value or 0), value is not None)
    else:
        items = cast(tuple[object, ...], value or ())
        w.byte(1 if items else 0)
        if items:
            w.varint(len(items))
        for item in items:
            _write_field(w, "O" if kind == "L" else "N", item)


def _read_field(r: FieldReader, kind: str) -> object:
    if kind == "A":
        return r.attribute()
    if kind == "O":
        return r.optional_attribute()
    if kind == "S":
        return string_attr(r.string())
    if kind == "B":
        return r.byte() != 0
    if kind == "N":
        return r.varint()
    if kind == "M":
        value, present = r.flagged()
        return value if present else None
    return tuple([_read_field(r, "O" if kind == "L" else "N") for _ in range(r.length() if r.byte() else 0)])


def _read(r: FieldReader) -> Attribute | None:
    code = r.varint()
    if code >= len(_MNEMONICS) or r.release != DEFAULT_RELEASE:
        return None
    mnemonic = _MNEMONICS[code]
    parameters: dict[str, object] = {}
    texts: dict[str, Pieces] = {}
    for name, kind in _FIELDS[mnemonic]:
        value = parameters[name] = _read_field(r, kind)
        if name in _NAMED:
            texts[name] = (_NAMED[name].text(cast(int, value)),)
            if value and not texts[name][0]:
                # MLIR has no text for it either.
                return None
    built: Term | None = None
    spec = r.registry.attribute_spec("llvm", mnemonic)
    if mnemonic == "di_expression_elem":
        arguments = ", ".join([str(number) for number in cast(tuple[int, ...], parameters["arguments"])])
        call = f"({arguments})" if arguments else ""
        built = r.registry.read_attribute(f"#llvm<{mnemonic} {texts['opcode'][0]}{call}>")
    elif spec is not None:
        built = build_term(r.registry, spec, parameters, texts)
    return built if isinstance(built, DialectAttr) else None


EXTENSION.add(ENCODING, "llvm")(Encoding(_write, _read, None))
