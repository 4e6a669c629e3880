"""A test as an editor lists it: its parts, and what can be updated at a line."""

from dataclasses import dataclass

from irls.base import limits
from irls.base.buffer import Buffer
from irls.lit.script import read_script
from irls.lit.splitting import part_holding, part_lines
from irls.lit.updating.layout import PartLayout
from irls.lit.updating.symbols import code_of, named_ops


@dataclass(frozen=True)
class ListedPart:
    name: str
    lines: range


def listed_parts(buffer: Buffer) -> list[ListedPart]:
    """Those that hold IR, each named after its first function. None for a test that is run whole."""
    parts = part_lines(buffer)
    if len(parts) < 2 or buffer.length > limits.UPDATED_LENGTH:
        return []
    listed = []
    for number, part in enumerate(parts, 1):
        lines = list(map(buffer.line_text, part))
        if any(map(code_of, lines)):
            ops = sorted(named_ops(lines, range(len(lines))), key=lambda op: not op.is_function)
            listed.append(ListedPart(f"@{ops[0].name}" if ops else f"part {number}", part))
    return listed


def updatable_function(buffer: Buffer, line: int) -> str | None:
    """The name of the function whose CHECK lines an update at `line` would be kept to."""
    if buffer.length > limits.LINTED_TEST_LENGTH:
        return None
    part = part_holding(part_lines(buffer), line)
    lines = [""] * part.start + list(map(buffer.line_text, part))
    layout = PartLayout(lines, part, set().union(*read_script(buffer).prefix_groups), ())
    index = layout.function_for(line)
    return None if index is None else layout.ops[index].name
