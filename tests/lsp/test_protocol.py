"""Every request gets one reply, whatever it holds, and the server ends when it should."""

import subprocess
import sys

import pytest

from support.lsp_client import TIMEOUT, Client, Refused, position

TEXT = "%a = arith.constant 1 : i32\n"
LONG_TEXT = "".join(f'%v{n} = "demo.op"() {{n = {n}}} : () -> i{n % 999 + 1}\n' for n in range(60_000))
# Handlers that misbehave, planted beside the real ones.
FAULTS = """
import irls.lsp.extensions as extensions
from lsprotocol.types import TextDocumentIdentifier as Uri
register = extensions.register
def with_faults(server, projects):
    register(server, projects)
    server.request("fault/print", params=Uri)(lambda file, params: print("noise", flush=True))
    server.request("fault/result", params=Uri)(lambda file, params: object())
    server.request("fault/identity", params=Uri)(lambda file, params: hasattr(file.document, "marked"))
    server.request("fault/mark", params=Uri)(lambda file, params: setattr(file.document, "marked", True))
    server.request("fault/raise", params=Uri)(lambda file, params: 1 / 0)
    server.request("fault/open", params=Uri)(lambda file, params: len(server.protocol._request_futures))
    server.request("fault/never", params=Uri, background=True)(lambda file, params: (None for _ in iter(int, 1)))
extensions.register = with_faults
"""


@pytest.fixture(scope="module")
def client():
    capabilities = {"window": {"workDoneProgress": True}}
    with Client(prelude=FAULTS) as client:
        yield client.initialize(capabilities=capabilities)


def refusal(client, method, params=None):
    with pytest.raises(Refused) as caught:
        client.request(method, params)
    return caught.value.code


def hover_params(uri, line=0, character=1):
    return {"textDocument": {"uri": uri}, "position": position(line, character)}


@pytest.mark.parametrize("character", [-1, 2**31, "x", None])
def test_bad_parameters_are_refused(client, character):
    uri = client.open("untitled:a", TEXT)
    assert refusal(client, "textDocument/hover", hover_params(uri, 0, character)) == -32602


@pytest.mark.parametrize("method", ["no/such", "$/x"])
def test_unknown_request_without_parameters_is_refused(client, method):
    client.send({"id": "text id", "method": method})
    assert client.wait(lambda message: message.get("id") == "text id")["error"]["code"] == -32601


@pytest.mark.parametrize(("body", "code"), [(b"{oops", -32700), (b"\xff\xfe\xfd", -32700), (b"[1]", -32600)])
def test_malformed_message_is_refused_and_the_server_goes_on(client, body, code):
    client.send_bytes(body)
    assert client.wait(lambda message: message.get("id", 0) is None)["error"]["code"] == code
    assert "i32" in client.hover(client.open("untitled:a", TEXT), position(0, 1))
    assert not [message for message in client.unread if message.get("method") == "window/showMessage"]


@pytest.mark.parametrize("params", [None, {}, {"uri": "untitled:a"}, {"textDocument": 1}])
def test_bad_parameters_of_our_own_methods_are_refused(client, params):
    assert refusal(client, "irls/fileSize", params) == -32602


@pytest.mark.parametrize(("method", "code"), [("initialize", -32600), ("initialized", -32601), ("exit", -32601)])
def test_lifecycle_message_out_of_place_is_refused(client, method, code):
    assert refusal(client, method) == code


def test_bad_notifications_and_stray_responses_are_ignored(client):
    client.send(
        {"method": "textDocument/didChange", "params": {"textDocument": 1}},
        {"method": "$/cancelRequest"},
        {"method": "$/cancelRequest", "params": {"id": "none"}},
        {"method": "no/such"},
        {"id": "none", "result": {"jsonrpc": "2.0"}},
        {"id": "none", "error": None},
    )
    assert "i32" in client.hover(client.open("untitled:a", TEXT), position(0, 1))
    assert not [message for message in client.unread if "error" in message]


def test_id_of_an_open_request_is_refused_and_the_first_can_still_be_cancelled(client):
    request = {"id": "twice", "method": "fault/never", "params": {"uri": client.open("untitled:a", TEXT)}}
    client.send(request, request, {"method": "$/cancelRequest", "params": {"id": "twice"}})
    codes = [client.wait(lambda message: message.get("id") == "twice")["error"]["code"] for _ in range(2)]
    assert codes == [-32600, -32800]


def test_handled_messages_leave_nothing_behind(client):
    uri = client.open("untitled:a", TEXT)
    client.notify("$/setTrace", {"value": "off"})
    client.edit(uri, (0, 0), (0, 0), "")
    client.hover(uri, position(0, 1))
    assert client.request("fault/open", {"uri": uri}) == 0


