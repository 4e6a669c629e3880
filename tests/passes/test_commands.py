"""`irls passes` and `irls diff`."""

import json
import subprocess
import sys

import pytest

from irls.cli.main import run
from passes.logs import AFTER, BEFORE, PIPELINE, RUNS, SOURCE, dump, line_of, make_log
from support.outside import mlir_opt, program


@pytest.fixture
def irls(tmp_path, monkeypatch, capfd):
    """Takes the text of files by their names, and gives the status and both outputs."""
    monkeypatch.chdir(tmp_path)

    def call(command, **files):
        for name, data in files.items():
            (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return run(command.split()), *capfd.readouterr()

    return call


def changed_lines(output):
    return [line[0] + line[1:].strip() for line in output.splitlines()[2:] if line[0] in "+-"]


def test_rows(irls):
    log = make_log(AFTER)
    rows = json.loads(irls("passes log --json", log=log)[1])
    # The function, its loop, the loop's yield, and seven more.
    expected = {"index": 4, "pass": "CSE", "changed": False, "ops": 10}
    assert expected == {key: rows[3][key] for key in expected}
    assert all("IR Dump" in log.splitlines()[row["line"] - 1] for row in rows)
    table = irls("passes log --changed")[1].splitlines()
    assert len(table) == 1 + sum(changed for _, _, changed in RUNS)
    assert table[1].split()[3:] == ["After", "Canonicalizer", "func.func", "@walk", "10", "→", "9", "changed"]


def test_a_pipe():
    command = [sys.executable, "-m", "irls", "passes", "-", "--json"]
    done = subprocess.run(command, input=make_log(AFTER).encode(), capture_output=True, check=True)
    assert len(json.loads(done.stdout)) == 1 + len(RUNS)


def test_renumbering_and_aliases_are_no_part_of_a_diff(irls):
    status, output, _ = irls("passes log --diff 6", log=make_log(AFTER, "--mlir-print-debuginfo"))
    assert status == 1
    assert changed_lines(output) == [
        "-%old_1 = math.exp %arg0 : f32",
        "-%1 = arith.addf %0, %old_1 : f32",
        "+%1 = arith.addf %0, %0 : f32",
    ]
    assert irls("passes log --diff 4")[:2] == (0, "")


def chain(count, extra_at=-1):
    lines, last = [], "%x"
    for number in range(count):
        if number == extra_at:
            lines.append(f"  %{len(lines)} = arith.muli {last}, {last} : i32")
            last = f"%{len(lines) - 1}"
        lines.append(f"  %{len(lines)} = arith.addi {last}, %x : i32")
        last = f"%{len(lines) - 1}"
    return "\n".join(["func.func @f(%x: i32) -> i32 {", *lines, f"  return {last} : i32", "}"])


def test_one_op_among_thousands_that_look_alike(irls):
    output = irls("passes log --diff 2", log=dump("A", chain(2000)) + dump("B", chain(2000, 700)))[1]
    assert changed_lines(output) == [
        "-%701 = arith.addi %699, %x : i32",
        "+%700 = arith.muli %699, %699 : i32",
        "+%701 = arith.addi %700, %x : i32",
    ]
    assert len(output.splitlines()) == 3 + 3 + 2 * 3


@pytest.mark.parametrize("flags", [[AFTER], [AFTER, "--mlir-print-debuginfo"], [BEFORE], [BEFORE, AFTER]])
def test_blame(irls, flags):
    log = make_log(*flags)

    def blame(needle, last=False):
        found = json.loads(irls(f"passes log --json --blame {line_of(log, needle, last)}", log=log)[1])
        return found["made"] and found["pass"], found["guess"], found["removed_by"] and found["removed_by"]["pass"]

    assert blame("cf.cond_br", last=True) == ("SCFToControlFlowPass", False, None)
    assert blame("scf.for") == (False, False, "SCFToControlFlowPass")
    assert blame("arith.addf", last=True) == (False, False, None)
    assert blame("arith.addi") == (False, False, "Canonicalizer")


def test_blame_tells_equal_ops_apart_by_location_and_else_owns_up_to_a_guess(irls):
    def function(*ops):
        return "\n".join(["func.func @f() {", *[f"  {op}" for op in ops], "  return", "}"])

    log = dump("A", function('t.op loc("a")')) + dump("B", function('t.op loc("b")', 't.op loc("a")'))
    assert "made by `B` (dump 2)\n" in irls("passes log --blame 9", log=log)[1]
    assert "already there in dump 1" in irls("passes log --blame 10")[1]
    log = dump("A", function("t.op 1")) + dump("B", function("t.op 2"))
    assert "changed by `B` (dump 2, a guess)" in irls("passes log --blame 9", log=log)[1]


def test_blame_in_a_folder(irls, tmp_path):
    make_log(AFTER, f"--mlir-print-ir-tree-dir={tmp_path / 'tree'}")
    (file,) = tmp_path.glob("tree/*/func_func_walk/*lower-affine.mlir")
    assert (
        "made by `SCFToControlFlowPass`" in irls(f"passes tree --blame {file}:{line_of(file.read_text(), 'cf.br')}")[1]
    )


def test_extract(irls, tmp_path):
    assert irls("passes log --extract 5 -o out", log=make_log(AFTER)) == (0, "", "")
    half_done = mlir_opt((tmp_path / "out").read_bytes()).decode()
    assert ("addi" in half_done, half_done.count("math.exp"), "@unused" in half_done) == (False, 2, False)
    status, output, errors = irls("passes log --extract 1", log=dump("A", "func.func private @f()"))
    assert (status, mlir_opt(output).decode().strip()) == (0, output.strip())
    assert "no dump so far shows the whole module" in errors


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("source", "no dumps"),
        ("wide", "UTF-16"),
        ("missing", "cannot read"),
        ("log --diff 0", "no dump 0; the log has 2 dumps"),
        ("log --extract 3", "no dump 3"),
        ("log --diff 1", "does not show what the pass of dump 1 was given"),
        ("log --diff 2", "cut off"),
        ("log --extract 2", "cut off"),
        ("log --blame 1", "no op on line 1"),
        ("log --blame 99", "no line 99; the last is 6"),
    ],
)
def test_refusals(irls, command, message):
    log = dump("A", "func.func private @f()") + dump("B", "func.func @f() {")
    status, output, errors = irls(f"passes {command}", source=SOURCE, log=log, wide=log.encode("utf-16"))
    assert (status, output) == (1, "")
    assert message in errors


