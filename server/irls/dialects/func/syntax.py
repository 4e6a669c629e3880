"""The syntax that the `func` dialect leaves to C++."""

from typing import Final

from irls.dialects.shared.function_like import parse_function, print_function
from irls.specs.extension import Extension
from irls.specs.syntax_hooks import OP_PRINTER, OP_SYNTAX

EXTENSION: Final = Extension()

EXTENSION.add(OP_SYNTAX, "func.func")(parse_function)
EXTENSION.add(OP_PRINTER, "func.func")(print_function)
