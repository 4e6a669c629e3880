"""The private parts of pygls that the server relies on. An override of a method that has moved would just not run."""

import ast
import inspect
import re
from concurrent.futures import Future

import pytest
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol

from irls.lsp import protocol
from support.outside import ROOT

OVERRIDDEN = {
    "_execute_handler": ["self", "msg_id", "handler", "callback", "args", "kwargs"],
    "_send_handler_result": ["self", "future", "msg_id"],
    "_send_response": ["self", "msg_id", "result", "error"],
}


def plain_protocol():
    return LanguageServer("plain", "0").protocol


@pytest.mark.parametrize(("name", "parameters"), OVERRIDDEN.items())
def test_an_overridden_method_is_still_there_and_still_called(name, parameters):
    method = getattr(LanguageServerProtocol, name)
    assert list(inspect.signature(method).parameters) == parameters
    assert f"self.{name}" in inspect.getsource(inspect.getmodule(method))


def test_pygls_cancels_what_it_finds_in_its_table_of_open_requests():
    plain = plain_protocol()
    future = plain._request_futures[7] = Future()
    plain.handle_message(plain.structure_message({"jsonrpc": "2.0", "method": "$/cancelRequest", "params": {"id": 7}}))
    assert future.cancelled()


def test_no_other_private_part_is_used():
    nodes = ast.walk(ast.parse(inspect.getsource(protocol)))
    names = {node.attr if isinstance(node, ast.Attribute) else getattr(node, "name", "") for node in nodes}
    private = {name for name in dir(plain_protocol()) if re.match("_[a-z]", name)}
    assert names & private == {*OVERRIDDEN, "_request_futures"}
    sources = [path.read_text(encoding="utf-8") for path in (ROOT / "server/irls/lsp").rglob("*.py")]
    assert [line for source in sources for line in re.findall(r"(?m)^from pygls.*[. ]_\w+", source)] == []
