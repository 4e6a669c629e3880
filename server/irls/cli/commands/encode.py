"""`irls encode`: text or bytecode to bytecode."""

import argparse
import sys

from irls.base.job import finish
from irls.bytecode.versions import DEFAULT_PRODUCER, LATEST
from irls.bytecode.write.writer import EncodeOptions, write_bytecode
from irls.cli.convert import Conversion, add_conversion_arguments, run_conversion
from irls.cli.files import STANDARD, Chunks
from irls.cli.report import UsageError
from irls.ir.unit import Unit
from irls.workspace.document import Document
from irls.workspace.parts import Part
from irls.workspace.sizes import encode_part, refuse_other_release


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_conversion_arguments(parser, ".mlirbc")
    versions = range(LATEST + 1)
    parser.add_argument("--bytecode-version", type=int, choices=versions, help="the format (default: the newest)")
    parser.add_argument("--producer", metavar="S", help=f"the producer string (default: {DEFAULT_PRODUCER})")
    parser.add_argument("--strip-locations", action="store_true", help="make every location unknown")
    parser.add_argument("--elide-resources", action="store_true", help="leave out the data of resources")


def run(args: argparse.Namespace) -> int:
    if args.out_dir is None:
        if args.output is None and sys.stdout.isatty():
            raise UsageError("bytecode is not for a terminal; give `-o PATH` or `--out-dir DIR`")
        if args.output in (None, STANDARD) and len(args.files) > 1:
            raise UsageError("several inputs need `--out-dir`")
    return run_conversion(args, ".mlirbc", _from_text, _from_bytecode, _with_tool)


def _options(conversion: Conversion) -> EncodeOptions:
    args = conversion.args
    return EncodeOptions(
        version=conversion.project.settings.bytecode_version,
        producer=DEFAULT_PRODUCER if args.producer is None else args.producer,
        strip_locations=args.strip_locations,
        elide_resources=args.elide_resources,
    )


def _with_tool(conversion: Conversion, data: bytes | memoryview) -> Chunks | None:
    output = None
    if conversion.project.judge is not None:
        from irls.toolchain.tool import bytecode_flags

        flags = bytecode_flags(_options(conversion), conversion.args.producer is not None)
        output = conversion.through_tool(data, flags)
    # irls's own bytes might be ones that the tool cannot read.
    if output is None and (failure := conversion.project.tool_failure):
        conversion.outcome.fail(f"nothing is written, since {failure}")
        return []
    if output is None:
        refuse_other_release(conversion.project.registry)
    return None if output is None else [output]


def _from_text(conversion: Conversion, document: Document, part: Part) -> Chunks:
    encoded = finish(encode_part(document, part, _options(conversion), conversion.source_name))
    conversion.report(document, [document.diagnostic(warning) for warning in encoded.warnings])
    return encoded.chunks


def _from_bytecode(conversion: Conversion, unit: Unit) -> Chunks:
    if not conversion.verify(unit, strict=True):
        return []
    encoded = finish(write_bytecode(unit, conversion.project.registry, _options(conversion), None))
    for warning in encoded.warnings:
        conversion.warn(warning.code, warning.message)
    return encoded.chunks
