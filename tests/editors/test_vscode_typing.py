"""What keys do in VS Code, with the extension's defaults and the server's suggestions."""

import json

from playwright.sync_api import expect

from editors.project import TYPED
from support.outside import ROOT, mlir_opt


def test_typing_a_valid_file_gives_that_file(window):
    mlir_opt(TYPED)
    file = window.write("typed.mlir", "")
    window.open_served(file.name)
    keyboard, suggestions = window.page.keyboard, window.page.locator(".suggest-widget.visible")
    for line in TYPED.splitlines():
        keyboard.type(line.lstrip())
        if line == "  return %i : i4":
            # Other lines may outrun their suggestions. Here Enter is sure to meet one.
            keyboard.press("Control+Space")
            expect(suggestions).to_contain_text("i64")
        keyboard.press("Enter")
        # VS Code indents a line only once it has coloured those above, which it does when the page is idle.
        window.page.evaluate("new Promise((resolve) => requestIdleCallback(() => requestIdleCallback(resolve)))")
    assert window.saved(file) == TYPED


def test_the_fields_of_a_snippet_take_whole_names(window):
    file = window.write("snippet.mlir", "")
    window.open_served(file.name)
    window.run("Snippets: Insert Snippet")
    window.choose("func.func")
    expect(window.lines).to_contain_text("return")
    for field in ("@g", "%n"):
        window.page.keyboard.type(field)
        window.page.keyboard.press("Tab")
    text = window.saved(file)
    assert text.split() == ["func.func", "@g(%n:", "f32)", "->", "f32", "{", "return", "%n", ":", "f32", "}"]
    mlir_opt(text)


def test_tab_keeps_a_new_name_and_fills_in_an_op_from_the_server(window):
    start = "%init = arith.constant 1 : index\n"
    file = window.write("fields.mlir", start)
    window.open_served(file.name)
    keyboard, suggestions = window.page.keyboard, window.page.locator(".suggest-widget.visible")
    keyboard.press("Control+End")
    keyboard.type("%i")
    keyboard.press("Control+Space")
    expect(suggestions).to_contain_text("No suggestions")
    keyboard.press("Tab")
    keyboard.type(" = arith.mul")
    expect(suggestions).to_contain_text("arith.muli")
    keyboard.type("i")
    expect(suggestions.locator(".focused")).to_contain_text("arith.muli")
    keyboard.press("Tab")
    expect(window.lines).to_contain_text("%lhs")
    keyboard.type("%init")
    assert window.saved(file).split() == f"{start} %i = arith.muli %init, %rhs : type".split()


def test_no_snippet_has_a_sigil_outside_its_field():
    snippets = json.loads((ROOT / "editors/vscode/snippets.json").read_text())
    lines = [line for snippet in snippets.values() for line in snippet["body"]]
    assert [line for line in lines if any(f"{sigil}$" in line for sigil in "%@^#!")] == []
