"""A session through pytest-lsp's client, which holds each message to LSP's types and to the editor's capabilities."""

import sys

import pytest
import pytest_lsp
from lsprotocol import types

URI = "untitled:a"
pytestmark = pytest.mark.filterwarnings("error::pytest_lsp.LspSpecificationWarning")


@pytest_lsp.fixture(
    params=["visual-studio-code", "neovim"],
    config=pytest_lsp.ClientServerConfig(server_command=[sys.executable, "-m", "irls", "--stdio"]),
)
async def client(request, lsp_client: pytest_lsp.LanguageClient):
    await lsp_client.initialize_session(types.InitializeParams(pytest_lsp.client_capabilities(request.param)))
    yield
    await lsp_client.shutdown_session()


async def test_error_is_completed_away_and_the_result_has_a_hover(client):
    text = "%first = arith.constant 1 : i32\n%sum = arith.addi %first, %f : i32\n"
    document = types.TextDocumentIdentifier(URI)
    client.text_document_did_open(types.DidOpenTextDocumentParams(types.TextDocumentItem(URI, "mlir", 1, text)))
    await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    (error,) = client.diagnostics[URI]
    assert error.range == types.Range(types.Position(1, 26), types.Position(1, 28))

    offered = await client.text_document_completion_async(types.CompletionParams(document, error.range.end))
    (edit,) = [item.text_edit for item in offered.items if item.label == "%first"]
    change = types.TextDocumentContentChangePartial(edit.range, edit.new_text)
    version = types.VersionedTextDocumentIdentifier(2, URI)
    client.text_document_did_change(types.DidChangeTextDocumentParams(version, [change]))
    await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    assert not client.diagnostics[URI]

    hover = await client.text_document_hover_async(types.HoverParams(document, types.Position(1, 1)))
    assert "bytecode value #1" in hover.contents.value
