"""Installed plugins, each in a process of its own."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from support.outside import ROOT

EXAMPLE = ROOT / "examples" / "kitchen"
FORMAT_1 = ROOT / "tests" / "importer" / "format1"
# Never change these: the first release's example plugin, and the bytecode that that release wrote with it.
RELEASED = Path(__file__).with_name("released")


def install_plugin(folder, source=EXAMPLE):
    """What `pip install` leaves of the example."""
    entries = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]["entry-points"]
    (folder / "irls_kitchen-1.0.dist-info").mkdir(parents=True)
    (folder / "irls_kitchen-1.0.dist-info/METADATA").write_text("Name: irls-kitchen\nVersion: 1.0\n")
    groups = [f"[{group}]\n" + "".join(f"{k} = {v}\n" for k, v in names.items()) for group, names in entries.items()]
    (folder / "irls_kitchen-1.0.dist-info/entry_points.txt").write_text("".join(groups))
    shutil.copy(source / "irls_kitchen.py", folder)


def in_process(folder, *arguments, site=None, packs=FORMAT_1):
    environment = os.environ | ({"PYTHONPATH": str(site)} if site else {})
    command = [sys.executable, "-m", "irls", *map(str, arguments), "--dialects", str(packs)]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=60)


@pytest.fixture
def irls(tmp_path):
    install_plugin(tmp_path / "site")
    shutil.copy(EXAMPLE / "dinner.mlir", tmp_path)
    return lambda *arguments: in_process(tmp_path, *arguments, site=tmp_path / "site")


def test_a_plugin_parses_prints_and_encodes(irls, tmp_path):
    done = irls("encode", "dinner.mlir", "-o", "dinner.mlirbc")
    assert (done.returncode, done.stderr) == (0, "")
    assert b"bowl<" not in (tmp_path / "dinner.mlirbc").read_bytes()
    printed = irls("print", "dinner.mlirbc").stdout
    for properties in ("temperature = 180 : i64", "seconds = 120 : i64", 'guest = "Ada"'):
        assert f"<{{{properties}}}>" in printed
    custom = irls("print", "--custom", "dinner.mlirbc").stdout
    assert "kitchen.rest 2 min" in custom
    assert 'kitchen.serve %0 to "Ada" : !kitchen.bowl<2, f32>' in custom


def test_a_plugin_checks_and_describes(irls, tmp_path):
    (tmp_path / "rushed.mlir").write_text("kitchen.rest 5 s\nkitchen.rest -5 s\n")
    done = irls("check", "rushed.mlir")
    assert done.returncode == 1
    assert (done.stdout + done.stderr).count("error[") == 1
    assert "rushed.mlir:2:1: error[invalid-op]: a rest cannot take less than no time" in done.stdout + done.stderr
    assert "2,880 degrees in all" in irls("inspect", "dinner.mlir:3:16").stdout


def test_an_encoding_is_not_given_terms_that_no_pack_defines(tmp_path):
    install_plugin(tmp_path / "site")
    (tmp_path / "a.mlir").write_text("func.func private @f(!kitchen.bowl<2, f32>)")
    done = in_process(tmp_path, "encode", "a.mlir", "-o", "a.mlirbc", site=tmp_path / "site", packs=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert b"!kitchen.bowl<2, f32>" in (tmp_path / "a.mlirbc").read_bytes()


def test_a_plugin_for_the_first_release_gives_the_bytes_that_it_gave(tmp_path):
    install_plugin(tmp_path / "site", RELEASED)
    done = in_process(RELEASED, "encode", "dinner.mlir", "-o", tmp_path / "dinner.mlirbc", site=tmp_path / "site")
    assert (done.returncode, done.stderr) == (0, "")
    assert (tmp_path / "dinner.mlirbc").read_bytes() == (RELEASED / "dinner.mlirbc").read_bytes()


def test_a_type_that_was_stored_as_text_is_read_once_it_has_an_encoding(irls):
    assert 'to "Ada" : !kitchen.bowl<2, f32>' in irls("print", "--custom", RELEASED / "dinner.mlirbc").stdout


def test_a_plugin_that_fails_is_reported_and_the_rest_works(tmp_path):
    install_plugin(tmp_path / "site")
    (tmp_path / "site/irls_kitchen.py").write_text("raise RuntimeError('burnt')")
    done = in_process(tmp_path, "dialect", "show", "kitchen.stir", site=tmp_path / "site")
    assert "plugin `kitchen` (irls_kitchen) failed to load: RuntimeError('burnt')" in done.stderr
    assert "Stirs a bowl" in done.stdout


def test_a_plugin_in_the_opened_folder_is_not_run(tmp_path):
    install_plugin(tmp_path)
    assert "needs its C++ parser" in in_process(tmp_path, "dialect", "show", "kitchen.serve").stdout
