"""Which passes changed anything. What each has to do is known from the program, and counts come from mlir-opt."""

import re

import pytest

from irls.base.job import finish
from irls.passes import answers
from irls.passes.extract import extract
from irls.passes.headers import DumpHeader, find_header
from irls.passes.history import History
from irls.passes.log import log_in_folder
from irls.specs.registry import load_registry
from passes.corpus_logs import history_of, judged, sample
from passes.logs import AFTER, BEFORE, PIPELINE, RUNS, SOURCE, dump, make_log
from support.outside import mlir_opt, shared

GENERIC = "--mlir-print-op-generic"


def runs(steps):
    return [(step.header.pass_name, step.subject.partition("@")[2], step.changed) for step in steps]


def changes(log):
    return [step.changed for step in history_of(log).steps]


@pytest.mark.parametrize(
    "flags",
    [
        "",
        "--mlir-print-debuginfo",
        "--mlir-print-debuginfo --mlir-pretty-debuginfo",
        "--mlir-print-local-scope",
        "--mlir-print-ir-module-scope",
        "--mlir-print-value-users --mlir-timing",
        "--mlir-print-unique-ssa-ids",
        GENERIC,
    ],
)
def test_after_dumps_alone_tell_what_changed(flags):
    history = history_of(make_log(AFTER, *flags.split()))
    assert runs(history.steps) == [("SymbolDCE", "", None), *RUNS]
    assert answers.warnings(history) == []
    output = mlir_opt(SOURCE, f"--pass-pipeline={PIPELINE}", GENERIC)
    assert mlir_opt(finish(extract(history.log, len(RUNS))).text, GENERIC) == output


def test_a_before_dump_is_compared_with_what_next_shows_each_function():
    unseen = [(name, symbol, None) for name, symbol, _ in RUNS[-3:]]
    assert runs(history_of(make_log(BEFORE)).steps) == [("SymbolDCE", "", True), *RUNS[:-3], *unseen]


def test_both_dumps_of_a_run_agree():
    steps = history_of(make_log(BEFORE, AFTER)).steps
    assert runs(steps[::2]) == runs(steps[1::2]) == [("SymbolDCE", "", True), *RUNS]


def test_after_change():
    history = history_of(make_log(AFTER, "--mlir-print-ir-after-change"))
    assert runs(history.steps[1:]) == [run for run in RUNS if run[2]]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda log: "\ufeff" + log.replace("\n", "\r\n").rstrip(),
        lambda log: re.sub(r"(?m)^(// -----.*)$", "[3/9] Building a.o\n\x1b[1m\\1\x1b[0m", log) + "ninja: stopped\n",
        lambda log: log.replace("\n// -----", "\na.mlir:3:1: warning: odd\nfunc.func @walk() {\n^\n// -----"),
        lambda log: re.sub(r"(?m)^ +return", "[7/9] Linking b\n\\g<0>", log),
    ],
    ids=["as saved", "build", "diagnostics", "inside a dump"],
)
def test_noise_changes_no_answer(spoil):
    assert runs(history_of(spoil(make_log(AFTER))).steps[1:]) == RUNS


def test_ops_are_counted_with_those_that_the_syntax_hides():
    source = """
    func.func @f(%a: memref<4x4xf32>, %n: index) {
      scf.for %i = %n to %n step %n { linalg.matmul ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%a : memref<4x4xf32>) }
      return
    }"""  # noqa: E501
    (step,) = history_of(make_log(AFTER, source=source, pipeline="builtin.module(symbol-dce)")).steps
    assert (step.ops.written, step.ops.total) == (5, len(re.findall(rb'"\w+\.\w+"\(', mlir_opt(source, GENERIC))))
    (unknown,) = history_of(dump("A", "acme.func @f() {\n  acme.loop {\n  }\n}")).steps
    assert (answers.record(unknown)["ops"], answers.op_counts(unknown)) == (None, "2+ ops")


TWIN = "module {\n func.func @f(%x: f32) -> f32 {\n %a = math.exp %x : f32\n %b = math.exp %x : f32\n return %b : f32\n }\n}\n"  # noqa: E501


def test_functions_of_one_name_in_two_modules_are_kept_apart():
    pipeline = "builtin.module(symbol-dce,builtin.module(func.func(cse,cse)),symbol-dce)"
    assert changes(make_log(AFTER, source=TWIN * 2, pipeline=pipeline)) == [None, True, False, True, False, False]


def test_a_module_is_compared_with_the_functions_dumped_before_it():
    assert changes(make_log(AFTER, pipeline="builtin.module(func.func(cse),convert-scf-to-cf)"))[-1] is True
    assert changes(make_log(AFTER, pipeline="builtin.module(func.func(cse),symbol-dce)"))[-1] is True
    # The log does not show whether there was more in the module.
    assert changes(make_log(AFTER, pipeline="builtin.module(func.func(cse),cse)"))[-1] is None


