"""`irls run`. The lines that it must blame follow from the texts."""

import json
import os
import time
from pathlib import Path

import pytest

from irls.cli.main import run
from support.lit_tests import BROKEN, FOLDING, llvm_programs
from support.outside import program
from support.tools import script

WRONG = "func.func @f() -> i32 {\n  return %gone : i32\n}\n"


def blamed(irls, text, **options):
    status, output, _ = irls("run", text, "--format", "json", **options)
    found = [(one["line"], one["code"]) for one in json.loads(output)]
    assert status == bool(found)
    return found


def test_a_pass_says_which_filecheck_ran(irls):
    assert irls("run", FOLDING)[:2] == (0, f"PASS: a.mlir (checked by {llvm_programs() / 'FileCheck'})\n")


def test_a_failure_lands_on_its_check_line_with_the_output(irls):
    status, output, _ = irls("run", BROKEN, "--output", "out.mlir")
    assert status == 1 and output.startswith("a.mlir:14:4: error[check-failed]")
    line = Path("out.mlir").read_text().splitlines().index("    %0 = arith.muli %arg0, %arg1 : i32") + 1
    assert f"nearest is output line {line}: `%0 = arith.muli" in output


def test_a_part_runs_alone_and_keeps_its_line_numbers(irls):
    assert blamed(irls, BROKEN, line=5) == []
    assert blamed(irls, BROKEN, line=16) == [(14, "check-failed")]


def test_a_part_need_not_use_every_prefix(irls):
    runs = "// RUN: mlir-opt %s --split-input-file | FileCheck %s --check-prefixes=CHECK,A\n"
    runs += "// RUN: mlir-opt %s --split-input-file | FileCheck %s --check-prefix=A\n"
    assert blamed(irls, runs + "// A: module\n// -----\n// CHECK: @g\nfunc.func private @g()\n", line=5) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("// RUN: mlir-opt < %s | FileCheck %s\n// CHECK: f\n" + WRONG, [(4, "run-failed")]),
        ("// RUN: mlir-opt %s -verify-diagnostics\n// expected-error {{x}}\n", [(2, "expectation-failed")]),
        ("// RUN: not mlir-opt %s 2>&1 | FileCheck %s\n// CHECK: undeclared\n" + WRONG, []),
        ("// RUN: true\n// RUN: not mlir-opt %s\n", [(2, "run-failed")]),
        ("// RUN: mlir-opt %s -o %t\n// RUN: FileCheck %s --input-file %t\n// CHECK: no\n", [(3, "check-failed")]),
        ("// DEFINE: %{a} = FileCheck %s \\\n// DEFINE: -check-prefix=A\n// RUN: echo b | %{a}\n// A: b", []),
        ("// RUN: echo a b | FileCheck %s --implicit-check-not=b\n// CHECK: a", [(1, "check-failed")]),
        ("// XFAIL: *\n// RUN: false\n", []),
        ("// RUN: true\n// XFAIL: *\n", [(2, "run-failed")]),
        ("// REQUIRES: a-gpu\n// RUN: false\n", []),
        ("// RUN: echo 'a\n", [(1, "run-failed")]),
        ("\ufeff" + BROKEN.replace("\n", "\r\n").rstrip(), [(14, "check-failed")]),
    ],
)
def test_verdicts(irls, text, expected):
    assert blamed(irls, text) == expected


def test_what_is_missing_is_named(irls):
    assert "[missing-program]: the program `acme-opt` is not" in irls("run", "// RUN: acme-opt %s | FileCheck %s")[1]
    assert "no substitution is defined for `%shlibdir`;" in irls("run", "// RUN: mlir-opt %s %shlibdir/a.so")[1]
    assert irls("run", "module {}")[:2] == (1, "a.mlir: error[input]: this file has no RUN line\n")
    assert "has no line 99" in irls("run", FOLDING, line=99)[1]


def test_the_package_stands_in_for_filecheck(irls, tmp_path, monkeypatch):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/mlir-opt").symlink_to(program("mlir-opt-22"))
    llvm_programs()
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    status, output, _ = irls("run", BROKEN, llvm=False)
    assert status == 1 and output.startswith("a.mlir:14:4: ") and "(checked by the `filecheck` package)" in output
    assert "`%0 = arith.muli" in output
    assert (
        "has no `--implicit-check-not`"
        in irls("run", FOLDING.replace("k %s", "k %s --implicit-check-not=x"), llvm=False)[1]
    )


