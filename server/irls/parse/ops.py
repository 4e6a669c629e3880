"""Reading one op: by its syntax if we have it and the text fits, and else as an opaque op."""

from typing import Final

from irls.base.diagnostic import UNKNOWN_SYNTAX, InputError, ParseError
from irls.base.patterns import regex
from irls.base.wording import inflected
from irls.ir.core import GUESSED, Op, Region, Value
from irls.ir.findings import Finding, Place
from irls.ir.forms import UNKNOWN_DIALECT, OpForm, OpName
from irls.ir.terms.attributes import EMPTY_DICTIONARY, DictionaryAttr, dictionary_attr, string_attr
from irls.ir.terms.locations import Location
from irls.ir.terms.types import UNKNOWN_TYPE
from irls.ir.traits import SYMBOL
from irls.parse.braces import BraceRepair, indentation
from irls.parse.context import ParseContext
from irls.parse.fragment import Draft, Fragment
from irls.parse.generic import add_results, generic_form, read_results
from irls.parse.opaque import OpaqueScanner, leading_symbol, mentions
from irls.parse.regions import fill_written
from irls.specs.op_parser import OpParser, OpState, Steps, Use
from irls.specs.spec import OpSpec
from irls.specs.syntax_hooks import TAKES_NEW_OPS
from irls.syntax.scanner import SUFFIX_PATTERN, unescape

_NAME: Final = regex(rf"[%^]{SUFFIX_PATTERN}(?:#[0-9]++)?")


