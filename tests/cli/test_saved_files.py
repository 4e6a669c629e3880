"""Files as people and their editors save them give what a clean file gives."""

import json
from pathlib import Path

import pytest

from irls.cli.main import run
from support.lsp_client import Client, position_of
from support.outside import mlir_opt

CLEAN = """\
// Doubles a number.
#place = loc("größe.py":3:4)
!word = i32
func.func @"größe"(%a: !word) -> !word attributes {note = "日本語 🙂", w = dense_resource<w> : tensor<1xi8>} {
  %r = scf.execute_region -> !word {
    %b = arith.addi %a, %a : !word  // twice
    cf.br ^last
  ^last:
    scf.yield %b : !word
  } loc(#place)
  "lab.tap"(%r) {kind = #lab.kind<a, b>} : (!word) -> ()
  return %r : !word
}
{-#
  dialect_resources: { builtin: { w: "0x0100000007" } }
#-}
"""
# These leave every op at its line and column, so even the locations are the same.
SAME_PLACES = {
    "clean": lambda data: data,
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "mixed line ends": lambda data: data.replace(b"\n", b"\r\n", 6),
    "byte order mark": lambda data: b"\xef\xbb\xbf" + data,
    "byte order mark and crlf": lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
    "no final newline": lambda data: data.rstrip(),
    "final comment without newline": lambda data: data + b"// end",
    "trailing blanks": lambda data: data.replace(b"\n", b" \t\n"),
    "latin-1 comment": lambda data: data.replace(b"twice", "déjà vu".encode("latin-1")),
    "other line breaks in a comment": lambda data: data.replace(b"twice", "a\u2028b\x85c".encode()),
}
SAME_IR = SAME_PLACES | {
    "tabs": lambda data: data.replace(b"  ", b"\t"),
    "blank lines": lambda data: b"\n\n" + data.replace(b"\n", b"\n\n"),
    "no indentation": lambda data: b"\n".join(line.strip() for line in data.split(b"\n")),
    "one line": lambda data: b" ".join(line.partition(b"//")[0] for line in data.split(b"\n")),
    "carriage returns only": lambda data: data.replace(b"\n", b"\r"),
}


@pytest.fixture
def irls(tmp_path, monkeypatch, capfdbinary):
    monkeypatch.chdir(tmp_path)

    def call(data, *arguments, name="a.mlir"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(data)
        status = run([*arguments, name])
        output, errors = capfdbinary.readouterr()
        return status, output, errors.decode()

    return call


@pytest.fixture(scope="module")
def clean_bytes():
    return mlir_opt(CLEAN, "--emit-bytecode"), mlir_opt(CLEAN, "--emit-bytecode", "--strip-debuginfo")


@pytest.mark.parametrize("way", SAME_IR)
def test_bytes_are_those_of_the_clean_file(irls, clean_bytes, way):
    data = SAME_IR[way](CLEAN.encode())
    assert irls(data, "encode", "--strip-locations") == (0, clean_bytes[1], "")
    if way in SAME_PLACES:
        assert irls(data, "encode", "--source-name", "<stdin>") == (0, clean_bytes[0], "")


@pytest.mark.parametrize("way", SAME_PLACES)
def test_error_is_at_the_same_line_and_column(irls, way):
    data = SAME_PLACES[way](CLEAN.replace("return %r", "return %s").encode())
    found = json.loads(irls(data, "check", "--format", "json")[1])
    assert [(each["line"], each["column"]) for each in found if each["severity"] == "error"] == [(12, 10)]


@pytest.mark.parametrize("way", SAME_IR)
def test_formatting_keeps_the_ir(irls, clean_bytes, way):
    assert irls(SAME_IR[way](CLEAN.encode()), "format")[0] == 0
    assert irls(Path("a.mlir").read_bytes(), "encode", "--strip-locations")[1] == clean_bytes[1]


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf", b"\r\n", b"// nothing"])
def test_empty_file_is_an_empty_module(irls, data):
    assert irls(data, "encode", "--source-name", "<stdin>") == (0, mlir_opt("", "--emit-bytecode"), "")
    assert [irls(data, command)[0] for command in ("check", "print", "size", "dump", "format")] == [0] * 5


def test_parts_and_expectations_are_found_with_crlf(irls):
    part = b"func.func @f() {\r\n  // expected-error @+1 {{undeclared}}\r\n  return %x : i1\r\n}\r\n"
    assert irls(part + b"// -----\r\n" + part, "check") == (0, b"", "")


def test_latin_1_in_a_string_is_kept_as_its_bytes(irls):
    data = b'"lab.tap"() {s = "caf\xe9"} : () -> ()\n"lab.tap"() : () -> ()'
    assert irls(data, "encode", "--source-name", "<stdin>")[1] == mlir_opt(data, "--emit-bytecode")
    assert b'"caf\\E9"' in irls(data, "print")[1]


@pytest.mark.parametrize("name", ["my models/first try.mlir", "größe/日本語 100%.mlir"])
def test_path_becomes_the_file_name_in_locations(irls, name):
    status, data, _ = irls(CLEAN.encode(), "encode", name=name)
    assert status == 0
    assert name.encode() + b"\0" in data
    assert irls(b"?", "check", name=name)[1].startswith(f"{name}:1:1: error".encode())


@pytest.mark.parametrize("command", ["check", "print", "encode", "size", "format"])
@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_utf_16_is_named_and_left_alone(irls, encoding, command):
    status, output, errors = irls(CLEAN.encode(encoding), command)
    assert status == 1
    assert "a.mlir" in output.decode() + errors
    assert "not UTF-8" in output.decode() + errors
    assert Path("a.mlir").read_bytes() == CLEAN.encode(encoding)


def test_server_takes_any_uri_and_text_that_kept_its_byte_order_mark(tmp_path):
    text = "\ufefffunc.func @f(%a: i8) {\r\n\t%b = arith.addi %a, %a : i8\r\n\treturn %c : i8\r\n}"
    uris = [
        "untitled:Untitled-1",
        "file:///c%3A/My%20Models/a.mlir",
        "file:///C:/gr%C3%B6%C3%9Fe/a.mlir",
        (tmp_path / "outside the workspace" / "a.mlir").as_uri(),
    ]
    (tmp_path / "workspace").mkdir()
    with Client() as client:
        client.initialize(tmp_path / "workspace")
        for uri in uris:
            client.open(uri, text)
            assert {found["range"]["start"]["line"] for found in client.diagnostics(uri)} == {2}
            found = client.at("textDocument/definition", uri, position_of(text, "%a, "))
            assert uri in json.dumps(found)
            assert "i8" in client.hover(uri, position_of(text, "%b"))
