"""What MLIR's general traits and interfaces demand, in any dialect."""

from typing import Final

from irls.analysis.static_values import compatible_shapes
from irls.analysis.verifier.agreement import differ, is_builtin
from irls.analysis.verifier.rules import (
    CHECKS_ITS_CALLEE,
    HAS_ONLY_DECLARED_ARGUMENTS,
    INFERS_EXACT_TYPES,
    Context,
    FormCheck,
    Invalid,
    OpCheck,
    count,
    show,
)
from irls.ir.core import Op
from irls.ir.forms import OpForm
from irls.ir.handles import FunctionHandle
from irls.ir.terms.attributes import ArrayAttr, DictionaryAttr, StringAttr, SymbolRefAttr, TypeAttr
from irls.ir.terms.term import Type
from irls.ir.terms.types import DYNAMIC, FunctionType, ShapedType, TensorType, VectorType, element_type
from irls.ir.traits import SYMBOL_TABLE
from irls.specs.extension import Hook
from irls.specs.spec import OpSpec

_VISIBILITIES: Final = ("public", "private", "nested")


def _says(form: OpForm, mark: Hook[bool]) -> bool:
    return isinstance(form.name, OpSpec) and form.name.says(mark)


def _unlike(form: OpForm, what: str, first: Type, second: Type) -> Invalid:
    message = f"`{form.name.name}` needs the same {what}, but has {show(first)} and {show(second)}"
    return Invalid(message, "type-relation")


def _all_types(form: OpForm) -> tuple[Type, ...]:
    return form.operand_types + form.result_types


def _shapes_fit(first: Type, second: Type) -> bool:
    if first is second:
        return True
    if isinstance(first, VectorType) and isinstance(second, VectorType) and first.scalable != second.scalable:
        return False
    if isinstance(first, ShapedType) and isinstance(second, ShapedType):
        return compatible_shapes(first.shape, second.shape)
    # A dialect's own type may be shaped.
    return not (isinstance(first, ShapedType) or isinstance(second, ShapedType)) or not (
        is_builtin(first) and is_builtin(second)
    )


def _same_operand_type(form: OpForm) -> None:
    for type_ in form.operand_types[1:]:
        if type_ is not form.operand_types[0]:
            raise _unlike(form, "type for all operands", form.operand_types[0], type_)


def _same_type(form: OpForm) -> None:
    """The trait itself asks only for compatible shapes."""
    types = _all_types(form)
    for type_ in types[1:]:
        if type_ is types[0]:
            continue
        if (
            _says(form, INFERS_EXACT_TYPES)
            or element_type(type_) is not element_type(types[0])
            or not _shapes_fit(type_, types[0])
        ):
            raise _unlike(form, "type for all operands and results", types[0], type_)


def _check_shapes(form: OpForm, types: tuple[Type, ...], whose: str) -> None:
    for type_ in types[1:]:
        if not _shapes_fit(type_, types[0]):
            raise _unlike(form, f"shape for all {whose}", types[0], type_)


def _same_operand_shape(form: OpForm) -> None:
    _check_shapes(form, form.operand_types, "operands")


def _same_shape(form: OpForm) -> None:
    _check_shapes(form, _all_types(form), "operands and results")


def _check_elements(form: OpForm, types: tuple[Type, ...], whose: str) -> None:
    for type_ in types[1:]:
        if element_type(type_) is not element_type(types[0]) and is_builtin(type_) and is_builtin(types[0]):
            raise _unlike(form, f"element type for all {whose}", types[0], type_)


def _same_operand_element(form: OpForm) -> None:
    _check_elements(form, form.operand_types, "operands")


def _same_element(form: OpForm) -> None:
    _check_elements(form, _all_types(form), "operands and results")


def _same_rank(form: OpForm) -> None:
    ranked = [type_ for type_ in _all_types(form) if isinstance(type_, ShapedType) and type_.shape is not None]
    for type_ in ranked[1:]:
        if len(type_.shape or ()) != len(ranked[0].shape or ()):
            raise _unlike(form, "rank for all operands and results", ranked[0], type_)


def _elementwise(form: OpForm) -> None:
    mapped = [type_ for type_ in form.operand_types if isinstance(type_, (TensorType, VectorType))]
    results = [type_ for type_ in form.result_types if isinstance(type_, (TensorType, VectorType))]
    if results and not mapped and all([is_builtin(type_) for type_ in form.operand_types]):
        raise Invalid(f"the result is {show(results[0])}, but all operands are scalars", "type-relation")
    for type_ in [*mapped[1:], *form.result_types] if mapped else []:
        if is_builtin(type_) and (type(type_) is not type(mapped[0]) or not _shapes_fit(type_, mapped[0])):
            raise _unlike(form, "shape for all operands and results that are not scalars", mapped[0], type_)


