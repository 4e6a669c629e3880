"""`irls dialect import FOLDER`: finding roots and includes, partial imports, and `irls.toml`."""

import json
import os
import tomllib
from pathlib import Path

import pytest

from irls.cli.main import run
from support.outside import program

# Just enough of MLIR's classes, so that each dump takes a moment.
OP_BASE = """\
#ifndef OP_BASE
#define OP_BASE
class Dialect { string name; string cppNamespace = "::n"; }
class Op<Dialect dialect, string mnemonic> { Dialect opDialect = dialect; string opName = mnemonic; }
class Pass;
#endif
"""


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def dialect(name):
    definition = f'def {name}_Dialect : Dialect {{ let name = "{name}"; }}'
    return f'#ifndef {name}_TD\n#define {name}_TD\ninclude "mlir/IR/OpBase.td"\n{definition}\n#endif\n'


def ops(include, name, *mnemonics):
    return f'include "{include}"\n' + "".join(f'def {name}_{x} : Op<{name}_Dialect, "{x}">;\n' for x in mnemonics)


def packed(folder="packs"):
    return {path.stem: sorted(json.loads(path.read_text())["ops"]) for path in Path(folder).glob("*.json")}


@pytest.fixture
def importing(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    tblgen = program("llvm-tblgen-22")
    write("tree/third_party/llvm/mlir/include/mlir/IR/OpBase.td", OP_BASE)
    write("tree/include/acme/Pot/Dialect.td", dialect("pot"))
    write("tree/include/acme/Pot/Ops.td", ops("acme/Pot/Dialect.td", "pot", "boil"))

    def call(*arguments, status=0):
        actual = run(["dialect", "import", "--tblgen", str(tblgen), *arguments])
        captured = capfd.readouterr()
        assert actual == status, captured
        return captured

    return call


def test_roots_and_include_folders_are_found(importing):
    write("tree/lib/Pan/Dialect.td", dialect("pan"))
    write("tree/lib/Pan/Ops.td", ops("Dialect.td", "pan", "fry"))
    write("tree/lib/Pan/More.td", ops("lib/Pan/Dialect.td", "pan", "flip") + 'include "acme/Pot/Ops.td"\n')
    write("tree/lib/Pan/Passes.td", 'include "lib/Pan/Ops.td"\ninclude "absent.td"\ndef Clean : Pass;\n')
    write("tree/test/wrong.td", "// RUN: not tblgen %s\n" + ops("lib/Pan/Dialect.td", "pan", "x", "x"))
    importing("tree")
    assert packed() == {"pan": ["flip", "fry"], "pot": ["boil"]}
    source = json.loads(Path("packs/pot.json").read_text())["ops"]["boil"]["source"]
    assert source == ["../tree/include/acme/Pot/Ops.td", 2]


def test_upstream_ops_that_a_tree_includes_stay_the_shipped_ones(importing):
    upstream = "tree/third_party/llvm/mlir/include/mlir/Dialect"
    write(f"{upstream}/Base.td", dialect("transform"))
    write(f"{upstream}/Ops.td", ops("mlir/Dialect/Base.td", "transform", "yield"))
    write("tree/lib/Extension.td", ops("mlir/Dialect/Ops.td", "transform", "season"))
    importing("tree")
    assert packed() == {"pot": ["boil"], "transform": ["season"]}


def test_a_tree_redefines_no_shipped_op_whose_syntax_would_be_lost(importing):
    write("tree/Dialect.td", dialect("arith"))
    custom = 'def Addi : Op<arith_Dialect, "addi"> { string assemblyFormat = "custom<Sum>() attr-dict"; }\n'
    plain = 'def Muli : Op<arith_Dialect, "muli"> { string assemblyFormat = "attr-dict"; }\n'
    write("tree/Arith.td", 'include "Dialect.td"\n' + custom + plain)
    importing("tree")
    assert packed()["arith"] == ["muli"]


def test_bazel_keeps_includes_behind_its_links(importing):
    write("cache/root/external/llvm-project/mlir/include/mlir/IR/OpBase.td", OP_BASE)
    write("cache/bin/lib/Generated.td", dialect("wok"))
    write("workspace/lib/Ops.td", ops("lib/Generated.td", "wok", "toss"))
    for link, target in (("bazel-workspace", "root"), ("bazel-out", "bin"), ("bazel-bin", "bin")):
        os.symlink(Path("cache", target).resolve(), Path("workspace", link))
    importing("workspace/lib")
    assert packed() == {"wok": ["toss"]}


def test_a_root_that_fails_gives_up_only_its_broken_part(importing):
    write("tree/Broken.td", ops("acme/Pot/Dialect.td", "pot", "crack") + "def Lid : Undefined;\n")
    write("tree/All.td", 'include "acme/Pot/Ops.td"\ninclude "Broken.td"\n')
    outcome = json.loads(importing("tree", "--json", status=1).out)
    assert (outcome["dialects"], [Path(x["root"]).name for x in outcome["failures"]]) == (["pot"], ["All.td"])
    assert "Undefined" in "".join(outcome["failures"][0]["report"])
    assert packed() == {"pot": ["boil"]}


def test_a_named_root_or_dump_that_fails_does_not_stop_the_others(importing):
    write("Broken.td", "def Lid : Undefined;\n")
    write("broken.json", "{")
    said = importing("Broken.td", "broken.json", "tree", status=1).err
    assert "the import is partial: 2 roots failed" in said
    assert packed() == {"pot": ["boil"]}


def test_dropped_ops_are_named_and_a_failure_drops_none(importing):
    write("tree/Extra.td", "#ifdef EXTRA\n" + ops("acme/Pot/Dialect.td", "pot", "steam") + "#endif\n")
    assert not importing("tree", "-D", "EXTRA").err
    write("Broken.td", "def Lid : Undefined;\n")
    assert "pot.json is kept as it was" in importing("tree", "Broken.td", status=1).err
    assert packed() == {"pot": ["boil", "steam"]}
    assert "drops 1 op (`pot.steam`)" in importing("tree").err
    assert packed() == {"pot": ["boil"]}


def test_the_config_is_written_only_on_request_and_keeps_what_it_had(importing):
    assert "--write-config" in importing("tree").out
    assert not Path("irls.toml").exists()
    assert json.loads(importing("tree", "--write-config", "--json").out)["config"] == str(Path("irls.toml").resolve())
    assert tomllib.loads(Path("irls.toml").read_text()) == {"dialects": ["packs"]}
    Path("irls.toml").write_bytes(b'\xef\xbb\xbf# Ours.\r\ndialects = ["packs"] # all\r\nrelease = 21')
    for _ in range(2):
        importing("tree", "-o", "more", "--write-config")
    assert Path("irls.toml").read_bytes() == b'# Ours.\r\ndialects = ["packs", "more"] # all\r\nrelease = 21'
    Path("irls.toml").write_text("dialects = [")
    assert "not valid TOML" in importing("tree", "--write-config", status=1).err
    assert Path("irls.toml").read_text() == "dialects = ["


@pytest.mark.parametrize("answer", ["y", ""])
def test_a_terminal_is_asked(importing, monkeypatch, answer):
    for stream in ("stdin", "stdout"):
        monkeypatch.setattr(f"sys.{stream}.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda question: answer)
    importing("tree")
    assert Path("irls.toml").exists() == bool(answer)
