"""The server's text follows the client's, and its sizes and diagnostics follow the text and the settings."""

import pytest

from support.lsp_client import MARKDOWN, Client, Refused, position, position_of
from support.outside import mlir_opt

FUNCTION = """\
func.func @f(%a: i32) -> i32 {
  %b = arith.addi %a, %a : i32
  return %b : i32
}
"""


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return tmp_path_factory.mktemp("work space")


@pytest.fixture(scope="module")
def client(root):
    with Client() as client:
        yield client.initialize(root, MARKDOWN | {"workspace": {"configuration": True}})


def format_version(data):
    return data[4] >> 1


def test_error_comes_and_goes_with_versions(client):
    uri = client.open("untitled:Untitled-1", FUNCTION)
    assert client.diagnostics(uri) == []
    client.edit(uri, (1, 18), (1, 20), "%nowhere")
    (error,) = client.diagnostics(uri)
    assert error["range"] == {"start": position(1, 18), "end": position(1, 26)}
    assert "%nowhere" in error["message"]
    client.edit(uri, (1, 18), (1, 26), "%a")
    assert client.diagnostics(uri) == []


def test_closing_clears_diagnostics(client):
    uri = client.open("untitled:closed", "%")
    assert client.diagnostics(uri)
    client.notify("textDocument/didClose", {"textDocument": {"uri": uri}})
    assert client.received("textDocument/publishDiagnostics", lambda got: got["uri"] == uri)["diagnostics"] == []


@pytest.mark.parametrize(("encoding", "units"), [("utf-8", 4), ("utf-16", 2), ("utf-32", 1)])
def test_positions_after_an_emoji_are_in_the_agreed_encoding(encoding, units):
    before = '"demo.a"() {s = "\N{ROCKET}"} : () -> () %b = "demo.b"() : () -> '
    with Client() as client:
        client.initialize(capabilities={"general": {"positionEncodings": [encoding]}})
        assert client.capabilities["positionEncoding"] == encoding
        uri = client.open("untitled:a", before + "i32\n")
        end, name = len(before) + units - 1, before.index("%b") + units - 1
        client.edit(uri, (0, end), (0, end + 3), "f16")
        found = client.at("textDocument/hover", uri, position(0, name))
        assert found["contents"]["kind"] == "plaintext"
        assert found["contents"]["value"].startswith("%b: f16")
        assert found["range"] == {"start": position(0, name), "end": position(0, name + 2)}


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_only_the_protocols_line_ends_count(client, newline):
    uri = client.open("untitled:lines", newline.join(["// a\x0c\u2028b", '%a = "demo.a"() : () -> i3', ""]))
    client.edit(uri, (1, 999), (1, 999), "2")
    assert ": i32\n" in client.hover(uri, position(1, 1))


def test_whole_text_may_be_replaced(client):
    uri = client.open("untitled:whole", FUNCTION)
    client.edit(uri, None, None, '%z = "demo.a"() : () -> f64')
    assert ": f64\n" in client.hover(uri, position(0, 1))


def test_bytecode_and_size_after_an_edit_are_those_of_mlir_opt(client, root):
    uri = client.open((root / "<stdin>").as_uri(), FUNCTION)
    assert client.bytecode(uri) == mlir_opt(FUNCTION, "--emit-bytecode")
    client.edit(uri, (1, 0), (1, 0), "  %c = arith.constant 7 : i64\n")
    expected = mlir_opt(FUNCTION.replace("{\n", "{\n  %c = arith.constant 7 : i64\n"), "--emit-bytecode")
    facts = client.at("irls/inspect", uri, position(2, 3))
    assert (facts["file_size"], facts["value"]["id"], facts["op"]["result_ids"]) == (len(expected), 2, [2])
    assert f"of {len(expected)} B" in client.hover(uri, position(2, 9))
    assert client.bytecode(uri) == expected


def test_text_with_errors_has_a_reason_and_no_size(client):
    text = FUNCTION.replace("%a, %a", "%a, %x")
    uri = client.open("untitled:broken", text)
    assert client.at("irls/inspect", uri, position_of(text, "return"))["file_size"] is None
    assert "No size" in client.hover(uri, position_of(text, "return"))
    with pytest.raises(Refused) as caught:
        client.bytecode(uri)
    assert caught.value.code == -32803


def test_source_name_is_relative_to_the_workspace_or_else_the_files_name(client, root):
    assert b"\0sub/a b.mlir\0" in client.bytecode(client.open((root / "sub" / "a b.mlir").as_uri(), FUNCTION))
    assert b"\0w.mlir\0" in client.bytecode(client.open("file:///c%3A/Users/me/w.mlir", FUNCTION))


def test_editor_settings_apply_without_a_restart(client):
    uri = client.open("untitled:settings", FUNCTION)
    assert client.diagnostics(uri) == []
    client.notify("workspace/didChangeConfiguration", {"settings": {"irls": {"bytecodeVersion": 3}}})
    # They come again, so that the client knows to ask for the size.
    assert client.diagnostics(uri) == []
    assert format_version(client.bytecode(uri)) == 3
    client.settings, client.unread = {"bytecodeVersion": None}, []
    client.notify("workspace/didChangeConfiguration", {"settings": None})
    client.received("workspace/configuration")
    assert format_version(client.bytecode(uri)) == 6


def test_new_settings_file_is_noticed_and_its_typo_spares_the_rest(client, root):
    (root / "project").mkdir()
    uri = client.open((root / "project" / "a.mlir").as_uri(), FUNCTION)
    assert format_version(client.bytecode(uri)) == 6
    (root / "new").write_text("dialect = []\nbytecode-version = 5\n")
    (root / "new").rename(root / "project" / "irls.toml")
    message = client.received("window/showMessage")["message"]
    assert "irls.toml" in message
    assert "unknown key `dialect`; did you mean `dialects`?" in message
    assert format_version(client.bytecode(uri)) == 5


def test_changed_pack_is_reloaded_and_a_broken_one_is_named(client, root):
    packs = root / "packed" / "packs"
    packs.mkdir(parents=True)
    (packs.parent / "irls.toml").write_text('dialects = ["packs"]')
    (packs / "broken.json").write_text("{")
    uri = client.open((packs.parent / "a.mlir").as_uri(), '"tiny.nop"() : () -> ()')
    assert "broken.json" in client.received("window/showMessage", lambda got: "broken" in got["message"])["message"]
    assert client.at("irls/inspect", uri, position(0, 1))["op"]["status"] == "generic"
    (packs / "tiny.json").write_text('{"format": 1, "dialect": "tiny", "ops": {"nop": {"summary": "does *nothing*"}}}')
    client.notify("workspace/didChangeWatchedFiles", {"changes": []})
    assert r"does \*nothing\*" in client.hover(uri, position(0, 1))
