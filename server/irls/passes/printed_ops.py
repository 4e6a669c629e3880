"""The ops of printed IR, found from indentation and from how lines start."""

from typing import Final

from irls.base.diagnostic import ParseError
from irls.base.job import Job
from irls.base.patterns import regex
from irls.ir.forms import OpName
from irls.specs.registry import Registry
from irls.syntax.scanner import STRING_PATTERN, WORD_PATTERN, unescape

_OP_START: Final = regex(rf'( *+)(%[^\s=,]++(?:, %[^\s=,]++)*+ = )?(?:"([^"]++)"(?=\()|({WORD_PATTERN})(?! =|,))?')
_SYMBOL: Final = regex(rf"(?: (?:{WORD_PATTERN}(?:<[^>]*+>)?|{STRING_PATTERN}))*+ @({WORD_PATTERN}|{STRING_PATTERN})")
_SYMBOL_PROPERTY: Final = regex(rf"\bsym_name = ({STRING_PATTERN})")
_BARE_OPS: Final = ("module", "return", "yield", "call", "func")
LINES_PER_SLICE: Final = 256


class PrintedOp:
    """It has the lines from `first` to before `end`. Its name ends at column `name_end`."""

    __slots__ = ("children", "end", "first", "generic", "has_results", "indent", "kind", "name_end")

    def __init__(self, kind: OpName, first: int, indent: int, name_end: int, generic: bool, has_results: bool) -> None:
        self.kind = kind
        self.first = first
        self.end = first + 1
        self.indent = indent
        self.name_end = name_end
        self.generic = generic
        self.has_results = has_results
        self.children: list[PrintedOp] = []


def find_ops(lines: list[str], registry: Registry) -> Job[list[PrintedOp]]:
    """All ops, in the order of the text."""
    ops: list[PrintedOp] = []
    around: list[PrintedOp] = []
    for number, line in enumerate(lines):
        found = _OP_START.match(line)
        assert found is not None
        spaces, results, quoted, word = found.groups()
        indent = len(spaces)
        name = quoted or word
        if word and "." not in word:
            holders = [op for op in around if op.indent < indent]
            name = _full_name(word, holders, registry, bool(results))
        # Any other line goes on with the op that is indented as far, as `} else {` does.
        while around and around[-1].indent >= indent + (not name):
            around.pop().end = number
        if name:
            op = PrintedOp(registry.op(name), number, indent, found.end(), bool(quoted), bool(results))
            if around:
                around[-1].children.append(op)
            around.append(op)
            ops.append(op)
        if not number % LINES_PER_SLICE:
            yield
    for op in around:
        op.end = len(lines)
    return ops


def _full_name(word: str, holders: list[PrintedOp], registry: Registry, has_results: bool) -> str:
    """The op that a word without a dialect names. Empty if the word only goes on with an op's own syntax."""
    holder = holders[-1].kind if holders else registry.op("builtin.module")
    dialect = "builtin" if word == "module" else holder.default_dialect or holder.dialect
    name = f"{dialect}.{word}"
    return name if has_results or word in _BARE_OPS or registry.op(name).registered else ""


def symbol_of(op: PrintedOp, lines: list[str]) -> str:
    """The symbol that follows the op's name, which it defines or else uses."""
    if op.generic:
        found = _SYMBOL_PROPERTY.search(lines[op.first]) or _SYMBOL_PROPERTY.search(lines[op.end - 1])
    else:
        found = _SYMBOL.match(lines[op.first], op.name_end)
    try:
        return "" if found is None else unescape(found[1]) if found[1][0] == '"' else found[1]
    except ParseError:
        return ""


def own_lines(op: PrintedOp) -> list[int]:
    """The numbers of its lines that belong to no op inside it."""
    numbers: list[int] = []
    at = op.first
    for child in op.children:
        numbers += range(at, child.first)
        at = child.end
    numbers += range(at, op.end)
    return numbers
