"""Broken text gives one diagnostic per cause, and leaves the rest of the file in the IR."""

import pytest

from irls.base import limits
from irls.ir.walk import walk
from support.documents import document

FILE = """\
func.func @f(%a: i32, %n: index) -> i32 {
  %b = arith.addi %a, %a : i32
  scf.for %i = %n to %n step %n {
    %c = arith.addi %i, %n : index
  }
  %d = arith.muli %b, %a : i32
  return %d : i32
}
func.func @g(%a: i32) -> i32 {
  %e = arith.subi %a, %a : i32
  return %e : i32
}
"""


def errors(text):
    """(line, code) of each error"""
    opened = document(text)
    found = [opened.diagnostic(finding) for part in opened.parts for finding in opened.findings(part)]
    return sorted((opened.buffer.line_of(d.span.start) + 1, d.code) for d in found if d.severity == "error")


def known_ops(text):
    return [op.name for op in walk(document(text).parts[0].unit.top) if not op.form.opaque]


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("%a, %a : i32\n  scf", "%a,\n  scf", 2),
        ("%a, %a : i32\n  scf", "%a, %a : tensor<4x\n  scf", 2),
        ("%a, %a : i32\n  scf", "%a, %a {note = [1, \n  scf", 2),
        ("%a, %a : i32\n  scf", '%a, %a {note = "open} : i32\n  scf', 2),
        ("%b = arith.addi %a, %a : i32", "%b = arith.", 2),
        ("%b = arith.addi %a, %a : i32", '%b = "arith.addi(%a, %a) {x = "s"} : (i32, i32) -> i32', 2),
        ("%b = arith.addi", "%b arith.addi", 2),
        ("%b = arith.addi", "%b, %z = arith.addi", 2),
        ("  %d = ", "  %\n  %d = ", 6),
        ("to %n step", "to step", 3),
        ("step %n {", "step %n", 3),
        ("index\n  }", "index", 3),
        ("  %d = ", "  scf.execute_region {\n  %d = ", 6),
        ("index\n  }", "index\n    }\n  }", 5),
        ("%d : i32\n}", "%d : i32", 1),
        ("@f(%a: i32, %n: index)", "@f(%a: i32, %n: index", 1),
        ("@f(%a: i32, ", "@f(%a: , ", 1),
    ],
)
def test_one_slip_gives_one_error_and_spares_the_rest(old, new, line):
    assert old in FILE
    text = FILE.replace(old, new, 1)
    assert [found for found, _ in errors(text)] == [line]
    assert {"arith.muli", "arith.subi", "func.return"} <= set(known_ops(text))


def test_errors_in_two_functions_are_both_reported():
    text = FILE.replace("%b, %a : i32", "%b,").replace("return %e", "return %nope")
    assert errors(text) == [(6, "syntax"), (11, "undefined-value")]


def test_a_broken_alias_is_not_reported_again_by_its_readers():
    assert errors('!t = tensor<4x\n"a.b"() : () -> !t\n"a.b"() : () -> !t\n') == [(1, "syntax")]


def test_a_broken_label_still_defines_its_block_and_arguments():
    text = '"a.b"() ({\n  "a.br"()[^x] : () -> ()\n^x(%p: , %q: i1):\n  "a.use"(%p, %q) : (i1, i1) -> ()\n}) : () -> ()'
    assert errors(text) == [(3, "syntax")]


def test_a_misspelt_op_of_a_known_dialect_is_an_error():
    assert errors(FILE.replace("arith.muli", "arith.mulli")) == [(6, "unknown-op")]


def test_a_thousand_nested_regions_parse():
    assert errors('"a.b"() ({\n' * 1000 + "}) : () -> ()\n" * 1000) == []


def test_nesting_past_the_limit_is_refused():
    assert errors('"a.b"() ({\n' * 200_000) == [(limits.REGION_DEPTH + 1, "limit")]


def test_a_huge_result_count_is_refused():
    assert errors('%a:2000000000 = "a.b"() : () -> ()') == [(1, "limit")]


@pytest.mark.parametrize("label", ["^next(%x: i32):", "^next(%x: i32): // pred: ^bb0"])
def test_an_unfinished_branch_leaves_the_next_block_its_label(label):
    assert errors(f"func.func @f() -> i32 {{\n  cf.br\n{label}\n  return %x : i32\n}}\n") == [(2, "syntax")]


def test_a_successor_may_start_a_line():
    assert errors("func.func @f(%a: i32) {\n  cf.br\n^next(%a : i32)\n^next(%x: i32):\n  return\n}\n") == []


def test_results_without_an_op_are_blamed_and_not_the_next_line():
    assert errors("func.func @f() {\n  %a =\n  return\n}\n") == [(2, "syntax")]


def test_results_without_an_op_do_not_take_in_the_next_function_when_a_brace_is_missing():
    text = "module {\n  func.func @f() {\n    %a =\n  func.func @g(%x: i1) -> i1 {\n    return %x : i1\n  }\n}\n"
    assert errors(text) == [(2, "unbalanced-brace"), (3, "syntax")]


def test_a_colour_code_is_named_where_the_text_is_not_read_as_a_log():
    assert errors("\x1b[32m" + FILE) == []
    opened = document("\x1b[32m" + FILE, split=False)
    assert any("colour code" in finding.message for finding in opened.findings(opened.parts[0]))
