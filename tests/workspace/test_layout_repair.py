"""A size after an edit comes from a repaired outline, and equals that of a fresh encode."""

import pytest

from irls.base.job import finish
from irls.bytecode.write.writer import EncodeOptions
from irls.workspace.sizes import encode_part
from support.documents import document
from support.fuzz_edits import fuzz
from support.snapshot import snapshot

# Value IDs, lines and location indices all pass 127, where they take a second byte.
CHAIN = "".join(f"  %v{n} = arith.addi %v{n - 1}, %v0 : i32\n" for n in range(1, 126))
TEXT = f"""#l = loc("x":1:1)
func.func @f(%v0: i32, %n: index, %c: i1) -> i32 {{
{CHAIN}  scf.for %i = %n to %n step %n {{
    %x = arith.addi %v125, %v124 : i32
    %y = arith.muli %x, %x : i32 loc(#l)
  }}
  scf.execute_region {{
    %own = arith.constant 1 : i32
    %sum = arith.addi %own, %own : i32
    scf.yield
  }}
  cf.br ^late
^early(%e: i32):
  %z = arith.addi %e, %forward : i32 return %z : i32
^late:
  %forward = arith.subi %v125, %v3 : i32
  %twice = arith.subi %forward, %forward : i32
  cf.br ^early(%twice : i32)
}}
func.func private @g(i32)
"""


def repairs(*edits):
    """Whether the outline from before the edits is still in use. Either way all must equal a fresh encode."""
    edited, text = document(TEXT), TEXT
    snapshot(edited)
    outline = edited.parts[0].kept.outline
    for old, new in edits:
        start = text.index(old)
        edited.edit(start, start + len(old), new)
        text = text.replace(old, new, 1)
    finish(edited.settle())
    found = snapshot(edited)
    assert found[-1][0] == "bytes" and found == snapshot(document(text))
    return edited.parts[0].kept.outline is outline


@pytest.mark.parametrize(
    "edits",
    [
        [("  %v3 =", "  %new = arith.constant 7 : i77\n  %v3 =")],
        [("  %v3 =", "\n\n\n  %v3 =")],
        [("%v3 = arith.addi", "%v3 = arith.muli")],
        [("    %y =", "    %new = arith.constant 7 : i77\n    %y =")],
        [("  %twice = arith.subi %forward, %forward : i32\n", ""), ("(%twice", "(%v1")],
        [("%z = arith", "%z =" + " " * 130 + "arith")],
        [("%forward = arith.subi", "%forward = arith.addi")],
        [("^late:\n", "^late:\n  cf.br ^later\n^later:\n")],
        [("^early(%e: i32)", "^early( %e: i32)")],
        [("  %v2 =", "  %new = arith.constant 7 : i77\n  %v2 ="), ("%v9, %v0", "%v8, %v0")],
        [("@f(", "@renamed(")],
        [("%v9, %v0", "%nowhere, %v0"), ("%nowhere", "%v8"), ("@g(i32)", "@g(i64)")],
    ],
)
def test_everyday_edits_are_repaired(edits):
    assert repairs(*edits)


@pytest.mark.parametrize("edit", [('"x":1:1', '"x":1:1000'), ("%own, %own", "%own, %v1")])
def test_an_alias_or_a_change_of_isolation_is_outlined_afresh(edit):
    assert not repairs(edit)


def test_a_layout_alone_has_no_bytes():
    opened = document(TEXT)
    sized = finish(encode_part(opened, opened.parts[0], EncodeOptions(), "a.mlir", with_bytes=False))
    assert sized.chunks == [] and sized.layout.total > 0


def test_random_edits():
    assert list(fuzz([TEXT], 60, seed=0)) == []
