"""A diff for the terminal, or as JSON."""

import argparse
import json
import sys
from dataclasses import asdict
from typing import Final

from irls.base.visible import visible
from irls.cli.report import wants_color
from irls.passes.diff import CONTEXT_LINES, Diff

_COLORS: Final = {"-": "31", "+": "32", "@": "36"}


def add_context_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-U",
        "--context",
        type=_line_count,
        default=CONTEXT_LINES,
        metavar="LINES",
        help=f"how many unchanged lines to show around a change (default: {CONTEXT_LINES})",
    )


def _line_count(text: str) -> int:
    if not text.isascii() or not text.isdigit():
        raise argparse.ArgumentTypeError("expected a number of lines")
    return int(text)


def show_diff(diff: Diff, before: str, after: str, args: argparse.Namespace) -> int:
    """Returns the exit status, which is 1 for a difference."""
    hunks = diff.hunks(args.context)
    if args.json:
        facts = {
            "changed": bool(hunks),
            "removed": diff.removed,
            "added": diff.added,
            "hunks": list(map(asdict, hunks)),
        }
        print(json.dumps(facts, indent=2))
        return int(bool(hunks))
    lines = [f"--- {before}", f"+++ {after}"] if hunks else []
    for hunk in hunks:
        old, new = (sum(line[0] != other for line in hunk.lines) for other in "+-")
        place = f"-{hunk.before_line - (not old)},{old} +{hunk.after_line - (not new)},{new}"
        lines += [f"@@ {place} @@ {hunk.symbol}".rstrip(), *hunk.lines]
    color = wants_color(sys.stdout)
    for line in map(visible, lines):
        print(f"\x1b[{_COLORS[line[0]]}m{line}\x1b[0m" if color and line[0] in _COLORS else line)
    return int(bool(hunks))
