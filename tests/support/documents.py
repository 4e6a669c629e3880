"""What most tests start from."""

from textwrap import dedent

from irls.base.job import finish
from irls.parse.context import ParseContext
from irls.parse.driver import parse_in
from irls.specs.registry import load_registry
from irls.workspace.document import Document


def parse(text, registry=None):
    return finish(parse_in(ParseContext(registry or load_registry()), text))


def parse_valid(text):
    unit = parse(text)
    assert [finding.message for finding in unit.syntax_errors.values()] == []
    return unit


def document(text, split=None):
    result = Document(text, load_registry(), split)
    finish(result.settle())
    return result


def marked(text):
    """A document, and the offset of the `$0` that was taken out of its text."""
    before, mark, after = dedent(text).partition("$0")
    assert mark, "the text has no $0"
    return document(before + after), len(before)


def replace(opened, old, new):
    """Edit the first `old` in a document into `new`."""
    start = opened.buffer.text().index(old)
    opened.edit(start, start + len(old), new)


def errors_of(opened):
    return [finding for part in opened.parts for finding in opened.findings(part) if finding.severity == "error"]


def holding(attribute):
    return f'"a.b"() {{x = {attribute}}} : () -> ()\n'
