"""Ops of one line that differ from an earlier one only in their names and location.

Compiler output repeats itself: a model of 100,000 ops has a few hundred such lines. A template
is learnt from the real parser, and holds for the same text, default dialect, aliases and next token.
"""

import re
from typing import Final

from irls.base.diagnostic import ParseError
from irls.ir.core import Op, Value
from irls.ir.forms import OpForm
from irls.ir.terms.locations import Location
from irls.ir.terms.term import Term
from irls.parse.fragment import Draft, Fragment
from irls.parse.generic import add_results
from irls.specs.op_parser import RESULTS_PATTERN, OpParser, Use
from irls.syntax.scanner import SUFFIX_PATTERN, TRIVIA_PATTERN, WORD_PATTERN

_CAPACITY: Final = 8192
_LINE: Final = re.compile(
    rf'{TRIVIA_PATTERN}([%"A-Za-z_][^\r\n]{{0,2000}}+)(?<!\{{)'
    rf'(?=[\r\n]{TRIVIA_PATTERN}(?:{RESULTS_PATTERN}|([}}^]|"[^"\r\n]*+"\(|{WORD_PATTERN}(?![ ]?[=,(]))))'
)
_NAME: Final = re.compile(rf"([%^]{SUFFIX_PATTERN}(?:#[1-9][0-9]{{0,8}}+(?![0-9#]))?)")
_BEFORE_LOCATION: Final = " loc("
_MOST_RESULTS: Final = 16


class LineTemplate:
    """Slots are indices into a line split at its names."""

    def __init__(self, form: OpForm) -> None:
        self.form = form
        self.followers: set[str] = set()
        self.group_sizes: list[int] = []
        self.operand_slots: list[int] = []
        self.successor_slots: list[int] = []
        # The characters before the op's name that are not result names, and those after the op.
        self.before_name = 0
        self.after_op = 0
        self.location: Location | None = None
        self.alias_names: tuple[str, ...] = ()
        self.alias_values: list[Term | None] = []
        # For a syntax that compares names: a template for each pattern of equal names.
        self.variants: dict[tuple[int, ...], LineTemplate] | None = None


