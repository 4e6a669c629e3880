"""Bytecode tabs and treemaps in VS Code show their file as it is now."""

import shutil

from playwright.sync_api import expect

from editors.project import LOOP, ODD_NAME, bytecode, place, size_text
from support.outside import mlir_opt


def test_bytecode_is_read_only_ir_with_the_sizes_on_disk(window):
    file = window.project / f"old {ODD_NAME}bc"
    size, text = size_text(file.read_bytes()), mlir_opt(file.read_bytes()).decode()
    window.open(file.name)
    expect(window.size).to_contain_text(size)
    expect(window.tabs).to_have_count(1)
    expect(window.hover("scf.for", text)).to_contain_text(size)
    window.page.keyboard.type("x")
    expect(window.page.locator(".monaco-editor-overlaymessage")).to_contain_text("read-only")


def test_a_bytecode_tab_follows_its_file_and_outlives_a_reload(window):
    def shows(name):
        data = mlir_opt(f"func.func private @{name}()", "--emit-bytecode")
        window.write("build/built.mlirbc", data)
        expect(window.lines).to_contain_text(f"@{name}(")
        expect(window.size).to_contain_text(size_text(data))

    file = window.write("build/built.mlirbc", b"ML\xefR")
    window.pick(str(file), file.name)
    expect(window.lines).to_contain_text("cannot show this file: damaged bytecode")
    expect(window.size).to_contain_text("no size")
    shows("first")
    shutil.rmtree(file.parent)
    expect(window.lines).to_contain_text("cannot show this file")
    shows("after_a_clean_build")
    window.reload()
    expect(window.lines).to_contain_text("@after_a_clean_build(")
    shows("after_a_reload")
    expect(window.tabs).to_have_count(1)


def test_the_treemap_follows_its_file_and_the_settings(window):
    def shows(*flags):
        expect(window.webview().locator("#subtitle")).to_contain_text(
            size_text(bytecode(window.project, file.name, *flags))
        )
        expect(window.webview().locator("#outdated")).to_be_hidden()

    file = window.write("drawn.mlir", LOOP)
    window.open_served(file.name)
    window.page.locator(".codelens-decoration a", has_text="ops").first.click()
    shows()
    window.webview().locator("svg text", has_text="scf.for").first.click()
    expect(window.page.locator('[id="status.editor.selection"]')).to_contain_text(f"Ln {place('scf.for')[0]},")

    window.page.keyboard.type("}")
    expect(window.webview().locator("#outdated")).to_contain_text("error")
    window.press("workbench.action.revertAndCloseActiveEditor")
    expect(window.tabs).to_have_count(1)
    file.write_text(LOOP + "func.func private @added()\n")
    window.configure({"irls.bytecodeVersion": 1})
    shows("--emit-bytecode-version=1")
