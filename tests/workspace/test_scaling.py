"""The work that an edit causes does not grow with the file."""

import gc

import pytest

from irls.base.job import collector_paused, finish
from irls.ir.core import Op
from support.documents import document, errors_of

LINE = "  %v500 = arith.addi %v499, %v499 : i32\n"


def one_function(op_count):
    body = "".join(f"  %v{n} = arith.addi %v{n - 1}, %v{n - 1} : i32\n" for n in range(1, op_count))
    return f"func.func @f(%v0: i32) -> i32 {{\n{body}  return %v{op_count - 1} : i32\n}}\n"


@pytest.fixture(scope="module")
def small_and_large():
    return document(one_function(1000)), document(one_function(100_000))


def work(opened, old, new):
    """(fresh parses, ops parsed, ops checked) for an edit and its undoing"""

    def counts():
        return opened.fresh_parses, opened.repaired_ops, opened.parts[0].checker.checked_ops

    before = counts()
    start = opened.buffer.text(0, 40_000).index(old)
    for gone, come in ((old, new), (new, old)):
        opened.edit(start, start + len(gone), come)
        finish(opened.check())
    assert opened.findings(opened.parts[0]) == []
    return tuple(after - earlier for after, earlier in zip(counts(), before, strict=True))


def test_edits_cost_the_same_in_a_large_function_as_in_a_small_one(small_and_large):
    edits = [
        ("%v499, %v499", "%nowhere, %v499"),
        (LINE, LINE + "  %new = arith.constant 1 : i8\n"),
        (LINE, ""),
        (LINE, "  %v500 = arith.addi %v499,\n"),
        (LINE, '  %v500 = "open\n'),
        ("%v0: i32", "%first: i32"),
        ("%v0: i32)", "%v0: "),
    ]
    for old, new in edits:
        small, large = (work(opened, old, new) for opened in small_and_large)
        assert small[:2] == large[:2], new
        assert large[0] == 0 and large[1] <= 6, new
        # While the header is broken, nothing inside may be judged, so all of it is looked at again.
        if new != "%v0: ":
            assert small[2] == large[2] <= 30, new


@pytest.mark.parametrize("indent", ["", "  "])
@pytest.mark.parametrize("op", ["%new = ub.poison", "%new = my.op", "scf.execute_region", '"a.b"()'])
def test_an_open_brace_is_one_error_however_it_is_indented(small_and_large, indent, op):
    line = f"{indent}{op} {{\n"
    fresh, parsed, checked = work(small_and_large[1], LINE, line + LINE)
    assert fresh == 0 and parsed <= 6 and checked <= 30
    broken = document(one_function(1000).replace(LINE, line + LINE))
    assert [broken.buffer.line_of(broken.span_of(error.place).start) for error in errors_of(broken)] == [500]


def test_a_large_paste_into_a_far_larger_function_is_repaired(small_and_large):
    pasted = "".join(f"  %pasted{n} = arith.constant 1 : i64 // {'.' * 250}\n" for n in range(1000))
    assert work(small_and_large[1], LINE, pasted + LINE)[0] == 0


def live_ops():
    return sum(isinstance(thing, Op) for thing in gc.get_objects())


def test_dead_ops_are_freed_without_the_collector():
    gc.collect()
    with collector_paused():
        before = live_ops()
        opened = document(one_function(600))
        held = live_ops()
        for _ in range(50):
            work(opened, LINE, "  scf.execute_region {\n" + LINE)
            finish(opened.settle())
        assert live_ops() == held
        finish(opened.close())
        assert live_ops() == before