def _broadcastable(form: OpForm) -> None:
    shapes = [type_.shape for type_ in form.operand_types if isinstance(type_, ShapedType) and type_.shape]
    for axis in range(1, max([len(shape) for shape in shapes], default=0) + 1):
        extents = sorted({shape[-axis] for shape in shapes if len(shape) >= axis} - {1, DYNAMIC})
        if len(extents) > 1:
            raise Invalid(f"the operands do not broadcast: {extents[0]} meets {extents[1]}", "type-relation")
        for result in form.result_types:
            shape = result.shape if isinstance(result, ShapedType) else None
            if extents and shape is not None and len(shape) >= axis and shape[-axis] not in (extents[0], DYNAMIC):
                message = f"the operands broadcast to {extents[0]} where {show(result)} has {shape[-axis]}"
                raise Invalid(message, "type-relation")


def _visibility(form: OpForm) -> None:
    visibility = form.get("sym_visibility")
    if isinstance(visibility, StringAttr) and visibility.value not in _VISIBILITIES:
        raise Invalid(
            f"visibility must be `public`, `private` or `nested`, but is {show(visibility)}", "invalid-symbol"
        )


def _function_attributes(form: OpForm) -> None:
    stored = form.get("function_type")
    signature = stored.value if isinstance(stored, TypeAttr) else None
    if not isinstance(signature, FunctionType):
        return
    for key, noun, types in (("arg_attrs", "argument", signature.inputs), ("res_attrs", "result", signature.results)):
        listed = form.get(key)
        if not isinstance(listed, ArrayAttr):
            continue
        if len(listed.elements) != len(types):
            entries = count(len(listed.elements), "entry", "entries")
            raise Invalid(f"`{key}` has {entries}, but the function has {count(len(types), noun)}")
        for element in listed.elements:
            for name in element.entries if isinstance(element, DictionaryAttr) else ():
                if "." not in name:
                    raise Invalid(f"the {noun} attribute `{name}` needs a dialect's prefix")


def _function_body(op: Op, context: Context) -> None:
    function = FunctionHandle(op)
    if function.body is None or not isinstance(function.type, FunctionType):
        return
    arguments, expected = function.arguments, function.argument_types
    # A GPU function's body also takes its memory attributions.
    if len(arguments) < len(expected) or (
        len(arguments) > len(expected) and _says(op.form, HAS_ONLY_DECLARED_ARGUMENTS)
    ):
        message = f"the entry block has {count(len(arguments), 'argument')}, but the signature has {len(expected)}"
        raise Invalid(message, "region-arguments")
    for index, type_ in enumerate(expected):
        if differ(arguments[index].type, type_):
            message = f"argument {index} is {show(arguments[index].type)}, but the signature says {show(type_)}"
            raise Invalid(message, "region-arguments")


def _symbol_parent(op: Op, context: Context) -> None:
    owner = op.parent_op
    if owner is None or owner.form.opaque or not owner.form.name.registered or op.get("sym_name") is None:
        return
    if not owner.has(SYMBOL_TABLE):
        raise Invalid(f"a symbol must be directly in a symbol table, which `{owner.name}` is not", "wrong-parent")


def _callee(op: Op, context: Context) -> None:
    reference = op.get("callee") or op.get("target")
    if not isinstance(reference, SymbolRefAttr):
        return
    if isinstance(op.form.name, OpSpec) and op.form.name.imported:
        # From within a table of its own, a project's C++ may well look further out.
        owners = [region.owner for region in context.symbols.scopes(op)]
        if any([owner is not None and owner.name != "builtin.module" for owner in owners]):
            return
    context.symbol(op, reference)


def _single_block(op: Op, context: Context) -> None:
    for index, region in enumerate(op.regions):
        if region.block_count > 1:
            message = f"region {index} of `{op.name}` may have only one block, but has {region.block_count}"
            raise Invalid(message, "block-count")


def _no_region_arguments(op: Op, context: Context) -> None:
    for index, region in enumerate(op.regions):
        entry = region.entry
        if entry is not None and entry.arguments:
            raise Invalid(f"region {index} of `{op.name}` cannot have arguments", "region-arguments")


_FORM_CHECKS: Final[dict[str, FormCheck]] = {
    "SameTypeOperands": _same_operand_type,
    "SameOperandsAndResultType": _same_type,
    "SameOperandsShape": _same_operand_shape,
    "SameOperandsAndResultShape": _same_shape,
    "SameOperandsElementType": _same_operand_element,
    "SameOperandsAndResultElementType": _same_element,
    "SameOperandsAndResultRank": _same_rank,
    "Elementwise": _elementwise,
    "ResultsBroadcastableShape": _broadcastable,
    "Symbol": _visibility,
    "FunctionOpInterface": _function_attributes,
}
_OP_CHECKS: Final[dict[str, OpCheck]] = {
    "SingleBlock": _single_block,
    "SymbolTable": _single_block,
    "NoRegionArguments": _no_region_arguments,
    "Symbol": _symbol_parent,
    "FunctionOpInterface": _function_body,
}


def trait_form_checks(spec: OpSpec) -> list[FormCheck]:
    return [check for trait, check in _FORM_CHECKS.items() if spec.has(trait)]


def trait_op_checks(spec: OpSpec) -> list[OpCheck]:
    checks = [check for trait, check in _OP_CHECKS.items() if spec.has(trait)]
    if spec.has("CallOpInterface") and spec.has("SymbolUserOpInterface") and not spec.says(CHECKS_ITS_CALLEE):
        checks.append(_callee)
    return checks
