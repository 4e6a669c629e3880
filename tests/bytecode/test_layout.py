"""The IDs, isolation flags and sizes that hovers show are those in mlir-opt's bytes."""

import pytest

from irls.analysis.isolation import isolation_of
from irls.analysis.numbering import block_id, value_id
from irls.bytecode.layout import ATTRIBUTES, TYPES
from irls.bytecode.read.container import BytecodeFile
from irls.bytecode.read.scan import IrScanner
from irls.bytecode.report import costs
from irls.ir.terms.types import I32
from irls.ir.walk import walk
from support import recorded_bytecode as recorded
from support.documents import document
from support.outside import mlir_opt
from support.recorded_bytecode import encode

CURRENT = [recording for recording in recorded.RECORDINGS if recording[1] == 22]


def stored_numbers(data):
    """For each op in the bytes: its operand IDs, its successors, and its isolation flag if it has regions."""
    trace = []
    file = BytecodeFile(data, trace)
    del trace[:]
    scanner = IrScanner(file, None)
    while scanner.advance(1000):
        pass
    ops = []
    for field in trace:
        if field.what == "op name":
            ops.append([[], [], None])
        elif field.what in ("operand value", "successor block"):
            ops[-1][field.what == "successor block"].append(field.value)
        elif field.what == "region count":
            ops[-1][2] = field.note == "isolated"
    return ops


def named(parsed, name):
    return next(op for op in walk(parsed.parts[0].unit.root) if op.name == name)


@pytest.mark.parametrize("name", ["structure", "properties", "locations"])
def test_ids_and_isolation_are_those_in_the_bytes(name):
    unit = document(recorded.text(name)).parts[0].unit
    ours = [
        [
            [value_id(operand, unit) for operand in op.operands],
            [block_id(successor) for successor in op.successors],
            isolation_of(op).isolated if op.regions else None,
        ]
        for op in walk(unit.root)
    ]
    assert ours == stored_numbers(recorded.bytecode(name))


@pytest.mark.parametrize(("name", "release", "version"), CURRENT)
def test_sizes_are_those_in_the_bytes(name, release, version):
    ours = encode(recorded.text(name), version=version).layout
    theirs = recorded.skim(recorded.bytecode(name, release, version))
    assert (ours.total, ours.sections, ours.records) == (theirs.total, theirs.sections, theirs.records)
    assert (ours.own, ours.totals, ours.ends) == (theirs.own, theirs.totals, theirs.ends)
    assert [table.sizes for table in ours.tables] == [table.sizes for table in theirs.tables]
    assert [table.textual for table in ours.tables] == [table.textual for table in theirs.tables]
    assert ours.tables[TYPES].references == theirs.tables[TYPES].references
    # MLIR counts the unknown location of an argument, although it does not write it.
    if name not in ("locations", "properties"):
        assert ours.tables[ATTRIBUTES].references == theirs.tables[ATTRIBUTES].references


def test_sizes_of_a_small_file_counted_by_hand():
    parsed = document("%a = arith.constant 300 : i32\n%b = arith.addi %a, %a : i32\n%c = arith.addi %b, %a : i32")
    layout = encode(parsed).layout
    add, constant = named(parsed, "arith.addi"), named(parsed, "arith.constant")
    # Name, mask, location, record, the count and type of its result, and the count and IDs of its operands.
    assert (costs.op_size(layout, add).own, costs.op_size(layout, add).total) == (9, 9)
    # Name, mask, location, record, region count, a section's ID and length, and block, value and op counts.
    assert (costs.op_size(layout, parsed.parts[0].unit.root).own, layout.totals[0]) == (10, 10 + 6 + 9 + 9)
    assert costs.property_record(layout, add).users == 2
    # Its location is a code, a file, a line and a column. The other `addi` shares all else.
    assert costs.added_bytes(layout, add) == 4
    # Its location; the integer (code, type, 2 bytes); its record; its name; and "constant" with a NUL.
    assert costs.added_bytes(layout, constant) == 4 + 4 + 1 + 1 + 9
    entry = costs.table_entry(layout, I32)
    # Three results and the integer use it. It is a code, and 4 * 32 in two bytes.
    assert (entry.index, entry.references, entry.size, entry.index_width, entry.binary) == (0, 4, 3, 1, True)


def test_removing_an_op_frees_what_it_alone_adds():
    kept = '"t.a"() {k = "shared"} : () -> () loc(unknown)\n'
    extra = '"t.b"() {k = "shared", more = [dense<[1, 2]> : tensor<2xi8>, "own"]} : () -> () loc("here")\n'
    with_it, without = (recorded.skim(mlir_opt(text, "--emit-bytecode")) for text in (kept + extra, kept))
    parsed = document(kept + extra)
    rows = [sum(sum(table.sizes) for table in layout.tables) for layout in (with_it, without)]
    assert costs.added_bytes(encode(parsed).layout, named(parsed, "t.b")) == rows[0] - rows[1]


def test_isolation_has_three_answers():
    parsed = document(recorded.text("structure"))
    facts = {
        name: isolation_of(named(parsed, name)) for name in ("func.func", "scf.execute_region", "scf.if", "t.pairs")
    }
    assert {name: (fact.isolated, fact.declared, [v.name for v in fact.captures]) for name, fact in facts.items()} == {
        "func.func": (True, True, []),
        "scf.execute_region": (True, False, []),
        "scf.if": (False, False, ["%acc", "%i", "%n"]),
        "t.pairs": (False, None, ["%v#3"]),
    }


def test_ids_that_opaque_text_could_shift_are_absent():
    parsed = document(
        """func.func @f() {
          %before = "t.before"() : () -> i1
          %named = acme.named 1
          %after = "t.after"() : () -> i1
          acme.might_have_results 2
          %unsure = "t.unsure"() : () -> i1
          acme.loop %i in %before {
            %inside = "t.inside"(%after) : (i1) -> i1
          }
          return
        }"""
    )
    unit = parsed.parts[0].unit
    ids = [value_id(named(parsed, f"t.{name}").results[0], unit) for name in ("before", "after", "unsure", "inside")]
    assert ids == [0, 2, None, None]
    assert isolation_of(named(parsed, "acme.loop")).isolated is None