def test_request_on_a_document_that_is_not_open_says_so(client):
    with pytest.raises(Refused, match="not open"):
        client.request("textDocument/hover", hover_params("untitled:never"))


def test_result_that_cannot_be_serialised_is_an_error_reply(client):
    assert refusal(client, "fault/result", {"uri": client.open("untitled:a", TEXT)}) == -32603


def test_stray_print_does_not_reach_the_protocol(client):
    uri = client.open("untitled:a", TEXT)
    assert client.request("fault/print", {"uri": uri}) is None
    assert "i32" in client.hover(uri, position(0, 1))


def test_internal_error_rebuilds_only_its_document(client):
    broken, other = ({"uri": client.open(f"untitled:{name}", TEXT)} for name in "bc")
    client.edit(broken["uri"], (0, 25), (0, 27), "16")
    for document in (broken, other):
        client.request("fault/mark", document)
    assert refusal(client, "fault/raise", broken) == -32603
    assert [client.request("fault/identity", document) for document in (broken, other)] == [False, True]
    assert "i16" in client.hover(broken["uri"], position(0, 1))


def test_internal_error_in_checking_or_editing_is_logged_and_loses_no_edit(tmp_path):
    prelude = """
import irls.lsp.upkeep as upkeep
from irls.workspace.document import Document
diagnostics, edit = upkeep.diagnostics, Document.edit
upkeep.diagnostics = lambda document, *_: 1 / 0 if "boom" in document.buffer.text() else diagnostics(document)
Document.edit = lambda self, start, end, text: [][0] if text == "16" else edit(self, start, end, text)
"""
    with Client("--log-file", tmp_path / "log", prelude=prelude) as client:
        uri = client.initialize().open("untitled:a", TEXT + "// boom")
        assert [found["code"] for found in client.diagnostics(uri)] == ["internal"]
        client.edit(uri, (1, 0), (1, 7), "")
        assert client.diagnostics(uri) == []
        client.edit(uri, (0, 25), (0, 27), "16")
        assert "i16" in client.hover(uri, position(0, 1))
    log = (tmp_path / "log").read_text()
    assert "ZeroDivisionError" in log
    assert "IndexError" in log


def test_long_parse_shows_progress_and_does_not_hold_up_other_work(client):
    long = client.open("untitled:long", LONG_TEXT)
    cancelled, open_to_the_end = (client.begin("textDocument/hover", hover_params(long)) for _ in range(2))
    assert "i32" in client.hover(client.open("untitled:a", TEXT), position(0, 1))
    client.notify("$/cancelRequest", {"id": cancelled})
    client.edit(long, (0, 0), (0, 0), " ")
    with pytest.raises(Refused) as caught:
        client.result(cancelled)
    assert caught.value.code == -32800

    token = client.received("$/progress", lambda params: params["value"]["kind"] == "begin")["token"]
    client.notify("textDocument/didClose", {"textDocument": {"uri": long}})
    assert client.received("$/progress", lambda params: params["value"]["kind"] == "end")["token"] == token
    with pytest.raises(Refused, match="closed"):
        client.result(open_to_the_end)


def test_requests_are_refused_before_initialize_and_after_shutdown():
    with Client() as client:
        assert refusal(client, "textDocument/hover", hover_params("untitled:a")) == -32002
        client.initialize()
        unanswered = client.begin("textDocument/hover", hover_params(client.open("untitled:a", TEXT), 0, 6))
        assert client.request("shutdown") is None
        assert "arith.constant" in client.result(unanswered)["contents"]["value"]
        assert refusal(client, "textDocument/hover", hover_params("untitled:a")) == -32600
        client.notify("exit", None)
        assert client.process.wait(TIMEOUT) == 0


def test_exit_without_shutdown_is_status_1():
    with Client() as client:
        client.notify("exit", None)
        assert client.process.wait(TIMEOUT) == 1


def test_server_exits_when_its_input_ends_during_a_parse():
    with Client() as client:
        client.initialize().open("untitled:long", LONG_TEXT)
        client.process.stdin.close()
        assert client.process.wait(TIMEOUT) == 1


def test_server_exits_when_its_output_is_closed():
    command = [sys.executable, "-m", "irls", "--stdio"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server:
        server.stdout.close()
        server.stdin.write(b"Content-Length: 2\r\n\r\n[]")
        server.stdin.flush()
        assert server.wait(TIMEOUT) == 1
        assert b"Traceback" not in server.stderr.read()


@pytest.mark.skipif(sys.platform == "win32", reason="only the end of the input is watched there")
def test_server_exits_when_the_client_process_dies():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as editor, Client() as client:
        client.initialize(processId=editor.pid)
        editor.kill()
        editor.wait()
        assert client.process.wait(TIMEOUT) == 1
