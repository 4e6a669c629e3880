"""C++ parsers that a `.td` file identifies beyond doubt, and that a declarative format can replace."""

import re
from typing import Any, Final

_TORCH_PARSER: Final = re.compile(
    r"::parse\([^(){}]*\)\s*\{\s*return\s+parseDefaultTorchOp\(\s*parser,\s*result,\s*(\d+),\s*(\d+)\s*\);\s*\}"
)
_TORCH_INTEGER: Final = "::mlir::torch::Torch::ConstantIntOp"
_I64: Final = ["type", "i64"]


def replace_parser(entry: dict[str, Any], code: str) -> None:
    """Give a format to an op's entry, if its class or its extra C++ `code` says what its parser does."""
    if not entry.get("custom_syntax"):
        return
    text = _torch_integer(entry) or _torch_operator(entry, code)
    if text:
        del entry["custom_syntax"]
        entry["format"] = text


def _torch_integer(entry: dict[str, Any]) -> str:
    attributes = entry.get("attributes", [])
    if entry["class"] != _TORCH_INTEGER or [name for name, _ in attributes] != ["value"]:
        return ""
    attributes[0][1]["value_type"] = _I64
    return "$value attr-dict"


def _torch_operator(entry: dict[str, Any], code: str) -> str:
    """`%a, %b {attributes} : type, type -> type`, which torch-mlir's generated ops share."""
    found = _TORCH_PARSER.search(code)
    sides = [entry.get("operands", []), entry.get("results", [])]
    if found is None or [len(side) for side in sides] != [int(count) for count in found.groups()]:
        return ""
    if "regions" in entry or "successors" in entry:
        return ""
    if not all([name and "arity" not in value for side in sides for name, value in side]):
        return ""
    operands = " `,` ".join([f"${name}" for name, _ in sides[0]])
    types = [" `,` ".join([f"qualified(type(${name}))" for name, _ in side]) for side in sides if side]
    return f"{operands} attr-dict `:` {' `->` '.join(types)}".strip()
