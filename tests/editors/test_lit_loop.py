"""A new user's loop in both editors: break a test, see where it fails, update its CHECK lines, and see it pass."""

import os
import re
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from editors.vscode import vscode
from support.lit_tests import BROKEN, FOLDING, llvm_programs
from support.outside import program
from support.tools import script

# The same test as another project would write it.
OF_IREE = (
    FOLDING.replace("mlir-opt", "iree-opt").replace("func.func", "util.func public").replace("return", "util.return")
)
TESTS = {"a.mlir": FOLDING, "iree.mlir": OF_IREE}


@pytest.fixture
def project(tmp_path, monkeypatch):
    program("iree-opt")
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}{os.pathsep}{llvm_programs()}")
    folder = tmp_path / "my project"
    (folder / ".git").mkdir(parents=True)
    for name, text in TESTS.items():
        (folder / name).write_text(text)
    return folder


@pytest.mark.parametrize("name", TESTS)
def test_neovim(neovim, name):
    seen = neovim(
        """
        open(...)
        vim.cmd("16s/subi/muli/")
        local broken, seen = text(), {}
        local function run(command)
          messages = {}
          vim.cmd(command)
          return await("verdict", function()
            return vim.iter(messages):find(function(said) return said:find("passed") or said:find("failed") end)
          end)
        end
        seen.failed = run("IrlsRun")
        seen.line = vim.fn.getqflist()[1].lnum
        seen.diagnostic = await("diagnostic", function()
          return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })[1]
        end).lnum + 1
        seen.part = run("5IrlsRun")

        local test = vim.api.nvim_get_current_win()
        vim.cmd("IrlsOutput")
        vim.fn.win_gotoid(await("output", function()
          local buffer = vim.fn.bufnr("output.mlir$")
          return buffer > 0 and vim.fn.win_findbuf(buffer)[1]
        end))
        seen.nearest = vim.api.nvim_get_current_line()
        seen.hover = hover("%0 =")
        seen.servers = #vim.lsp.get_clients()
        vim.fn.win_gotoid(test)

        vim.cmd("let &undolevels = &undolevels | IrlsUpdateChecks")
        await("edit", function() return text() ~= broken end)
        seen.passed = run("IrlsRun")
        seen.left = #vim.fn.getqflist()
        vim.cmd("undo")
        seen.undone = text() == broken
        return seen
        """,
        name,
    )
    assert f"{name} failed at line 14" in seen["failed"] and (seen["line"], seen["diagnostic"]) == (14, 14)
    assert f"part 1 of {name} passed" in seen["part"]
    assert "arith.muli" in seen["nearest"] and "i32" in seen["hover"] and seen["servers"] == 1
    assert f"{name} passed (checked by" in seen["passed"] and seen["left"] == 0 and seen["undone"]


def test_neovim_runs_a_folder_traces_and_stops(neovim, project):
    (project / "t").mkdir()
    (project / "t/good.mlir").write_text(FOLDING)
    (project / "t/bad.mlir").write_text(BROKEN)
    script(project / "hang", "exec sleep 100")
    (project / "hang.mlir").write_text("// RUN: %S/hang\n")
    said, item, log, stopped = neovim("""
        open("a.mlir")
        local said = message_after("IrlsRun t")
        local item = vim.fn.getqflist()[1]
        vim.cmd("IrlsTrace")
        await("log", function() return vim.fn.bufnr("passes.mlir$") > 0 end)
        local log = text(vim.fn.bufnr("passes.mlir$"))
        open("hang.mlir")
        vim.cmd("IrlsRun")
        return { said, { vim.fs.basename(vim.fn.bufname(item.bufnr)), item.lnum }, log, message_after("IrlsStop") }
    """)
    assert (said, item, stopped) == ("irls: 1 of 2 tests failed", ["bad.mlir", 14], "irls: the run was stopped")
    assert "IR Dump After Canonicalizer" in log


@pytest.mark.xdist_group("vscode")
def test_vscode(browser, project):
    path = [str(Path(sys.executable).parent), *os.get_exec_path()]
    settings = {"testing.automaticallyOpenTestResults": "neverOpen", "testing.automaticallyOpenPeekView": "never"}
    with vscode(browser, project.with_name("home"), project, path, settings=settings) as window:
        page = window.page

        def click(lens):
            window.editor.locator(".codelens-decoration a", has_text=lens).first.click()

        for name, text in TESTS.items():
            window.open(name)
            window.go_to("subi %left", text)
            page.keyboard.press("Backspace")
            for _ in "ubi":
                page.keyboard.press("Delete")
            page.keyboard.insert_text("muli")
            page.keyboard.press("Escape")
            click("Run test")
            expect(window.errors).to_have_count(1)
            expect(window.editor.locator(".testing-run-glyph.codicon-testing-failed-icon").first).to_be_visible()

            click("Show output")
            beside = page.locator(".editor-group-container").nth(1)
            expect(beside.locator(".tab.active")).to_contain_text(name.replace(".mlir", ".output.mlir"))
            expect(beside.locator(".view-lines").first).to_contain_text("arith.muli")
            beside.locator(".view-lines").get_by_text("%0").first.hover()
            expect(page.locator(".monaco-hover:visible")).to_contain_text("i32")
            beside.locator(".tab.active .codicon-close").click()

            click("Update CHECK lines")
            expect(window.lines).to_contain_text("%[[GAP:.+]]")
            click("Run test")
            expect(window.editor.locator(".testing-run-glyph.codicon-testing-passed-icon").first).to_be_visible()
            expect(window.editor.locator(".testing-run-glyph.codicon-testing-failed-icon")).to_have_count(0)
            expect(window.errors).to_have_count(0)
            window.lines.get_by_text("%gap").first.click()
            page.keyboard.press("Control+z")
            expect(window.lines).not_to_contain_text("GAP")
            expect(window.lines).to_contain_text("arith.muli")

        window.run("Testing: Focus on Test Explorer View")
        rows = page.locator(".test-explorer .monaco-list-row")
        expect(rows.filter(has_text="iree.mlir")).to_have_count(1)
        window.run("Test: Run All Tests")
        rows.filter(has_text="iree.mlir").locator(".monaco-tl-twistie").click()
        expect(rows.filter(has_text="@less").first).to_have_attribute("aria-label", re.compile("Failed"))