class OpReader:
    """`dialect` is the default dialect around the op. `broken_aliases` are defined, but by text that does not parse."""

    def __init__(self, p: OpParser, context: ParseContext, fragment: Fragment, layout: BraceRepair | None) -> None:
        self.p = p
        self.layout = layout
        self.context = context
        self.registry = context.registry
        self.fragment = fragment
        self.dialect = ""
        self.broken_aliases: set[str] = set()
        self._opaque_forms: dict[tuple[OpName, int, int, DictionaryAttr], OpForm] = {}

    def begin(self, draft: Draft) -> None:
        """Read the results and the name, and start the op's syntax."""
        p = self.p
        p.aliases.read = draft.aliases
        p.compared_names = False
        try:
            if p.peek() == "%":
                read_results(p, draft)
                if self._is_outdented(draft):
                    raise p.expected("an op")
            name = self._read_name(draft)
            syntax = generic_form if draft.generic else self.registry.syntax(name)
            if syntax is None:
                raise self._lacks_syntax(draft, name)
            draft.state = OpState(name, sum([count for _, count in draft.results]))
            draft.steps = syntax(p, draft.state)
        except Exception as error:
            self._fail(draft, error)

    def resume(self, draft: Draft) -> Region | Op:
        """Read on to the `{` of the next region, or to the end of the op."""
        p = self.p
        p.aliases.read = draft.aliases
        if not draft.opaque and draft.state is not None:
            try:
                region = None if draft.steps is None else next(draft.steps, None)
                if region is None:
                    return self._finish(draft, draft.state)
                if not p.at("{"):
                    raise p.expected("`{`")
                region.default_dialect = self.dialect if draft.generic else draft.state.name.default_dialect
                return region
            except Exception as error:
                self._fail(draft, error)
        region = None if draft.steps is None else next(draft.steps, None)
        return self._finish_opaque(draft) if region is None else region

    def is_op(self, word: str) -> bool:
        if self.dialect.startswith(UNKNOWN_DIALECT):
            return word in ("module", "return", "yield") or self.registry.op(f"{self.dialect[1:]}.{word}").registered
        return word == "return" or self.registry.op(f"{self.dialect}.{word}").registered

    def _is_outdented(self, draft: Draft) -> bool:
        """Whether indentation, which counts while a `}` is missing, puts the next token outside the op's region."""
        p = self.p
        if self.layout is None or self.layout.missing <= 0 or not p.on_new_line():
            return False
        return indentation(p.text, p.pos) < indentation(p.text, draft.first)

    def _read_name(self, draft: Draft) -> OpName:
        p = self.p
        start = p.pos
        draft.generic = p.peek() == '"'
        if not draft.generic and not p.peek_keyword():
            raise p.expected("an op")
        word = p.keyword_or_string()
        if not word or "\0" in word:
            raise p.error("an op's name cannot be empty or hold a null character", start)
        draft.name_at, draft.name_end = start, p.end
        if not draft.generic and "." not in word:
            dialect = self.dialect
            if dialect.startswith(UNKNOWN_DIALECT):
                dialect = "builtin" if word == "module" else dialect[1:]
            word = f"{dialect}.{word}" if dialect else word
        draft.name = self.registry.op(word)
        return draft.name

    def _takes_new_ops(self, dialect: str) -> bool:
        return self.registry.dialect(dialect).says(TAKES_NEW_OPS)

    def _lacks_syntax(self, draft: Draft, name: OpName) -> ParseError:
        written = self.p.text[draft.name_at : draft.name_end]
        if "." in written:
            wrong = self.registry.rejects_unknown_ops(name.dialect) and not self._takes_new_ops(name.dialect)
            message = f"the `{name.dialect}` dialect has no op `{written}`"
        else:
            wrong = not self.dialect.startswith(UNKNOWN_DIALECT) and not self._takes_new_ops(self.dialect)
            example = f"builtin.{written}" if self.registry.op(f"builtin.{written}").registered else "arith.addi"
            message = f"`{written}` names no op here; an op's name starts with its dialect, as in `{example}`"
        code = "unknown-op" if wrong and not name.registered else UNKNOWN_SYNTAX
        return ParseError(message, draft.name_at, draft.name_end, code)

    def _finish(self, draft: Draft, state: OpState) -> Op:
        p = self.p
        body_end, body_aliases = p.end, len(draft.aliases)
        location = p.trailing_location()
        if draft.results and state.result_count != len(state.result_types):
            lead = p.text[draft.first : draft.name_at]
            if not state.result_types and ("\n" in lead or "\r" in lead):
                # The line is unfinished, and the op on the next is not at fault.
                equals = draft.first + lead.index("=")
                raise ParseError("expected an op that has results", equals, equals + 1)
            raise InputError(f"the op has {_results(len(state.result_types))}, but {state.result_count} named")
        if len(state.operands) != len(state.operand_types):
            raise InputError(
                f"the op has {len(state.operands)} operands, but {len(state.operand_types)} types for them"
            )
        op = self._make(draft, self.registry.form(state), state.regions, location)
        for region in op.regions:
            if region.needs_block and not region.runs and region not in draft.regions:
                fill_written(region, [])
        self._record(op, state.operands, state.successors)
        uses = state.operands + state.successors
        self.context.templates.learn(p, draft, op, uses, body_end, body_aliases, self.dialect)
        return op

    def _make(self, draft: Draft, form: OpForm, regions: list[Region], location: Location | None) -> Op:
        op = Op(form)
        op.location = location
        op.width = self.p.end - draft.start
        op.at = draft.name_at - draft.start
        if draft.aliases:
            op.aliases = tuple(dict.fromkeys(draft.aliases))
        if form.result_types:
            add_results(op, draft.results)
        if regions:
            op.regions = tuple(regions)
            for region in regions:
                region.owner = op
                header = region.header
                header.argument_ats = tuple([draft.own(at) if at >= 0 else at for at in header.argument_ats])
            for index, region in enumerate(draft.regions):
                region.at = draft.own(draft.region_starts[index])
        self.fragment.written.append(op)
        return op

    def _record(self, op: Op, operands: list[Use], successors: list[Use]) -> None:
        for use in operands:
            self.fragment.operand_names.append(use.name)
        if successors:
            self.fragment.successor_names.append((op, [use.name for use in successors]))

    def _fail(self, draft: Draft, error: Exception) -> None:
        """Go back to the last place that is certain, and read on from there without a syntax."""
        p = self.p
        resume = max(draft.name_end, draft.regions_end)
        if isinstance(error, InputError):
            resume = max(resume, p.end)
        failure = as_parse_error(error, draft.name_at, draft.name_end)
        unknown = failure.code == UNKNOWN_SYNTAX or (draft.name is None and self.dialect.startswith(UNKNOWN_DIALECT))
        if draft.name is None:
            resume = p.end if draft.results else draft.start
        draft.opaque = True
        if not unknown and self.broken_aliases.isdisjoint(draft.aliases):
            draft.error = failure
        p.advance_to(resume)
        scanner = OpaqueScanner(p, self.is_op, draft.error is not None)
        if draft.error is not None and draft.state is not None and not draft.generic and not draft.regions:
            scanner.regionless = isinstance(draft.name, OpSpec) and not draft.name.regions
        if resume == draft.start:
            scanner.take_token()
        draft.steps = self._opaque_steps(draft, scanner, failure)

    def _opaque_steps(self, draft: Draft, scanner: OpaqueScanner, failure: ParseError) -> Steps:
        p = self.p
        guesses: dict[str, Value] = {}
        seen = draft.name_end
        while scanner.to_region():
            # The syntax may have looked inside the region, where edits do not read this op again.
            draft.unsure = draft.unsure or failure.start >= p.pos
            yield self._opaque_region(draft, guesses, seen)
            seen = p.end
        # A broken op with deeper lines after it has lost its `{`, if the text has a `}` too many.
        lost_brace = draft.error is not None and not draft.regions
        if lost_brace and self.layout is not None and self.layout.is_deeper(p, indentation(p.text, draft.first)):
            draft.unsure = True
            yield self._opaque_region(draft, guesses, seen)
        if draft.state is not None and (failure.start > p.pos or not scanner.balanced):
            draft.unsure = True
        if scanner.looked_outside or (draft.name is None and draft.error is not None):
            draft.unsure = True
        if draft.error is None and scanner.open_string >= 0:
            draft.error = ParseError("this string has no closing quote", scanner.open_string, scanner.open_string + 1)

    def _opaque_region(self, draft: Draft, guesses: dict[str, Value], start: int) -> Region:
        """A region of an opaque op. Any value that the op has named, since `start` too, may be an argument of it."""
        region = Region()
        name = draft.name
        if draft.generic or name is None:
            region.default_dialect = self.dialect if draft.generic else UNKNOWN_DIALECT
        elif name.registered and draft.error is not None:
            region.default_dialect = name.default_dialect
        else:
            # The braces of a syntax that is not known need not hold ops.
            guess = "" if name.registered or self.registry.is_imported(name) else name.dialect
            region.default_dialect = UNKNOWN_DIALECT + (name.default_dialect.lstrip(UNKNOWN_DIALECT) or guess)
        for mention in mentions(draft.own_text(self.p.text, start, self.p.end)):
            if mention[0] == "%" and mention not in guesses:
                guesses[mention] = Value(mention, UNKNOWN_TYPE, region.header, GUESSED)
        region.guesses = dict(guesses)
        return region

    def _finish_opaque(self, draft: Draft) -> Op:
        p = self.p
        body_end = p.end
        own = draft.own_text(p.text, draft.name_end, body_end)
        names = mentions(own)
        draft.aliases += [name for name in names if name[0] in "#!"]
        body_aliases = len(draft.aliases)
        location = None if draft.steps is None else self._opaque_location(draft)
        operands = [Use(name, -1) for name in names if name[0] == "%"]
        successors = [Use(name, -1) for name in names if name[0] == "^"]
        op = self._make(draft, self._opaque_form(draft, len(operands), own), draft.regions, location)
        self._record(op, operands, successors)
        if draft.unsure:
            self.fragment.unsure.append(op)
        error = draft.error
        if error is not None:
            first, last = draft.own(draft.first), draft.own(p.end)
            start = max(first, min(draft.own(error.start), last - 1))
            end = max(start + 1, min(draft.own(error.end), last))
            self.fragment.errors[op] = Finding(error.code, Place(op, start=start, end=end), error.message)
        elif draft.state is None and draft.name is not None and not op.regions:
            uses = [Use(found.group(), found.start()) for found in _NAME.finditer(p.text, draft.name_end, body_end)]
            if len(uses) == len(operands) + len(successors):
                self.context.templates.learn(p, draft, op, uses, body_end, body_aliases, self.dialect)
        return op

    def _opaque_location(self, draft: Draft) -> Location | None:
        p = self.p
        end = p.end
        try:
            return p.trailing_location()
        except ParseError as error:
            if draft.error is None and error.code != UNKNOWN_SYNTAX and self.broken_aliases.isdisjoint(draft.aliases):
                draft.error = as_parse_error(error, end, end)
        p.advance_to(end)
        scanner = OpaqueScanner(p, self.is_op, True)
        scanner.take_token()
        scanner.take_token()
        while scanner.brackets and p.peek():
            scanner.take_token()
        return None

    def _opaque_form(self, draft: Draft, operand_count: int, own: str) -> OpForm:
        name = draft.name or self.registry.op("")
        attributes = EMPTY_DICTIONARY
        symbol, has_visibility = leading_symbol(own[:1000])
        if symbol and self._defines_symbol(draft, name, has_visibility):
            try:
                attributes = dictionary_attr(
                    {"sym_name": string_attr(unescape(symbol) if symbol[0] == '"' else symbol)}
                )
            except ParseError as error:
                draft.error = draft.error or ParseError(error.message, draft.name_at, draft.name_end)
        result_count = sum([count for _, count in draft.results])
        key = (name, operand_count, result_count, attributes)
        form = self._opaque_forms.get(key)
        if form is None:
            form = OpForm(
                name, (UNKNOWN_TYPE,) * operand_count, (UNKNOWN_TYPE,) * result_count, attributes, opaque=True
            )
            self._opaque_forms[key] = form
        return form

    def _defines_symbol(self, draft: Draft, name: OpName, has_visibility: bool) -> bool:
        if name.registered:
            return SYMBOL in name.traits or "sym_name" in name.property_index
        return not draft.results and (has_visibility or bool(draft.regions) or self.dialect == "builtin")


def as_parse_error(error: Exception, start: int, end: int) -> ParseError:
    """Syntaxes come from plugins too, so a fault in one must cost only its own op."""
    if isinstance(error, ParseError):
        # A copy, because the traceback would tie the whole reader into a cycle.
        return ParseError(error.message, error.start, error.end, error.code)
    if isinstance(error, InputError):
        return ParseError(str(error), start, end, "invalid-op")
    return ParseError(f"irls failed to read this, which is a bug: {error!r}", start, end, "internal-error")


def _results(count: int) -> str:
    return f"{count} {inflected('result', count)}"
