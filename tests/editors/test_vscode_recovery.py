"""Each failure in VS Code says what happened, and offers the next step."""

import os
import re
import signal
import sys
import tomllib

from playwright.sync_api import expect

from editors.project import bytecode, is_alive, script, size_text
from editors.vscode import eventually
from support.outside import ROOT, program


def test_a_server_that_is_missing_dies_or_never_answers(window, tmp_path):
    def click(message, button):
        window.notification(message).get_by_role("button", name=button).click()

    def new_process():
        return int(eventually(lambda: pid.exists() and pid.read_text(), "process"))

    server, pid = tmp_path / "irls", tmp_path / "pid"
    size = size_text(bytecode(window.project, "loop.mlir"))
    window.open_served("loop.mlir")
    window.configure({"irls.server.path": "no/such/irls"})
    expect(window.notification("no/such/irls, which is not a program")).to_be_visible()

    window.configure({"irls.server.path": script(server, f'exec "{sys.executable}" -c "import no_such_library"')})
    expect(window.size).to_contain_text("irls is off")
    failure = "did not start: ModuleNotFoundError: No module named 'no_such_library'"
    expect(window.notification(failure)).to_be_visible()

    script(server, f'echo $$ > "{pid}"; exec sleep 600')
    click(failure, "Restart")
    expect(window.notification("has not answered for 15 seconds")).to_be_visible()
    mute = pid.rename(tmp_path / "mute")
    script(server, f'echo $$ > "{pid}"; exec "{sys.executable}" -m irls "$@"')
    click("has not answered", "Restart")
    expect(window.size).to_contain_text(size)
    assert not is_alive(mute)

    crashed = new_process()
    pid.unlink()
    os.kill(crashed, signal.SIGKILL)
    hung = new_process()
    expect(window.size).to_contain_text(size)
    os.kill(hung, signal.SIGSTOP)
    stopped = pid.rename(tmp_path / "stopped")
    window.configure({})
    eventually(lambda: not is_alive(stopped), "end of the server that hangs")
    expect(window.size).to_contain_text(size)

    window.run("irls: Show Log")
    # The view holds only the lines in sight, so the text is read from its file.
    expect(window.page.locator(".output-view")).to_have_attribute("aria-label", "irls - Output")
    logs = window.project.with_name("home").glob("logs/**/irls.log")
    assert any(f"starting {server}" in log.read_text() for log in logs)
    window.run("View: Toggle Panel Visibility")


def test_a_partial_import_is_used_at_once_and_can_be_completed(window, tmp_path):
    program("llvm-tblgen-22")
    kitchen, dinner = [(ROOT / "examples/kitchen" / name).read_text() for name in ("Kitchen.td", "dinner.mlir")]
    window.write("Kitchen.td", kitchen)
    window.write("Garden.td", 'include "Elsewhere.td"\n' + kitchen.replace("itchen", "arden"))
    (tmp_path / "Elsewhere.td").touch()
    settings = window.write("irls.toml", "# Mine.\n")
    window.written += [window.project / "packs" / name for name in ("kitchen.json", "karden.json")]
    window.open(window.write("dinner.mlir", dinner).name)
    window.run("irls: Import Dialects")
    window.choose("All in This Project")
    partial = window.notification("the import is partial: imported kitchen; irls.toml names the packs")
    expect(partial).to_contain_text("Garden.td")
    assert tomllib.loads(settings.read_text()) == {"dialects": ["packs"]} and "# Mine." in settings.read_text()

    partial.get_by_role("button", name="Add Include Folders").click()
    expect(window.page.locator(".quick-input-title")).to_contain_text("Include Folders")
    window.input.fill(str(tmp_path))
    window.input.press("Enter")
    expect(window.notification(re.compile("irls: imported (karden, kitchen|kitchen, karden);"))).to_be_visible()
    summary = re.search(r'"stir".*?summary = "(.*?)"', kitchen, re.DOTALL)[1]
    eventually(lambda: summary in window.hover("kitchen.stir", dinner).inner_text(), "summary in the hover")
