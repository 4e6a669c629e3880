"""Logs made by mlir-opt from any files, with mlir-opt as the judge of every answer.

usage: PYTHONPATH=tests python -m passes.corpus_logs FOLDER [SAMPLE]
"""

import io
import random
import re
import sys
from collections import Counter
from pathlib import Path

from irls.base.job import finish
from irls.passes.answers import pass_diff
from irls.passes.extract import extract
from irls.passes.history import History
from irls.passes.log import log_in_stream
from irls.specs.registry import load_registry
from support.outside import run_mlir_opt

PIPELINE = (
    "--pass-pipeline=builtin.module(symbol-dce,func.func(cse,canonicalize,cse),sccp,"
    "builtin.module(func.func(canonicalize),cse),func.func(lower-affine),canonicalize,func.func(convert-scf-to-cf))"
)
GENERIC = "--mlir-print-op-generic"
AFTER, BEFORE = "--mlir-print-ir-after-all", "--mlir-print-ir-before-all"


def history_of(log):
    history = History(log_in_stream(io.BytesIO(log.encode() if isinstance(log, str) else log), load_registry()))
    finish(history.read())
    return history


def bodies(log):
    return re.split(rb"// -----// IR Dump .*\n", log)[1:]


def judged(source):
    """How many answers of each kind are right, wrong or absent. Empty if the pipeline does not run."""
    both = run_mlir_opt(source, PIPELINE, BEFORE, AFTER, GENERIC)
    if both.returncode:
        return Counter()
    # The two dumps of one run have the same scope, so their texts are equal if the pass changed nothing.
    texts = [text.partition(b"\n<stdin>:")[0].rstrip() for text in bodies(both.stderr)]
    changed = [before != after for before, after in zip(texts[::2], texts[1::2], strict=True)]
    counts = [len(re.findall(rb'(?m)^ *(?:%[^=]* = )?"[^"]+"\(', text)) for text in texts[1::2]]

    tally = Counter()

    def note(kind, answer, right):
        tally[kind, "absent" if answer is None else "right" if answer == right else "wrong"] += 1

    history = history_of(run_mlir_opt(source, PIPELINE, AFTER).stderr)
    for step, right, count in zip(history.steps, changed, counts, strict=True):
        note("ops", step.ops and step.ops.total, count)
        if step.index:
            note("changed", step.changed, right)
        if step.changed:
            note("diff is not empty", bool(finish(pass_diff(history, step)).hunks()), True)
    for step, right in zip(history_of(run_mlir_opt(source, PIPELINE, BEFORE).stderr).steps, changed, strict=True):
        note("changed, from Before dumps", step.changed, right)
    # Printed and read once more, as the extract is, because not all IR survives that.
    output = run_mlir_opt(source, PIPELINE).stdout
    extracted = run_mlir_opt(finish(extract(history.log, len(changed) - 1)).text, GENERIC)
    note("extract", extracted.stdout, run_mlir_opt(output, GENERIC).stdout)
    return tally


def sample(folder, count):
    paths = sorted(folder.glob("*.mlir"))
    return random.Random(0).sample(paths, min(count, len(paths)))


if __name__ == "__main__":
    total = Counter()
    for path in sample(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else sys.maxsize):
        tally = judged(path.read_bytes())
        total += tally + Counter({("files", "run"): bool(tally)})
        if wrong := [kind for kind, result in tally if result == "wrong"]:
            print(path, wrong, flush=True)
    for (kind, result), count in sorted(total.items()):
        print(f"{kind}: {count} {result}")
