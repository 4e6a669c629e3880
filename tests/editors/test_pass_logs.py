"""A new user's loop in both editors: open a log, ask which pass made an op, and see what that pass changed."""

import re

import pytest
from playwright.sync_api import expect

from passes.logs import AFTER, SOURCE, make_log

# Long enough for a diff to fold.
PADDING = "".join(f"func.func @keep{n}() {{\n  return\n}}\n" for n in range(8))
PIPELINE = "builtin.module(symbol-dce,cse,symbol-dce,convert-scf-to-cf,lower-affine)"


@pytest.fixture(scope="module")
def log():
    return "[1/2] Compiling\n" + make_log(AFTER, source=SOURCE + PADDING, pipeline=PIPELINE)


def test_neovim(neovim, project, log):
    for name, text in {"build.log": log, "notes.txt": "no dumps\n", "k.ttgir": "", "old.mlir": SOURCE}.items():
        (project / name).write_text(text)
    seen = neovim("""
        local function diff(number)
          await("diff", function() return vim.wo.winbar:find("dump " .. number) end)
          local windows = vim.api.nvim_tabpage_list_wins(0)
          local sides = vim.tbl_map(function(window) return text(vim.api.nvim_win_get_buf(window)) end, windows)
          local folded = vim.fn.foldclosed("$") > 0
          return { sides = sides, is_diff = vim.wo.diff, folded = folded, tabs = vim.fn.tabpagenr("$") }
        end
        local function type_of(name) edit(name); return vim.bo.filetype end
        local seen = { types = vim.tbl_map(type_of, { "notes.txt", "k.ttgir" }) }
        open("build.log")
        seen.hover = hover("cf.cond_br")
        go_to("IR Dump After SCF")
        await("lens", function() return #vim.lsp.codelens.get({ bufnr = 0 }) > 0 end)
        vim.lsp.codelens.run()
        seen.made = diff(4)
        keys("[p")
        seen.earlier = diff(2)
        keys("q")
        vim.cmd("IrlsPassNext")
        seen.next = await("jump", function() return vim.fn.getline("."):match("After (Lower%w+)") end)
        vim.cmd("IrlsPasses")
        await("list", function() return vim.bo.buftype == "quickfix" end)
        seen.list = vim.tbl_map(function(item) return item.text:match("%d+") end, vim.fn.getqflist())
        vim.cmd("cclose | IrlsPassExtract")
        await("module", function() return text():find("^module") and vim.lsp.get_clients({ bufnr = 0 })[1] end)
        vim.cmd("IrlsDiff old.mlir")
        await("comparison", function() return vim.wo.diff end)
        seen.compared = text()
        return seen
    """)
    assert seen["types"] == ["text", "mlir"]
    assert "made by SCFToControlFlowPass (dump 4)" in seen["hover"].replace("`", "")
    assert [("scf.for" in side, "cf.br" in side) for side in seen["made"].pop("sides")] == [
        (True, False),
        (False, True),
    ]
    assert [side.count("math.exp") for side in seen["earlier"].pop("sides")] == [2, 1]
    assert seen["made"] == seen["earlier"] == {"is_diff": True, "folded": True, "tabs": 2}
    assert (seen["next"], seen["list"]) == ("LowerAffinePass", ["1", "2", "4", "5"])
    assert "cf.br" in seen["compared"]


def test_vscode(window, log):
    window.write("build.log", log)
    window.open("build.log")
    expect(window.editor.get_by_text("dump 1 ·")).to_be_visible()
    expect(window.hover("cf.cond_br", log)).to_contain_text("made by SCFToControlFlowPass (dump 4)")
    window.page.keyboard.press("Escape")
    window.go_to("IR Dump After SCF", log)
    window.editor.get_by_text(re.compile(r"dump\s4\s.*what\schanged")).click()

    diff = window.page.locator(".monaco-diff-editor")
    expect(window.tabs.last).to_contain_text("4: After SCFToControlFlowPass")
    expect(diff.locator(".modified .view-lines").first).to_contain_text("cf.br")
    expect(diff.locator(".modified").get_by_text(re.compile(r"\d+ hidden lines")).first).to_be_visible()

    window.page.get_by_label("Previous Changing Pass").click()
    expect(window.tabs.last).to_contain_text("2: After CSE")
    expect(window.tabs).to_have_count(2)
    window.run("Extract the Module at This Dump")
    expect(window.lines).to_contain_text("scf.for")
