"""Bytecode of releases 19, 20 and 21, and of LLVM's main branch. Each producer is the judge of its own files."""

import re
import subprocess
from pathlib import Path

import pytest

from irls.cli.main import run
from support.lsp_client import Client
from support.outside import mlir_opt, program
from support.recorded_bytecode import skim

GENERIC = ("--mlir-print-op-generic", "--mlir-print-debuginfo")
CHANGED = """\
func.func @f(%m: memref<4xf32, strided<[2], offset: ?>>, %i: index, %x: f32, %n: i32) {
  %0 = memref.load %m[%i] {nontemporal = true} : memref<4xf32, strided<[2], offset: ?>>
  %1 = llvm.add %n, %n overflow<nsw> : i32
  %2 = affine.apply affine_map<(d0, d1) -> (d1 + d0)>(%i, %i)
  return
}
"""
ENUMS = """\
func.func @f(%m: memref<f32>, %x: f32) {
  %0 = memref.atomic_rmw assign %x, %m[] : (f32, memref<f32>) -> f32
  %1 = affine.parallel (%i) = (0) to (4) reduce ("mulf") -> f32 {
    affine.yield %x : f32
  }
  return
}
"""
INBOUNDS = """\
llvm.func @g()
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.getelementptr inbounds %p[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.call @g() : () -> ()
  llvm.return
}
"""
MAIN = """\
func.func @f(%m: memref<4x2xf32, strided<[?, -1], offset: 3>>, %i: index, %x: f32) {
  %0 = memref.alloca() alignment = 64 : memref<f32>
  %1 = arith.cmpi slt, %i, %i : index
  %2 = arith.divf %x, %x toward_zero : f32
  "t.a"() {
    identity = affine_map<(d0, d1) -> (d0, d1)>, permutation = affine_map<(d0, d1, d2) -> (d2, d0, d1)>,
    projection = affine_map<(d0, d1, d2) -> (d2, d0)>, empty = affine_map<() -> ()>,
    general = affine_map<(d0, d1)[s0] -> ((d0 + s0) floordiv 2 - d1 * 7, d0 mod 3, d1 ceildiv s0, -5)>,
    set = affine_set<(d0)[s0] : (d0 - s0 >= 0, d0 == 0)>
  } : () -> token
  return
}
"""


@pytest.fixture
def irls(tmp_path, monkeypatch, capfdbinary):
    monkeypatch.chdir(tmp_path)

    def call(data, command, *flags):
        Path("a.mlirbc").write_bytes(data)
        status = run([command, "a.mlirbc", *flags])
        output, errors = capfdbinary.readouterr()
        return status, output, errors.decode()

    return call


def written(text, release, *flags):
    return mlir_opt(text, "--emit-bytecode", *flags, release=release)


def main_branch(source, *flags):
    command = [program("iree-opt"), "--allow-unregistered-dialect", *flags]
    data = source.encode() if isinstance(source, str) else source
    return subprocess.run(command, input=data, capture_output=True, check=True).stdout


def relabelled(data, producer):
    return data.replace(skim(data).producer.encode(), producer.encode(), 1)


@pytest.mark.parametrize("release", [19, 20, 21])
def test_under_its_release_a_file_prints_as_its_producer_has_it(irls, release):
    data = written(CHANGED + INBOUNDS.replace("@f", "@h"), release)
    status, text, errors = irls(data, "print", "--locations", f"--release={release}")
    assert (status, errors) == (0, "")
    assert mlir_opt(text, *GENERIC, release=release) == mlir_opt(data, *GENERIC, release=release)


@pytest.mark.parametrize(("release", "version"), [(19, 4), (19, 6), (20, 6), (21, 6)])
def test_without_release_a_file_is_upgraded_and_enums_keep_their_cases(irls, release, version):
    old = written(CHANGED + ENUMS.replace("@f", "@g"), release, f"--emit-bytecode-version={version}")
    status, data, errors = irls(old, "encode")
    assert (status, errors) == (0, "")
    assert mlir_opt(data) == mlir_opt(mlir_opt(old, release=release))


def test_release_says_what_the_producer_string_does_not(irls):
    data = relabelled(written(CHANGED, 19), "Acme-1")
    status, _, errors = irls(data, "print")
    assert status == 1
    assert "set `release`" in errors
    assert mlir_opt(irls(data, "print", "--release=19")[1], release=19) == mlir_opt(CHANGED, release=19)


