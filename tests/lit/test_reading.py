"""What the editor makes of a test's RUN lines, expectations and CHECK lines, with nothing run."""

from pathlib import Path

import pytest

from irls.base.diagnostic import Span
from irls.base.job import finish
from irls.ide.actions.actions import code_actions
from irls.ide.completion.completion import complete
from irls.ide.diagnostics.diagnostics import diagnostics
from irls.ide.edits import apply_edits
from irls.ide.formatting import format_edits
from irls.ide.navigation.rename import rename
from irls.workspace.judge import Judge
from support.documents import document, marked, replace
from support.lit_tests import passes_in_a_shell
from support.outside import program
from support.snapshot import snapshot

F = "func.func private @f()\n"
UNDEFINED = "func.func @g() -> i32 {\n  return %gone : i32\n}\n"
MISMATCH = "func.func @g(%a: i32) -> f32 {\n  return %a : i32\n}\n"
UNVERIFIED = "--mlir-very-unsafe-disable-verifier-on-parsing --verify-each=0"
SECTIONS = "// RUN: split-file %s %t\n// RUN: mlir-opt %t/a.mlir\n"
SECTIONS += f"//--- a.mlir\n{F}//--- b.mlir\n{F}//--- c.py\nif  x :\n   y\n"


def shown(text, tool=None):
    doc = document(text)
    judge = tool and Judge(Path(program(tool)), "a.mlir")
    for part in doc.parts if judge else ():
        finish(judge.verdict(doc, part))
    found = [one for one in diagnostics(doc, judge) if one.severity != "hint" and one.code != "unknown-dialect"]
    return [(doc.buffer.line_of(one.span.start) + 1, one.code) for one in found]


def fixed(text, title):
    doc, offset = marked(text)
    actions = finish(code_actions(doc, Span(offset, offset)))
    return apply_edits(doc.buffer.text(), next(action.edits for action in actions if action.title.startswith(title)))


@pytest.mark.parametrize(
    ("text", "passes"),
    [
        ("// RUN: mlir-opt %s\n#a = 1\n// -----\nmodule attributes {t.a = #a} {}\n", True),
        (f"// RUN: mlir-opt %s\n{F}// -----\n{F}", False),
        (f"// RUN: mlir-opt %s -split-input-file\n{F}// -----\n{F}", True),
        (f'// RUN: mlir-opt %s --split-input-file="// =""=NEXT"\n{F}// ==NEXT\n{F}', True),
        (f'// RUN: mlir-opt %s --split-input-file="// =""=NEXT"\n{F}// -----\n{F}', False),
        (SECTIONS, True),
        (SECTIONS.replace("//--- b.mlir\n", ""), False),
        (SECTIONS.replace("mlir-opt", "not mlir-opt").replace("//--- b.mlir\n", ""), True),
        ("// RUN: not mlir-opt %s\n" + UNDEFINED, True),
        ("// RUN: cat %s | not mlir-opt\n" + UNDEFINED, True),
        ("// RUN: not mlir-opt %s --cse\n// RUN: mlir-opt %s\n" + UNDEFINED, False),
        ("// RUN: mlir-opt %s | not FileCheck %s\n" + UNDEFINED, False),
        ("// RUN: mlir-opt %s --verify-diagnostics=only-expected\n" + UNDEFINED, True),
        (f"// RUN: mlir-opt %s {UNVERIFIED}\n" + MISMATCH, True),
        (f"// RUN: mlir-opt %s {UNVERIFIED}\n" + UNDEFINED, False),
        ("// RUN: mlir-opt %s -verify-diagnostics\n// expected-error @+2 {{undeclared}}\n" + UNDEFINED, True),
        ("// RUN: mlir-opt %s -verify-diagnostics\n// expected-error @+2 {{undeclared}} so\n" + UNDEFINED, False),
        ("// RUN: mlir-opt %s\n// expected-error @+2 {{undeclared}}\n" + UNDEFINED, False),
        ('// RUN: mlir-opt %s -verify-diagnostics\n// expected-error @+1 {{unregistered}}\n"a.b"() : () -> ()\n', True),
    ],
)
def test_a_test_is_quiet_if_and_only_if_it_passes(text, passes, tmp_path):
    (tmp_path / "a.mlir").write_text(text)
    assert passes_in_a_shell(tmp_path / "a.mlir") == passes
    assert (shown(text) == []) == passes
    assert (shown(text, "mlir-opt-22") == []) == passes


@pytest.mark.parametrize(
    "run",
    [
        "",
        "// RUN: %acme_opt %s\n",
        "// RUN: ROUNDTRIP\n",
        "// DEFINE: %{f} = -split-input-file\n// RUN: a-opt %s %{f}\n",
    ],
)
def test_a_file_splits_unless_its_run_lines_show_that_it_does_not(run):
    assert shown(f"{run}{F}// -----\n{F}") == []


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (f"// RUN: mlir-opt %s\n{F}// -----\n{F}", "%s", "%s -split-input-file"),
        (f"// RUN: mlir-opt %s\n{F}// -----\n{F}", "RUN", "RAN"),
        (f'// RUN: a-opt %s -split-input-file="// ="=A\n{F}// ==B\n{F}', "==B", "==A"),
        (SECTIONS, "c.py", "c.mlir"),
        (SECTIONS, "//--- b", "//-- b"),
    ],
)
def test_an_edit_that_changes_the_parts_leaves_what_a_fresh_parse_would(text, old, new):
    doc = document(text)
    before = [(part.start, part.section) for part in doc.parts]
    replace(doc, old, new)
    finish(doc.settle())
    fresh = document(doc.buffer.text())
    assert snapshot(doc) == snapshot(fresh) and diagnostics(doc) == diagnostics(fresh)
    assert before != [(part.start, part.section) for part in doc.parts]


