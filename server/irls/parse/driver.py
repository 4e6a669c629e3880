"""Parsing a whole unit."""

from irls.base.job import Job
from irls.ir.findings import Finding, Place
from irls.ir.unit import Junk, Unit
from irls.parse.binder import bind
from irls.parse.braces import BraceRepair
from irls.parse.context import GiveUpError, ParseContext
from irls.parse.fragment import Fragment
from irls.parse.reader import Reader
from irls.parse.regions import fill_written
from irls.specs.op_parser import OpState
from irls.syntax.aliases import AliasScope


def parse_in(context: ParseContext, text: str, in_log: bool = False) -> Job[Unit]:
    """Never raises: what is wrong with the text is in `Unit.syntax_errors`."""
    registry = context.registry
    unit = Unit(registry.form(OpState(registry.op("builtin.module"))))
    layout: BraceRepair | None = None
    while True:
        reader = Reader(text, context, unit.body, 0, AliasScope(), layout)
        reader.in_log = in_log
        fragment = reader.fragment
        context.garbage.append(fragment.written)
        try:
            yield from reader.read()
        except GiveUpError as stop:
            fragment = _past_limit(text, stop)
            context.garbage.append(fragment.written)
            break
        if layout is not None or not (reader.imbalance.missing or reader.imbalance.extra):
            break
        layout = reader.imbalance

    fill_written(unit.body, fragment.items)
    unit.body.tail = fragment.tail
    unit.body.width = unit.top.width = len(text)
    fragment.regions.append(unit.body)
    yield from bind(unit, fragment)
    context.garbage.pop()
    return unit


def _past_limit(text: str, stop: GiveUpError) -> Fragment:
    junk = Junk()
    junk.at, junk.width = 0, len(text)
    fragment = Fragment()
    fragment.tail = 0
    fragment.items.append(junk)
    fragment.unsure.append(junk)
    fragment.errors[junk] = Finding("limit", Place(junk, start=stop.position, end=stop.position + 1), stop.reason)
    return fragment
