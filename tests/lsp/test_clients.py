"""Clients that are older, newer or quicker than our own. What each may be sent is from the LSP 3.17 specification."""

import pytest

from support.lsp_client import Client, Refused, position, position_of

TEXT = """\
!row = tensor<4xf32>
func.func @top(%width: i32) {
  %less = arith.cmpi slt, %width, %width : i32
  cf.br ^end
^end:
  return
}
"""
EVERYTHING = {"start": position(0, 0), "end": position(7, 0)}
ON_OP = {"range": {"start": position(2, 12), "end": position(2, 12)}, "context": {"diagnostics": []}}
# The last symbol kind, and the last completion kind, of the first version of LSP.
FIRST_KINDS = range(1, 19)
# Keeps every request open until its document has been edited.
UNTIL_EDITED = """
from irls.lsp.files import OpenFile
parsed = OpenFile.parsed
def held(file):
    while file.version == 1:
        yield
    yield from parsed(file)
OpenFile.parsed = held
"""


def started(capabilities, **options):
    client = Client(**options)
    return client.initialize(capabilities=capabilities)


@pytest.fixture(scope="module")
def bare():
    with started({}) as client:
        yield client


@pytest.fixture(scope="module")
def newer():
    """It knows values that no version has yet, and takes edits but no code action literals."""
    tokens = {
        "requests": {},
        "tokenTypes": ["variable", "label", "x"],
        "tokenModifiers": [],
        "formats": ["relative", "x"],
    }
    capabilities = {
        "general": {"staleRequestSupport": {"cancel": True, "retryOnContentModified": ["textDocument/foldingRange"]}},
        "workspace": {
            "applyEdit": True,
            "workspaceEdit": {"documentChanges": True, "resourceOperations": ["copy"], "failureHandling": "retry"},
            "symbol": {"symbolKind": {"valueSet": [23, 99]}},
        },
        "textDocument": {
            "hover": {"contentFormat": ["asciidoc", "markdown"]},
            "completion": {"completionItemKind": {"valueSet": [99]}, "insertTextMode": 9},
            "documentSymbol": {"symbolKind": {"valueSet": [23, 99]}, "tagSupport": {"valueSet": [7]}},
            "publishDiagnostics": {"tagSupport": {"valueSet": [7]}},
            "rename": {"prepareSupportDefaultBehavior": 5},
            "semanticTokens": tokens,
        },
    }
    with started(capabilities, prelude=UNTIL_EDITED) as client:
        yield client


def edited_once(client, name):
    client.versions[f"untitled:{name}"] = 1
    return client.open(f"untitled:{name}", TEXT)


def token_types(client, uri):
    legend = client.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"]
    return {legend[number] for number in client.ask("textDocument/semanticTokens/full", uri)["data"][3::5]}


def test_a_client_that_declares_nothing_gets_only_the_first_protocol(bare):
    uri = bare.open("untitled:bare", TEXT)
    assert bare.at("textDocument/hover", uri, position(2, 3))["contents"]["kind"] == "plaintext"
    for needle in ("slt", "i32\n", "return"):
        items = bare.at("textDocument/completion", uri, position_of(TEXT, needle))["items"]
        assert items and all(item["kind"] in FIRST_KINDS and "$" not in item["textEdit"]["newText"] for item in items)
    symbols = bare.ask("textDocument/documentSymbol", uri) + bare.request("workspace/symbol", {"query": ""})
    assert len(symbols) == 4 and all(symbol["kind"] in FIRST_KINDS and "location" in symbol for symbol in symbols)
    (signature,) = bare.at("textDocument/signatureHelp", uri, position_of(TEXT, "slt"))["signatures"]
    assert [parameter["label"] for parameter in signature["parameters"]][:3] == ["predicate", "%lhs", "%rhs"]
    assert list(bare.at("textDocument/rename", uri, position(2, 3), newName="lower")) == ["changes"]
    assert bare.ask("textDocument/codeAction", uri, **ON_OP) == []
    assert "label" not in bare.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"]
    assert "namespace" in token_types(bare, uri)
    assert bare.ask("textDocument/inlayHint", uri, range=EVERYTHING)
    (lens,) = bare.ask("textDocument/codeLens", uri)
    assert lens["command"]["command"] in bare.capabilities["executeCommandProvider"]["commands"]

    # Lua sends an empty table as a list.
    for hints in ([], {}, {"sizes": True}):
        bare.notify("workspace/didChangeConfiguration", {"settings": {"irls": {"inlayHints": hints}}})
    assert " B" in bare.ask("textDocument/inlayHint", uri, range=EVERYTHING)[-1]["label"]
    assert {message["method"] for message in bare.unread} == {"textDocument/publishDiagnostics"}


