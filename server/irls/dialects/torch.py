"""The types of torch-mlir, for a project that has imported it.

They are registered by C++ class, so that they leave another dialect called `torch` alone.
"""

from typing import Final

from irls.base.diagnostic import UNKNOWN_SYNTAX
from irls.ir.terms.attributes import string_attr
from irls.ir.terms.term import Pieces, Type, stripped
from irls.ir.terms.types import dialect_type
from irls.specs.extension import Extension
from irls.specs.formats.parameters import joined, parse_integer
from irls.specs.syntax_hooks import TYPE_SYNTAX, TypeSyntax
from irls.syntax.terms import TermParser

EXTENSION: Final = Extension()

_CLASS: Final = "torch.::mlir::torch::Torch::"


def _tensor(mnemonic: str) -> TypeSyntax:
    def parse(p: TermParser) -> Type:
        """`<[2,?],f32>`. `<*,unk>` says nothing, and is printed as nothing."""
        if not p.accept("<"):
            return dialect_type("torch", mnemonic, (), {})
        sizes = "*" if p.accept("*") else _sizes(p)
        p.expect(",")
        element = None if p.accept_keyword("unk") else p.type()
        sparsity: Pieces = (",", p.attribute()) if p.accept(",") else ()
        p.expect(">")
        if sizes == "*" and element is None:
            return dialect_type("torch", mnemonic, (), {})
        return dialect_type("torch", mnemonic, (f"<{sizes},", element or "unk", *sparsity, ">"), {})

    return parse


def _sizes(p: TermParser) -> str:
    sizes: list[str] = []
    p.expect("[")
    while not p.at("]"):
        size = -1 if p.accept("?") else parse_integer(p)
        if size < -1:
            raise p.error("a size cannot be negative", p.end - 1, "bad-type")
        sizes.append("?" if size < 0 else str(size))
        if not p.accept(","):
            break
    p.expect("]")
    return f"[{','.join(sizes)}]"


def _contained(p: TermParser) -> Type:
    """Another of the dialect's types, without `!torch.`."""
    start = p.pos
    if not p.peek_keyword():
        raise p.expected("the name of a torch type, such as `int`")
    p.enter()
    try:
        found = p.dialects.parse_type(p, "torch")
    finally:
        p.leave()
    if found is None:
        raise p.error("the syntax of this torch type is not known", start, UNKNOWN_SYNTAX)
    return found


def _container(mnemonic: str, *parameters: str) -> TypeSyntax:
    """It holds a type for each parameter, or without any as many as the text has."""

    def parse(p: TermParser) -> Type:
        start = p.pos
        types: list[Type] = []
        p.expect("<")
        while p.more(">", not types):
            types.append(_contained(p))
        if parameters and len(types) != len(parameters):
            raise p.error(f"`!torch.{mnemonic}` holds {'two types' if parameters[1:] else 'one type'}", start)
        values: dict[str, object] = dict(zip(parameters, types, strict=False)) or {"containedTypes": tuple(types)}
        pieces = joined([(stripped(type_, keeps_mnemonic=True),) for type_ in types])
        return dialect_type("torch", mnemonic, ("<", *pieces, ">"), values)

    return parse


@EXTENSION.add(TYPE_SYNTAX, f"{_CLASS}NnModuleType")
def parse_module(p: TermParser) -> Type:
    p.expect("<")
    name = p.string()
    p.expect(">")
    return dialect_type("torch", "nn.Module", ("<", string_attr(name), ">"), {"className": name})


EXTENSION.add(TYPE_SYNTAX, f"{_CLASS}NonValueTensorType")(_tensor("tensor"))
EXTENSION.add(TYPE_SYNTAX, f"{_CLASS}ValueTensorType")(_tensor("vtensor"))
EXTENSION.add(TYPE_SYNTAX, f"{_CLASS}ListType")(_container("list", "containedType"))
EXTENSION.add(TYPE_SYNTAX, f"{_CLASS}OptionalType")(_container("optional", "containedType"))
EXTENSION.add(TYPE_SYNTAX, f"{_CLASS}DictType")(_container("dict", "keyType", "valueType"))
EXTENSION.add(TYPE_SYNTAX, f"{_CLASS}TupleType")(_container("tuple"))
EXTENSION.add(TYPE_SYNTAX, f"{_CLASS}UnionType")(_container("union"))
