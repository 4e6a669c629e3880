"""Whether irls checks an op as thoroughly as MLIR does."""

from irls.analysis.verifier.agreement import is_vague
from irls.analysis.verifier.rules import DECLARATIVE, FULLY_CHECKED
from irls.ir.core import Op
from irls.specs.constraints import is_complete
from irls.specs.spec import OpSpec


def is_fully_checked(op: Op) -> bool:
    """True only if an op that irls accepts is sure to pass MLIR's verifier."""
    form, spec = op.form, op.form.name
    if form.opaque or any([is_vague(type_) for type_ in form.operand_types + form.result_types]):
        return False
    # A dialect may verify its own attributes on any op, argument or result.
    if any(["." in key for key in form.attributes.entries]) or form.get("arg_attrs") or form.get("res_attrs"):
        return False
    if not isinstance(spec, OpSpec):
        return True
    declarative = spec.says(DECLARATIVE) and not (spec.custom_verifier or spec.has("CastOpInterface"))
    if not declarative and not spec.says(FULLY_CHECKED):
        return False
    constraints = [value.constraint for value in spec.operands + spec.results]
    constraints += [attribute.constraint for attribute in spec.attributes if form.get(attribute.name) is not None]
    return all([is_complete(constraint) for constraint in [*constraints, *spec.checks]])
