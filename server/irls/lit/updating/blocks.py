"""The checks that one RUN line's output calls for, divided among the functions of the test."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from irls.lit.updating.layout import ALIAS_CAPTURE, PREAMBLE, PartLayout, squeezed
from irls.lit.updating.names import ALIAS_DEFINITION, fresh_name, source_names
from irls.lit.updating.patterns import Check, PatternWriter
from irls.lit.updating.symbols import SymbolLines, named_ops


def part_checks(printed: Sequence[str], layout: PartLayout, prefixes: Sequence[str]) -> dict[int, list[Check]]:
    """By owner. What the test does not have, or has in another order, goes with the function before it."""
    writer = PatternWriter(printed, prefixes, _alias_names(printed, layout, prefixes, {}, set()))
    checks: dict[int, list[Check]] = {}
    for owner, within, op, is_own in _blocks(printed, layout):
        wishes = _wishes(printed, within, layout, owner) if is_own else {}
        checks.setdefault(owner, []).extend(writer.block(within, op, wishes))
    return checks


def function_checks(
    printed: Sequence[str], layout: PartLayout, prefixes: Sequence[str], own: Sequence[str], function: int
) -> dict[int, list[Check]]:
    """Those of one function, and as the preamble's, the aliases that it needs and that no line under `own` captures."""
    captures = [
        found
        for check in layout.checks
        if check.prefix in own and check.owner == PREAMBLE and (found := ALIAS_CAPTURE.match(check.pattern))
    ]
    # One without a `$` may be forgotten at the label.
    kept = {squeezed(found[2]): found[1] for found in captures if found[1].startswith("$")}
    names = _alias_names(printed, layout, prefixes, kept, {found[1] for found in captures})
    definitions = {found[1]: index for index, line in enumerate(printed) if (found := ALIAS_DEFINITION.match(line))}
    blocks = [block for block in _blocks(printed, layout) if block[0] == function]
    if not blocks:
        return {}
    earlier = {name: index for name, index in definitions.items() if index < blocks[0][1].start}

    writer = PatternWriter(printed, prefixes, names)
    writer.captured |= earlier.keys()
    checks = [
        check
        for _, within, op, is_own in blocks
        for check in writer.block(within, op, _wishes(printed, within, layout, function) if is_own else {})
    ]
    # An alias mentions only earlier ones.
    preamble: list[Check] = []
    for name, index in reversed(earlier.items()):
        if name in writer.mentioned and names[name] not in kept.values():
            writer.captured.remove(name)
            preamble[:0] = writer.block(range(index, index + 1), None, {})
    return {PREAMBLE: preamble, function: checks}


def _blocks(printed: Sequence[str], layout: PartLayout) -> list[tuple[int, range, SymbolLines | None, bool]]:
    """The output, cut at each named op: whose it is, its lines, that op, and whether it is the owner itself."""
    ops = named_ops(printed, range(len(printed)))
    matcher = SequenceMatcher(None, [op.name for op in ops], [op.name for op in layout.ops], autojunk=False)
    owners = {a + step: b + step for a, b, size in matcher.get_matching_blocks() for step in range(size)}
    starts = [*(op.line for op in ops), len(printed)]
    blocks: list[tuple[int, range, SymbolLines | None, bool]] = [(PREAMBLE, range(starts[0]), None, False)]
    for index, op in enumerate(ops):
        blocks.append((owners.get(index, blocks[-1][0]), range(op.line, starts[index + 1]), op, index in owners))
    return blocks


def _wishes(printed: Sequence[str], within: range, layout: PartLayout, owner: int) -> dict[tuple[int, str], str]:
    return source_names(printed[within.start : within.stop], layout.text_of(layout.ops[owner]))


def _alias_names(
    printed: Sequence[str], layout: PartLayout, prefixes: Sequence[str], kept: dict[str, str], taken: set[str]
) -> dict[str, str]:
    """A `$` lets a variable outlive the labels."""
    names = {}
    for found in filter(None, map(ALIAS_DEFINITION.match, printed)):
        meaning = squeezed(found[2])
        names[found[1]] = kept.get(meaning) or fresh_name(
            [layout.aliases.get(meaning, ""), found[1]], taken, prefixes, "$"
        )
    return names
