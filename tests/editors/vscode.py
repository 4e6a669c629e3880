"""The packaged extension in VS Code (code-server), worked through Chromium as a user would."""

import json
import os
import re
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import TimeoutError as NotInTime
from playwright.sync_api import expect

from editors.project import LOOP, place
from support.outside import ROOT, missing, program

VSIX = ROOT / "editors/vscode/irls.vsix"
WAIT = 120
ATTEMPT_MS = 10_000
QUIET = {
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.editor.enablePreview": False,
    "chat.disableAIFeatures": True,
    "telemetry.telemetryLevel": "off",
    "remote.autoForwardPorts": False,
    "git.enabled": False,
    "files.autoSave": "off",
    "workbench.reduceMotion": "on",
    "editor.cursorBlinking": "solid",
    "editor.experimental.asyncTokenization": False,
    "editor.minimap.enabled": False,
    "security.workspace.trust.startupPrompt": "never",
}
KEYS = {
    "workbench.action.revertAndCloseActiveEditor": "Control+Alt+F6",
    "notifications.clearAll": "Control+Alt+F7",
}
SERVER_FLAGS = (
    "--auth=none --disable-telemetry --disable-update-check --disable-getting-started-override --disable-proxy"
)
BROWSER_FLAGS = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync"


def eventually(condition, what):
    deadline = time.monotonic() + WAIT
    while not (found := condition()):
        assert time.monotonic() < deadline, f"no {what}"
        time.sleep(0.1)
    return found


class Window:
    def __init__(self, page, project):
        self.page = page
        self.project = project
        self.size = page.locator('[id="irls.irls.irls.size"]')
        self.tool = page.locator('[id="irls.irls.irls.tool"]')
        self.editor = page.locator(".editor-group-container.active .editor-instance > .monaco-editor")
        self.lines = self.editor.locator(".view-lines").first
        self.input = page.locator(".quick-input-box input")
        self.tabs = page.locator(".tabs-container .tab")
        self.written = []
        self.errors = page.locator(".squiggly-error")

    def configure(self, settings):
        (self.project / ".vscode/settings.json").write_text(json.dumps(settings))

    def write(self, name, content):
        file = self.project / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        self.written.append(file)
        return file

    def saved(self, file):
        """The text of the active editor, by way of its file."""
        expect(self.page.locator(".tab.active.dirty")).to_have_count(1)
        self.page.keyboard.press("Control+s")
        expect(self.page.locator(".tab.active.dirty")).to_have_count(0)
        return file.read_text()

    def row(self, label):
        return self.page.locator(".quick-input-list .monaco-list-row", has_text=label).first

    def choose(self, label):
        self.row(label).click()

    def pick(self, text, label):
        """The palette closes if something takes the focus, as a webview does a moment after it is shown."""

        def offered():
            try:
                if not self.input.is_visible():
                    self.page.locator(".command-center-center").click(timeout=ATTEMPT_MS)
                self.input.fill(text, timeout=ATTEMPT_MS)
                self.row(label).click(timeout=ATTEMPT_MS)
            except NotInTime:
                return False
            return True

        eventually(offered, label)

    def run(self, command):
        self.pick(f">{command}", command)

    def open(self, name):
        active = self.page.locator(".editor-group-container.active .tab.active")
        # The explorer may miss a new file, if its watcher was still starting.
        if self.project / name in self.written:
            self.pick(str(self.project / name), name)
        else:
            row = self.page.locator(".explorer-folders-view").get_by_text(name, exact=True)
            row.click()
            try:
                expect(active).to_contain_text(name, timeout=ATTEMPT_MS)
            except AssertionError:
                # Its rows move under the click when it drops a file that the test before removed.
                self.close_tabs()
                row.click()
        expect(active).to_contain_text(name)

    def open_served(self, name):
        self.open(name)
        expect(self.size).to_contain_text(re.compile(r"\d B"))

    def go_to(self, needle, text=LOOP):
        line, column = place(needle, text)
        self.pick(f":{line}:{column}", f"line {line}")
        expect(self.page.locator('[id="status.editor.selection"]')).to_contain_text(f"Ln {line}, Col {column}")

    def hover(self, needle, text=LOOP):
        hover = self.page.locator(".monaco-editor .monaco-hover:visible")
        self.page.keyboard.press("Escape")
        expect(hover).to_have_count(0)
        self.go_to(needle, text)
        self.page.mouse.move(0, 0)
        self.page.keyboard.press("Control+k")
        self.page.keyboard.press("Control+i")
        expect(hover).to_contain_text(re.compile(r"\d"))
        return hover

    def text(self):
        return self.lines.inner_text().replace("\xa0", " ")

    def notification(self, text):
        return self.page.locator(".notification-list-item:visible", has_text=text).first

    def webview(self):
        return self.page.frame_locator("iframe.webview").frame_locator("#active-frame")

    def press(self, command):
        """Runs one of `KEYS`, at a small part of the palette's cost."""
        self.page.keyboard.press(KEYS[command])

    def close_tabs(self):
        while count := self.tabs.count():
            self.press("workbench.action.revertAndCloseActiveEditor")
            # A webview that is still loading passes no keys on.
            with suppress(AssertionError):
                expect(self.tabs).not_to_have_count(count, timeout=ATTEMPT_MS / 4)
                continue
            self.run("View: Revert and Close Editor")

    def reload(self):
        with self.page.expect_event("load"):
            self.run("Developer: Reload Window")

    def reset(self):
        self.page.keyboard.press("Escape")
        self.close_tabs()
        self.configure({})
        while self.written:
            self.written.pop().unlink(missing_ok=True)
        self.press("notifications.clearAll")


