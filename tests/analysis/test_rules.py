"""Each rule of the verifier, on a right and a wrong text that differ in one slip. See rules.txt."""

import re
from pathlib import Path

import pytest

from support.documents import document
from support.outside import run_mlir_opt

FUNCTION = """func.func @f(%c: i1, %i: i32, %f: f32, %n: index, %t: tensor<4x8xf32>, %v: vector<4x8xf32>,
  %m: memref<4x8xf32>, %w: memref<8x4xf32>, %q: memref<4x4xf32>, %r: memref<1x5xf32>,
  %s: memref<4x8xf32, strided<[16, 1]>>) {
BODY
  return
}
"""
SLIP = re.compile(r"~([^~]*)~([^~]*)~")


def variants(case):
    text = case[4:] if case.startswith("top ") else FUNCTION.replace("BODY", case)
    return SLIP.sub(r"\1", text), SLIP.sub(r"\2", text)


CASES = [
    (code, *variants(case))
    for name in ("rules.txt", "target_rules.txt")
    for code, case in re.findall(r"(?m)^([a-z-]+): (.*(?:\n  .*)*)", Path(__file__).with_name(name).read_text())
]


def findings(text):
    checked = document(text)
    return sorted(checked.findings(checked.parts[0]), key=lambda finding: checked.span_of(finding.place))


def summary(text):
    return [(finding.severity, finding.code) for finding in findings(text)]


def in_function(body):
    return FUNCTION.replace("BODY", body)


@pytest.mark.parametrize(("code", "right", "wrong"), CASES, ids=[case[0] for case in CASES])
def test_one_slip_gives_one_error(code, right, wrong):
    assert summary(right) == []
    assert summary(wrong) == [("error", code)]


def rejected_by_mlir(texts):
    """The indices of the texts that mlir-opt rejects, from one run."""
    length = max(text.count("\n") for text in texts) + 1
    source = "".join(text + "\n" * (length - text.count("\n")) + "// -----\n" for text in texts)
    complaints = run_mlir_opt(source, "--split-input-file").stderr.decode()
    return {(int(line) - 1) // (length + 1) for line in re.findall(r"(?m)^<stdin>:(\d+):\d+: error:", complaints)}


def test_mlir_accepts_every_right_text():
    assert [CASES[index][1] for index in rejected_by_mlir([right for _, right, _ in CASES])] == []


def test_mlir_rejects_every_wrong_text():
    rejected = rejected_by_mlir([wrong for _, _, wrong in CASES])
    assert [wrong for index, (_, _, wrong) in enumerate(CASES) if index not in rejected] == []


SLICE = "%x = tensor.extract_slice %t[0, 0] [4, %k] [1, 1] : tensor<4x8xf32> to tensor<4x?xf32>"
DOUBTS = [
    (f"%k = arith.constant -1 : index {SLICE}", "warning", "negative-size"),
    (f"%k = arith.constant 9 : index {SLICE}", "warning", "out-of-bounds"),
    ("%k = arith.constant -1 : index %x = memref.alloc(%k) : memref<?xf32>", "warning", "negative-size"),
    ("%k = arith.constant 0 : index scf.for %j = %n to %n step %k { }", "warning", "invalid-step"),
    ("scf.forall (%j) = (0) to (4) step (0) { }", "warning", "invalid-step"),
    ("%x = tensor.extract_slice %t[0, 0] [4, 2] [1, 0] : tensor<4x8xf32> to tensor<4x2xf32>", "hint", "zero-stride"),
    ('%x = "arith.addi"(%i, %i) <{nope}> : (i32, i32) -> i32', "warning", "unknown-property"),
]


@pytest.mark.parametrize(("body", "severity", "code"), DOUBTS)
def test_a_fault_that_mlir_accepts_is_no_error(body, severity, code):
    assert summary(in_function(body)) == [(severity, code)]


def test_mlir_accepts_the_doubtful_texts():
    assert rejected_by_mlir([in_function(body) for body, _, _ in DOUBTS]) == set()


@pytest.mark.parametrize(
    "text",
    [
        "func.func @f() -> i32 {\n  %x = acme.make 1 of i32\n  return %x : i32\n}",
        "func.func @f() {\n  acme.finish %ghost\n}",
        "acme.func @g()\nfunc.func @f() {\n  call @g() : () -> ()\n  call @h() : () -> ()\n  return\n}",
        "acme.func @g(%a: i32) {\n  func.return %a : i32\n}",
        "func.func @f(%a: f32) {\n  acme.scope (%a: i32) {\n    %x = arith.addi %a, %a : i32\n  }\n  return\n}",
        "func.func @f(%n: index) {\n  %x = scf.for %i = %n to %n step %n iter_args(%a = %n) -> index {\n"
        "    acme.yield %a\n  }\n  return\n}",
        "func.func @f(%a: !acme.number) {\n  %x = arith.addf %a, %a : !acme.number\n  return\n}",
        "func.func @f(%a: !acme.list<1, 2>) -> !acme.list<1,2> {\n  return %a : !acme.list<1,2>\n}",
        "func.func @f() {\n  scf.forall (%i) in (2) { } {mapping = [#acme.lane]}\n  return\n}",
        "func.func @f(%m: memref<4xf32>) {\n  affine.for %i = 0 to 4 {\n"
        '    %c = "test.constant"() {value = 1 : index} : () -> index\n'
        "    %x = affine.load %m[%c] : memref<4xf32>\n  }\n  return\n}",
        '"transform.acme.tile"() : () -> ()\ntransform.acme.fuse twice',
    ],
)
def test_what_depends_on_an_unknown_dialect_raises_no_error(text):
    assert {severity for severity, _ in summary(text)} <= {"hint"}


def test_each_unknown_dialect_gets_one_hint_on_its_first_op():
    text = "module {\n" + "  acme.first\n  other.op\n" + "  acme.later\n" * 40 + "}\n"
    hints = findings(text)
    assert [(hint.code, hint.place.item.name) for hint in hints] == [
        ("unknown-dialect", "acme.first"),
        ("unknown-dialect", "other.op"),
    ]
    assert "irls dialect import" in hints[0].message


def test_an_isolation_error_names_the_value_and_the_op_and_points_at_both():
    text = "%a = arith.constant 1 : i32\nfunc.func @f() -> i32 {\n  return %a : i32\n}"
    checked = document(text)
    [found] = [checked.diagnostic(finding) for finding in checked.findings(checked.parts[0])]
    assert found.message == "`%a` is defined outside `func.func`, which is isolated from above"
    assert (found.span.start, found.span.end) == (text.rindex("%a"), text.rindex("%a") + 2)
    assert [note.span.start for note in found.notes] == [0, text.index("func.func")]


def test_a_mismatch_points_at_the_use_that_is_wrong():
    text = in_function('"a.b"(%i, %i, %i) : (i32, i32, f32) -> ()')
    checked = document(text)
    [finding] = checked.findings(checked.parts[0])
    assert checked.span_of(finding.place).start == text.rindex("%i")


def test_the_manual_lists_every_code():
    manual = (Path(__file__).parents[2] / "docs" / "diagnostics.md").read_text()
    assert [
        code for code in {case[0] for case in CASES} | {case[2] for case in DOUBTS} if f"`{code}`" not in manual
    ] == []