class Templates:
    def __init__(self) -> None:
        self._by_dialect: dict[str, dict[str, LineTemplate]] = {}
        # The line that `apply` last missed, for `learn`.
        self._start = -1
        self._parts: list[str] = []
        self._key = ""
        self._follower = ""

    def apply(self, p: OpParser, start: int, dialect: str, fragment: Fragment) -> Op | None:
        """Read the op whose leading trivia begins at `start`, if a template fits it."""
        self._start = -1
        found = _LINE.match(p.text, start)
        if found is None:
            return None
        line: str = found.group(1)
        end: int = found.end()
        first = end - len(line)
        located = line.rfind(_BEFORE_LOCATION) if line.endswith(")") else -1
        follower: str = "loc" if located >= 0 else found.group(2) or "%"
        if located >= 0:
            line = line[:located]
        parts: list[str] = _NAME.split(line)
        key = "\n".join(parts[::2])
        table = self._by_dialect.get(dialect)
        template = None if table is None else table.get(key)
        if template is not None and template.variants is not None:
            template = template.variants.get(_equalities(parts))
        if template is None or follower not in template.followers:
            self._start, self._parts, self._key, self._follower = first, parts, key, follower
            return None
        if not _fits(template, p, line, parts):
            self._start, self._parts, self._key, self._follower = first, parts, key, follower
            return None

        op = Op(template.form)
        op.aliases = template.alias_names
        op.location = template.location
        if located >= 0 and not _read_location(p, op, first + located, end):
            return None
        op.width = end - template.after_op - start
        op.at = first - start + template.before_name
        types = template.form.result_types
        if len(types) == 1 and template.group_sizes:
            op.at += len(parts[1])
            op.results = (Value(parts[1], types[0], op, 0),)
        elif types:
            groups = [(parts[2 * index + 1], size) for index, size in enumerate(template.group_sizes)]
            op.at += sum([len(name) for name, _ in groups])
            add_results(op, groups)
        for slot in template.operand_slots:
            fragment.operand_names.append(parts[slot])
        if template.successor_slots:
            fragment.successor_names.append((op, [parts[slot] for slot in template.successor_slots]))
        fragment.written.append(op)
        return op

    def learn(
        self, p: OpParser, draft: Draft, op: Op, uses: list[Use], body_end: int, body_aliases: int, dialect: str
    ) -> None:
        """Keep what the parser made of the line just missed.

        `uses` are its operands and successors. Before its location, it ends at `body_end` and has read `body_aliases`.
        """
        parts, follower = self._parts, self._follower
        if self._start != draft.first or op.regions or (op.form.opaque and follower == "^"):
            return
        # The reader counts the results of large groups against a limit.
        if len(op.results) > _MOST_RESULTS:
            return
        slots: dict[int, int] = {}
        line_end = draft.first
        for slot, part in enumerate(parts):
            if slot % 2:
                slots[line_end] = slot
            elif "//" in part or part.lstrip(" \t").startswith("#") or "^" in part:
                return
            line_end += len(part)
        after_op = line_end - (body_end if follower == "loc" else p.end)
        if after_op < 0 or (after_op and (follower == "loc" or parts[-1][-after_op:].strip(" \t"))):
            return

        template = LineTemplate(op.form)
        template.after_op = after_op
        template.group_sizes = [size for _, size in draft.results]
        template.before_name = draft.name_at - draft.first - sum([len(name) for name, _ in draft.results])
        for use in uses:
            slot = slots.get(use.start, 0)
            if not slot or parts[slot] != use.name:
                return
            (template.operand_slots if use.name[0] == "%" else template.successor_slots).append(slot)
        # Any other name sits in a string or a dialect's term, where its spelling matters.
        accounted = len({*template.operand_slots, *template.successor_slots}) + len(draft.results)
        if accounted != len(slots) and not (p.compared_names and '"' not in self._key and "<{" not in self._key):
            return
        template.location = None if follower == "loc" else op.location
        template.alias_names = tuple(dict.fromkeys(draft.aliases[:body_aliases])) if follower == "loc" else op.aliases
        template.alias_values = [p.aliases.peek(name) for name in template.alias_names]
        self._keep(template, dialect, p.compared_names)

    def _keep(self, template: LineTemplate, dialect: str, compared_names: bool) -> None:
        table = self._by_dialect.setdefault(dialect, {})
        if len(table) >= _CAPACITY:
            table.clear()
        earlier = table.get(self._key)
        if compared_names:
            holder = table[self._key] = earlier or LineTemplate(template.form)
            variants = holder.variants or {}
            holder.variants = variants
            pattern = _equalities(self._parts)
            earlier = variants.get(pattern)
            variants[pattern] = template
        else:
            table[self._key] = template
        if earlier is not None and earlier.form is template.form and earlier.alias_values == template.alias_values:
            template.followers = earlier.followers
        template.followers.add(self._follower)


def _equalities(parts: list[str]) -> tuple[int, ...]:
    names = parts[1::2]
    return tuple([names.index(name) for name in names])


def _fits(template: LineTemplate, p: OpParser, line: str, parts: list[str]) -> bool:
    """The key drops sigils and result numbers, which not every place allows."""
    if template.successor_slots:
        if line.count("^") != len(template.successor_slots):
            return False
        for slot in template.successor_slots:
            if not parts[slot].startswith("^") or "#" in parts[slot]:
                return False
    elif "^" in line:
        return False
    for index in range(len(template.group_sizes)):
        if "#" in parts[2 * index + 1]:
            return False
    for index in range(len(template.alias_values)):
        if p.aliases.peek(template.alias_names[index]) is not template.alias_values[index]:
            return False
    return True


def _read_location(p: OpParser, op: Op, start: int, end: int) -> bool:
    read: list[str] = []
    p.aliases.read = read
    p.advance_to(start)
    try:
        op.location = p.trailing_location()
    except ParseError:
        return False
    if read:
        op.aliases = tuple(dict.fromkeys([*op.aliases, *read]))
    return p.end == end
