"""Running and updating a test through the protocol alone."""

import os
import time
from pathlib import Path
from urllib.parse import unquote, urlparse

import pytest

from support.lit_tests import BROKEN, FOLDING, llvm_programs
from support.lsp_client import MARKDOWN, Client, Refused, position, position_of
from support.tools import script

CAPABLE = MARKDOWN | {"window": {"workDoneProgress": True, "showDocument": {"support": True}}}


@pytest.fixture(scope="module")
def client():
    with Client().initialize(None, CAPABLE, initializationOptions={"toolPath": [str(llvm_programs())]}) as client:
        yield client


def execute(client, command):
    return client.request("workspace/executeCommand", {key: command[key] for key in ("command", "arguments")})


def running(client, uri):
    command = {"command": "irls.test.run", "arguments": [{"textDocument": {"uri": uri}}]}
    return client.begin("workspace/executeCommand", command)


def lenses(client, uri):
    found = client.ask("textDocument/codeLens", uri)
    return {(lens["range"]["start"]["line"], lens["command"]["title"]): lens["command"] for lens in found}


def test_unsaved_text_fails_on_its_line_and_is_updated_in_one_edit(client, tmp_path):
    (tmp_path / "a.mlir").write_text(FOLDING)
    (tmp_path / "irls.toml").write_text('ignore = ["undefined-value"]')
    uri = client.open((tmp_path / "a.mlir").as_uri(), BROKEN)
    assert client.diagnostics(uri) == []
    assert execute(client, lenses(client, uri)[0, "Run first part"])["status"] == "PASS"
    assert execute(client, lenses(client, uri)[10, "Run part"])["status"] == "FAIL"
    (failure,) = client.received("textDocument/publishDiagnostics", lambda params: params["diagnostics"])["diagnostics"]
    assert (failure["range"]["start"], failure["code"]) == (position(13, 3), "check-failed")

    execute(client, lenses(client, uri)[13, "Show output"])
    shown = client.received("window/showDocument")
    output = Path(unquote(urlparse(shown["uri"]).path)).read_text()
    assert "arith.muli" in output.splitlines()[shown["selection"]["start"]["line"]]
    # The output has the settings of the test's folder.
    client.open(shown["uri"], output.replace("return %0", "return %9"))
    assert client.diagnostics(shown["uri"]) == []
    assert "i32" in client.hover(shown["uri"], position_of(output, "%0"))

    where = {"start": position(13, 0), "end": position(13, 0)}
    actions = client.ask("textDocument/codeAction", uri, range=where, context={"diagnostics": [], "only": ["quickfix"]})
    execute(client, next(one for one in actions if one["title"] == "Update the CHECK lines of @less")["command"])
    (edit,) = client.received("workspace/applyEdit")["edit"]["changes"][uri]
    assert edit["range"] == {"start": position(12, 0), "end": position(14, 0)}
    client.edit(uri, (12, 0), (14, 0), edit["newText"])
    assert client.diagnostics(uri) == []
    assert client.result(running(client, uri))["status"] == "PASS"
    assert (tmp_path / "a.mlir").read_text() == FOLDING


def test_closed_files_are_listed_with_their_parts(client, tmp_path):
    for name, text in {"a.mlir": FOLDING, "b.mlir": "module {}"}.items():
        (tmp_path / name).write_text(text)
    (test,) = client.request("irls/tests", {"uris": [(tmp_path / f"{name}.mlir").as_uri() for name in "abc"]})
    assert [(part["name"], part["range"]["start"]["line"]) for part in test["parts"]] == [("@same", 0), ("@less", 10)]


@pytest.mark.parametrize("through_progress", [False, True])
def test_a_run_outlasts_edits_and_can_be_cancelled(client, tmp_path, through_progress):
    script(tmp_path / "hang", f"echo $$ >> '{tmp_path}/pid'\nexec sleep 100")
    name = f"hang{through_progress}.mlir"
    uri = client.open((tmp_path / name).as_uri(), "// RUN: %S/hang\n")
    lenses(client, uri)
    assert not (tmp_path / "pid").exists()
    request = running(client, uri)
    token = client.received("$/progress", lambda params: name in params["value"].get("title", ""))["token"]
    deadline = time.monotonic() + 60
    while not ((tmp_path / "pid").exists() and (tmp_path / "pid").read_text()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    client.edit(uri, (1, 0), (1, 0), "\n")
    client.diagnostics(uri)
    if through_progress:
        client.notify("window/workDoneProgress/cancel", {"token": token})
    else:
        client.notify("$/cancelRequest", {"id": request})
    with pytest.raises(Refused) as refusal:
        client.result(request)
    assert refusal.value.code == -32800
    client.received("$/progress", lambda params: params == {"token": token, "value": {"kind": "end"}})
    process = Path(f"/proc/{int((tmp_path / 'pid').read_text())}/cmdline")
    while os.path.exists(process) and process.read_bytes():
        assert time.monotonic() < deadline
