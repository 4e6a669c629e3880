"""Fixes for what is wrong with a lit test's own lines: its expectations, its directives and its RUN lines."""

import re

from irls.base.buffer import Buffer
from irls.base.diagnostic import Diagnostic, Span
from irls.ide.edits import Action, Edit
from irls.lit.expectations import find_expectation
from irls.lit.intent import readers, takes_mlir_flags, verifies_expectations
from irls.lit.script import read_script
from irls.lit.slips import slips_in

_FLAG = "--verify-diagnostics"


def lit_fixes(buffer: Buffer, diagnostic: Diagnostic) -> list[Action]:
    title, edits = "", []
    if diagnostic.code == "stale-expectation":
        title, edits = "Remove the expectation", [_removal(buffer, diagnostic.span)]
    elif diagnostic.code == "unverified-expectation":
        title, edits = f"Add `{_FLAG}` to the RUN line", verifying_edits(buffer)
    elif diagnostic.code == "unseen-expectation":
        title, edits = "Move the text before the expectation", [_trailing_first(buffer, diagnostic.span)]
    elif diagnostic.code in ("misspelt-directive", "undefined-variable"):
        for slip in slips_in(buffer, read_script(buffer)):
            if slip.diagnostic == diagnostic and slip.mended:
                title, edits = f"Did you mean `{slip.mended}`?", [Edit(diagnostic.span, slip.mended)]
    return [Action(title, tuple(edits), "quickfix", diagnostic)] if edits else []


def verifying_edits(buffer: Buffer) -> list[Edit]:
    """Give the flag to each program that reads the test, unless some RUN line has it."""
    script = read_script(buffer)
    if verifies_expectations(script):
        return []
    wanted = [stage for stage in readers(script) if takes_mlir_flags(stage) and not stage.may_fail]
    definitions = [(line, line) for line in map(buffer.line_of, buffer.find_all("DEFINE:"))]
    edits = []
    for run in script.runs:
        for stage in (stage for pipeline in run.pipelines for stage in pipeline if stage in wanted):
            name = re.compile(rf"(?<![\w-]){re.escape(stage.program)}(?![\w-])")
            for first, last in [(run.line, run.last_line), *definitions]:
                start = buffer.line_start(first)
                if found := name.search(buffer.text(start, buffer.line_end(last))):
                    edits.append(Edit(Span(start + found.end(), start + found.end()), f" {_FLAG}"))
                    break
    return sorted(set(edits))


def _trailing_first(buffer: Buffer, span: Span) -> Edit:
    """On the same line, so that no `@+1` is thrown off."""
    text = buffer.text(span.start, span.end)
    found = find_expectation(text)
    assert found is not None
    return Edit(span, f"{text[found.end() :].lstrip(' /')} // {found[0]}")


def _removal(buffer: Buffer, expectation: Span) -> Edit:
    line = buffer.line_of(expectation.start)
    start, end = buffer.line_start(line), buffer.line_end(line)
    lead = buffer.text(start, expectation.start).rstrip()
    if not lead.endswith("//") or buffer.text(expectation.end, end).strip():
        return Edit(expectation, "")
    code = lead.removesuffix("//").rstrip()
    return Edit(Span(start + len(code), end if code else buffer.line_start(line + 1)), "")
