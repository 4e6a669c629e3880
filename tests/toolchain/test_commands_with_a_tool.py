"""The command line with a tool set. Expected bytes are the tool's own; value numbers follow from the text."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from support.outside import program
from support.tools import IREE_TEXT, logging_tool, script, written_by


@pytest.fixture
def irls(tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    (tmp_path / "a.mlir").write_text(IREE_TEXT)

    def run(*arguments, **environment):
        command = [sys.executable, "-m", "irls", *map(str, arguments)]
        env = os.environ | {"TMPDIR": str(scratch)} | environment
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, check=False)
        assert list(scratch.iterdir()) == []
        return done

    return run


def facts(irls, place):
    return json.loads(irls("inspect", "--json", "--tool", program("iree-opt"), place).stdout)


def findings(irls, tool, name="a.mlir"):
    found = json.loads(irls("check", "--format", "json", "--tool", tool, name).stdout)
    return [(item["source"], item["severity"], item["line"], item["column"], item["end_column"]) for item in found]


@pytest.mark.parametrize("located", [False, True])
def test_ops_and_header_arguments_are_tied_to_the_text(irls, tmp_path, located):
    if located:
        text = IREE_TEXT.replace("%flag: i1", '%flag: i1 loc("é":9:9)').replace(
            "%a : index\n", '%a : index loc("x":1:1)\n'
        )
        (tmp_path / "a.mlir").write_text(text.replace("@twice", '@"é"  '), encoding="utf-8")
    found = facts(irls, "a.mlir:2:37")
    assert (found["file_size"], found["measured_for"]) == (len(written_by("iree-opt", tmp_path, "a.mlir")), "iree-opt")
    assert [found["value"][key] for key in ("name", "type", "id", "uses")] == ["%flag", "i1", 1, 1]
    branch = facts(irls, "a.mlir:4:9")["op"]
    assert (branch["result_ids"], branch["isolation"]["captures"]) == ([3], ["%n", "%a"])
    assert facts(irls, "a.mlir:5:11")["op"]["properties"] == [
        {"name": "overflowFlags", "decoded": "nsw", "default": False}
    ]
    assert facts(irls, "a.mlir:3:9")["op"]["type"] == "(index) -> index"


@pytest.mark.parametrize("marker", ["// -----", "// ====="])
def test_a_later_part_has_the_size_that_the_tool_gives_it(irls, tmp_path, marker):
    first = IREE_TEXT.replace("opt %s", f"opt %s --split-input-file='{marker[:4]}''{marker[4:]}'")
    (tmp_path / "a.mlir").write_text("\n" * 200 + first + f"{marker}\n" + IREE_TEXT)
    second = written_by("iree-opt", tmp_path, "a.mlir", f"--split-input-file={marker}").split(b"// -----\n")[1]
    found = facts(irls, "a.mlir:215:9")
    assert (found["file_size"], found["op"]["result_ids"]) == (len(second), [2])


@pytest.mark.parametrize("name", ["a.mlir", "{folder}/a.mlir", "../{name}/a.mlir", "./a.mlir"])
def test_encode_writes_the_tools_bytes_under_any_name(irls, tmp_path, name):
    name = name.format(folder=tmp_path, name=tmp_path.name)
    assert irls("encode", "--tool", program("iree-opt"), name).stdout == written_by("iree-opt", tmp_path, name)


def test_an_error_is_placed_in_the_text_despite_its_location_and_shown_once(irls, tmp_path):
    (tmp_path / "a.mlir").write_text(
        IREE_TEXT.replace("util.return %r : index", 'util.return %flag : i1 loc("far":3:3)')
    )
    assert findings(irls, program("iree-opt")) == [("iree-opt", "error", 10, 3, 14)]
    (tmp_path / "a.mlir").write_text(IREE_TEXT.replace("%n, %a", "%gone, %a"))
    assert findings(irls, program("iree-opt")) == [("iree-opt", "error", 5, 21, 26)]


def test_an_error_that_a_test_expects_is_not_shown(irls, tmp_path):
    expected = "// expected-error @+1 {{doesn't match}}\n  util.return %flag : i1"
    test = IREE_TEXT.replace("opt %s", "opt %s --verify-diagnostics")
    (tmp_path / "a.mlir").write_text(test.replace("util.return %r : index", expected))
    assert findings(irls, program("iree-opt")) == []


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("echo hello", b"printed `hello`, not MLIR"),
        ("echo 'Unknown option' >&2; exit 1", b"status 1 and says `Unknown option`"),
        ("kill -SEGV $$", b"crashed with signal 11"),
        ("exec yes", b"printed more than the limit"),
        ('sleep 60 & echo $! > "$HOME/pid"; wait', b"gave no answer within 1 s"),
    ],
)
def test_a_useless_tool_is_named_once_and_nothing_is_written_in_its_name(irls, tmp_path, body, cause):
    tool = script(tmp_path / "bad-opt", body)
    (tmp_path / "b.mlir").write_text("module {}\n")
    limits = {"IRLS_TOOL_SECONDS": "1" if "sleep" in body else "30", "HOME": str(tmp_path)}
    done = irls("check", "--tool", tool, "a.mlir", "b.mlir", **limits)
    assert (done.returncode, done.stderr.count(b"bad-opt"), cause in done.stderr) == (0, 1, True)
    done = irls("encode", "--tool", tool, "b.mlir", **limits)
    assert (done.returncode, done.stdout) == (1, b"")
    if (tmp_path / "pid").exists():
        status = Path("/proc", (tmp_path / "pid").read_text().strip(), "status")
        assert not status.exists() or "zombie" in status.read_text()


def test_a_crash_on_the_users_ir_is_an_error(irls, tmp_path):
    body = f'for last; do :; done\ngrep -q twice $last && kill -ABRT $$\nexec {program("mlir-opt-22")} "$@"'
    done = irls("check", "--tool", script(tmp_path / "frail-opt", body), "a.mlir")
    assert (done.returncode, b"error[tool-crash]: frail-opt:" in done.stdout) == (1, True)


def test_a_tool_of_the_project_runs_only_while_it_is_trusted_as_it_is(irls, tmp_path):
    log = tmp_path / "log"
    logging_tool(tmp_path / "build" / "my-opt", log)

    def runs(*flags):
        log.unlink(missing_ok=True)
        irls("check", *flags, "a.mlir")
        return log.exists()

    (tmp_path / "irls.toml").write_text('tool = "my-opt"\ntool-path = ["build"]\n')
    assert b"irls trust" in irls("check", "a.mlir").stderr
    assert b"not trusted" in irls("doctor").stdout
    assert (runs(), runs("--tool", "my-opt"), runs("--tool", "my-opt", "--tool-path", "build")) == (False, False, True)
    irls("trust")
    assert runs()
    assert b"built on MLIR 24" in irls("doctor", "a.mlir").stdout
    (tmp_path / "irls.toml").write_text('tool = "my-opt"\ntool-path = ["build", "other"]\n')
    assert not runs()
    irls("trust")
    irls("trust", "--revoke")
    assert not runs()


def test_without_a_tool_a_size_names_its_release_and_the_dialects_that_it_lacks(irls, tmp_path):
    (tmp_path / "a.mlir").write_text('"acme.op"() : () -> ()\n')
    shown = irls("inspect", "a.mlir:1:3").stdout.decode()
    assert "B for MLIR 22.1.8" in shown
    assert "irls does not know acme, and its own tool may write other bytes: set tool" in shown
