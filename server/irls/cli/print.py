"""`irls print`: text or bytecode to text that mlir-opt parses."""

import argparse
import sys

from irls.base.diagnostic import InputError
from irls.base.visible import visible
from irls.cli.convert import PART_SEPARATOR, Conversion, add_conversion_arguments, run_conversion
from irls.cli.files import STANDARD
from irls.dialects.registry import Registry
from irls.ir.attributes import string_bytes
from irls.ir.findings import Finding, Place
from irls.ir.implicit import LocationSource
from irls.ir.unit import Unit
from irls.workspace.document import Document


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_conversion_arguments(parser, ".mlir")
    parser.add_argument("--locations", action="store_true", help="print the location of each op and argument")
    parser.add_argument("--custom", action="store_true", help="print ops in their own syntax, not in generic form")


def run(args: argparse.Namespace) -> int:
    args.to_terminal = args.out_dir is None and args.output in (None, STANDARD) and sys.stdout.isatty()
    return run_conversion(args, ".mlir", _from_text, _from_bytecode)


def _from_text(conversion: Conversion, document: Document) -> None:
    text = document.buffer.text() if conversion.args.locations else ""
    for part in document.parts:
        if part.unit.opaque_ops:
            op = min(part.unit.opaque_ops, key=document.start_of)
            message = f"cannot print `{op.name}`: irls does not know its syntax"
            conversion.report(document, [document.diagnostic(Finding("cannot-print", Place(op), message))])
        else:
            _add(conversion, part.unit, document.registry, LocationSource(text, part.start, conversion.source_name))


def _from_bytecode(conversion: Conversion, data: bytes | memoryview) -> None:
    raise InputError("bytecode cannot be read yet")


def _add(conversion: Conversion, unit: Unit, registry: Registry, source: LocationSource) -> None:
    locations = source if conversion.args.locations else None
    if conversion.args.custom:
        from irls.printer.custom import print_custom

        text = print_custom(unit, registry, locations)
    else:
        from irls.printer.generic import print_unit

        text = print_unit(unit, registry, locations)
    if conversion.args.to_terminal:
        # The body of an unknown type or attribute is printed as it was written.
        text = "\n".join(map(visible, text.split("\n")))
    chunks = conversion.outcome.chunks
    if chunks:
        chunks.append(PART_SEPARATOR)
    chunks.append(string_bytes(text))
