"""A JAX export under a name that says nothing, and the Pallas kernel in it, in both real editors."""

import shutil

import pytest
from playwright.sync_api import expect

from editors.project import size_text
from support.outside import ROOT

EXPORT = ROOT / "tests/jax/samples/kernel.jaxexport"
SIZE = size_text(EXPORT.read_bytes())


@pytest.fixture
def project(tmp_path):
    (tmp_path / "project").mkdir()
    shutil.copy(EXPORT, tmp_path / "project/saved.bin")
    return tmp_path / "project"


def test_neovim(neovim):
    size, rows, kernel = neovim("""
        open("saved.bin")
        local size = status()
        vim.cmd("IrlsSize source")
        await("quickfix window", function() return vim.bo.buftype == "quickfix" end)
        local rows = text()
        vim.cmd.cclose()
        go_to("TUzvU")
        vim.lsp.buf.code_action({ apply = true })
        return { size, rows, await("kernel", function() return text():match("[%w_.]*arith.mulf") end) }
    """)
    assert size == SIZE
    assert "record.py:" in rows.splitlines()[0] and "(JAX export wrapper)" in rows
    assert kernel == "stable_mosaic.arith.mulf"


def test_vscode(window):
    window.write("saved.bin", EXPORT.read_bytes())
    window.open("saved.bin")
    expect(window.size).to_contain_text(SIZE)
    expect(window.tabs).to_have_count(1)

    window.editor.get_by_text("Open the Pallas kernel").click()
    expect(window.lines).to_contain_text("stable_mosaic")

    window.run("Show Size Treemap by Source Line")
    expect(window.webview().locator("svg")).to_contain_text("record.py:")