def test_diff_of_the_same_ir_in_other_spellings(irls):
    forms = ["--mlir-print-op-generic", "--mlir-print-debuginfo", "--mlir-print-local-scope", "--emit-bytecode"]
    for form in forms:
        assert irls("diff a b", a=SOURCE, b=mlir_opt(SOURCE, form)) == (0, "", "")


def test_diff_of_text_and_bytecode(irls):
    status, output, _ = irls("diff a b --json", a=SOURCE, b=mlir_opt(SOURCE, "--symbol-dce", "--emit-bytecode"))
    found = json.loads(output)
    assert (status, found["changed"], found["removed"], found["added"]) == (1, True, 1, 0)
    assert "-  func.func private @unused()" in found["hunks"][0]["lines"]


@pytest.mark.parametrize(
    ("old", "new"),
    [("%a, %b :", "%b, %a :"), ("d0 * 2", "d0 * 3"), ("to %same", "to %n")],
)
def test_diff_sees_a_change_of_operands_or_of_an_alias(irls, old, new):
    assert len(changed_lines(irls("diff a b", a=SOURCE, b=SOURCE.replace(old, new))[1])) == 2


def test_diff_sees_a_change_in_a_resource(irls):
    text = (
        '"t.a"() {w = dense_resource<w> : tensor<64xi8>} : () -> ()\n{-# dialect_resources: {builtin: {w: "0x01000000'
    )
    assert irls("diff a b", a=text + "00" * 64 + '"}} #-}', b=text + "00" * 63 + '01"}} #-}')[0] == 1


def test_diff_of_unknown_dialects(irls):
    one = 'acme.func @f(%a: i32) {\n%x = acme.twice %a : i32 loc("a")\n// Done.\nacme.return %x\n}\n'
    other = "module {\n  acme.func @f(%0: i32) {\n    %1 = acme.twice %0  : i32\n    acme.return %1\n  }\n}\n"
    assert irls("diff a b", a=one, b=other) == (0, "", "")
    assert changed_lines(irls("diff a b", b=other.replace("return %1", "return %0"))[1]) == [
        "-acme.return %1",
        "+acme.return %0",
    ]


def test_diff_through_a_tool(irls):
    tool = program("mlir-opt-22")
    assert irls(f"diff a b --tool {tool}", a=SOURCE, b=mlir_opt(SOURCE, "--emit-bytecode")) == (0, "", "")
    assert irls(f"diff a b --tool {tool}", b=mlir_opt(SOURCE, f"--pass-pipeline={PIPELINE}"))[0] == 1


def test_diff_names_the_file_that_does_not_parse(irls):
    status, _, errors = irls("diff a b", a=SOURCE, b=SOURCE.replace("to %same", "%same"))
    assert status == 1 and "b: line 8:" in errors
