"""`irls update-checks`. A shell and LLVM's FileCheck judge what it writes."""

import re
from pathlib import Path

import pytest

from support.lit_tests import BROKEN, FOLDING, passes_in_a_shell
from support.outside import program

RUN = "// RUN: mlir-opt %s --allow-unregistered-dialect | FileCheck %s\n"
TEST = Path("a.mlir")


def others(text):
    return [line for line in text.splitlines(True) if not re.match(r"\s*// (CHECK|A|B)[-A-Z]*:", line)]


def updated(irls, text, line=None, passes=True):
    assert irls("update-checks", text, line=line) == (0, "", "")
    result = TEST.read_text()
    assert others(result) == others(text)
    assert passes_in_a_shell(TEST.absolute()) == passes, result
    return result


def checks(text):
    return [" ".join(line.split()[1:]) for line in text.splitlines() if line not in "".join(others(text)).splitlines()]


def test_lines_are_labelled_and_use_the_names_of_the_source(irls):
    result = updated(irls, BROKEN)
    assert checks(result)[-6:] == [
        "CHECK-LABEL: func.func @less(",
        "CHECK-SAME: %[[LEFT:[^:]+]]: i32,",
        "CHECK-SAME: %[[RIGHT:[^:]+]]: i32) -> i32 {",
        "CHECK-NEXT: %[[GAP:.+]] = arith.muli %[[LEFT]], %[[RIGHT]] : i32",
        "CHECK-NEXT: return %[[GAP]] : i32",
        "CHECK-NEXT: }",
    ]
    assert irls("update-checks", None, "--diff")[:2] == (0, "")
    TEST.write_text(result.replace("%left, %right :", "%right, %left :"))
    assert not passes_in_a_shell(TEST.absolute())


def test_what_filecheck_or_lit_would_obey_is_escaped(irls):
    text = '"a.b"() {m = dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>, s = "{{x}} [[y]] %z \\52UN: false"} : () -> ()\n'
    text += "func.func @f(%dry_run: i1) {\n  return\n}\n"
    assert "{{R}}UN: false" in updated(irls, RUN + text)


def test_locations_do_not_pin_the_lines_that_move(irls):
    updated(irls, RUN.replace(" |", " --mlir-print-debuginfo |") + "func.func @f(%a: i32) {\n  return\n}\n")
    assert irls("update-checks", None, "--diff")[0] == 0


def test_runs_share_a_prefix_where_they_agree(irls):
    runs = [
        f"// RUN: mlir-opt %s {flag} -split-input-file | FileCheck %s -check-prefixes=CHECK,{own}\n"
        for flag, own in (("", "A"), ("-canonicalize", "B"))
    ]
    body = FOLDING.partition("\n")[2]
    labels = [line for line in checks(updated(irls, "".join(runs) + body)) if "LABEL" in line]
    assert labels == ["A-LABEL: func.func @same(", "B-LABEL: func.func @same(", "CHECK-LABEL: func.func @less("]
    updated(irls, "".join(runs) + "func.func private @f()\n")
    text = "".join(runs).replace(",A", "").replace(",B", "") + body
    assert "for `@same`; give it a prefix of its own" in irls("update-checks", text)[2]
    assert TEST.read_text() == text


def test_a_line_keeps_the_update_to_its_part(irls):
    text = BROKEN.replace("NEXT: return", "NEXT: wrong")
    assert updated(irls, text, line=11, passes=False).partition("// -----")[0] == text.partition("// -----")[0]
    assert irls("run", None, line=12)[0] == 0


MAPS = """\
#up = affine_map<(d0) -> (d0 + 1)>
func.func @f(%i: index) -> index {
  %j = affine.apply #up(%i)
  return %j : index
}
func.func @g(%i: index) -> index {
  %j = affine.apply affine_map<(d0) -> (d0 * 2)>(%i)
  return %j : index
}
"""


def test_a_line_keeps_the_update_to_its_function_and_its_aliases(irls):
    text = updated(irls, RUN + MAPS)
    assert "#[[$UP:.+]] = affine_map<(d0) -> (d0 + 1)>" in text
    text = text.replace("(d0 * 2)>(", "(d0 * 3)>(").replace("return %[[J]] : index", "return %[[J]]", 1)
    result = updated(irls, text, line=len(text.splitlines()) - 1)
    assert "return %[[J]]\n" in result and "* 3" in " ".join(checks(result)) and "* 2" not in result


def test_checks_stay_where_a_project_puts_them_and_part_no_expectation_from_its_op(irls):
    after = RUN + "func.func private @f()\n// CHECK-LABEL: @f\n// CHECK: old\n"
    assert updated(irls, after).splitlines()[1] == "func.func private @f()"
    remark = "// expected-remark @below {{}}\nfunc.func private @f()\n"
    match = 'transform.structured.match ops{["func.func"]} in %m : (!transform.any_op) -> !transform.any_op'
    text = f"""{RUN.replace(" |", " -transform-interpreter -verify-diagnostics |")}{remark}
module attributes {{transform.with_named_sequence}} {{
  transform.named_sequence @__transform_main(%m: !transform.any_op) {{
    %f = {match}
    transform.debug.emit_remark_at %f, "here" : !transform.any_op
    transform.yield
  }}
}}
"""
    assert remark in updated(irls, text)


def test_a_file_stays_as_it_was_saved(irls):
    text = "\ufeff" + BROKEN.replace("\n", "\r\n").rstrip()
    status, diff, _ = irls("update-checks", text, "--diff")
    assert status == 1 and "-// CHECK-NEXT: arith.subi" in diff and TEST.read_bytes() == text.encode()
    assert irls("update-checks", None)[0] == 0
    result = TEST.read_bytes().decode()
    assert others(result) == others(text) and "\n" not in result.replace("\r\n", "")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FOLDING.replace("return %gap", "return %gone"), "a.mlir:17:10: error[run-failed]"),
        ("// RUN: mlir-opt %s\n// CHECK: kept\n", "no RUN line gives its output to `FileCheck %s`"),
        (FOLDING.replace("Check %s", "Check %s --match-full-lines"), "the new CHECK lines would not pass"),
    ],
)
def test_a_refusal_changes_nothing(irls, text, message):
    status, _, errors = irls("update-checks", text)
    assert status == 1 and message in errors and TEST.read_text() == text


def test_another_project(irls):
    program("iree-opt")
    text = "// RUN: iree-opt %s | FileCheck %s\nutil.func @f(%a: index) -> index {\n"
    text += "  %kept = util.optimization_barrier %a : index\n  util.return %kept : index\n}\n"
    assert "CHECK-NEXT: %[[KEPT:.+]] = util.optimization_barrier %[[A]] : index" in checks(updated(irls, text))
