"""Edit documents at random, and hold each result to a fresh parse: IR, spans, diagnostics, layout and bytes.

usage: PYTHONPATH=tests python -m support.fuzz_edits [--edits N] [--seed N] FILE_OR_FOLDER...

A failure is shrunk, and printed as the arguments of `check_edit` in tests/parse/test_reparse.py.
"""

import argparse
import itertools
import random
import re
import sys
import traceback
from pathlib import Path

from irls.base.job import finish
from support.documents import document
from support.snapshot import snapshot

SNIPPETS = [
    *'{}()[]<>",:=%^#!@\n ',
    *["\r\n", "//", "->", "\n// -----\n", "} else {", " loc(#l)", "#l = loc(unknown)\n", "!t = i32\n", "é😀"],
    *["\n^bb1:\n", "\n^bb1(%0: i32):\n", "\ncf.br ^bb1\n", "\nreturn\n", "\nscf.yield\n", "i32", "index", "#1", ":2"],
    *['\n%0 = "a.b"() : () -> i32\n', "\n%arg0 = arith.constant 1 : index\n", "\nacme.use %0, %arg0\n"],
    *[
        "\nacme.scope(%arg1) {\n",
        "\n}\n",
        "\nscf.execute_region {\n",
        "\nmodule {\n",
        "#map = affine_map<(i) -> (i)>\n",
    ],
]
WORD = re.compile(r"[%^#!@]?[\w.]+")
EDITS_PER_FILE = 20


def random_edit(chance, text):
    """(start, end, replacement)"""
    at = chance.randint(0, len(text))
    words = list(WORD.finditer(text))
    starts = [0, *(found.end() for found in re.finditer("\n", text)), len(text)]
    line = chance.randrange(len(starts) - 1)
    kind = chance.randrange(8)
    if kind < 2 and words:
        word = chance.choice(words)
        alike = [
            other[0] for other in words if other[0][0] == word[0][0] or (word[0][0].isalnum() and other[0][0].isalnum())
        ]
        return *word.span(), chance.choice(alike)
    if kind == 2:
        return starts[line], starts[min(line + chance.choice([1, 1, 1, 3]), len(starts) - 1)], ""
    if kind == 3:
        place = chance.choice(starts)
        return place, place, text[starts[line] : starts[line + 1]]
    if kind == 4:
        return at, min(at + chance.choice([1, 1, 2, 8, 60]), len(text)), ""
    if kind == 5:
        return starts[line], starts[line], chance.choice(SNIPPETS)
    return at, at, chance.choice(SNIPPETS)


def harmless_edit(chance, text):
    """One that tends to leave valid text valid, and so to move its sizes."""
    at = chance.choice([0, *(found.end() for found in re.finditer("\n", text))])
    name = f"%n{chance.randrange(10**6)}"
    used = chance.choice(re.findall(r"%\w+", text[max(at - 200, 0) : at + 60]) or [name])
    additions = [
        " " * chance.choice([1, 130]),
        "\n" * chance.choice([1, 130]),
        f"{name} = arith.constant 1 : i{chance.randrange(1, 200)}\n",
        f'{name}:130 = "a.b"() : () -> ({", ".join(["i1"] * 130)})\n',
        f'"a.use"({used}) : ({chance.choice(["i32", "index", "f32"])}) -> ()\n',
        f'"a.scope"() ({{\n^bb0({name}: i32):\n"a.use"({name}) : (i32) -> ()\n}}) : () -> () ',
        f'"a.br"()[^b{name[1:]}] : () -> ()\n^b{name[1:]}:\n',
        f'"a.b"() : () -> () loc("a.mlir":{chance.randrange(1, 9)}:{chance.choice([1, 3])})\n',
    ]
    return at, at, chance.choice(additions)


def random_edits(chance, text, count):
    """Most edits are soon undone, so that the text keeps passing between broken and valid."""
    undo = []
    new_edit = harmless_edit if chance.random() < 0.3 else random_edit
    for _ in range(count):
        undoing = undo and chance.random() < 0.4 + 0.15 * len(undo)
        start, end, replacement = undo.pop() if undoing else new_edit(chance, text)
        if not undoing:
            undo.append((start, start + len(replacement), text[start:end]))
        text = text[:start] + replacement + text[end:]
        yield start, end, replacement


def difference(text, edits):
    """What first differs from a fresh parse, or None. Provisional readings are kept, to be edited further."""
    edited = document(text)
    edited.short_part = 0
    # So that the first edit too finds an outline to repair.
    snapshot(edited)
    for index, (start, end, replacement) in enumerate(edits):
        text = text[:start] + replacement + text[end:]
        edited.edit(start, end, replacement)
        # Some edits arrive before the last one is checked.
        finish(edited.repair() if (start + end) % 5 == 0 and index < len(edits) - 1 else edited.check())
        provisional = any(part.provisional for part in edited.parts)
        if not edited.checked or (provisional and (start + end) % 3 and index < len(edits) - 1):
            continue
        if provisional:
            snapshot(edited, with_bytes=False)
        finish(edited.settle())
        for ours, fresh in itertools.zip_longest(snapshot(edited), snapshot(document(text))):
            if ours != fresh:
                return f"after edit {index}: {str(ours)[:400]}\n  but fresh: {str(fresh)[:400]}"
    return None


def failure(text, edits):
    try:
        return difference(text, edits)
    except Exception:
        return traceback.format_exc(-3)


def shrink(text, edits):
    edits = next(edits[:count] for count in range(1, len(edits) + 1) if failure(text, edits[:count]))
    while len(edits) > 1:
        start, end, replacement = edits[0]
        later = text[:start] + replacement + text[end:]
        if not failure(later, edits[1:]):
            break
        text, edits = later, edits[1:]
    for size in (16, 4, 1, 1):
        lines = [0, *(found.end() for found in re.finditer("\n", text))]
        for index in reversed(range(0, len(lines) - size, size)):
            shorter = _without(text, edits, lines[index], lines[index + size])
            if shorter and failure(*shorter):
                text, edits = shorter
    return text, edits


def _without(text, edits, low, high):
    """The case without a range of its text, or None if an edit touches that range."""
    text, size, moved = text[:low] + text[high:], high - low, []
    for start, end, replacement in edits:
        if start >= low + size:
            moved.append((start - size, end - size, replacement))
        elif end <= low:
            moved.append((start, end, replacement))
            low += len(replacement) - (end - start)
        else:
            return None
    return text, moved


def fuzz(texts, edit_count, seed):
    """Yield a report for each failure."""
    for number in range(edit_count // EDITS_PER_FILE):
        chance = random.Random(f"{seed}/{number}")
        text = chance.choice(texts)
        edits = list(random_edits(chance, text, EDITS_PER_FILE))
        if failure(text, edits):
            text, edits = shrink(text, edits)
            yield f"check_edit({text!r}, *{edits!r})\n{failure(text, edits)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--edits", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    files = [file for path in args.paths for file in (sorted(path.glob("*.mlir")) if path.is_dir() else [path])]
    texts = [file.read_text(errors="replace") for file in files if file.stat().st_size < 20_000]
    # Without most of their comments, more edits land in the IR.
    texts = [re.sub(r"(?m)^\s*//\s*[A-Z].*\n", "", text) for text in texts]
    failures = 0
    for report in fuzz(texts, args.edits, args.seed):
        failures += 1
        print(report, end="\n\n", flush=True)
    print(f"{args.edits:,} edits over {len(texts):,} files, {failures} failures")
    return failures > 0


if __name__ == "__main__":
    sys.exit(main())
