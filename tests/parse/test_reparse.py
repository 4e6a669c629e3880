"""An edited document equals a fresh parse, and gets there with little work."""

import pytest

from irls.base.job import finish
from support.documents import document, replace
from support.fuzz_edits import difference, fuzz
from support.samples import BRANCHES, GENERIC, LOOPS, SAMPLES, UNKNOWN
from support.snapshot import snapshot


def check_edit(text, *edits):
    assert difference(text, edits) is None


def work(text, old, new):
    """How many ops an edit parses. It must cause no fresh parse, and agree with one."""
    opened = document(text)
    opened.short_part = 0
    before = opened.fresh_parses
    replace(opened, old, new)
    finish(opened.settle())
    assert opened.fresh_parses == before
    assert snapshot(opened) == snapshot(document(opened.buffer.text()))
    return opened.repaired_ops


@pytest.mark.parametrize(
    ("text", "old", "new", "ops"),
    [
        (LOOPS, "%acc, %v", "%v, %v", 1),
        (LOOPS, "%n: index", "%count: index", 1),
        (LOOPS, "step %c1", "step %n", 1),
        (LOOPS, "i * 2", "i * 3", 1),
        (LOOPS, "    scf.yield %w : f32\n", "", 2),
        (LOOPS, "%m[%i, %i] : !buffer", "%m[%i, %i] : !buffer\n    affine.yield", 2),
        (BRANCHES, "^bb2:", "^other:", 0),
        (BRANCHES, "^bb1(%1: i32)", "^bb1(%1: i64)", 0),
        (GENERIC, "callsite(#l0 at #l0)", "unknown", 0),
        (GENERIC, '"a.py":1:2', '"a.py":1:3', 1),
        (UNKNOWN, "(%i = %0)", "(%k = %0)", 1),
    ],
)
def test_an_edit_reads_only_what_it_touched(text, old, new, ops):
    assert work(text, old, new) <= ops


def test_a_marker_parses_only_the_parts_beside_it():
    opened = document("\n// -----\n".join([BRANCHES, LOOPS + BRANCHES, GENERIC]))
    first, _, last = opened.parts
    replace(opened, "}\nmodule", "}\n// -----\nmodule")
    finish(opened.settle())
    assert (len(opened.parts), opened.parts[0], opened.parts[-1]) == (4, first, last)
    assert snapshot(opened) == snapshot(document(opened.buffer.text()))


def test_an_open_brace_is_provisional_until_it_is_closed():
    opened = document(LOOPS)
    opened.short_part = 0
    replace(opened, "  %c1 =", "  scf.execute_region {\n  %c1 =")
    finish(opened.check())
    assert opened.parts[0].provisional
    assert [finding.code for finding in opened.findings(opened.parts[0])] == ["unbalanced-brace"]
    replace(opened, "region {", "region { scf.yield }")
    finish(opened.settle())
    assert opened.fresh_parses == 1
    assert snapshot(opened) == snapshot(document(opened.buffer.text()))


@pytest.mark.parametrize("broken", ["arith.nope %a", '"a.b"() {x = 1,\n}'])
def test_what_follows_a_brace_decides_whether_a_broken_op_before_it_ends_there(broken):
    text = f"func.func @f(%a: i1) {{\n  {broken}}} else x\n"
    check_edit(text, (text.index("else"), text.index("else") + 4, "other"))


@pytest.mark.parametrize("steps", [0, 1, 2, 3, 5, 8, 13])
def test_an_edit_may_arrive_while_a_job_is_under_way(steps):
    opened = document("")
    opened.edit(0, 0, "\n// -----\n".join([LOOPS * 30] * 3))
    for old, new in [("%acc, %v", "%nope, %v"), ("  %c1 =", "  scf.if {\n  %c1 ="), ("%nope", "%acc")]:
        job = opened.settle()
        for _ in range(steps):
            next(job, None)
        replace(opened, old, new)
    finish(opened.settle())
    assert snapshot(opened) == snapshot(document(opened.buffer.text()))


@pytest.mark.parametrize("seed", range(4))
def test_random_edits_agree_with_a_fresh_parse(seed):
    assert list(fuzz(SAMPLES, 400, seed)) == []