def change(client, uri, content):
    client.notify("textDocument/didChange", {"textDocument": {"uri": uri, "version": 9}, "contentChanges": [content]})


def test_a_null_range_replaces_the_whole_text(bare):
    uri = bare.open("untitled:null", TEXT)
    change(bare, uri, {"range": None, "rangeLength": None, "text": "%a = arith.constant 1 : i7"})
    assert bare.hover(uri, position(0, 1)).startswith("%a: i7\n")


def test_a_change_that_cannot_be_read_is_not_dropped_in_silence(bare):
    change(bare, bare.open("untitled:lost", TEXT), {"range": 7, "text": ""})
    assert "open it again" in bare.received("window/showMessage")["message"]


def test_unknown_values_are_passed_over(newer):
    uri = edited_once(newer, "unknown")
    assert newer.hover(uri, position(2, 3)).startswith("```mlir")
    assert newer.at("textDocument/completion", uri, position_of(TEXT, "slt"), context={"triggerKind": 9})["items"]
    assert newer.ask("textDocument/documentSymbol", uri)[0]["kind"] == 23
    assert token_types(newer, uri) == {"variable", "label"}
    assert newer.capabilities["semanticTokensProvider"]["legend"]["tokenModifiers"] == []


def test_without_literals_an_action_is_a_command_that_pushes_a_versioned_edit(newer):
    uri = edited_once(newer, "commands")
    command = next(one for one in newer.ask("textDocument/codeAction", uri, **ON_OP) if "generic" in one["title"])
    newer.request("workspace/executeCommand", command)
    (pushed,) = newer.received("workspace/applyEdit")["edit"]["documentChanges"]
    assert pushed["textDocument"] == {"uri": uri, "version": 2}
    assert '"arith.cmpi"(%width, %width)' in pushed["edits"][0]["newText"]
    newer.edit(uri, (0, 0), (0, 0), "\n")
    with pytest.raises(Refused, match="was edited"):
        newer.request("workspace/executeCommand", command)


def test_requests_are_answered_though_an_edit_overtakes_them(newer):
    uri = newer.open("untitled:quick", TEXT.replace("slt, %width, %width : i32", "s"))
    document = {"textDocument": {"uri": uri}}
    completion = newer.begin("textDocument/completion", document | {"position": position(2, 22)})
    hover = newer.begin("textDocument/hover", document | {"position": position(4, 1)})
    folds = newer.begin("textDocument/foldingRange", document)
    typed = {"range": {"start": position(2, 22), "end": position(2, 22)}, "text": "l"}
    above = {"range": {"start": position(0, 0), "end": position(0, 0)}, "text": "\n"}
    newer.notify(
        "textDocument/didChange", {"textDocument": {"uri": uri, "version": 2}, "contentChanges": [typed, above]}
    )

    edits = {item["label"]: item["textEdit"] for item in newer.result(completion)["items"]}
    # In the text that the request was about.
    assert edits["slt"]["range"] == {"start": position(2, 21), "end": position(2, 22)}
    assert newer.result(hover)["contents"]["value"].startswith("```mlir\n^end\n")
    # The client said that it would rather ask for these again.
    with pytest.raises(Refused) as caught:
        newer.result(folds)
    assert caught.value.code == -32801
