"""A term dies with its last user, and no collector or sweep is needed for that."""

from weakref import ref

import pytest

from irls.analysis.printed_names import PrintedNames
from irls.base.job import collector_paused, finish
from irls.ir.terms.attributes import array_attr, string_attr
from irls.ir.walk import walk
from support.documents import document, errors_of, replace

# Long enough that no template or memo keeps its line.
PAYLOAD = "0123456789ABCDEF" * 600
CONSTANT = f'dense<"0xAAAA{PAYLOAD[4:]}"> : tensor<1200xi32>'
MAP = "affine_map<(d) -> (d)>"
HOLDERS = {
    "constant": f"%c = arith.constant {CONSTANT}",
    "unregistered": f'%c = "a.b"() {{value = {CONSTANT}}} : () -> i1',
    "nested": f"scf.execute_region {{\n%c = arith.constant {CONSTANT}\nscf.yield\n}}",
    "with operands": f"%c = memref.load %m[%i] {{value = {CONSTANT}}} : memref<2xf32>",
    "with a region": f"""linalg.generic {{indexing_maps = [{MAP}], iterator_types = ["parallel"]}}
        outs(%m : memref<2xf32>) attrs = {{value = {CONSTANT}}} {{\n^bb0(%x: f32):\nlinalg.yield %x : f32\n}}""",
}


def holder_in(opened):
    return next(op for op in walk(opened.parts[0].unit.root) if op.get("value") is not None)


@pytest.mark.parametrize("line", HOLDERS.values(), ids=HOLDERS)
def test_an_edited_constant_is_freed(line):
    with collector_paused():
        opened = document(f"func.func @f(%m: memref<2xf32>, %i: index) {{\n{line}\nreturn\n}}\n")
        names = PrintedNames()
        for old, new in (("AAAA", "BBBB"), ("BBBB", "CCCC")):
            assert errors_of(opened) == []
            assert all([names.name_of(result) for result in holder_in(opened).results])
            before = ref(holder_in(opened).get("value"))
            replace(opened, old, new)
            finish(opened.settle())
            assert before() is None


def test_a_closed_document_leaves_only_what_another_uses():
    text = '%c = arith.constant dense<7> : tensor<{}xi32> loc("only {}")\n%d = arith.addi %c, %c : tensor<{}xi32>\n'
    shared = "%e = tensor.empty() : tensor<7003xi32>\n"
    with collector_paused():
        first, second = [document(text.format(n, n, n) + shared) for n in (7001, 7002)]
        op = holder_in(first)
        own = [ref(thing) for thing in (op.form, op.get("value"), op.form.result_types[0], op.location)]
        del op
        finish(first.close())
        assert [weak() for weak in own] == [None] * 4
        last = list(walk(second.parts[0].unit.root))[-1]
        assert last.form.result_types[0] is second.registry.read_type("tensor<7003xi32>")


def test_a_deep_term_is_freed_without_overflowing_the_stack():
    term = string_attr("at the bottom")
    bottom = ref(term)
    for _ in range(100_000):
        term = array_attr((term,))
    del term
    assert bottom() is None
