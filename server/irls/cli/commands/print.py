"""`irls print`: text or bytecode to text that mlir-opt parses."""

import argparse
import sys

from irls.base.visible import visible
from irls.bytecode.versions import DEFAULT_RELEASE
from irls.cli.convert import Conversion, add_conversion_arguments, run_conversion
from irls.cli.files import STANDARD, Chunks
from irls.ir.terms.attributes import string_bytes
from irls.ir.unit import Unit
from irls.workspace.document import Document
from irls.workspace.parts import Part
from irls.workspace.printing import print_part, print_stored
from irls.workspace.sizes import SET_A_TOOL


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_conversion_arguments(parser, ".mlir")
    parser.add_argument("--locations", action="store_true", help="print the location of each op and argument")
    parser.add_argument("--custom", action="store_true", help="print ops in their own syntax, not in generic form")


def run(args: argparse.Namespace) -> int:
    args.to_terminal = args.out_dir is None and args.output in (None, STANDARD) and sys.stdout.isatty()
    return run_conversion(args, ".mlir", _from_text, _from_bytecode, _with_tool)


def _with_tool(conversion: Conversion, data: bytes | memoryview) -> Chunks | None:
    if conversion.project.judge is None:
        return None
    from irls.toolchain.tool import GENERIC, WITH_LOCATIONS

    args = conversion.args
    output = conversion.through_tool(data, [GENERIC] * (not args.custom) + [WITH_LOCATIONS] * args.locations)
    return None if output is None else _chunks(args, output.decode("utf-8", "surrogateescape"))


def _from_text(conversion: Conversion, document: Document, part: Part) -> Chunks:
    args = conversion.args
    text = print_part(document, part, args.custom, conversion.source_name if args.locations else None)
    if part is document.parts[0]:
        _warn_of_other_release(conversion, DEFAULT_RELEASE)
    return _chunks(args, text)


def _warn_of_other_release(conversion: Conversion, printed_for: int) -> None:
    registry = conversion.project.registry
    is_meant = printed_for > DEFAULT_RELEASE if registry.followed == "newer" else str(printed_for) == registry.followed
    if not is_meant:
        message = f"`release` is {registry.followed}, but this text is for MLIR {printed_for}"
        conversion.warn("other-release", f"{message}, and another release may reject or drop parts of it; {SET_A_TOOL}")


def _from_bytecode(conversion: Conversion, unit: Unit) -> Chunks:
    args = conversion.args
    # A file that other tools refuse is just the one that people need to read.
    conversion.verify(unit, strict=False)
    origin = unit.origin
    _warn_of_other_release(conversion, origin.release if origin and origin.as_written else DEFAULT_RELEASE)
    return _chunks(args, print_stored(unit, conversion.project.registry, args.custom, args.locations))


def _chunks(args: argparse.Namespace, text: str) -> Chunks:
    if args.to_terminal:
        # The body of an unknown type or attribute is printed as it was written.
        text = "\n".join(map(visible, text.split("\n")))
    return [string_bytes(text)]