def test_an_alias_equals_the_short_form_that_a_function_alone_is_printed_with():
    module = "#l = #acme.layout<4>\nmodule {\n  acme.func @f() {\n    acme.use layout(#l)\n  }\n}\n"
    function = "acme.func @f() {{\n  acme.use layout({})\n}}".format
    assert changes(dump("A", module) + dump("B", function("<4>"))) == [None, False]
    assert changes(dump("A", module) + dump("B", function("#acme.tile<4>"))) == [None, True]


def test_a_failed_pass_is_compared_in_generic_form():
    custom = "func.func @f(%arg0: i32) -> i32 {\n  return %arg0 : i32\n}"
    generic = '"func.func"() <{function_type = (i32) -> i32, sym_name = "f"}> ({\n^bb0(%arg0: i32):\n  "func.return"'
    history = history_of(dump("A", custom) + dump("B Failed", generic + "() : () -> ()\n}) : () -> ()"))
    (hunk,) = finish(answers.pass_diff(history, history.steps[1])).hunks(0)
    assert hunk.lines == ['-  "func.return"(%arg0) : (i32) -> ()', '+  "func.return"() : () -> ()']
    assert changes(dump("A", custom) + dump("B Failed", generic + "(%arg0) : (i32) -> ()\n}) : () -> ()"))[1] is False


def test_a_folder_of_dumps(tmp_path):
    make_log(AFTER, f"--mlir-print-ir-tree-dir={tmp_path}")
    history = History(log_in_folder(tmp_path, load_registry()))
    finish(history.read())
    assert sorted(runs(history.steps[1:])) == sorted(RUNS)


def test_interleaved_dumps_are_pointed_out():
    f, g = "func.func private @f()", "func.func private @g()"
    ((step, message),) = answers.warnings(history_of(dump("A", f) + dump("A", g) + dump("B", f) + dump("B", g)))
    assert step.index == 2 and "--mlir-disable-threading" in message
    torn = dump("A", "func.func @f() {\n  %0 = ub.poi").rstrip() + dump("A", g)
    ((step, message),) = answers.warnings(history_of(torn))
    assert step.index == 0 and "--mlir-disable-threading" in message


def test_the_inliner_s_own_passes_are_not_taken_for_threads():
    log = make_log(AFTER, pipeline="builtin.module(symbol-dce,func.func(cse),inline)")
    assert answers.warnings(history_of(log)) == []


def test_deeply_nested_ops_of_an_unknown_dialect():
    lines = [" " * depth + "acme.region {" for depth in range(1500)]
    text = "\n".join(lines + [" " * depth + "}" for depth in reversed(range(1500))])
    assert changes(dump("A", text) * 2) == [None, False]


def test_equal_text_is_read_once():
    assert history_of(make_log(AFTER, pipeline=f"builtin.module({','.join(['symbol-dce'] * 9)})")).log.readings == 1


def test_extract_keeps_a_function_s_names_apart_from_the_module_s():
    source = '%0 = "t.a"() {d = distinct[0]<1>} : () -> i32\n' + SOURCE.replace("math.exp %x", "math.exp %x {d = distinct[1]<2>}")  # fmt: skip # noqa: E501
    log = history_of(make_log(AFTER, source=source)).log
    output = mlir_opt(source, f"--pass-pipeline={PIPELINE}", GENERIC)
    assert mlir_opt(finish(extract(log, len(log.dumps) - 1)).text, GENERIC) == output


@pytest.mark.parametrize(
    ("line", "header"),
    [
        ("// -----// IR Dump After CSE (cse) //----- //", ("After", "CSE", "cse")),
        ("// -----// IR Dump After CSE Failed (cse) //----- //", ("Failed", "CSE", "cse")),
        ("// -----// IR Dump Before CSE //----- //", ("Before", "CSE")),
        ("// *** IR Dump After CSE *** ('func' operation: @f)", ("After", "CSE", "", "", "func", "f")),
        ("*** IR Dump After CSE Failed ***", ("Failed", "CSE")),
        ("// -----// IR Dump After (anonymous namespace)::P () //----- //", ("After", "(anonymous namespace)::P")),
        ("// -----// IR Dump After P Failed: p{a=1} //----- //", ("Failed", "P", "p", "a=1", "", "", True)),
        (
            "// -----// IR Dump After a::P: p{x={1,2}  y=f(z)} ('acme.f' operation: @g) //----- //",
            ("After", "a::P", "p", "x={1,2} y=f(z)", "acme.f", "g", True),
        ),
        ("// CHECK: // -----// IR Dump After CSE (cse) //----- //", None),
        ("; *** IR Dump After InstCombinePass on f ***", None),
        ("*** IR Dump After InstCombinePass on f ***", None),
    ],
)
def test_headers(line, header):
    assert find_header(line) == (header and (0, DumpHeader(*header)))


def test_a_sample_of_the_corpus():
    tallies = [judged(path.read_bytes()) for path in sample(shared("corpus/core"), 6)]
    assert [key for tally in tallies for key in tally if key[1] == "wrong" or key == ("changed", "absent")] == []
    assert sum(tally["changed", "right"] for tally in tallies) > 25
