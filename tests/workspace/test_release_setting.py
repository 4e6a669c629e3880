"""`release` and `ignore`, on the command line and in the server."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from irls.base.codes import CODES
from irls.cli.main import run
from support.lsp_client import Client, Refused, position
from support.outside import ROOT, mlir_opt, program, run_mlir_opt
from support.tools import written_by


def function(body, arguments=""):
    return f"func.func @f({arguments}) {{\n  {body}\n  return\n}}\n"


GOOD = function("%c = arith.constant 1 : i32")
ALIGNED = function("%m = memref.alloca() alignment = 64 : memref<4xf32>\n  memref.dealloc %m : memref<4xf32>")
NEWER = {
    "syntax": ALIGNED,
    "clause at the end": function("gpu.barrier memfence [#gpu.address_space<workgroup>]"),
    "op": function("%b = arith.flush_denormals %a : f32", "%a: f32"),
    "constraint": function("%s = vector.step : vector<4xi8>"),
    "builtin type": '"t.a"() ({\n^bb0(%t: token):\n  "t.b"() : () -> ()\n}) : () -> token\n',
    "attribute in an alias": '#k = #linalg.elementwise_kind<sin>\n"t.a"() {k = #k} : () -> ()\n',
    "implied type": function("%i = affine.linearize_index [%v, %v] by (4, 8) : vector<2xindex>", "%v: vector<2xindex>"),
}


@pytest.fixture
def irls(tmp_path, monkeypatch, capfdbinary):
    monkeypatch.chdir(tmp_path)

    def call(text, command, *flags):
        Path("a.mlir").write_text(text)
        status = run([command, "a.mlir", *flags])
        output, errors = capfdbinary.readouterr()
        return status, output, errors.decode()

    return call


def found(irls, text, *flags):
    return [(item["severity"], item["code"]) for item in json.loads(irls(text, "check", "--format=json", *flags)[1])]


@pytest.mark.parametrize("name", NEWER)
def test_what_a_newer_mlir_accepts_is_a_hint_under_release(irls, name):
    assert irls(NEWER[name], "check")[0] == 1
    assert written_by("iree-opt", Path(), "a.mlir")
    assert {severity for severity, _ in found(irls, NEWER[name], "--release=newer")} == {"hint"}


def test_what_an_older_mlir_accepts_is_a_hint_under_release(irls):
    text = function("%t = bufferization.to_tensor %m : memref<4xf32>", "%m: memref<4xf32>")
    mlir_opt(text, release=19)
    assert found(irls, text) == [("error", "syntax")]
    assert found(irls, text, "--release=19") == [("hint", "syntax")]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (function("%b = arith.addi %gone, %gone : i32"), "undefined-value"),
        (function("%b = arith.addi %a, %a : i64", "%a: i32"), "type-mismatch"),
        ("!t = tensor<2xf32>\n" + function("%b = arith.negf %a : !t", "%a: f32"), "type-mismatch"),
        (function("scf.if %a {\n  }", "%a: i32"), "type-mismatch"),
        (function('"t.use"(%a) : (i64) -> ()', "%a: i32"), "type-mismatch"),
        (function("%b = arith.addi %c, %c : i32\n  %c = arith.constant 1 : i32"), "dominance"),
        (function("func.call @gone() : () -> ()"), "undefined-symbol"),
        (function('"t.a"() {k = } : () -> ()'), "syntax"),
        (GOOD + "}", "unbalanced-brace"),
    ],
)
def test_the_rules_of_the_language_stay_errors(irls, text, code):
    assert run_mlir_opt(text).returncode
    assert found(irls, text, "--release=newer") == [("error", code)]


def test_an_imported_definition_is_believed(irls):
    packs = f"--dialects={ROOT / 'tests/importer/format1'}"
    assert found(irls, '"kitchen.stir"() : () -> ()', packs, "--release=newer")[0][0] == "error"


def test_an_expected_error_is_not_called_stale_for_another_release(irls):
    text = "// RUN: mlir-opt %s -verify-diagnostics\n// expected-error @+1 {{no}}\n" + GOOD
    assert found(irls, text) == [("warning", "stale-expectation")]
    assert found(irls, text, "--release=21") == []


def test_nothing_is_encoded_for_another_release_without_a_tool(irls):
    status, output, errors = irls(GOOD, "encode", "--release=20")
    assert (status, output) == (1, b"")
    assert "`release` is 20" in errors and "`tool`" in errors


def test_a_size_under_another_release_says_whose_it_is_or_why_there_is_none(irls):
    report = json.loads(irls(GOOD, "size", "--json", "--release=20")[1])
    assert (report["total"], report["measured_for"]) == (
        len(written_by("mlir-opt-22", Path(), "a.mlir")),
        "MLIR 22.1.8",
    )
    status, _, errors = irls(ALIGNED, "size", "--release=newer")
    assert status == 1
    assert "error[refused]: irls knows only the syntax and rules of MLIR 22" in errors


def test_text_that_is_printed_for_22_says_so(irls):
    assert "warning[other-release]" in irls(GOOD, "print", "--release=19")[2]
    assert irls(GOOD, "print", "--release=19", "--ignore=other-release")[2] == ""


def test_the_tool_wins_over_release(irls):
    flags = "--release=19", f"--tool={program('iree-opt')}"
    assert found(irls, ALIGNED, *flags) == []
    assert irls(ALIGNED, "encode", *flags)[1] == written_by("iree-opt", Path(), "a.mlir")
    assert found(irls, function("%b = arith.addi %a, %a : f32", "%a: f32"), *flags) == [("error", "tool")]


def test_ignored_codes_add_up_and_do_not_fail_the_check(irls):
    text = function("mine.op\n  %b = arith.addi %gone, %gone : i32")
    Path("irls.toml").write_text('ignore = ["unknown-dialect"]')
    assert found(irls, text) == [("error", "undefined-value")]
    assert irls(text, "check", "--ignore=undefined-value") == (0, b"", "")


def test_an_ignored_error_still_says_why_nothing_is_written(irls):
    status, _, errors = irls(function("%b = arith.addi %gone, %gone : i32"), "encode", "--ignore=undefined-value")
    assert status == 1
    assert "`%gone` is not defined" in errors


def test_a_code_that_does_not_exist_is_reported(irls):
    errors = irls(GOOD, "check", "--ignore=unknwon-op")[2]
    assert "`unknwon-op`, which is no diagnostic code; did you mean `unknown-op`?" in errors


def test_every_code_in_the_docs_can_be_ignored():
    """Those of size.md name advice, which is no diagnostic."""
    pages = "\n".join(path.read_text() for path in sorted((ROOT / "docs").glob("*.md")) if path.stem != "size")
    rows = [
        row
        for table in re.findall(r"(?m)^\| (?:Code|Warning) \|.*\n((?:\|.*\n)+)", pages)
        for row in table.splitlines()
    ]
    documented = {code for row in rows for code in re.findall(r"`([a-z-]+)`", row.split("|")[1])}
    assert len(documented) > 60
    assert documented - CODES == set(), "add them to irls/base/codes.py"


def release_fixes(client, uri):
    line = {"start": position(1, 0), "end": position(1, 0)}
    actions = client.ask("textDocument/codeAction", uri, range=line, context={"diagnostics": []})
    commands = [action["command"] for action in actions if "`release" in action["title"]]
    return [{"command": command["command"], "arguments": command["arguments"]} for command in commands]


def test_the_quick_fix_sets_release_and_the_op_still_navigates(tmp_path):
    with Client().initialize(tmp_path) as client:
        uri = client.open((tmp_path / "tests" / "a.mlir").as_uri(), ALIGNED)
        assert [item["severity"] for item in client.diagnostics(uri)] == [1]
        client.request("workspace/executeCommand", release_fixes(client, uri)[0])
        assert tomllib.loads((tmp_path / "irls.toml").read_text()) == {"release": "newer"}
        assert [item["severity"] for item in client.diagnostics(uri)] == [4]
        assert client.at("textDocument/definition", uri, position(2, 18))[0]["range"]["start"] == position(1, 2)
        assert release_fixes(client, uri) == []
        with pytest.raises(Refused, match="`release` is newer"):
            client.bytecode(client.open((tmp_path / "b.mlir").as_uri(), GOOD))


def test_the_quick_fix_asks_which_older_release_and_keeps_the_rest_of_the_file(tmp_path):
    (tmp_path / "irls.toml").write_bytes(b'# ours\r\nignore = ["unknown-dialect"] # for now')
    with Client().initialize(tmp_path) as client:
        client.answer = "20"
        uri = client.open((tmp_path / "a.mlir").as_uri(), ALIGNED + "mine.op\n")
        assert [item["code"] for item in client.diagnostics(uri)] == ["syntax"]
        client.request("workspace/executeCommand", release_fixes(client, uri)[1])
        assert [item["severity"] for item in client.diagnostics(uri)] == [4]
        expected = b'# ours\r\nignore = ["unknown-dialect"] # for now\r\nrelease = 20\r\n'
        assert (tmp_path / "irls.toml").read_bytes() == expected
        with pytest.raises(Refused, match="takes the URI of an open file"):
            client.request("workspace/executeCommand", {"command": "irls.setRelease", "arguments": [uri, "18"]})
