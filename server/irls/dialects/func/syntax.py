"""The `func` dialect."""

from irls.dialects.shared.function_like import parse_function, print_function
from irls.specs.extension import OP_PRINTERS, OP_SYNTAXES

OP_SYNTAXES.add("func.func")(parse_function)
OP_PRINTERS.add("func.func")(print_function)