def test_an_odd_path_is_one_argument(irls, tmp_path):
    folder = "a b;touch made $(touch made) '%t*"
    text = "// RUN: sh -c 'cat %s' | mlir-opt && mlir-opt \"%S/in.mlir\" -o %t && cat %{S:real}/in.mlir\n"
    (tmp_path / folder).mkdir()
    (tmp_path / folder / "in.mlir").write_text("module {}")
    assert blamed(irls, text, name=f'{folder}/`touch made` & ".mlir') == []
    assert list(tmp_path.rglob("made")) == []


def test_the_site_configuration_of_a_build_applies(irls, tmp_path):
    (tmp_path / ".git").mkdir()
    for folder in ("acme/test/sub", "build/test", "build/tools/acme/test"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "build/test/lit.site.cfg.py").write_text("config.test_source_root = '/elsewhere'")
    site = tmp_path / "build/tools/acme/test/lit.site.cfg.py"
    site.write_text(f"config.word = 'hello'\nlit_config.load_config(config, '{tmp_path}/acme/test/lit.cfg.py')")
    (tmp_path / "acme/test/lit.cfg.py").write_text(
        "import os, lit.formats\nconfig.test_format = lit.formats.ShTest(True)\nlit_config.maxIndividualTestTime = 5\n"
        "config.test_source_root = os.path.dirname(__file__)\nconfig.substitutions.append(('%word', config.word))"
    )
    (tmp_path / "acme/test/sub/lit.local.cfg").write_text("config.available_features.add('gpu')")
    text = "// REQUIRES: gpu\n// RUN: test $(echo %word) = hello\n// RUN: echo %word | FileCheck %s\n// CHECK: hello"
    assert irls("run", text, name="acme/test/sub/a.mlir")[1].startswith(
        f"PASS: acme/test/sub/a.mlir (configured by {site}"
    )
    site.write_text("config.nothing")
    assert "cannot be loaded (AttributeError" in irls("run", text, name="acme/test/sub/a.mlir")[2]


def test_the_tool_path_of_a_project_needs_trust(irls, tmp_path):
    script(tmp_path / "bin/acme-opt", "true")
    (tmp_path / "irls.toml").write_text('tool-path = ["bin"]')
    assert f"`irls trust {tmp_path}`" in irls("run", "// RUN: acme-opt %s", llvm=False)[1]
    assert run(["trust"]) == 0
    assert irls("run", None, llvm=False)[0] == 0


def test_the_time_limit_leaves_no_process(irls, tmp_path):
    script(tmp_path / "hang", f"echo $$ > '{tmp_path}/pid'\nexec sleep 100")
    status, output, _ = irls("run", "// RUN: true\n// RUN: %S/hang | cat\n", "--timeout", "3")
    assert status == 1 and output.startswith("a.mlir:2:4: ") and "time limit of 3 s" in output
    status_file = Path(f"/proc/{(tmp_path / 'pid').read_text().strip()}/cmdline")
    deadline = time.monotonic() + 30
    while os.path.exists(status_file) and status_file.read_bytes():
        assert time.monotonic() < deadline


def test_a_folder_runs_its_tests(irls, tmp_path):
    (tmp_path / "t/Inputs").mkdir(parents=True)
    for name, text in {"a": FOLDING, "b": BROKEN, "c": "module {}", "Inputs/d": "// RUN: false"}.items():
        (tmp_path / f"t/{name}.mlir").write_text(text)
    status, output, _ = irls("run", None, "-j1", name="t")
    verdicts = [line.partition(" (")[0] for line in output.splitlines() if line.startswith(("PASS", "FAIL"))]
    assert (status, verdicts) == (1, ["PASS: t/a.mlir", "FAIL: t/b.mlir"]) and output.endswith("1 of 2 tests failed\n")


def test_a_trace_is_a_pass_log(irls):
    assert irls("run", BROKEN.replace(" | File", " 2>&1 | File"), "--trace", "log.mlir")[0] == 1
    log = Path("log.mlir").read_text()
    assert (log.count("IR Dump Before Canonicalizer"), log.count("IR Dump After Canonicalizer")) == (2, 2)
    assert irls("run", None, "--trace", "a.mlir")[0] == 2
