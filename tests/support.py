"""What most tests start from."""

from textwrap import dedent

from irls.base.job import finish
from irls.dialects.registry import load_registry
from irls.parse.driver import parse_unit
from irls.workspace.document import Document


def parse(text):
    return finish(parse_unit(text, load_registry()))


def document(text, split=True):
    result = Document(text, load_registry(), split)
    finish(result.settle())
    return result


def marked(text):
    """A document, and the offset of the `$0` that was taken out of its text."""
    before, mark, after = dedent(text).partition("$0")
    assert mark, "the text has no $0"
    return document(before + after), len(before)
