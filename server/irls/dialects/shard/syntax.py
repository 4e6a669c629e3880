"""The syntax of the `shard` dialect."""

from typing import Final

from irls.ir.terms.attributes import DenseArrayAttr
from irls.ir.terms.term import Pieces
from irls.ir.terms.types import I16
from irls.specs.extension import Extension
from irls.specs.formats.parameters import bare_array_text, parse_bare_array
from irls.specs.syntax_hooks import PARAMETER_SYNTAX
from irls.syntax.terms import TermParser

EXTENSION: Final = Extension()


@EXTENSION.add(PARAMETER_SYNTAX, "shard.axisarray:axes")
def parse_axes(p: TermParser) -> tuple[object, Pieces]:
    groups: list[DenseArrayAttr] = []
    while not groups or p.accept(","):
        start = p.pos
        group = parse_bare_array(p, I16)
        if not isinstance(group, DenseArrayAttr) or group.element is not I16:
            raise p.error("expected a list of axes such as `[0, 1]`", start)
        groups.append(group)
    return tuple(groups), (", ".join([bare_array_text(group) for group in groups]),)
