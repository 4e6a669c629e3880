"""Files as people save them, opened in an editor."""

import json
import os
import sys

import pytest

from support.lsp_client import MARKDOWN, Client, position
from support.outside import mlir_opt

TEXT = """\
// note
func.func @"fé\N{ROCKET}"(%a: i32) -> i32 {
  %b = arith.addi %a, %a : i32 loc("x":1:1)
  return %b : i32
}
"""
SAVED = {
    "crlf": TEXT.replace("\n", "\r\n"),
    "byte order mark": "\ufeff" + TEXT,
    "tabs": TEXT.replace("  ", "\t\t"),
    "no final newline": TEXT.rstrip(),
    "latin-1 comment": TEXT.replace("note", "caf\udce9"),
    "half an emoji in a comment": TEXT.replace("note", "\ud83d"),
    "long line": TEXT.replace("note", "x" * 5_000_000),
}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return tmp_path_factory.mktemp("wörk space")


@pytest.fixture(scope="module")
def client(root):
    with Client() as client:
        yield client.initialize(root, MARKDOWN | {"general": {"positionEncodings": ["utf-8"]}})


def open_bytes(client, uri, data):
    """As Neovim does: the buffer's bytes go into the message as they are."""
    client.versions[uri] = 1
    document = {"uri": uri, "languageId": "mlir", "version": 1, "text": data.decode("latin-1")}
    message = {"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": {"textDocument": document}}
    client.send_bytes(json.dumps(message, ensure_ascii=False).encode("latin-1"))
    return uri


@pytest.mark.parametrize("how", SAVED)
def test_file_gives_the_ir_of_a_clean_one(client, how):
    uri = client.open("untitled:saved", SAVED[how])
    assert client.diagnostics(uri) == []
    assert "bytecode value #1" in client.hover(uri, position(2, 3))
    assert mlir_opt(client.bytecode(uri)) == mlir_opt(TEXT)


def test_empty_file_is_an_empty_module(client):
    uri = client.open("untitled:%3Cstdin%3E", "")
    assert client.diagnostics(uri) == []
    assert client.hover(uri, position(0, 0)) is None
    assert client.bytecode(uri) == mlir_opt("", "--emit-bytecode")


def test_half_an_emoji_in_a_string_counts_as_what_would_be_saved(client):
    text = '"demo.a"() {s = "\ud83d"} : () -> ()'
    uri = client.open("untitled:%3Cstdin%3E", text)
    assert client.bytecode(uri) == mlir_opt(text.replace("\ud83d", "\ufffd"), "--emit-bytecode")


def test_bytes_that_are_not_utf8_are_kept_and_take_one_column(client):
    data = b'%a = "demo.a"() {s = "caf\xe9"} : () -> i32 // \xe9\n'
    uri = open_bytes(client, "untitled:%3Cstdin%3E", data)
    column = data.index(b"i32")
    client.edit(uri, (0, column), (0, column + 3), "f16")
    assert client.bytecode(uri) == mlir_opt(data.replace(b"i32", b"f16"), "--emit-bytecode")


def test_bytes_that_are_not_utf8_never_reach_the_client(client):
    """Neovim refuses a message with a lone surrogate."""
    data = b'func.func @"\xe9"() {\n  call @"\xe9"() : () -> ()\n  call @"\\E8"() : () -> ()\n  return\n}\n\xe9\n'
    uri = open_bytes(client, "untitled:bytes", data)
    everything = {"start": position(0, 0), "end": position(6, 0)}
    replies = [client.diagnostics(uri), client.request("workspace/symbol", {"query": ""})]
    replies += [client.ask(f"textDocument/{name}", uri) for name in ("documentSymbol", "codeLens")]
    replies.append(client.ask("textDocument/inlayHint", uri, range=everything))
    for where in (position(0, 2), position(0, 12), position(1, 4), position(1, 8), position(2, 9), position(5, 0)):
        for name in ("hover", "completion", "signatureHelp", "prepareCallHierarchy"):
            replies.append(client.at(f"textDocument/{name}", uri, where))
        replies.append(client.at("irls/inspect", uri, where))
        here = {"start": where, "end": where}
        replies.append(client.ask("textDocument/codeAction", uri, range=here, context={"diagnostics": []}))
    client.edit(uri, (5, 0), (6, 0), "")
    client.edit(uri, (2, 0), (3, 0), "")
    replies += [client.ask(f"irls/{name}", uri) for name in ("sizeRows", "genericForm")]
    texts = [json.dumps(reply, ensure_ascii=False) for reply in replies]
    assert [text for text in texts if "\udce9" in text or "\udce8" in text] == []


def test_names_reach_the_client_with_emoji_and_backslashes_intact(client):
    uri = open_bytes(client, "untitled:names", 'func.func private @"\N{SNAKE}\\\\udce9'.encode() + b'\xe9"()')
    (symbol,) = client.ask("textDocument/documentSymbol", uri)
    assert symbol["name"] == "@\N{SNAKE}\\udce9\\E9"


@pytest.mark.parametrize(
    ("uri", "name"),
    [
        ("file://server/share/unc.mlir", "unc.mlir"),
        ("file:///C:/My%20Files/a%20b.mlir", "a b.mlir"),
        ("vscode-vfs://github/me/project/remote.mlir", "remote.mlir"),
        ("git:/project/old.mlir?%7B%22ref%22%3A%22HEAD%22%7D", "old.mlir"),
    ],
)
def test_document_from_elsewhere_works_and_goes_by_its_last_name(client, uri, name):
    assert f'loc("{name}":4:3)' in mlir_opt(client.bytecode(client.open(uri, TEXT)), "--mlir-print-debuginfo").decode()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems' file names are always Unicode")
@pytest.mark.parametrize("name", ["é #1 100%.mlir".encode(), b"caf\xe9.mlir"])
def test_source_name_has_the_bytes_of_the_files_name(client, root, name):
    assert b"\0%b\0" % name in client.bytecode(client.open((root / os.fsdecode(name)).as_uri(), TEXT))
