"""After an edit the checker agrees with a fresh check, and has looked at few ops."""

import itertools
import random

import pytest

from irls.analysis.dominance import DominatorTree
from irls.analysis.verifier.coverage import is_fully_checked
from irls.base.job import finish
from irls.ir.core import Block
from irls.ir.runs import items_of, ops_in
from irls.ir.walk import walk
from support.documents import document, parse, replace

TEXT = """#here = loc(unknown)
func.func private @callee(i32) -> i32
func.func @f(%a: i32, %c: i1, %n: index, %m: memref<8xf32>) -> i32 {
  %one = arith.constant 1 : index loc(#here)
  %view = memref.subview %m[%one] [7] [1] : memref<8xf32> to memref<7xf32, strided<[1], offset: ?>>
  cf.cond_br %c, ^left, ^left
^left:
  %x = func.call @callee(%a) : (i32) -> i32
  cf.br ^join(%x : i32)
^join(%y: i32):
  affine.for %i = 0 to 4 {
    %near = arith.addi %n, %one : index
    %far = arith.addi %near, %near : index
    %inner = affine.load %m[%far] : memref<8xf32>
  }
  %z = arith.addi %x, %y : i32
  return %z : i32
}
"""
FAR_TEXT = """module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%a: f32) kernel {
      gpu.return
    }
  }
  func.func @f(%n: index, %x: f32) {
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%x : f32)
    return
  }
  llvm.func @tagged() {
    llvm.br ^next
  ^next:
    llvm.blocktag <id = 1>
    llvm.return
  }
  llvm.func @start() {
    %p = llvm.blockaddress <function = @tagged, tag = <id = 1>> : !llvm.ptr
    llvm.return
  }
  llvm.mlir.global_ctors ctors = [@start], priorities = [0 : i32], data = [#llvm.zero]
}
"""


def diagnostics(checked):
    found = [checked.diagnostic(finding) for finding in checked.findings(checked.parts[0])]
    return sorted(found, key=lambda diagnostic: (diagnostic.span, diagnostic.code))


def incremental(text):
    edited = document(text)
    edited.short_part = 0
    return edited


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("@callee(i32) -> i32", "@other(i32) -> i32", "undefined-symbol"),
        ("@callee(i32) -> i32", "@callee(f32) -> i32", "signature-mismatch"),
        ("#here = loc(unknown)", "#here = 1", "not-a-location"),
        ("8xf32>) -> i32 {", "8xf32>) -> f32 {", "yield-mismatch"),
        ("^left, ^left", "^left, ^join(%a : i32)", "dominance"),
        ("constant 1 :", "constant 2 :", "out-of-bounds"),
        ("addi %n, %one", "addi %i, %one", "affine-operand"),
        ("  cf.br ^join(%x : i32)\n", '  "a.b"() : () -> ()\n  %w = arith.addi %a, %a : i32\n', "missing-terminator"),
        ("^left:\n", "^left:\n  %inner = arith.constant 1 : i8\n", "redefined-value"),
        ("^left:\n", "^left(%unused: i8):\n", "successor-arguments"),
    ],
)
def test_an_edit_changes_findings_elsewhere_and_undoing_it_clears_them(old, new, code):
    edited = incremental(TEXT)
    checker = edited.parts[0].checker
    replace(edited, old, new)
    finish(edited.check())
    assert [found.code for found in diagnostics(edited)] == [code]
    assert diagnostics(edited) == diagnostics(document(TEXT.replace(old, new)))
    replace(edited, new, old)
    finish(edited.check())
    assert diagnostics(edited) == []
    assert edited.parts[0].checker is checker


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("{gpu.container_module}", "{gpu.other}", "wrong-parent"),
        ("(%a: f32)", "(%a: i32)", "signature-mismatch"),
        (") kernel {", ")  {", "symbol-kind"),
        ("gpu.module @m", "gpu.module @other", "undefined-symbol"),
        ("blocktag <id = 1>", "blocktag <id = 2>", "invalid-op"),
    ],
)
def test_an_edit_reaches_the_ops_that_read_it_from_afar(old, new, code):
    edited = incremental(FAR_TEXT)
    for before, after, codes in ((old, new, [code]), (new, old, [])):
        replace(edited, before, after)
        finish(edited.check())
        assert [found.code for found in diagnostics(edited)] == codes


