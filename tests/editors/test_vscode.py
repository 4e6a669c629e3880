"""The extension with the server on PATH."""

import json
import re

from playwright.sync_api import expect

from editors.project import HOVERS, IREE_TEST, LOOP, ODD_NAME, bytecode, iree_bytecode, size_text
from editors.vscode import eventually
from irls.workspace.config import EDITOR_KEYS, Settings
from support.outside import ROOT, program

MARKUP = "<img src=x>[a](command:b)"


def test_every_server_setting_is_declared_with_its_default():
    manifest = json.loads((ROOT / "editors/vscode/package.json").read_text())
    declared = {
        name.removeprefix("irls."): setting["default"]
        for name, setting in manifest["contributes"]["configuration"]["properties"].items()
        if name.split(".")[1] not in ("server", "client", "trace")
    }
    # Any other default of these would override irls.toml.
    unset = {"dialects": [], "bytecodeVersion": None, "tool": None, "toolPath": [], "release": None, "ignore": []}
    assert declared == {
        key: unset[key] if key in unset else getattr(Settings(), field) for key, field in EDITOR_KEYS.items()
    }


def test_hovers(window):
    window.open_served(ODD_NAME)
    for needle, parts in HOVERS:
        hover = window.hover(needle)
        for part in parts:
            expect(hover).to_contain_text(part)


def test_an_error_comes_and_goes(window):
    window.open_served("loop.mlir")
    window.go_to("%result : f32")
    window.page.keyboard.type("x")
    expect(window.errors).to_have_count(1)
    expect(window.size).to_contain_text("no size")
    window.page.keyboard.press("Backspace")
    expect(window.errors).to_have_count(0)
    expect(window.size).to_contain_text(size_text(bytecode(window.project, "loop.mlir")))


def test_rename(window):
    window.open_served("loop.mlir")
    window.go_to("%sum")
    window.page.keyboard.press("F2")
    name = window.page.locator(".rename-box input")
    name.fill("total")
    name.press("Enter")
    expect(window.lines.get_by_text("%total")).to_have_count(LOOP.count("%sum"))
    assert "%sum" not in window.text()


def test_the_size_follows_the_cursor_between_parts_and_the_settings(window):
    def sizes(*flags):
        return map(size_text, bytecode(window.project, "parts.mlir", "--split-input-file", *flags).split(b"// -----\n"))

    text = LOOP + "// -----\nfunc.func private @g()\n"
    window.write("parts.mlir", text)
    first, second = sizes()
    window.open("parts.mlir")
    expect(window.size).to_contain_text(first)
    window.go_to("@g", text)
    expect(window.size).to_contain_text(second)

    _, older = sizes("--emit-bytecode-version=1")
    assert older != second
    window.configure({"irls.bytecodeVersion": 1, "irls.inlayHints.valueNumbers": True})
    expect(window.size).to_contain_text(older)
    expect(window.lines).to_contain_text("#10")


def test_text_from_a_file_stays_text(window):
    window.write("markup.mlir", f'func.func private @"{MARKUP}"()\n')
    window.open_served("markup.mlir")
    window.size.click()
    expect(window.webview().locator("svg")).to_contain_text(MARKUP)
    expect(window.webview().locator("img")).to_have_count(0)

    window.configure({"irls.dialects": [MARKUP]})
    warning = window.notification("is not a folder")
    expect(warning).to_contain_text("(command:b)")
    expect(warning.locator(".notification-list-item-message a")).to_have_count(0)


def test_save_as_bytecode(window):
    window.open_served(ODD_NAME)
    window.run("irls: Save as Bytecode")
    expect(window.input).to_have_value(str(window.project / f"{ODD_NAME}bc"))
    window.page.locator(".quick-input-widget").get_by_role("button", name="OK").click()
    expect(window.notification("wrote")).to_be_visible()
    assert (window.project / f"{ODD_NAME}bc").read_bytes() == bytecode(window.project, ODD_NAME)


def test_generic_form_and_op_bytes_open_beside_the_source(window):
    window.open_served("loop.mlir")
    beside = window.page.locator(".editor-group-container:not(.active) .view-lines").first
    window.run("irls: Show Generic Form")
    expect(beside).to_contain_text('"scf.for"(')
    window.go_to("arith.cmpf")
    window.run("irls: Show the Bytes of This Op")
    expect(beside).to_contain_text(re.compile(r"[0-9a-f]{2}\s.*arith\.cmpf"))
    expect(beside).not_to_contain_text("scf.for")


def test_an_iree_test_gets_exact_hovers_after_one_click(window):
    size = size_text(iree_bytecode(window.project, "blend.mlir"))
    window.open("blend.mlir")
    expect(window.tool).to_contain_text("irls has a question")
    window.tool.click()
    offer = window.page.locator(".notifications-center .notification-list-item", has_text="iree-opt")
    offer.get_by_role("button", name="Use it").click()
    expect(window.size).to_contain_text(f"{size} for iree-opt")
    expect(window.tool).to_have_text("iree-opt")
    expect(window.tool).to_have_attribute("aria-label", re.compile(re.escape(program("iree-opt"))))
    expect(window.hover("util.func", IREE_TEST)).to_contain_text(size)
    expect(window.hover("%kept =", IREE_TEST)).to_contain_text("bytecode value #3")

    window.open("loop.mlir")
    size = size_text(bytecode(window.project, "loop.mlir"))
    window.run("irls: Choose the Project's Tool")
    window.choose("Type a Name or Path")
    expect(window.page.locator(".quick-input-message")).to_contain_text("A name such as")
    window.input.fill("mlir-opt-22")
    window.input.press("Enter")
    expect(window.size).to_contain_text(f"{size} for mlir-opt-22")
    window.tool.click()
    window.choose("irls works by itself")
    expect(window.size).to_contain_text(f"{size} for MLIR 22.1.8")
    expect(window.tool).to_have_text("no tool")


def test_the_grammar_colours_fenced_blocks_in_markdown(window):
    def colour(token, line=1):
        span = window.lines.locator(".view-line").nth(line).get_by_text(token).last
        return span.evaluate("span => getComputedStyle(span).color")

    window.write("notes.md", "```mlir\n%value = my.op @symbol : tensor<4xf32> // remark\n```\n%value\n")
    window.open("notes.md")
    tokens = ["%value", "my.op", "@symbol", "4x", "f32", "remark"]
    eventually(lambda: len(set(map(colour, tokens))) == len(tokens), "colour of its own for each token")
    assert colour("tensor") == colour("f32")
    assert colour("%value", line=3) != colour("%value")
