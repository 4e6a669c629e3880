"""The types of the `llvm` dialect.

Inside one of them, another needs no `!llvm.` before it, and is printed without if LLVM has a counterpart for it.
Each aggregate notes in its parameters whether that is so, which saves walking it again.
"""

import itertools
from collections.abc import Collection, Iterator, Sequence
from typing import Final, TypeGuard, cast

from irls.base.diagnostic import InputError
from irls.base.limits import TERM_DEPTH
from irls.ir.terms.attributes import DialectAttr, string_attr
from irls.ir.terms.term import Pieces, Term, Type, stripped
from irls.ir.terms.types import (
    DialectType,
    FloatType,
    IntegerType,
    OpaqueType,
    VectorType,
    dialect_type,
)
from irls.ir.type_id import TypeID, type_kind
from irls.specs.extension import Extension
from irls.specs.formats.parameters import joined, parse_integer
from irls.specs.syntax_hooks import TYPE_SYNTAX
from irls.syntax.memo import spelling_at
from irls.syntax.terms import TermParser

ARRAY_KIND: Final = type_kind("llvm.array")
FUNCTION_KIND: Final = type_kind("llvm.func")
STRUCT_KIND: Final = type_kind("llvm.struct")
_PPC_FLOAT_KIND: Final = type_kind("llvm.ppc_fp128")
_GENERIC_POINTER_KIND: Final = type_kind("ptr.ptr")
# Stands for a value among the constant indices of `llvm.getelementptr`.
DYNAMIC_INDEX: Final = -(2**31)
EXTENSION: Final = Extension()

VOID: Final = dialect_type("llvm", "void", (), {})
_PLAIN_TYPES: Final = {name: dialect_type("llvm", name, (), {}) for name in ("void", "label", "metadata", "token")}
_KEYWORDS: Final = frozenset({*_PLAIN_TYPES, "array", "func", "ppc_fp128", "ptr", "struct", "target", "x86_amx"})
_FLOATS: Final = frozenset({"bf16", "f16", "f32", "f64", "f80", "f128"})
_NOT_ELEMENTS: Final = frozenset([FUNCTION_KIND, *[plain.type_id for plain in _PLAIN_TYPES.values()]])
# Structs that all refer to each other unfold to an exponential size.
_UNFOLDED_AGGREGATES: Final = 10_000
# The names of the structs whose bodies are being read, which may refer to them by name alone.
_open_structs: Final[list[str]] = []


def _is_llvm(type_: object) -> TypeGuard[DialectType]:
    return isinstance(type_, DialectType) and type_.dialect == "llvm"


def is_compatible(type_: Type) -> bool:
    """Whether LLVM IR has this type."""
    if isinstance(type_, VectorType):
        return len(type_.shape or ()) == 1 and is_compatible(type_.element)
    if isinstance(type_, IntegerType):
        return type_.prefix == "i"
    if isinstance(type_, FloatType):
        return type_.name in _FLOATS
    if not isinstance(type_, DialectType):
        return False
    if type_.type_id is _GENERIC_POINTER_KIND:
        space = type_.parameters.get("memorySpace")
        return isinstance(space, DialectAttr) and space.dialect == "llvm"
    return type_.dialect == "llvm" and type_.parameters.get("compatible") is not False


def may_be_compatible(type_: Type) -> bool:
    """A type whose syntax we do not know gets the benefit of the doubt."""
    return is_compatible(type_) or (isinstance(type_, OpaqueType) and not type_.exact)


def _inner(type_: Type) -> Term:
    # MLIR counts `ppc_fp128` among the floats, which keep their full name.
    short = _is_llvm(type_) and type_.type_id is not _PPC_FLOAT_KIND and is_compatible(type_)
    return stripped(type_, True) if short else type_


def _listed(items: Sequence[str | Term]) -> Pieces:
    return joined([(item,) for item in items])


def _aggregate(
    mnemonic: str, pieces: Sequence[str | Term], members: Sequence[Type], parameters: dict[str, object]
) -> DialectType:
    parameters["compatible"] = all(is_compatible(member) for member in members)
    outer = {name for member in members for name in _outer_names(member)} - {parameters.get("name")}
    if outer:
        parameters["outer"] = tuple(sorted(outer))
    return dialect_type("llvm", mnemonic, tuple(pieces), parameters)