def chain(blocks):
    lines = ["func.func @f(%a: i32, %v0: i32) -> i32 {"]
    for k in range(blocks):
        lines += [f"  %v{k + 1} = arith.addi %v{k}, %v{k} : i32", f"  cf.br ^b{k}", f"^b{k}:"]
    return "\n".join([*lines, f"  return %v{blocks} : i32", "}"])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("addi %v9,", "muli %a,"),
        ("addi %v9,", "addi ,"),
        ("br ^b9\n", "br  ^b9\n"),
        ("^b9:", "^b9 :"),
        ("@f(", "@g("),
    ],
)
def test_an_ordinary_edit_checks_as_many_ops_in_a_long_function_as_in_a_short_one(old, new):
    counts = []
    for blocks in (50, 1000):
        edited = incremental(chain(blocks))
        checker = edited.parts[0].checker
        before = checker.checked_ops
        replace(edited, old, new)
        finish(edited.check())
        counts.append(checker.checked_ops - before)
    assert 0 < counts[0] == counts[1] < 20


def test_a_dropped_job_loses_no_work():
    edited = incremental(chain(600))
    replace(edited, "cf.br ^b0\n", '"a.br"()[^b0, ^b500] : () -> ()\n')
    finish(edited.repair())
    checker = edited.parts[0].checker
    next(checker.run())
    assert checker.pending
    replace(edited, "addi %v3,", "addi %a,")
    finish(edited.check())
    assert [found.code for found in diagnostics(edited)] == ["dominance"]
    assert diagnostics(edited) == diagnostics(document(edited.buffer.text()))


def test_the_hint_moves_when_a_dialects_first_op_goes():
    edited = incremental("module {\n" + "".join(f"  acme.op{k} x\n" for k in range(30)) + "}")
    replace(edited, "  acme.op0 x\n", "")
    finish(edited.check())
    assert [found.span.start for found in diagnostics(edited)] == [edited.buffer.text().index("acme.op1")]


def reachable(edges, without):
    found, pending = set(), [0]
    while pending:
        block = pending.pop()
        if block != without and block not in found:
            found.add(block)
            pending += edges[block]
    return found


@pytest.mark.parametrize("seed", range(30))
def test_a_block_dominates_those_that_cannot_be_reached_without_it(seed):
    chance = random.Random(seed)
    edges = [chance.sample(range(1, 9), chance.randint(1, 2)) for _ in range(9)]
    body = "".join(f'^b{k}: "a.br"()[{", ".join(f"^b{t}" for t in ts)}] : () -> ()\n' for k, ts in enumerate(edges))
    region = ops_in(parse(f'"a.f"() ({{ {body} }}) : () -> ()').body)[0].regions[0]
    tree, blocks = DominatorTree(region), [item for item in items_of(region) if isinstance(item, Block)]
    for above, below in itertools.product(range(9), repeat=2):
        assert tree.dominates(blocks[above], blocks[below]) == (below not in reachable(edges, above))


def test_only_ops_whose_whole_verifier_we_have_count_as_fully_checked():
    unit = parse("""func.func @f(%a: i32, %t: tensor<2xf32>) {
      %x = arith.addi %a, %a : i32
      %y = tosa.abs %t : (tensor<2xf32>) -> tensor<2xf32>
      %z = arith.muli %a, %a {gpu.note} : i32
      acme.op %x
      return
    }""")
    full = [op.name for op in walk(unit.top) if is_fully_checked(op)]
    assert full == ["builtin.module", "func.func", "arith.addi", "func.return"]