def test_a_main_branch_between_two_releases_is_read_only_where_they_agree(irls):
    assert mlir_opt(irls(relabelled(written(CHANGED, 21), "MLIR22.0.0git"), "print")[1]) == mlir_opt(CHANGED)
    status, text, errors = irls(relabelled(written(ENUMS, 21), "MLIR22.0.0git"), "print")
    assert (status, text) == (1, b"")
    assert "mean one thing in MLIR 21 and another in 22" in errors


@pytest.mark.parametrize("version", [4, 6])
def test_a_property_that_22_would_drop_is_warned_of_and_not_encoded(irls, version):
    data = written(INBOUNDS, 19, f"--emit-bytecode-version={version}")
    status, text, errors = irls(data, "print")
    assert status == 0 and b"inbounds" in text
    assert re.search(r"warning\[other-release\]: `llvm.getelementptr` .* has no `inbounds`", errors)
    assert irls(data, "encode")[:2] == (1, b"")
    assert irls(data, "check")[0] == 0


def test_operands_that_have_moved_are_not_taken_for_others(irls):
    text = "func.func @f(%n: i32) {\n omp.parallel num_threads(%n : i32) {\n omp.terminator\n }\n return\n}"
    assert "has its operands in another order" in irls(written(text, 19), "print")[2]


def test_text_for_another_release_than_the_one_followed_says_so(irls):
    assert "`release` is 20, but this text is for MLIR 19" in irls(written(ENUMS, 19), "print", "--release=20")[2]
    assert "this text is for MLIR 22" in irls(written(ENUMS, 19), "print", "--release=19", "--custom")[2]


@pytest.mark.parametrize("producer", ["MLIR21.1.8", "MLIR24.0.0git"])
def test_a_producer_string_of_another_release_is_warned_of_and_still_reads_back(irls, producer):
    status, data, errors = irls(CHANGED.encode(), "encode", f"--producer={producer}")
    assert status == 0
    assert "warning[other-release]" in errors and "layouts of MLIR 22" in errors
    assert mlir_opt(irls(data, "print")[1]) == mlir_opt(CHANGED)


def test_the_main_branch_is_read_with_its_new_codes_and_records(irls):
    data = main_branch(MAIN, "--emit-bytecode")
    status, text, errors = irls(data, "print", "--locations", "--release=newer")
    assert (status, errors) == (0, "")
    assert main_branch(text, *GENERIC) == main_branch(data, *GENERIC)


def test_what_22_lacks_of_the_main_branch_is_warned_of(irls):
    errors = irls(main_branch(MAIN, "--emit-bytecode"), "print")[2]
    assert "`token`, which MLIR 22 does not parse" in errors
    assert "`arith.divf` is kept as `MLIR24.0.0git` wrote it: in MLIR 22 it has no `roundingmode`" in errors


@pytest.mark.parametrize(
    "text",
    [
        "util.global private @g : i32",
        '"t.a"() {f = #llvm.di_file<"a" in "b">} : () -> ()',
        "pdl_interp.func @f(%a: !pdl.operation) {\n pdl_interp.finalize\n}",
    ],
)
def test_what_only_the_producer_can_read_asks_for_its_tool_and_still_has_sizes(irls, text):
    data = main_branch(text, "--emit-bytecode")
    status, printed, errors = irls(data, "print")
    assert (status, printed) == (1, b"")
    assert "`--tool`" in errors
    assert f"{len(data):,} B".encode() in irls(data, "size")[1]
    assert irls(data, "dump")[0] == 0
    assert b"info[not-checked]" in irls(data, "check")[1]


def test_a_dialect_whose_later_layouts_are_not_known_says_so(irls):
    errors = irls(main_branch("%0 = ub.poison : i32", "--emit-bytecode"), "print", "--release=newer")[2]
    assert "lacks the layouts that `MLIR24.0.0git` has for `ub`" in errors


def test_in_the_editor_an_old_file_has_a_warning_and_no_false_error(tmp_path):
    path = tmp_path / "a.mlirbc"
    path.write_bytes(written(INBOUNDS, 19))
    with Client().initialize(tmp_path) as client:
        text = client.request("mlir/convertFromBytecode", {"uri": path.as_uri()})["output"]
        assert "has no `inbounds`" in client.received("window/showMessage")["message"]
        uri = client.open(path.as_uri(), text)
        assert {item["severity"] for item in client.diagnostics(uri)} == {4}
        assert client.ask("irls/fileSize", uri)["size"] == path.stat().st_size
