import pytest

from irls.analysis import static_values as static
from irls.analysis.symbols import resolve, users
from irls.ir.terms.types import DYNAMIC
from irls.ir.walk import walk
from support.documents import parse


def values():
    unit = parse('%a = arith.constant 4 : i8\n%b = arith.constant 4 : index\n%c = "a.b"() : () -> index')
    return [unit.body.names[name] for name in ("%a", "%b", "%c")]


def test_merging_and_splitting_a_list_are_inverses():
    _, four, unknown = values()
    entries = static.merge((1, DYNAMIC, DYNAMIC), [four, unknown])
    assert entries == [1, four, unknown]
    assert static.split(entries) == ((1, DYNAMIC, DYNAMIC), [four, unknown])
    assert static.known(entries) == (1, 4, DYNAMIC)
    assert static.merge((1, DYNAMIC), []) is None


def test_entries_compare_regardless_of_width():
    narrow, wide, unknown = values()
    assert static.same_entry(narrow, wide) and static.same_entry(4, wide) and static.same_entry(unknown, unknown)
    assert not static.same_entry(5, wide) and not static.same_entry(unknown, wide)


def test_ranges_pair_lists_of_one_length():
    assert static.ranges([0, 1], [2, 3], [4, 5]) == [static.Range(0, 2, 4), static.Range(1, 3, 5)]
    assert static.ranges([0], [2, 3], [4]) is None


def test_dynamic_is_contagious_except_times_zero():
    assert static.add(DYNAMIC, 0) == static.multiply(2, DYNAMIC) == static.multiply(2**62, 4) == DYNAMIC
    assert static.multiply(DYNAMIC, 0) == static.product([DYNAMIC, 3, 0]) == 0
    assert static.add(static.multiply(3, -4), 2) == -10


def test_merging_extents_fails_on_a_conflict():
    assert [static.merge_extents(*pair) for pair in [(DYNAMIC, 3), (3, DYNAMIC), (3, 3), (3, 4)]] == [3, 3, 3, None]


@pytest.mark.parametrize("unsigned", [False, True])
def test_trip_counts_equal_those_of_a_loop(unsigned):
    numbers = range(8) if unsigned else range(-4, 4)
    for lower in numbers:
        for upper in numbers:
            for step in numbers:
                expected = len(range(lower, upper, step)) if step > 0 else None
                assert static.trip_count(lower % 8, upper % 8, step % 8, 3, unsigned) == expected


def test_a_nested_reference_resolves_and_uses_each_symbol_on_its_path():
    unit = parse("""module @inner { func.func private @f() }
    func.func private @f()
    "a.use"() {refs = [{deep = @inner::@f}]} : () -> ()""")
    _, module, inner, outer, user = walk(unit.top)
    [(found, reference)] = users(unit.top, inner)
    assert found is user and resolve(user, reference) is inner
    assert users(unit.top, module) == [(user, reference)]
    assert users(unit.top, outer) == []
