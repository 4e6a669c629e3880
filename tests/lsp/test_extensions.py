"""The requests that editors use for sizes and for bytecode files."""

import base64

import pytest

from support.lsp_client import Client, Refused, position, position_of
from support.outside import mlir_opt

TEXT = """\
func.func @small() {
  return
}
func.func @large(%a: i32) -> i32 {
  %b = arith.addi %a, %a : i32
  %c = arith.muli %a, %b : i32
  return %c : i32
}
"""


@pytest.fixture(scope="module")
def client():
    with Client() as client:
        yield client.initialize()


@pytest.fixture
def uri(client):
    """A document with the name that mlir-opt gives to its standard input."""
    return client.open("untitled:%3Cstdin%3E", TEXT)


def test_file_size_is_exact_or_has_a_reason(client, uri):
    size = len(mlir_opt(TEXT, "--emit-bytecode"))
    assert client.ask("irls/fileSize", uri) == {"size": size, "reason": None, "measured_for": "MLIR 22.1.8"}
    client.edit(uri, (4, 18), (4, 20), "%x")
    answer = client.ask("irls/fileSize", uri)
    assert answer["size"] is None
    assert "%x" in answer["reason"]


def test_parts_have_their_own_sizes_but_convert_as_one_file(client, uri):
    text = TEXT.replace("}\nfunc", "}\n// -----\nfunc")
    client.edit(uri, None, None, text)
    parts = mlir_opt(text, "--emit-bytecode", "--split-input-file").split(b"// -----\n")
    sizes = [client.ask("irls/fileSize", uri, position=position(line, 0))["size"] for line in (0, 5)]
    assert sizes == [len(part) for part in parts]
    whole = client.request("mlir/convertToBytecode", {"uri": uri})["output"]
    assert base64.b64decode(whole) == mlir_opt(text, "--emit-bytecode")


def test_size_rows_add_up_and_point_at_their_symbols(client, uri):
    answer = client.ask("irls/sizeRows", uri)
    assert sum(row["bytes"] for row in answer["rows"]) == answer["total"] == len(mlir_opt(TEXT, "--emit-bytecode"))
    lines = {row["name"]: row["range"]["start"]["line"] for row in answer["rows"] if row["name"].startswith("@")}
    assert lines == {"@small": 0, "@large": 3}
    assert len(client.ask("irls/sizeRows", uri, by="op", top=2)["rows"]) == 2
    with pytest.raises(Refused, match="`by` must be"):
        client.ask("irls/sizeRows", uri, by="colour")


def test_treemap_has_tiles_with_lines(client, uri):
    page = client.ask("irls/treemap", uri)["output"]
    assert '"name":"@large"' in page
    assert '"line":4' in page


def test_generic_form_is_the_same_ir(client, uri):
    generic = client.ask("irls/genericForm", uri)["output"]
    assert '"arith.addi"' in generic
    assert mlir_opt(generic) == mlir_opt(TEXT)


def test_listed_bytes_of_an_op_are_at_their_offsets_in_mlir_opts_file(client, uri):
    data = mlir_opt(TEXT, "--emit-bytecode")
    lines = client.at("irls/opBytes", uri, position_of(TEXT, "arith.muli"))["output"].splitlines()
    assert "arith.muli" in lines[0]
    for line in lines:
        assert data[int(line[:8], 16) :].startswith(bytes.fromhex(line[10:36]))


@pytest.mark.parametrize("scheme", ["file:", "irls-bytecode:"])
def test_bytecode_file_opens_as_text_with_the_sizes_on_disk(client, tmp_path, scheme):
    data = mlir_opt(TEXT, "--emit-bytecode", "--emit-bytecode-version=1")
    path = tmp_path / "stored.mlirbc"
    path.write_bytes(data)
    text = client.request("mlir/convertFromBytecode", {"uri": path.as_uri()})["output"]
    assert mlir_opt(text, "--mlir-print-debuginfo") == mlir_opt(data, "--mlir-print-debuginfo")

    uri = client.open(path.as_uri().replace("file:", scheme), text)
    assert client.diagnostics(uri) == []
    assert f"of {len(data)} B" in client.hover(uri, position_of(text, "arith.muli"))
    assert client.bytecode(uri) == data
    client.edit(uri, (0, 0), (0, 0), "// edited\n")
    assert "not that of the bytecode file" in client.ask("irls/fileSize", uri)["reason"]


@pytest.mark.parametrize("method", ["irls/genericForm", "mlir/convertFromBytecode"])
def test_long_printing_lets_other_requests_pass_and_can_be_cancelled(tmp_path, method):
    """The printer is held at its first pause for ever, so only a reply between its slices can arrive."""
    prelude = """
import irls.lsp.features as features, irls.printer.custom as custom, irls.printer.generic as generic
def held(printer):
    def job(*arguments, **options):
        next(printer(*arguments, **options))
        server.show("printing")
        while True:
            yield
    return job
generic.generic_text, custom.custom_text = held(generic.generic_text), held(custom.custom_text)
register = features.register
features.register = lambda given: (register(given), globals().update(server=given))
"""
    path = tmp_path / "a.mlirbc"
    text = TEXT + '"test.op"() : () -> ()\n' * 2000
    path.write_bytes(mlir_opt(text, "--emit-bytecode"))
    with Client(prelude=prelude) as client:
        uri = client.initialize().open("untitled:a", text)
        printing = client.begin(method, {"textDocument": {"uri": uri}, "uri": path.as_uri()})
        client.received("window/showMessage")
        assert "i32" in client.hover(uri, position_of(TEXT, "%b"))
        client.notify("$/cancelRequest", {"id": printing})
        with pytest.raises(Refused) as caught:
            client.result(printing)
        assert caught.value.code == -32800


def test_damaged_or_missing_bytecode_is_refused(client, tmp_path):
    (tmp_path / "cut.mlirbc").write_bytes(mlir_opt(TEXT, "--emit-bytecode")[:40])
    for name in ("cut.mlirbc", "absent.mlirbc"):
        with pytest.raises(Refused) as caught:
            client.request("mlir/convertFromBytecode", {"uri": (tmp_path / name).as_uri()})
        assert caught.value.code == -32803