def test_a_section_that_is_no_mlir_is_not_formatted():
    assert finish(format_edits(document(SECTIONS))) == []


def test_an_expectation_is_stale_only_for_a_program_whose_checks_are_known():
    text = "// RUN: mlir-opt %s -verify-diagnostics\n// expected-error @below {{never}}\n" + F
    assert shown(text) == shown(text, "mlir-opt-22") == [(2, "stale-expectation")]
    assert shown(text.replace("()", "(!acme.queue<0>)")) == []
    other = text.replace("mlir-opt", "iree-opt").replace("func.func", "util.func")
    assert shown(other) == shown(text.replace("mlir-opt", "iree-opt"), "mlir-opt-22") == []
    assert shown(other, "iree-opt") == [(2, "stale-expectation")]


def test_fixes_make_mlir_opt_see_an_expectation(tmp_path):
    verified = "// RUN: mlir-opt %s -verify-diagnostics\n"
    for text, title in [
        ("// RUN: mlir-opt %s\n" + UNDEFINED.replace("%gone", "%$0gone"), "Expect this error"),
        ("// RUN: mlir-opt %s\n// $0expected-error @+2 {{undeclared}}\n" + UNDEFINED, "Add `--verify-diagnostics`"),
        (verified + "// $0expected-error @+2 {{undeclared}} // on purpose\n" + UNDEFINED, "Move the text"),
    ]:
        (tmp_path / "a.mlir").write_text(result := fixed(text, title))
        assert passes_in_a_shell(tmp_path / "a.mlir") and shown(result) == [], result


CHECKED = "// DEFINE: %{p} = --check-prefixes=CHECK,FAST\n// RUN: mlir-opt %s | FileCheck %s %{p} -DGIVEN=1\n"


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("CHECK-NEX:", "CHECK-NEXT:"),
        ("CHECK :", "CHECK:"),
        ("CHECK_NEXT:", "CHECK-NEXT:"),
        ("CHEKC-DAG:", "CHECK-DAG:"),
        ("FAST-label:", "FAST-LABEL:"),
        ("CHECK-SAME", "CHECK-SAME:"),
    ],
)
def test_a_misspelt_directive_is_mended(written, meant):
    assert shown(f"{CHECKED}// {written} a\n") == [(3, "misspelt-directive")]
    assert fixed(f"{CHECKED}// $0{written} a\n", "Did you mean") == f"{CHECKED}// {meant} a\n"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("// SLOW-LABEL: a\n// SLOW: b", [(3, "unused-prefix")]),
        ("// CHECK-GPU: a", [(3, "unused-prefix")]),
        ("// CHECK-COUNT: a", [(3, "misspelt-directive")]),
        ("// CHECK: %[[A]]\n// CHECK: %[[A:.*]]", [(3, "undefined-variable")]),
        (
            "// FAST: %[[A:.*]] [[#N:]] [[A]]\n// CHECK: [[A]] [[#N+1]] [[GIVEN]] [[@LINE]]\n// CHECK{LITERAL}: [[B]]",
            [],
        ),
        ("// TODO: a\n// Check: it\n// CHECK that it is\n// COM: CHECK: [[A]]\n// FIXME-CHECK-NEXT: a\n// NOTE: b", []),
    ],
)
def test_slips(lines, expected):
    assert shown(CHECKED + lines) == shown((CHECKED + lines).replace("\n", "\r\n")) == expected
    assert shown("// RUN: mlir-opt %s | FileCheck %s %prefixes\n\n" + lines) == []


def offered(text):
    doc, offset = marked(CHECKED + text)
    found = finish(complete(doc, offset))
    return doc.buffer.text(found.span.start, found.span.end), [choice.label for choice in found.choices]


def test_completion():
    typed, labels = offered("// FAST-$0N")
    assert typed == "FAST-N" and {"FAST-NEXT:", "CHECK:", "RUN:"} <= set(labels)
    lines = "// CHECK: [[$M:.*]] [[OLD:.*]]\n// CHECK-LABEL: f\n// CHECK: [[A:.*]]\n// FAST: [[B:.*]]\n"
    assert offered(lines + "// CHECK: %[[$0]]") == ("", ["B", "A", "$M"])
    assert offered("// RUN: FileCheck --check-prefix=$0\n// GPU-NEXT: a") == ("", ["GPU"])
    assert offered("// some$0")[1] == []


def test_a_symbol_is_renamed_in_the_check_lines_that_mean_it():
    def text(name, other="f"):
        part = "// CHECK-LABEL: {0}(\n// FAST: call @{0}(), @f_more\n// about @f\nfunc.func private @{1}{0}()\n"
        return (
            "// RUN: a-opt %s -split-input-file\n"
            + CHECKED
            + part.format(name, "$0")
            + "// -----\n"
            + part.format(other, "")
        )

    doc, offset = marked(text("f"))
    assert apply_edits(doc.buffer.text(), finish(rename(doc, offset, "g"))) == text("g").replace("$0", "")
