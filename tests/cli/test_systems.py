"""What differs between systems: kinds of files, ways to start a process, and Windows, as far as Linux can stand in."""

import codecs
import os
import shutil
import stat
import subprocess
import sys
from concurrent.futures import process
from pathlib import Path

import pytest

from irls.cli import batch
from irls.cli.main import run
from irls.workspace import loading
from support.lsp_client import Client
from support.outside import mlir_opt

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs FIFOs, owners and /proc")

TIDY = "func.func @f() {\n  return\n}\n"
UNTIDY = TIDY.replace("  ", "        ")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.mlir").write_text(UNTIDY)


def irls(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 60} | options
    return subprocess.run([sys.executable, "-m", "irls", *arguments], **options)


def encoded():
    return mlir_opt(UNTIDY, "--emit-bytecode")


ENCODE = ("encode", "a.mlir", "--source-name", "<stdin>", "-o")


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "link"])
def test_standard_output_by_name_is_appended_to_where_the_shell_pointed_it(name):
    os.symlink("/dev/stdout", "link")
    Path("out").write_bytes(b"before")
    with open("out", "ab") as out:
        assert irls(*ENCODE, name, stdout=out).returncode == 0
        out.write(b"after")
    assert Path("out").read_bytes() == b"before" + encoded() + b"after"


def test_a_fifo_is_written_to():
    os.mkfifo("out")
    with open(os.open("out", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        assert run([*ENCODE, "out"]) == 0
        assert reader.read() == encoded()
    assert stat.S_ISFIFO(os.stat("out").st_mode)


def test_a_fifo_in_a_folder_is_passed_over():
    for name in ("pipe.mlir", "pipe.mlirbc", "irls.toml", "packs/pipe.json"):
        Path(name).parent.mkdir(exist_ok=True)
        os.mkfifo(name)
    done = irls("check", ".", "--dialects", "packs")
    assert (done.returncode, done.stdout) == (0, b"")


def test_format_keeps_hard_and_symbolic_links_and_permissions():
    os.link("a.mlir", "hard.mlir")
    os.symlink("a.mlir", "soft.mlir")
    os.chmod("a.mlir", 0o640)
    assert run(["format", "soft.mlir"]) == 0
    assert Path("hard.mlir").read_text() == TIDY
    assert os.path.samefile("a.mlir", "hard.mlir") and os.path.islink("soft.mlir")
    assert stat.S_IMODE(os.stat("a.mlir").st_mode) == 0o640
    assert sorted(os.listdir()) == ["a.mlir", "hard.mlir", "soft.mlir"]


def test_a_linked_file_that_is_mapped_can_be_its_own_output():
    Path("a.mlirbc").write_bytes(mlir_opt(UNTIDY, "--emit-bytecode", "--emit-bytecode-version=1"))
    os.link("a.mlirbc", "hard.mlirbc")
    assert irls("encode", "a.mlirbc", "-o", "a.mlirbc", "--force").returncode == 0
    assert Path("hard.mlirbc").read_bytes() == encoded()


@pytest.mark.parametrize("may_give_away", [True, False])
def test_format_keeps_the_owner(may_give_away, monkeypatch):
    if os.getuid() != 0:
        pytest.skip("only root can make a file of another user")
    os.chown("a.mlir", 1234, 5678)

    def refuse(*_):
        raise PermissionError

    if not may_give_away:
        monkeypatch.setattr(shutil, "chown", refuse)
    assert run(["format", "a.mlir"]) == 0
    status = os.stat("a.mlir")
    assert (Path("a.mlir").read_text(), status.st_uid, status.st_gid) == (TIDY, 1234, 5678)


def test_format_leaves_a_read_only_file(capfd):
    os.chmod("a.mlir", 0o444)
    assert run(["format", "a.mlir"]) == 1
    assert "the file is read-only" in capfd.readouterr().err
    assert (Path("a.mlir").read_text(), os.listdir()) == (UNTIDY, ["a.mlir"])


def test_a_byte_order_mark_changes_no_byte_and_stays_in_a_formatted_file():
    Path("a.mlir").write_bytes(codecs.BOM_UTF8 + UNTIDY.encode())
    assert run([*ENCODE, "out"]) == run(["format", "a.mlir"]) == 0
    assert (Path("out").read_bytes(), Path("a.mlir").read_bytes()) == (encoded(), codecs.BOM_UTF8 + TIDY.encode())


@pytest.mark.parametrize("method", [None, "spawn", "forkserver"])
def test_a_pool_works_and_leaves_nothing_however_processes_start(method, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("scratch")
    shutil.copy("a.mlir", "b.mlir")
    script = f"import multiprocessing as m; m.set_start_method({method!r}); from irls.cli.main import main; main()"
    command = [sys.executable, "-c", script, "format", ".", "-j", "2"]
    done = subprocess.run(command, capture_output=True, timeout=60, env=os.environ | {"TMPDIR": str(scratch)})
    assert (done.returncode, done.stderr, os.listdir(scratch)) == (0, b"", [])
    assert Path("a.mlir").read_text() == Path("b.mlir").read_text() == TIDY


def test_a_pool_is_no_larger_than_windows_allows(monkeypatch):
    sizes = []

    def in_pool(names, work, workers):
        sizes.append(workers)
        return (batch.Outcome() for _ in names)

    monkeypatch.setattr(batch, "_in_pool", in_pool)
    monkeypatch.setattr(batch, "_IS_WINDOWS", True)
    batch.run_batch(list(map(str, range(200))), print, lambda *_: None, jobs=128)
    assert sizes == [process._MAX_WINDOWS_WORKERS]


def test_windows_holds_no_mapping_that_would_lock_a_file(monkeypatch):
    monkeypatch.setattr(loading, "_MAPPING_LOCKS", True)
    Path("a.mlirbc").write_bytes(encoded())
    held = loading.map_file("a.mlirbc")
    assert held == encoded()
    assert os.path.abspath("a.mlirbc") not in Path("/proc/self/maps").read_text()


def test_the_server_reads_its_messages_where_no_library_looks():
    with Client().initialize() as client:
        assert os.readlink(f"/proc/{client.process.pid}/fd/0") == os.devnull
