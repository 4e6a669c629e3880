"""`irls inspect`: the hover at a position."""

import argparse
import json
import re
from dataclasses import asdict
from pathlib import Path

from irls.analysis.printed_names import PrintedNames
from irls.base.diagnostic import InputError
from irls.base.job import finish
from irls.base.positions import to_offset
from irls.base.visible import visible
from irls.bytecode.versions import is_bytecode
from irls.cli.files import read_bytes, shown_name
from irls.cli.project import CommandProject, add_project_arguments
from irls.cli.report import error_line
from irls.ide.cursor import cursor_at
from irls.ide.hover.hover import hover, shows_size
from irls.ide.hover.inspect import inspect
from irls.ide.open_log import blame_at
from irls.ide.render import Style
from irls.passes.answers import blame_sentences
from irls.workspace.document import Document
from irls.workspace.sizes import Measured, encode_part
from irls.workspace.source import decode_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("place", type=_place, metavar="FILE:LINE:COLUMN", help="lines and columns count from 1")
    parser.add_argument("--json", action="store_true", help="print the facts behind the hover")
    add_project_arguments(parser)


def _place(text: str) -> tuple[str, int, int]:
    found = re.fullmatch(r"(.+):([1-9][0-9]{0,11}):([1-9][0-9]{0,11})", text, re.DOTALL)
    if found is None:
        raise argparse.ArgumentTypeError("expected a file, a line and a column, both from 1, such as `a.mlir:3:7`")
    return found[1], int(found[2]), int(found[3])


def run(args: argparse.Namespace) -> int:
    name, line, column = args.place
    project = CommandProject(name, args)
    try:
        data = read_bytes(name)
        if is_bytecode(data):
            raise InputError("bytecode has no lines; try `irls size`, `irls dump` or `irls print`")
        document = Document(decode_text(bytes(data)), project.registry)
        if line > document.buffer.line_count:
            raise InputError(f"there is no line {line}; the last is {document.buffer.line_count}")
    except InputError as error:
        raise InputError(f"{shown_name(name)}: {error}") from None
    offset = to_offset(document.buffer, line - 1, column - 1, "utf-32")
    document.path, document.lazy_length = Path(name).absolute(), 0
    finish(document.settle())
    finish(document.read([document.part_at(offset)]))
    cursor = cursor_at(document, offset)
    sizes: Measured | str = ""
    if args.json or shows_size(cursor) or project.judge is not None:
        try:
            sizes = project.with_tool(lambda judge: judge.measure(document, cursor.part, project.options)) or Measured(
                finish(encode_part(document, cursor.part, project.options, project.source_name))
            )
        except InputError as refusal:
            sizes = str(refusal)
    for problem in project.problems():
        error_line(problem, "warning")

    if args.json:
        print(json.dumps(asdict(finish(inspect(document, cursor, sizes, PrintedNames()))), indent=2))
    elif found := finish(hover(document, cursor, sizes, PrintedNames(), Style(markdown=False))):
        print(found.text)
        if blame := finish(blame_at(document, cursor)):
            print("", *map(visible, blame_sentences(blame)), sep="\n")
    else:
        error_line(f"nothing to show at {shown_name(name)}:{line}:{column}", "note")
    return 0
