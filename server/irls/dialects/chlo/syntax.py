"""The `chlo` dialect, whose ops JAX lowers to StableHLO."""

from typing import Final

from irls.dialects.shared import hlo_records as r
from irls.dialects.shared.clauses import (
    colon_function_type,
    operand_groups,
    required,
    set_segments,
    sized_integer,
    write_list,
    write_region,
)
from irls.dialects.stablehlo.syntax import parse_typed_value, print_constant
from irls.dialects.stablehlo.terms import DOT_DIMENSIONS
from irls.dialects.stablehlo.type_signatures import parse_shared_type, print_shared_type
from irls.ir.core import Op
from irls.ir.terms.attributes import IntegerAttr, integer_attr
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState, Steps
from irls.specs.properties.descriptors import RESULT_SEGMENTS
from irls.specs.syntax_hooks import DIRECTIVE, DIRECTIVE_PRINTER, OP_PRINTER, OP_SYNTAX, OpPrinter

EXTENSION: Final = Extension()

r.define_enum(EXTENSION, "#chlo.comparison_direction", r.COMPARISON_DIRECTIONS)
r.define_enum(EXTENSION, "#chlo.comparison_type", r.COMPARISON_TYPES)
r.define_enum(EXTENSION, "#chlo.precision", r.PRECISIONS)
r.define(
    EXTENSION,
    "#chlo.ragged_dot",
    DOT_DIMENSIONS | r.fields_of("lhs_ragged_dimensions rhs_group_dimensions", r.DIMENSIONS),
)

EXTENSION.add(OP_SYNTAX, "chlo.constant")(parse_typed_value)
EXTENSION.add(OP_PRINTER, "chlo.constant")(print_constant)
EXTENSION.add(DIRECTIVE, "chlo.SharedType")(parse_shared_type)
EXTENSION.add(DIRECTIVE_PRINTER, "chlo.SharedType")(print_shared_type)


@EXTENSION.add(OP_SYNTAX, "chlo.scan")
def parse_scan(p: OpParser, op: OpState) -> Steps:
    inputs = p.operands_in("(", ")")
    p.expect_keyword("inits")
    initial = p.operands_in("(", ")")
    set_segments(op, len(inputs), len(initial))
    r.expect_text(p, "dimension =")
    op.attributes["dimension"] = integer_attr(sized_integer(p))
    p.attr_dict(op, keyword=True)
    yield op.add_region()
    signature = colon_function_type(p)
    p.add_operands(op, inputs + initial, signature.inputs)
    op.result_types = list(signature.results)
    op.natives[RESULT_SEGMENTS] = (max(len(signature.results) - len(initial), 0), len(initial))


@EXTENSION.add(OP_PRINTER, "chlo.scan")
def print_scan(out: OpPrinter, op: Op) -> None:
    inputs, initial = operand_groups(op)
    write_list(out, "(", inputs, ")")
    write_list(out, " inits (", initial, ")")
    out.write(f" dimension = {required(op.get('dimension'), IntegerAttr).value}")
    out.attr_dict(op, ("dimension",), keyword=True)
    write_region(out, " ", op.regions[0])
    out.write(" : ")
    out.functional_type(op.form.operand_types, op.form.result_types)
