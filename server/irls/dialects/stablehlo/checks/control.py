"""Control flow, calls and tuples."""

import re
from collections.abc import Sequence
from typing import Final

from irls.analysis import views
from irls.analysis.verifier.rules import FORM_CHECK, OP_CHECK, Context, Invalid, Unjudged, show
from irls.base.patterns import regex
from irls.dialects.shared.common_checks import check_signature, expect_count, expect_permutation, expect_type
from irls.dialects.stablehlo.checks import tensors as t
from irls.dialects.stablehlo.checks.inference import infers, ops
from irls.dialects.stablehlo.checks.regions import expect_predicate, signature_of
from irls.dialects.stablehlo.checks.tensors import require
from irls.ir.core import Op
from irls.ir.forms import OpForm
from irls.ir.handles import FunctionHandle
from irls.ir.terms.attributes import DialectAttr, DictionaryAttr, StringAttr
from irls.ir.terms.term import Type
from irls.ir.terms.types import I32, ShapedType, TupleType, tensor_type, tuple_type
from irls.specs.extension import Extension

EXTENSION: Final = Extension()

_COMPOSITE_NAME: Final = regex(r"[A-Za-z]\w*(?:\.[\w$]+)+", re.ASCII)
_TYPED_FFI: Final = 4


@EXTENSION.add(OP_CHECK, *ops("if case"))
def _branches(op: Op, context: Context) -> None:
    require(op.regions, "expected one or more branches")
    if op.name == "stablehlo.case":
        expect_type("`index`", op.form.operand_types[0], tensor_type((), I32))
    for index, branch in enumerate(op.regions):
        taken, returned = signature_of(branch)
        expect_count(f"arguments of branch {index}", len(taken), 0)
        t.expect_types(f"what branch {index} returns", returned, op.form.result_types)


@EXTENSION.add(OP_CHECK, "stablehlo.while")
def _loop(op: Op, context: Context) -> None:
    expect_predicate("`cond`", op.regions[0], op.form.operand_types)
    taken, returned = signature_of(op.regions[1])
    t.expect_types("the arguments of the body", taken, op.form.operand_types)
    t.expect_types("what the body returns", returned, op.form.operand_types)


@infers("tuple")
def _tuple(form: OpForm) -> list[Type]:
    return [tuple_type(form.operand_types)]


def _member(type_: Type, path: Sequence[int], name: str) -> Type:
    for index in path:
        if not isinstance(type_, TupleType) or not 0 <= index < len(type_.members):
            raise Invalid(f"`{name}` has {index}, which is no member of {show(type_)}")
        type_ = type_.members[index]
    return type_


@infers("get_tuple_element")
def _tuple_element(form: OpForm) -> list[Type]:
    return [_member(form.operand_types[0], [views.integer(form.get("index"))], "index")]


@EXTENSION.add(OP_CHECK, "stablehlo.composite")
def _composite(op: Op, context: Context) -> None:
    name = op.get("name")
    if isinstance(name, StringAttr):
        require(_COMPOSITE_NAME.fullmatch(name.value), f"`name` must be like `namespace.op`, but is {show(name)}")
    function = FunctionHandle.of(context.symbol(op, views.reference(op.get("decomposition"))))
    if function is None or function.type is None:
        raise Unjudged
    stated = op.form.operand_types, op.form.result_types
    check_signature(function.op, stated, (function.argument_types, function.result_types))


@EXTENSION.add(FORM_CHECK, "stablehlo.custom_call")
def _custom_call(form: OpForm) -> None:
    is_typed = form.get("api_version") is not None and views.integer(form.get("api_version")) == _TYPED_FFI
    fits = isinstance(form.get("backend_config"), (DictionaryAttr if is_typed else StringAttr, type(None)))
    require(fits, f"with this `api_version`, `backend_config` must be a {'dictionary' if is_typed else 'string'}")

    results = form.result_types[0] if len(form.result_types) == 1 else tuple_type(form.result_types)
    layouts = form.get("operand_layouts"), form.get("result_layouts")
    require((layouts[0] is None) == (layouts[1] is None), "`operand_layouts` and `result_layouts` come together")
    if layouts[0] is not None:
        _expect_layouts(form, "operand_layouts", form.operand_types)
        _expect_layouts(form, "result_layouts", results.members if isinstance(results, TupleType) else [results])
    for alias in views.elements(form.get("output_operand_aliases")):
        if not isinstance(alias, DialectAttr) or "operand_index" not in alias.parameters:
            raise Invalid(f"{show(alias)} is no `#stablehlo.output_operand_alias`", "attribute-constraint")
        given = alias.parameters
        operand = _member(tuple_type(form.operand_types), [views.integer(given["operand_index"])], "operand_index")
        source, target = (
            _member(whole, views.integer_list(given[key]), key)
            for whole, key in ((operand, "operand_tuple_indices"), (results, "output_tuple_indices"))
        )
        expect_type("an output that is an alias of an operand", target, source)


def _expect_layouts(form: OpForm, name: str, types: Sequence[Type]) -> None:
    layouts = views.elements(form.get(name))
    expect_count(f"`{name}`", len(layouts), len(types))
    for type_, layout in zip(types, layouts, strict=True):
        require(not isinstance(type_, TupleType), f"`{name}` cannot describe the tuple {show(type_)}")
        shape = type_.shape if isinstance(type_, ShapedType) else ()
        if shape is not None:
            expect_permutation(name, t.table(layout)[1], len(shape))