def _outer_names(type_: Type) -> tuple[str, ...]:
    """The structs around `type_` that it refers to by name alone."""
    return cast(tuple[str, ...], type_.parameters.get("outer", ())) if isinstance(type_, DialectType) else ()


def _struct_reference(name: str) -> DialectType:
    return _aggregate("struct", ("<", string_attr(name), ">"), (), {"name": name, "body": (), "outer": (name,)})


def _struct_type(name: str | None, body: Sequence[Type], packed: bool) -> DialectType:
    head: tuple[str | Term, ...] = ("<",) if name is None else ("<", string_attr(name), ", ")
    pieces = (*head, "packed (" if packed else "(", *_listed([_inner(member) for member in body]), ")>")
    return _aggregate("struct", pieces, body, {"name": name or "", "body": tuple(body), "packed": packed})


def array_type(count: int, element: Type) -> DialectType:
    pieces = (f"<{count} x ", _inner(element), ">")
    return _aggregate("array", pieces, (element,), {"elementType": element, "numElements": count})


def signature_type(result: Type, inputs: Sequence[Type], variadic: bool) -> DialectType:
    listed = _listed([*[_inner(type_) for type_ in inputs], *["..."] * variadic])
    parameters: dict[str, object] = {"returnType": result, "params": tuple(inputs), "varArg": variadic}
    return _aggregate("func", ("<", _inner(result), " (", *listed, ")>"), (result, *inputs), parameters)


def member_type(container: Type, position: int) -> Type | None:
    """The type at `position` in an array or struct, or None if there is no such place."""
    parameters = container.parameters if _is_llvm(container) else {}
    count, body = parameters.get("numElements"), parameters.get("body")
    found = None
    if isinstance(count, int) and 0 <= position < count:
        found = parameters["elementType"]
    elif isinstance(body, tuple) and 0 <= position < len(body):
        found = body[position]
    if not isinstance(found, Type):
        return None
    return _unfolded(found, _named_structs(container), (), itertools.count()) if _outer_names(found) else found


def _named_structs(root: Type) -> dict[str, DialectType]:
    """Those whose bodies `root` spells out."""
    found: dict[str, DialectType] = {}
    pending = [root]
    seen: set[Type] = set()
    while pending:
        type_ = pending.pop()
        if _is_llvm(type_) and type_ not in seen:
            seen.add(type_)
            if type_.parameters.get("name") and type_.parameters.get("body"):
                found[str(type_.parameters["name"])] = type_
            pending += _members(type_)
    return found


def _members(type_: DialectType) -> tuple[Type, ...]:
    if type_.type_id is ARRAY_KIND:
        return (cast(Type, type_.parameters["elementType"]),)
    return cast(tuple[Type, ...], type_.parameters.get("body", ()))


def _unfolded(type_: Type, structs: dict[str, DialectType], around: tuple[str, ...], steps: Iterator[int]) -> Type:
    """Spell a part of a recursive struct as MLIR does: only a struct inside itself goes without its body."""
    if not isinstance(type_, DialectType) or type_.type_id not in (ARRAY_KIND, STRUCT_KIND):
        return type_
    name = str(type_.parameters.get("name", ""))
    if name and name in around:
        return _struct_reference(name)
    if len(around) > TERM_DEPTH or next(steps) > _UNFOLDED_AGGREGATES:
        raise InputError("this member of a recursive struct is too large to spell out")
    whole = structs.get(name, type_)
    members = [_unfolded(member, structs, (*around, name), steps) for member in _members(whole)]
    if whole.type_id is ARRAY_KIND:
        return array_type(cast(int, whole.parameters["numElements"]), members[0])
    return _struct_type(name or None, members, whole.parameters["packed"] is True) if members else whole


