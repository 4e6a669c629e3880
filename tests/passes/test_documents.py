"""Logs as people have them, opened as documents."""

import pytest

from irls.base.job import finish
from irls.ide.cursor import cursor_at
from irls.ide.diagnostics.diagnostics import diagnostics
from irls.ide.diagnostics.logs import read_distinct_dumps
from irls.ide.display.outline import outline
from irls.ide.formatting import format_edits
from irls.ide.navigation.links import links, target_at
from irls.specs.registry import load_registry
from irls.workspace.document import Document
from passes.logs import AFTER, SOURCE, dump, line_of, make_log
from support.documents import document, replace
from support.outside import run_mlir_opt, shared
from support.snapshot import snapshot

FUNCTION = "func.func @f(%a: i32) -> i32 {\n  %0 = arith.muli %a, %a : i32\n  return %0 : i32\n}\n"
CRASH = "PLEASE submit a bug report.\nStack dump:\n0.\tProgram arguments: my-opt\n #0 0x5 f(int) (/bin/my-opt+0x1)\n"


def shown(text):
    opened = document(text)
    return [(opened.buffer.line_of(found.span.start) + 1, found.code) for found in diagnostics(opened)]


def navigates(text, use):
    value = cursor_at(document(text), text.rindex(use) + len(use) - 1).value
    return value is not None and value.owner is not None


@pytest.mark.parametrize(
    ("case", "codes"),
    [
        ("after_diagnostics", []),
        ("cut_off", ["cut-off"]),
        ("mixed_scope", []),
        ("old_headers", []),
        ("pretty_locations", []),
        ("unknown_value", ["broken-ir"] * 3),
    ],
)
def test_cases(case, codes):
    found = diagnostics(document(shared(f"corpus/cases/log_{case}.mlir").read_text()))
    assert [each.code for each in found if each.code != "unknown-dialect"] == codes


@pytest.mark.parametrize(
    "noise",
    [
        "a.mlir:2:3: error: 'arith.muli' op is odd\n  %0 = arith.muli %b, %b : i32\n       ^\n",
        "a.mlir:1:1: error: odd\nfunc.func @f(%a: i32) -> i32 {\n^\n",
        'a.mlir:1:1: error: odd\na.mlir:1:1: note: see current operation: \n"t.f"() ({\n^b:\n  "t.u"(%x)\n})\n',
        'a.mlir:1:1: error: odd\na.mlir:1:1: note: see current operation: "t.f"() ({\n  "t.u"(%x)\n}) : () -> ()\n',
        "\x1b[1ma.mlir:2:3: \x1b[0m\x1b[0;1;31merror: \x1b[0m\x1b[1modd\n\x1b[0m  %0 = t.u\n\x1b[0;1;32m  ^\n\x1b[0m",
        'loc("k.py":1:0): error: odd\nTraceback (most recent call last):\n  File "k.py", line 1\nRuntimeError: no\n',
        "[3/9] Generating a.vmfb\nFAILED: a.vmfb\nmy-opt: A.cpp:2: void f(): Assertion `x' failed.\n" + CRASH,
    ],
    ids=["excerpt", "outer excerpt", "note", "note on one line", "colour", "python", "build"],
)
def test_output_around_the_ir_hides_no_slip_in_it(noise):
    for text in (noise + FUNCTION + noise, noise + dump("A", FUNCTION) + noise + dump("B", FUNCTION) + noise):
        assert shown(text) == shown(text.replace("\n", "\r\n")) == []
        assert navigates(text, "return %0")
        slip = text.replace("return %0", "return %1", 1)
        assert shown(slip) == [(line_of(slip, "return %1"), "undefined-value")]
        assert finish(format_edits(document(text.rstrip() + "\n"))) == []


@pytest.mark.parametrize("comment", ["", "// a.mlir:1:2: error: quoted\n", "// CHECK: <<NULL TYPE>>\n"])
def test_an_ordinary_file_with_a_slip_gets_its_error(comment):
    assert shown(comment + "oops\n" + FUNCTION) != []
    assert shown(comment + FUNCTION + "Aborted\n") != []


def test_a_crash_reproducer_among_diagnostics(tmp_path):
    flags = [
        "--pass-pipeline=builtin.module(transform-interpreter)",
        f"--mlir-pass-pipeline-crash-reproducer={tmp_path / 'r'}",
    ]
    errors = run_mlir_opt(SOURCE, *flags).stderr.decode()
    text = errors + (tmp_path / "r").read_text() + errors
    assert "mlir_reproducer" in text and "error: " in text
    assert shown(text) == []


