"""Each language feature once through a real server. `tests/ide` has the detail."""

import pytest

from support.lsp_client import LITERALS, Client, Refused, position, position_of

TEXT = """\
func.func private @leaf(i32)
func.func @top(%width: i32) {
   %less = arith.cmpi slt, %width, %width : i32 loc("model.py":3:5)
  call @leaf(%width) : (i32) -> ()
  return
}
"""
CAPABILITIES = {
    "textDocument": {
        "completion": {"completionItem": {"snippetSupport": True}},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "codeAction": LITERALS,
        "signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": True}}},
        "rename": {"prepareSupport": True},
    }
}
EVERYTHING = {"start": position(0, 0), "end": position(6, 0)}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    folder = tmp_path_factory.mktemp("features").resolve()
    (folder / "model.py").touch()
    (folder / "closed.mlir").write_text("func.func private @leaf_two()\n")
    return folder


@pytest.fixture(scope="module")
def client(root):
    with Client() as started:
        yield started.initialize(root, CAPABILITIES)


@pytest.fixture(scope="module")
def ask(client, root):
    uri = client.open((root / "a.mlir").as_uri(), TEXT)

    def request(method, needle=None, **params):
        where = {"position": position_of(TEXT, needle)} if needle else {}
        return client.request(f"textDocument/{method}", {"textDocument": {"uri": uri}, **where, **params})

    return request


def test_definition_references_and_highlights(ask):
    assert ask("definition", "%width)")[0]["range"]["start"] == position(1, 15)
    assert len(ask("references", "%width)", context={"includeDeclaration": False})) == 3
    assert [found["kind"] for found in ask("documentHighlight", "@leaf")] == [3, 2]


def test_location_is_a_link_and_a_definition(ask, root):
    assert [link["target"] for link in ask("documentLink")] == [f"{(root / 'model.py').as_uri()}#L3,5"]
    assert ask("definition", "model.py")[0]["range"]["start"] == position(2, 4)


def test_rename_and_its_refusal(ask, client):
    assert client.capabilities["renameProvider"]["prepareProvider"]
    assert ask("prepareRename", "width:") == {"start": position(1, 15), "end": position(1, 21)}
    (edits,) = ask("rename", "%width", newName="w")["changes"].values()
    assert [edit["newText"] for edit in edits] == ["%w"] * 4
    with pytest.raises(Refused, match="already defined"):
        ask("rename", "%width", newName="less")


def test_symbols_of_the_document_and_the_workspace(ask, client):
    assert [symbol["name"] for symbol in ask("documentSymbol")] == ["@leaf", "@top"]
    assert [symbol["name"] for symbol in client.request("workspace/symbol", {"query": "leaf"})] == [
        "@leaf",
        "@leaf_two",
    ]


def test_call_hierarchy(ask, client):
    (item,) = ask("prepareCallHierarchy", "@leaf")
    (incoming,) = client.request("callHierarchy/incomingCalls", {"item": item})
    (outgoing,) = client.request("callHierarchy/outgoingCalls", {"item": incoming["from"]})
    assert (incoming["from"]["name"], outgoing["to"]["name"]) == ("@top", "@leaf")


def test_folding_and_selection(ask):
    assert ask("foldingRange") == [{"startLine": 1, "endLine": 4}]
    (selection,) = ask("selectionRange", positions=[position(4, 3)])
    assert selection["parent"]["range"]["start"] == position(1, 28)


def test_completion_and_signature(ask):
    assert ask("completion", "width) :")["items"][0]["label"] == "%width"
    found = ask("signatureHelp", "%width) :")
    assert (found["signatures"][0]["label"], found["activeParameter"]) == ("@leaf(i32)", 0)


def test_hints_and_lenses(ask):
    assert [hint["label"] for hint in ask("inlayHint", range=EVERYTHING)] == [": i1"]
    assert ask("codeLens")[0]["command"]["title"].startswith("3 ops")


def test_the_first_lens_has_the_size_that_inspect_gives(client):
    uri = client.open("untitled:lens", "func.func @f() {\n  return\n}\n")
    [lens] = client.request("textDocument/codeLens", {"textDocument": {"uri": uri}})
    size = client.at("irls/inspect", uri, position(0, 0))["op"]["size"]["total"]
    assert lens["command"]["title"] == f"1 op · {size} B for MLIR 22.1.8"


def test_a_lens_runs_a_command_that_any_client_can_pass_back(ask, client):
    command = ask("codeLens")[0]["command"]
    assert command["command"] in client.capabilities["executeCommandProvider"]["commands"]
    assert client.request("workspace/executeCommand", command) is None
    size = client.request("irls/fileSize", command["arguments"][0])["size"]
    shown = client.received("window/showMessage")["message"]
    assert shown.startswith(f"irls: {size:,} B for MLIR") and "@top" in shown
    with pytest.raises(Refused):
        client.request("workspace/executeCommand", command | {"arguments": [1]})


def test_formatting_and_actions(ask):
    options = {"tabSize": 8, "insertSpaces": False}
    expected = [{"range": {"start": position(2, 0), "end": position(2, 3)}, "newText": "  "}]
    assert ask("formatting", options=options) == ask("rangeFormatting", options=options, range=EVERYTHING) == expected
    on_call = {"start": position(3, 3), "end": position(3, 3)}
    assert ask("codeAction", range=on_call, context={"diagnostics": [], "only": ["refactor"]})
    assert not ask("codeAction", range=on_call, context={"diagnostics": [], "only": ["quickfix"]})


def test_semantic_tokens_count_utf16_units(client):
    uri = client.open("untitled:1", 'my.op "😀" %a\n  my.op')
    roles = client.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"]
    keyword, string, variable = map(roles.index, ("keyword", "string", "variable"))
    document = {"textDocument": {"uri": uri}}
    expected = [0, 0, 5, keyword, 0, 0, 6, 4, string, 0, 0, 5, 2, variable, 0, 1, 2, 5, keyword, 0]
    assert client.request("textDocument/semanticTokens/full", document)["data"] == expected
    second_line = {"range": {"start": position(1, 0), "end": position(2, 0)}}
    assert client.request("textDocument/semanticTokens/range", document | second_line)["data"] == expected[-5:]
