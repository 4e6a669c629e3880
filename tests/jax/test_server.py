"""JAX's exports in the language server."""

import base64
from pathlib import Path
from urllib.parse import urlparse

import pytest

from support.lsp_client import LITERALS, Client, position_of

SAMPLES = Path(__file__).with_name("samples")
CAPABILITIES = {
    "window": {"showDocument": {"support": True}},
    "textDocument": {"codeAction": LITERALS, "documentSymbol": {"hierarchicalDocumentSymbolSupport": True}},
}


@pytest.fixture(scope="module")
def client():
    with Client() as client:
        yield client.initialize(capabilities=CAPABILITIES)


def show(client, uri):
    """Opens a bytecode file as an editor does, and gives its text."""
    text = client.request("mlir/convertFromBytecode", {"uri": uri})["output"]
    client.open(uri, text)
    return text


@pytest.fixture(scope="module")
def model(client, tmp_path_factory):
    path = tmp_path_factory.mktemp("export") / "any name"
    path.write_bytes((SAMPLES / "model.jaxexport").read_bytes())
    return path.as_uri(), show(client, path.as_uri())


def test_an_export_has_no_errors_and_the_size_of_the_whole_file(client, model):
    uri, _ = model
    assert client.diagnostics(uri) == []
    assert client.ask("irls/fileSize", uri)["size"] == (SAMPLES / "model.jaxexport").stat().st_size
    assert client.bytecode(uri) == (SAMPLES / "model.mlirbc").read_bytes()


def test_vhlo_functions_are_in_the_outline_and_have_lenses(client, model):
    uri, text = model
    (module,) = client.ask("textDocument/documentSymbol", uri)
    function_kind = 12
    assert [(entry["name"], entry["kind"]) for entry in module["children"]] == [
        ("@main", function_kind),
        ("@relu", function_kind),
    ]
    lines = [number for number, line in enumerate(text.splitlines()) if '"vhlo.func_v1"' in line]
    assert [lens["range"]["start"]["line"] for lens in client.ask("textDocument/codeLens", uri)] == lines


def test_a_vhlo_call_leads_to_its_function_and_back(client, model):
    uri, text = model
    call, name = [position_of(text, f'{key} = #vhlo.string_v1<"relu"') for key in ("callee", "sym_name")]
    call["character"] += len('callee = #vhlo.string_v1<"')
    name["character"] += len('sym_name = #vhlo.string_v1<"')
    (target,) = client.at("textDocument/definition", uri, call)
    assert target["range"]["start"]["line"] == name["line"]
    uses = client.at("textDocument/references", uri, name, context={"includeDeclaration": False})
    assert [use["range"]["start"]["line"] for use in uses] == [call["line"]]
    assert "@relu" in client.hover(uri, call)


def test_rows_and_the_treemap_by_source(client, model):
    uri, text = model
    answer = client.ask("irls/sizeRows", uri, by="source")
    assert sum(row["bytes"] for row in answer["rows"]) == answer["total"]
    table = next(row for row in answer["rows"] if row["name"].startswith("record.py:"))
    source = (SAMPLES / "record.py").read_text().splitlines()
    assert source[int(table["name"].partition(":")[2]) - 1].endswith("# the table")
    assert (
        f'"name":"{table["name"]}","value":{table["bytes"]}' in client.ask("irls/treemap", uri, by="source")["output"]
    )

    entry = next(row for row in client.ask("irls/sizeRows", uri, by="entry")["rows"] if "64x16" in row["name"])
    assert table["name"] in entry["detail"]
    assert "tensor<64x16xf32>" in text.splitlines()[entry["range"]["start"]["line"]]


@pytest.mark.parametrize("name", ["kernel.mlir", "kernel.jaxexport"])
def test_an_action_opens_the_kernel(client, name):
    uri, source = (SAMPLES / name).as_uri(), (SAMPLES / "kernel.mlir").read_text()
    if name.endswith(".mlir"):
        client.open(uri, text := source)
    else:
        text = show(client, uri)
    where = position_of(text, "TUzvU")
    assert "Pallas kernel" in client.hover(uri, where)
    action, *_ = client.ask(
        "textDocument/codeAction", uri, range={"start": where, "end": where}, context={"diagnostics": []}
    )
    lenses = client.ask("textDocument/codeLens", uri)
    assert [lens["range"]["start"] for lens in lenses if lens["command"] == action["command"]] == [where]
    client.request("workspace/executeCommand", {key: action["command"][key] for key in ("command", "arguments")})
    kernel = client.received("window/showDocument")["uri"]
    assert base64.b64encode(Path(urlparse(kernel).path).read_bytes()).decode() + "\\22" in source
    assert "arith.mulf" in show(client, kernel)
    assert [found for found in client.diagnostics(kernel) if found["severity"] == 1] == []
