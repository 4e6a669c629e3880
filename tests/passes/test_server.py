"""Pass logs through a real server."""

import pytest

from passes.logs import AFTER, RUNS, SOURCE, dump, make_log
from support.lsp_client import Client, position, position_of

URI = "untitled:log"


@pytest.fixture(scope="module")
def client():
    with Client() as started:
        started.initialize()
        yield started


def test_from_a_hover_to_the_diff_of_its_pass(client):
    log = make_log(AFTER)
    client.open(URI, log)
    assert "made by `SCFToControlFlowPass` (dump 9)" in client.hover(URI, position_of(log, "cf.cond_br"))
    assert "removed by `Canonicalizer` (dump 5)" in client.hover(URI, position_of(log, "%0 = arith.addi"))

    lenses = [lens for lens in client.ask("textDocument/codeLens", URI) if lens["command"]["title"].startswith("dump")]
    assert [lens["command"]["command"] == "irls.showPassDiff" for lens in lenses[1:]] == [run[2] for run in RUNS]
    assert lenses[5]["command"]["title"] == "dump 6 · 5 → 4 ops · show what changed"
    diff = client.request("irls/passDiff", lenses[5]["command"]["arguments"][0])
    assert (diff["before"].count("math.exp"), diff["after"].count("math.exp"), diff["dump"]["index"]) == (2, 1, 6)

    def step(start, **more):
        found = client.at("irls/changingPass", URI, start, **more)
        return found and (found["index"], found["location"]["range"]["start"])

    sixth = lenses[5]["range"]["start"]
    assert step(sixth) == (9, lenses[8]["range"]["start"])
    assert step(sixth, backward=True)[0] == 5
    assert step(position(0, 0), backward=True) is None
    assert [row["changed"] for row in client.ask("irls/passes", URI)[1:]] == [run[2] for run in RUNS]
    assert client.at("irls/passModule", URI, sixth)["output"].count("func.func") == 3


def test_a_large_log_gets_its_diagnostics_as_it_is_looked_at(client):
    function = f'func.func @f(%a: i32) -> i32 attributes {{t.pad = "{"x" * 2**19}"}} {{\n  return %a : i32\n}}'
    log = dump("A", function) + dump("B", function.replace("return %a", "return %b")) + dump("C", "module {")
    uri = "untitled:large"
    client.open(uri, log)

    def published(*codes):
        client.received(
            "textDocument/publishDiagnostics",
            lambda params: params["uri"] == uri and tuple(found["code"] for found in params["diagnostics"]) == codes,
        )

    published("cut-off")
    assert "i32" in client.hover(uri, position(2, 10))
    client.ask("textDocument/semanticTokens/range", uri, range={"start": position(6, 0), "end": position(8, 0)})
    published("undefined-value", "cut-off")


def test_a_file_of_a_folder_of_dumps_stands_for_the_folder(client, tmp_path):
    make_log(AFTER, f"--mlir-print-ir-tree-dir={tmp_path}")
    (file,) = tmp_path.glob("*/func_func_other/*cse.mlir")
    client.open(file.as_uri(), file.read_text())
    assert client.at("irls/passDiff", file.as_uri(), position(0, 0))["before"].count("math.exp") == 2
    assert client.at("irls/changingPass", file.as_uri(), position(0, 0))["location"]["uri"].endswith(
        "canonicalize.mlir"
    )


def test_comparing_with_a_file(client, tmp_path):
    (tmp_path / "old.mlir").write_text(SOURCE)
    client.open("untitled:new", SOURCE.replace("%same", "%other"))
    found = client.ask("irls/compare", "untitled:new", other=(tmp_path / "old.mlir").as_uri())
    assert found["before"] == found["after"] and not found["changed"]
    with pytest.raises(Exception, match="no dumps"):
        client.ask("irls/passes", "untitled:new")
