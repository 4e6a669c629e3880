"""The types of the `gpu` dialect, which are not in TableGen, and its attributes for compiled objects."""

from typing import Final

from irls.dialects.shared.clauses import attribute_of_kind
from irls.ir.terms.attributes import DialectAttr, StringAttr, dialect_attr, string_bytes
from irls.ir.terms.term import Attribute, Pieces, Type
from irls.ir.terms.types import F32, F64, FLOAT_TYPES, I32, dialect_type, integer_type
from irls.specs.extension import Extension
from irls.specs.formats.parameters import joined
from irls.specs.syntax_hooks import ATTRIBUTE_SYNTAX, TERM_DIRECTIVE, TERM_DIRECTIVE_PRINTER, TYPE_SYNTAX
from irls.syntax.terms import TermParser

EXTENSION: Final = Extension()

ASYNC_TOKEN: Final = dialect_type("gpu", "async.token", (), {})
_HANDLES: Final = ("async.token", "sparse.dntensor_handle", "sparse.spmat_handle", "sparse.spgemmop_handle")
_MATRIX_ROLES: Final = ("AOp", "BOp", "COp")
_MATRIX_ELEMENTS: Final = (FLOAT_TYPES["f16"], F32, F64, integer_type(8, "si"), integer_type(8, "ui"), I32)
_OBJECT_FORMATS: Final = {"offload": 1, "assembly": 2, "bin": 3, "fatbin": 4}


def _register_handle(mnemonic: str) -> None:
    EXTENSION.add(TYPE_SYNTAX, f"gpu.{mnemonic}")(lambda p: dialect_type("gpu", mnemonic, (), {}))


for _mnemonic in _HANDLES:
    _register_handle(_mnemonic)


@EXTENSION.add(TYPE_SYNTAX, "gpu.mma_matrix")
def parse_matrix(p: TermParser) -> Type:
    p.expect("<")
    start = p.pos
    shape = p.dimension_list(dynamic=False)
    element = p.type()
    if len(shape) != 2 or element not in _MATRIX_ELEMENTS:
        raise p.error("a matrix has two dimensions, of `si8`, `ui8`, `i32`, `f16`, `f32` or `f64`", start, "bad-type")
    p.expect(",")
    start = p.pos
    role = p.string()
    if role not in _MATRIX_ROLES:
        raise p.error('expected `"AOp"`, `"BOp"` or `"COp"`', start, "bad-type")
    p.expect(">")
    parameters: dict[str, object] = {"shape": tuple(shape), "elementType": element, "operand": role}
    return dialect_type("gpu", "mma_matrix", (f"<{shape[0]}x{shape[1]}x", element, f', "{role}">'), parameters)


@EXTENSION.add(TERM_DIRECTIVE, "gpu.Object")
def parse_object(p: TermParser, values: list[object]) -> None:
    values[0] = _OBJECT_FORMATS["fatbin"]
    if p.peek_keyword() in _OBJECT_FORMATS:
        values[0] = _OBJECT_FORMATS[p.keyword()]
        p.expect("=")
    values[1] = attribute_of_kind(p, StringAttr, "a string")


@EXTENSION.add(TERM_DIRECTIVE_PRINTER, "gpu.Object")
def print_object(values: list[object]) -> Pieces:
    number, data = values
    assert isinstance(data, StringAttr)
    named = [f"{name} = " for name, value in _OBJECT_FORMATS.items() if value == number and name != "fatbin"]
    return (*named, data)


def _kernel_name(kernel: DialectAttr) -> bytes:
    name = kernel.parameters.get("name")
    return string_bytes(name.value) if isinstance(name, StringAttr) else b""


@EXTENSION.add(ATTRIBUTE_SYNTAX, "gpu.kernel_table")
def parse_kernel_table(p: TermParser, type_: Type | None) -> Attribute:
    """The table keeps its kernels in the order of their names."""
    kernels: list[DialectAttr] = []
    p.expect("<")
    if p.accept("["):
        while p.more("]", not kernels):
            kernels.append(attribute_of_kind(p, DialectAttr, "a `#gpu.kernel_metadata`"))
    p.expect(">")
    kernels.sort(key=_kernel_name)
    pieces = ("<[", *joined([(kernel,) for kernel in kernels]), "]>") if kernels else ("<>",)
    return dialect_attr("gpu", "kernel_table", pieces, {"kernel_table": tuple(kernels)})
