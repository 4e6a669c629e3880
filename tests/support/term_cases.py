"""Parses and prints terms with no dialects, and asks mlir-opt what it makes of the same spellings."""

from irls.base.diagnostic import ParseError
from irls.printer.terms import term_text
from irls.syntax.aliases import AliasScope
from irls.syntax.memo import TermMemo
from irls.syntax.terms import TermParser
from support.outside import run_mlir_opt


class NoDialects:
    def __init__(self):
        self.memo = TermMemo()

    def parse_type(self, p, dialect):
        return None

    def parse_attribute(self, p, dialect, type):
        return None

    def knows_dialect(self, dialect):
        return False


def term_parser(text, aliases=None, dialects=None):
    return TermParser(text, 0, dialects or NoDialects(), aliases or AliasScope())


def attribute(text, aliases=None, dialects=None):
    p = term_parser(text, aliases, dialects)
    result = p.attribute()
    if p.peek():
        raise p.expected("the end")
    return result


def our_text(spelling):
    try:
        return term_text(attribute(spelling))
    except ParseError:
        return None


def upstream_texts(spellings):
    """What mlir-opt prints for each attribute, or None where it refuses one."""
    source = "\n// -----\n".join(f'"a.b"() <{spelling}\n> : () -> ()' for spelling in spellings)
    done = run_mlir_opt(source, "--split-input-file", "--mlir-print-local-scope")
    assert done.returncode in (0, 1), done.stderr.decode(errors="replace")[-2000:]
    chunks = done.stdout.decode("utf-8", "surrogateescape").split("// -----\n")
    return [chunk.partition('"a.b"() <')[2].rpartition("> : () -> ()")[0] or None for chunk in chunks]


def differences(spellings):
    """(spelling, ours, upstream's) wherever the two disagree."""
    results = zip(spellings, map(our_text, spellings), upstream_texts(spellings), strict=True)
    return [(spelling, ours, theirs) for spelling, ours, theirs in results if ours != theirs]
