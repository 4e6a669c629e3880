"""The prefetch hints of `memref` and `affine`: `, read, locality<3>, data`."""

from typing import Final

from irls.dialects.shared.clauses import attribute_of_kind, keyword_among, required
from irls.ir.core import Op
from irls.ir.terms.attributes import FALSE, TRUE, IntegerAttr
from irls.ir.terms.types import I32
from irls.specs.op_parser import OpParser, OpState
from irls.specs.syntax_hooks import OpPrinter

PREFETCH_KEYS: Final = ("isWrite", "localityHint", "isDataCache")


def parse_prefetch_hints(p: OpParser, op: OpState) -> None:
    p.expect(",")
    op.attributes["isWrite"] = TRUE if keyword_among(p, ("read", "write")) == "write" else FALSE
    p.expect(",")
    p.expect_keyword("locality")
    p.expect("<")
    op.attributes["localityHint"] = attribute_of_kind(p, IntegerAttr, "an integer", I32)
    p.expect(">")
    p.expect(",")
    op.attributes["isDataCache"] = TRUE if keyword_among(p, ("data", "instr")) == "data" else FALSE


def print_prefetch_hints(out: OpPrinter, op: Op) -> None:
    access = "write" if op.get("isWrite") is TRUE else "read"
    cache = "data" if op.get("isDataCache") is TRUE else "instr"
    out.write(f", {access}, locality<{required(op.get('localityHint'), IntegerAttr).value}>, {cache}")
