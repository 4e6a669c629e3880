"""The quick fix that sets `release`, in both editors."""

from contextlib import suppress

from playwright.sync_api import TimeoutError as NotInTime
from playwright.sync_api import expect

from editors.vscode import ATTEMPT_MS, eventually

NEWER = "%m = memref.alloca() alignment = 64 : memref<4xf32>\n"


def test_in_neovim(neovim, project):
    (project / "newer.mlir").write_text(NEWER)
    neovim("""
        open("newer.mlir")
        local function shows(severity) return vim.diagnostic.get(0, { severity = severity })[1] end
        await("error", function() return shows(vim.diagnostic.severity.ERROR) end)
        go_to("alignment")
        vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find("newer") end })
        await("hint", function() return shows(vim.diagnostic.severity.HINT) end)
        return true
    """)
    assert (project / "irls.toml").read_text() == 'release = "newer"\n'


def test_in_vscode(window):
    settings = window.project / "irls.toml"
    window.write("newer.mlir", NEWER)
    window.open("newer.mlir")
    expect(window.errors).to_have_count(1)
    window.go_to("alignment", NEWER)
    fix = window.page.locator(".action-widget .monaco-list-row", has_text="This is a newer MLIR")

    def offered():
        window.page.keyboard.press("Control+.")
        with suppress(NotInTime):
            fix.wait_for(timeout=ATTEMPT_MS)
        return fix.is_visible()

    eventually(offered, "quick fix")
    # The menu ignores clicks until the pointer has moved over it.
    fix.hover(force=True)
    try:
        fix.click()
        expect(window.errors).to_have_count(0)
        assert 'release = "newer"' in settings.read_text()
    finally:
        settings.unlink(missing_ok=True)
