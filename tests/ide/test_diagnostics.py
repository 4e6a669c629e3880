from textwrap import dedent

import pytest

from irls.base import limits
from irls.ide.diagnostics.diagnostics import diagnostics
from support.documents import document
from support.outside import run_mlir_opt, shared


def check(text, *expected):
    """Each of `expected` is a line, counted from 1, and a severity."""
    doc = document(dedent(text).lstrip("\n"))
    found = [d for d in diagnostics(doc) if d.code != "unknown-dialect"]
    assert [(doc.buffer.line_of(d.span.start) + 1, d.severity) for d in found] == list(expected), found


WRONG_RETURN = "func.func @f(%x: i32) -> i64 {{\n{above}\n  return %x : i32 {beside}\n{below}\n}}\n"


@pytest.mark.parametrize(
    ("place", "comment"),
    [
        ("above", "// expected-error @below {{match}}"),
        ("above", "// expected-error@+1 {{match}}"),
        ("above", "// expected-error-re @+1 {{does{{.*}}match}}"),
        ("beside", "// expected-error {{match}}"),
        ("below", "// expected-error @above {{match}}"),
        ("below", "// expected-error @-1 {{match}}"),
    ],
)
def test_expectation_silences_the_error_on_its_line(place, comment):
    text = WRONG_RETURN.format(**{"above": "", "beside": "", "below": "", place: comment})
    check(text)
    assert run_mlir_opt(text, "-verify-diagnostics").returncode == 0


def test_unknown_location_silences_an_error_anywhere():
    check("// expected-error @unknown {{x}}\n" + WRONG_RETURN.format(above="", beside="", below=""))


def test_below_skips_other_expectations():
    above = "// expected-error @below {{a}}\n// expected-note @below {{b}}"
    check(WRONG_RETURN.format(above=above, beside="", below=""))


def test_expected_remark_silences_nothing():
    check(WRONG_RETURN.format(above="// expected-remark @below {{a}}", beside="", below=""), (3, "error"))


def test_expectation_covers_the_children_of_its_op():
    check("// expected-error @below {{x}}\n" + WRONG_RETURN.format(above="", beside="", below=""))


def test_other_errors_of_the_part_are_hints_and_other_parts_stand_alone():
    check(
        """
        func.func @f() -> i32 {
          // expected-error @below {{undeclared}}
          %a = arith.addi %nope, %nope : i32
          return %other : i32
        }
        // -----
        func.func @f() -> i32 {
          return %other : i32
        }
        """,
        (4, "hint"),
        (8, "error"),
    )


STALE = "func.func @f() {\n  // expected-error @below {{never}}\n  return\n}\n"


@pytest.mark.parametrize(
    "run",
    ["", "// RUN: mlir-opt %s -split-input-file -verify-diagnostics | FileCheck %s --check-prefix=A"],
)
def test_unmet_expectation_is_stale_when_nothing_but_the_verifier_runs(run):
    check(STALE + run, (2, "warning"))


@pytest.mark.parametrize(
    "run",
    [
        "// RUN: mlir-opt %s -canonicalize -verify-diagnostics",
        "// RUN: mlir-opt %s \\\n// RUN:   --pass-pipeline='builtin.module(cse)' -verify-diagnostics",
        "// RUN: mlir-translate %s -verify-diagnostics",
        "// RUN: mlir-opt %s %{passes}",
    ],
)
def test_expectation_is_not_stale_when_a_pass_may_meet_it(run):
    check(STALE + run)


def test_expectation_is_not_stale_beside_an_op_that_is_not_checked():
    check(STALE + "mine.thing 3\n")


def test_error_that_no_expectation_accounts_for_stays_an_error():
    check(STALE + WRONG_RETURN.format(above="", beside="", below="").replace("@f", "@g"), (2, "warning"), (7, "error"))


def test_case_of_an_expected_and_a_stale_error():
    check(shared("corpus/cases/expected_error.mlir").read_text(), (8, "warning"))


HEADER = "// -----// IR Dump After CSE (cse) //----- //\n"
CALLER = "func.func @f() {\n  call @elsewhere() : () -> ()\n  return\n}\n"


def test_dump_of_a_function_may_name_symbols_that_it_leaves_out():
    check(HEADER + CALLER + "\n" + HEADER + CALLER)
    check(CALLER, (2, "error"))


def test_dump_of_a_whole_module_leaves_nothing_out():
    check(HEADER + "module {\n" + CALLER + "}\n", (4, "error"))


def test_dump_may_leave_out_its_parent():
    kernel = "gpu.func @k() kernel {\n  gpu.return\n}\n"
    check(HEADER + kernel)
    check(kernel, (1, "error"))


def test_dump_keeps_its_real_errors():
    check(HEADER.replace(" (cse)", " Failed (cse)") + "func.func @f() -> i32 {\n  return %x : i32\n}\n", (3, "error"))


def test_elided_constants_and_messages_between_dumps_are_no_errors():
    constant = "%0 = arith.constant dense_resource<__elided__> : tensor<64xf32>\n"
    noise = "in.mlir:3:8: warning: unused\n  %0 = arith.addi %a, %b : i32\n       ^\n"
    check(HEADER + constant + "\n" + noise + HEADER + constant)


@pytest.mark.parametrize("flag", ["--mlir-print-debuginfo", "--mlir-print-skip-regions", "--mlir-timing"])
def test_real_log_with_the_output_after_it(flag):
    source = CALLER + "func.func private @elsewhere()\n"
    done = run_mlir_opt(source, "--pass-pipeline=builtin.module(func.func(cse),cse)", "--mlir-print-ir-after-all", flag)
    assert b"IR Dump After" in done.stderr
    check((done.stderr + done.stdout).decode())


def test_diagnostics_are_capped_and_say_so(monkeypatch):
    monkeypatch.setattr(limits, "DIAGNOSTICS_PER_FILE", 3)
    found = diagnostics(document("".join(f'"t.use"(%v{n}) : (i32) -> ()\n' for n in range(5))))
    assert [d.severity for d in found] == ["error", "error", "error", "info"]
    assert found[-1].message.startswith("2 more")


def test_an_undefined_value_is_one_error_per_function_at_its_first_use():
    function = """func.func @NAME(%c: i1) {
      scf.if %c {
      } else { "a.use"(%gone) : (i1) -> () }
      "a.use"(%gone) : (i1) -> ()
      return
    }
    """
    text = function.replace("NAME", "f") + function.replace("NAME", "g")
    check(text, (3, "error"), (9, "error"))
    doc = document(text)
    assert [doc.buffer.line_of(note.span.start) + 1 for found in diagnostics(doc) for note in found.notes] == [4, 10]
