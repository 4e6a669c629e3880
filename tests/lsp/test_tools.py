"""A project's tool in the server."""

import time
from pathlib import Path

import pytest

from irls.cli.main import run
from support.lsp_client import Client, Refused, position, position_of
from support.outside import program
from support.tools import IREE_TEXT, logging_tool, script, written_by

# Valid on LLVM's main branch, and not in release 22.
NEWER = "func.func @f(%a: i32) {\n  %m = memref.alloca() alignment = 64 : memref<4xf32>\n  return\n}\n"


def serving(folder, tool=None):
    return Client().initialize(folder, initializationOptions={"irls": {"tool": tool and str(tool)}})


def opened(client, folder, text, name="a.mlir"):
    (folder / name).write_text(text)
    return client.open((folder / name).as_uri(), text)


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_one_yes_puts_the_program_of_the_run_line_to_use(tmp_path):
    log = tmp_path / "log"
    tool = logging_tool(tmp_path / "build-debug" / "bin" / "iree-opt", log)
    with serving(tmp_path) as client:
        client.answer = "Use it"
        uri = opened(client, tmp_path, IREE_TEXT)
        client.diagnostics(uri)
        assert not log.exists()
        assert str(tool) in client.received("window/showMessageRequest")["message"]
        size = len(written_by("iree-opt", tmp_path, "a.mlir"))
        assert client.ask("irls/fileSize", uri) == {"size": size, "reason": None, "measured_for": "iree-opt"}
        assert client.bytecode(uri) == written_by("iree-opt", tmp_path, "a.mlir")
        (lens,) = client.ask("textDocument/codeLens", uri)[-1:]
        assert lens["command"]["title"].startswith("6 ops · ")
        assert client.ask("irls/chooseTool", uri, tool=None)["state"] == "none"
        assert client.ask("irls/fileSize", uri)["size"] is None


def test_an_overruled_error_stays_away_while_the_user_types_elsewhere(tmp_path):
    with serving(tmp_path, program("iree-opt")) as client:
        uri = opened(client, tmp_path, NEWER)
        client.at("irls/inspect", uri, position(1, 9))
        client.edit(uri, (2, 0), (2, 0), "  %b = arith.addi %a, %gone : i32\n")
        instant = client.diagnostics(uri)
        assert [(found["source"], found["range"]["start"]["line"]) for found in instant] == [("irls", 2)]
        later = client.diagnostics(uri)
        assert [(found["source"], found["range"]["start"]["line"]) for found in later] == [("iree-opt", 2)]


def test_an_edit_ends_the_run_and_a_rebuilt_tool_is_noticed(tmp_path):
    pid = tmp_path / "pid"
    tool = script(tmp_path / "slow-opt", f"echo $$ > '{pid}.new'; mv '{pid}.new' '{pid}'; exec sleep 60")
    with serving(tmp_path, tool) as client:
        uri = opened(client, tmp_path, IREE_TEXT)
        eventually(pid.exists)
        first = Path("/proc", pid.read_text().strip())
        client.edit(uri, (0, 0), (0, 0), " ")
        eventually(lambda: not first.exists())
        logging_tool(tool, tmp_path / "log")
        assert client.at("irls/inspect", uri, position(2, 3))["value"]["id"] == 2


def test_new_trust_and_a_newly_built_tool_are_noticed_without_a_restart(tmp_path):
    (tmp_path / "irls.toml").write_text('tool = "my-opt"\ntool-path = ["debug", "release"]\n')
    logs = {name: tmp_path / f"{name}.log" for name in ("debug", "release")}
    logging_tool(tmp_path / "release" / "my-opt", logs["release"])
    with serving(tmp_path) as client:
        uri = opened(client, tmp_path, "module {}\n")

        def measured_for():
            return client.ask("irls/fileSize", uri)["measured_for"]

        assert measured_for() == "MLIR 22.1.8"
        assert run(["trust", str(tmp_path)]) == 0
        eventually(lambda: measured_for() == "my-opt")
        logging_tool(tmp_path / "debug" / "my-opt", logs["debug"])
        eventually(logs["debug"].exists)
        assert run(["trust", "--revoke", str(tmp_path)]) == 0
        eventually(lambda: measured_for() == "MLIR 22.1.8")


def test_without_its_tool_the_server_goes_on_but_saves_no_bytecode(tmp_path):
    with serving(tmp_path, script(tmp_path / "odd-opt", "echo nonsense")) as client:
        uri = opened(client, tmp_path, "module {}\n")
        assert client.at("irls/inspect", uri, position(0, 1))["measured_for"] == "MLIR 22.1.8"
        assert "odd-opt" in client.received("window/showMessage")["message"]
        with pytest.raises(Refused, match="odd-opt"):
            client.bytecode(uri)


def test_only_the_dump_that_is_asked_about_is_sent(tmp_path):
    seen = tmp_path / "seen"
    tool = script(tmp_path / "my-opt", f"cat a.mlir >> '{seen}'\nexec '{program('iree-opt')}' \"$@\"")
    dumps = [f"// -----// IR Dump After P{n} (p) //----- //\nutil.func private @f{n}()\n\n" for n in range(3)]
    with serving(tmp_path, tool) as client:
        uri = opened(client, tmp_path, "".join(dumps))
        client.ask("textDocument/codeLens", uri)
        assert client.at("irls/inspect", uri, position(4, 2))["op"]["symbol"] == "f1"
        assert [f"@f{n}" in seen.read_text() for n in range(3)] == [False, True, False]


def test_bytecode_opens_through_the_tool_with_the_sizes_of_the_file(tmp_path):
    (tmp_path / "source.mlir").write_text(IREE_TEXT)
    data = written_by("iree-opt", tmp_path, "source.mlir")
    (tmp_path / "a.mlirbc").write_bytes(data)
    with serving(tmp_path, program("iree-opt")) as client:
        uri = (tmp_path / "a.mlirbc").as_uri()
        text = client.request("mlir/convertFromBytecode", {"uri": uri})["output"]
        facts = client.at("irls/inspect", client.open(uri, text), position_of(text, "util.optimization_barrier"))
        assert (facts["file_size"], facts["op"]["result_ids"]) == (len(data), [2])