def _parse_unprefixed(p: TermParser) -> Type | None:
    """Large structs repeat their members, so these share the memo with the types that have the prefix."""
    # Inside a named struct, what a spelling means depends on the names around it.
    spelling = spelling_at(p.text, p.pos) if p.recorder is None and not _open_structs else ""
    if not spelling.endswith(">"):
        spelling = ""
    end = p.pos + len(spelling)
    known = p.memo.find(f"!llvm.{spelling}", None, p.aliases) if spelling else None
    if isinstance(known, Type):
        p.advance_to(end)
        return known
    first_read = len(p.aliases.read)
    p.enter()
    try:
        found = p.dialects.parse_type(p, "llvm")
    finally:
        p.leave()
    if found is not None and spelling and p.end == end:
        p.memo.keep(f"!llvm.{spelling}", None, found, p.aliases, first_read)
    return found


def _parse_inner(p: TermParser, barred: Collection[TypeID] = (), role: str = "") -> Type:
    start = p.pos
    found = _parse_unprefixed(p) if p.peek_keyword() in _KEYWORDS else None
    if found is None:
        found = p.type()
    else:
        p.record(start, found)
    if isinstance(found, DialectType) and found.type_id in barred:
        raise p.error(f"this type cannot be {role}", start, "bad-type")
    return found


def _register_plain(name: str) -> None:
    EXTENSION.add(TYPE_SYNTAX, f"llvm.{name}")(lambda p: _PLAIN_TYPES[name])


for _name in _PLAIN_TYPES:
    _register_plain(_name)


@EXTENSION.add(TYPE_SYNTAX, "llvm.array")
def parse_array(p: TermParser) -> Type:
    p.expect("<")
    count = parse_integer(p, 64, signed=False)
    p.expect_keyword("x")
    element = _parse_inner(p, _NOT_ELEMENTS, "an array's element")
    p.expect(">")
    return array_type(count, element)


@EXTENSION.add(TYPE_SYNTAX, "llvm.func")
def parse_signature_type(p: TermParser) -> Type:
    p.expect("<")
    result = _parse_inner(
        p, [FUNCTION_KIND, _PLAIN_TYPES["label"].type_id, _PLAIN_TYPES["metadata"].type_id], "a function's result"
    )
    p.expect("(")
    inputs: list[Type] = []
    variadic = False
    while not variadic and p.more(")", not inputs):
        variadic = p.accept("...")
        if variadic:
            p.expect(")")
        else:
            inputs.append(_parse_inner(p, [FUNCTION_KIND, VOID.type_id], "a function's argument"))
    p.expect(">")
    return signature_type(result, inputs, variadic)


@EXTENSION.add(TYPE_SYNTAX, "llvm.struct")
def parse_struct(p: TermParser) -> Type:
    p.expect("<")
    start = p.pos
    name = p.optional_string()
    if name is not None:
        if p.accept(">"):
            if name not in _open_structs:
                raise p.error("only a struct inside itself can go without a body", start, "bad-type")
            return _struct_reference(name)
        if name in _open_structs:
            raise p.error(f"a struct around this one is already called `{name}`", start, "bad-type")
        p.expect(",")
        if p.accept_keyword("opaque"):
            p.expect(">")
            return _aggregate("struct", ("<", string_attr(name), ", ", "opaque>"), (), {"name": name, "body": ()})
    packed = p.accept_keyword("packed")
    body = _parse_struct_body(p, name)
    p.expect(">")
    return _struct_type(name, body, packed)


def _parse_struct_body(p: TermParser, name: str | None) -> list[Type]:
    depth = len(_open_structs)
    body: list[Type] = []
    if name is not None:
        _open_structs.append(name)
    try:
        p.expect("(")
        while p.more(")", not body):
            body.append(_parse_inner(p, _NOT_ELEMENTS, "a struct's member"))
    finally:
        del _open_structs[depth:]
    return body


@EXTENSION.add(TYPE_SYNTAX, "llvm.target")
def parse_target(p: TermParser) -> Type:
    p.expect("<")
    name = p.string()
    types: list[Type] = []
    numbers: list[int] = []
    while p.more(">", False):
        if numbers or p.peek().isdigit() or p.at("-"):
            numbers.append(parse_integer(p, 32, signed=False))
        else:
            types.append(_parse_inner(p))
    pieces = ("<", *_listed([string_attr(name), *types, *[str(number) for number in numbers]]), ">")
    parameters: dict[str, object] = {"extTypeName": name, "typeParams": tuple(types), "intParams": tuple(numbers)}
    return _aggregate("target", pieces, types, parameters)