@contextmanager
def code_server(home, path, flags):
    """Yields its address. `path` is the PATH that the extension sees."""
    launcher = program("code-server")
    if not VSIX.exists():
        missing("editors/vscode/irls.vsix is not there; `npm ci && npm run package` makes it")
    environment = {key: value for key, value in os.environ.items() if key not in ("VIRTUAL_ENV", "CONDA_PREFIX")}
    environment |= {f"XDG_{kind}_HOME": str(home / kind) for kind in ("CONFIG", "DATA", "STATE")}
    # The launcher runs the first `node` on PATH, and extensions start only under the one that came with it.
    environment |= {"PATH": os.pathsep.join([str(Path(launcher).parent), *path]), "EXTENSIONS_GALLERY": "{}"}
    # As when started from a terminal. Otherwise VS Code takes its PATH from a login shell.
    environment["VSCODE_CLI"] = "1"
    command = [launcher, f"--user-data-dir={home}", f"--extensions-dir={home / 'extensions'}"]
    subprocess.run([*command, "--install-extension", VSIX], env=environment, check=True, capture_output=True)
    log = home / "code-server.log"
    with log.open("w") as output:
        command += ["--bind-addr=127.0.0.1:0", *SERVER_FLAGS.split(), *flags]
        server = subprocess.Popen(command, env=environment, stdout=output, stderr=output, start_new_session=True)
    try:
        yield eventually(lambda: re.search(r"http://127\.0\.0\.1:\d+", log.read_text()), "code-server")[0]
    finally:
        os.killpg(server.pid, signal.SIGKILL)
        server.wait()


@contextmanager
def vscode(browser, home, project, path, trusted=True, settings=None, scale=1):
    # A browser is a remote window, which takes the paths of programs only from the machine's settings.
    for scope, values in (("User", QUIET), ("Machine", settings or {})):
        (home / scope).mkdir(parents=True)
        (home / scope / "settings.json").write_text(json.dumps(values))
    bindings = [{"command": command, "key": key.lower().replace("control", "ctrl")} for command, key in KEYS.items()]
    (home / "User/keybindings.json").write_text(json.dumps(bindings))
    (project / ".vscode").mkdir(exist_ok=True)
    flags = ["--disable-workspace-trust"] if trusted else []
    size = {"viewport": {"width": 1400, "height": 800}, "device_scale_factor": scale}
    with code_server(home, path, flags) as address, browser.new_page(**size) as page:
        page.set_default_timeout(WAIT * 1000)
        expect.set_options(timeout=WAIT * 1000)
        page.goto(f"{address}/?folder={project}")
        page.locator(".explorer-folders-view .monaco-list-row").first.wait_for()
        yield Window(page, project)