def test_a_dump_cut_off_anywhere_has_one_finding():
    whole = dump("A", FUNCTION) + dump("B", FUNCTION)
    for end in range(whole.rindex("{") + 1, whole.rindex("}"), 7):
        for text in (whole[:end], whole[:end] + "\n" + CRASH):
            assert [code for _, code in shown(text)] == ["cut-off"], text
    assert navigates(whole[: whole.rindex("return")] + "\n" + CRASH, "muli %a")


def test_a_newer_header_makes_hints_of_what_the_shipped_release_would_refuse():
    text = dump("A", FUNCTION.replace("%a, %a", "%a, %a exact").replace("return %0", "return %x"))

    def errors(log):
        return [found.code for found in diagnostics(document(log)) if found.severity == "error"]

    assert errors(text) == ["syntax", "undefined-value"]
    assert errors(text.replace("A (a)", "APass: a")) == ["undefined-value"]


def test_a_dump_that_another_interrupts():
    assert shown(dump("A", FUNCTION)[:-30] + dump("A", FUNCTION)) == [(3, "interleaved")]


def test_pretty_locations_of_every_kind(tmp_path):
    (tmp_path / "k.py").touch()
    source = """
    func.func @f(%a: i32 loc("x"), %b: i1 loc(unknown)) -> i32 {
      %0 = arith.muli %a, %a : i32 loc(callsite("g"("k.py":3:4) at callsite("k.py":7:8 at "h"("k.py":9:1 to :5))))
      %1 = arith.muli %0, %0 : i32 loc(fused<"why">["k.py":1:2, "n"])
      cf.assert %b, "must hold" loc("name")
      %2 = "t.op"() {a = ["x", "y"]} : () -> tensor<2xf32> loc("n")
      return %1 : i32 loc(unknown)
    }"""
    flags = [AFTER, "--mlir-print-debuginfo", "--mlir-pretty-debuginfo"]
    text = make_log(*flags, source=source, pipeline="builtin.module(symbol-dce,func.func(cse))")
    opened = document(text)
    assert [found.message for found in diagnostics(opened) if found.severity != "hint"] == []
    assert [entry.detail for entry in finish(outline(opened))] == ["7 ops", "unchanged"]
    assert navigates(text, "return %1")
    places = {(link.target.line, link.target.column) for link in finish(links(opened, [tmp_path]))}
    assert places == {(3, 4), (7, 8), (9, 1), (1, 2)}
    assert target_at(opened, text.rindex("k.py:7:8") + 1, [tmp_path]).line == 7


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("IR Dump After B", "IR Dum After B"),
        ("return %0", "return <<NULL VALUE>>"),
        ("}\n", "}\nninja: stopped\n"),
        ("}\n", "\n"),
        ("muli", "addi"),
    ],
)
def test_an_edited_log_equals_a_fresh_one(old, new):
    opened = document(dump("A", FUNCTION) + dump("B", FUNCTION))
    for change in ((old, new), (new, old)):
        replace(opened, *change)
        finish(opened.settle())
        assert snapshot(opened) == snapshot(document(opened.buffer.text()))


def lazy(text):
    opened = Document(text, load_registry())
    opened.lazy_length = 0
    finish(opened.settle())
    return opened


def test_a_dump_is_parsed_when_it_is_asked_for_or_edited():
    text = "".join(dump(name, FUNCTION) for name in ("A", "B", "C", "D Failed"))
    opened = lazy(text)
    assert [entry.detail for entry in finish(outline(opened))] == ["3 ops", *["unchanged"] * 3]
    assert opened.fresh_parses == 1
    finish(opened.read(opened.parts[2:3]))
    replace(opened, "return %0", "return %x")
    finish(opened.settle())
    assert [part.is_read for part in opened.parts] == [True, False, True, True]
    assert [found.code for found in diagnostics(opened)] == ["undefined-value"]


def test_checking_parses_equal_text_once_but_reports_every_fault():
    broken = FUNCTION.replace("return %0", "return %x")
    opened = lazy(dump("A", FUNCTION) * 9 + dump("B", broken) * 2)
    finish(read_distinct_dumps(opened))
    assert opened.fresh_parses == 3
    assert [found.code for found in diagnostics(opened)] == ["undefined-value"] * 2
