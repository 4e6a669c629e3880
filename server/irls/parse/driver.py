"""Parsing a whole unit."""

from irls.base.diagnostic import Span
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


def parse_in(context: ParseContext, text: str, noise: tuple[Span, ...] = ()) -> Job[Unit]:
    """Never raises: what is wrong with the text is in `Unit.syntax_errors`. Each span of `noise` becomes `Junk`."""
    unit = _empty_unit(context)
    layout: BraceRepair | None = None
    while True:
        reader = Reader(text, context, unit.body, 0, AliasScope(), layout)
        reader.noise = list(reversed(noise))
        fragment = reader.fragment
        context.garbage.append(fragment.written)
        try:
            yield from reader.read()
        except GiveUpError as stop:
            fragment = _past_limit(len(text), stop)
            context.garbage.append(fragment.written)
            break
        if layout is not None or not (reader.imbalance.missing or reader.imbalance.extra):
            break
        layout = reader.imbalance
    return (yield from _filled(unit, context, fragment, len(text)))


def unread_unit(context: ParseContext, length: int, refusal: str) -> Job[Unit]:
    """It stands for a text that nobody has parsed. A `refusal` names the limit that is the reason."""
    fragment = _past_limit(length, GiveUpError(0, refusal)) if refusal else _all_junk(length)
    context.garbage.append(fragment.written)
    return _filled(_empty_unit(context), context, fragment, length)


def _empty_unit(context: ParseContext) -> Unit:
    return Unit(context.registry.form(OpState(context.registry.op("builtin.module"))))


def _filled(unit: Unit, context: ParseContext, fragment: Fragment, length: int) -> Job[Unit]:
    fill_written(unit.body, fragment.items)
    unit.body.tail = fragment.tail
    unit.body.width = unit.top.width = length
    fragment.regions.append(unit.body)
    yield from bind(unit, fragment)
    context.garbage.pop()
    return unit


def _all_junk(length: int) -> Fragment:
    junk = Junk()
    junk.at, junk.width = 0, length
    fragment = Fragment()
    fragment.tail = 0
    fragment.items.append(junk)
    return fragment


def _past_limit(length: int, stop: GiveUpError) -> Fragment:
    fragment = _all_junk(length)
    junk = fragment.items[0]
    fragment.unsure.append(junk)
    fragment.errors[junk] = Finding("limit", Place(junk, start=stop.position, end=stop.position + 1), stop.reason)
    return fragment
