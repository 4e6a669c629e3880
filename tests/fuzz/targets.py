"""Everything that the commands do with one input. Each step may refuse it, and nothing else may go wrong."""

import zlib
from contextlib import suppress

from harness import Fault

from irls.analysis.verifier.verify import Checker
from irls.base.diagnostic import InputError
from irls.base.job import finish
from irls.bytecode.read.container import BytecodeFile
from irls.bytecode.read.reader import read_bytecode, skim_bytecode
from irls.bytecode.report.advice import advise
from irls.bytecode.report.listing import Listing
from irls.bytecode.report.views import VIEWS, Report
from irls.bytecode.versions import LATEST
from irls.bytecode.write.writer import EncodeOptions, write_bytecode
from irls.ide.diagnostics.diagnostics import diagnostics
from irls.specs.registry import load_registry
from irls.workspace.document import Document
from irls.workspace.printing import print_part, print_stored
from irls.workspace.sizes import encode_part
from irls.workspace.source import decode_text


def text_path(data):
    try:
        document = Document(decode_text(data), load_registry())
    except InputError:
        return
    finish(document.settle())
    _no_internal_error(diagnostics(document))
    for part in document.parts:
        _no_internal_error(document.findings(part))
        with suppress(InputError):
            print_part(document, part, _choice(data, 4) == 0, "a.mlir")
        try:
            encoded = finish(encode_part(document, part, _options(data), "a.mlir"))
        except InputError:
            continue
        _sizes_add_up(encoded.layout, len(encoded.data))


def bytecode_path(data):
    registry = load_registry()
    with suppress(InputError):
        file = BytecodeFile(data)
        finish(skim_bytecode(file, registry))
        advise(_sizes_add_up(file.layout, len(data)), None)
    with suppress(InputError):
        listing = Listing(data)
        finish(listing.read(registry))
        list(listing.lines())
    try:
        loaded = finish(read_bytecode(data, registry))
    except InputError:
        return
    if loaded.opaque is not None:
        return
    checker = Checker(loaded.unit, registry)
    finish(checker.check_all())
    _no_internal_error(finding for found in checker.findings.values() for finding in found)
    with suppress(InputError):
        print_stored(loaded.unit, registry, _choice(data, 4) == 0, True)
    with suppress(InputError):
        finish(write_bytecode(loaded.unit, registry, _options(data), None))


def _choice(data, count):
    """Arbitrary, but the same in a replay."""
    return zlib.crc32(data) % count


def _options(data):
    return EncodeOptions(version=min(_choice(data, 13), LATEST))


def _no_internal_error(findings):
    for finding in findings:
        if finding.code == "internal-error":
            raise Fault(finding.message.rpartition("bug: ")[2])


def _sizes_add_up(layout, length):
    report = Report(layout)
    if layout.total != length or sum(row.size for row in report.rows("section", None)) != length:
        raise Fault("the sections do not add up")
    for view in VIEWS:
        with suppress(InputError):
            if sum(row.size for row in report.rows(view, None)) != length:
                raise Fault(f"the rows by {view} do not add up")
    return report
