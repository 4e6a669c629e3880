"""The extension on a machine that has no server."""

import json
import os
import shutil
import sys
from pathlib import Path

from playwright.sync_api import expect

from editors.project import ODD_NAME, bytecode, make_project, script, size_text
from editors.vscode import eventually, vscode
from support.outside import program

PATH_WITHOUT_SERVER = [folder for folder in os.get_exec_path() if not shutil.which("irls", path=folder)]
OTHER_EXTENSION = {
    "name": "other",
    "displayName": "Other MLIR",
    "publisher": "someone",
    "version": "1.0.0",
    "engines": {"vscode": "^1.67.0"},
    "contributes": {
        # As LLVM's extension declares it.
        "customEditors": [
            {
                "viewType": "mlir.bytecode",
                "displayName": "MLIR Bytecode",
                "priority": "default",
                "selector": [{"filenamePattern": "*.mlirbc"}],
            }
        ]
    },
}


def test_one_click_installs_the_carried_wheel_beside_another_extension(browser, tmp_path):
    project, home = make_project(tmp_path / "project"), tmp_path / "home"
    old_python = script(tmp_path / "python", "echo Python 3.9.2")
    (home / "extensions/someone.other-1.0.0").mkdir(parents=True)
    (home / "extensions/someone.other-1.0.0/package.json").write_text(json.dumps(OTHER_EXTENSION))
    with vscode(browser, home, project, PATH_WITHOUT_SERVER, settings={"irls.server.python": old_python}) as window:
        window.open("loop.mlir")
        window.run("Notifications: Show Notifications")
        window.notification("Other MLIR also opens .mlirbc files").get_by_role("button", name="Use irls").click()
        window.notification("not installed").get_by_role("button", name="Install").click()
        too_old = window.notification("needs Python 3.11 or later")
        expect(too_old).to_contain_text("is Python 3.9")
        expect(window.size).to_contain_text("irls is off")

        script(Path(old_python), f'exec "{Path(sys.executable).resolve()}" "$@"')
        too_old.get_by_role("button", name="Try Again").click()
        expect(window.size).to_contain_text(size_text(bytecode(project, "loop.mlir")), timeout=300_000)
        expect(window.hover("%acc = ")).to_contain_text("bytecode value #10")

        # pip leaves this record only for a package that did not come from an index.
        (origin,) = home.glob("User/globalStorage/**/irls-*.dist-info/direct_url.json")
        assert "py3-none-any.whl" in origin.read_text()

        script(Path(old_python), 'echo Python 3.12.0; [ "$1" = --version ] || { echo "Error: disk full" >&2; exit 1; }')
        window.run("irls: Install the Bundled Server")
        expect(window.notification("Error: disk full").get_by_role("button", name="Try Again")).to_be_visible()
        assert len([entry for entry in home.glob("User/globalStorage/*/servers/*") if entry.is_dir()]) == 1
        window.run("irls: Restart Server")
        stored = project / f"old {ODD_NAME}bc"
        window.open(stored.name)
        expect(window.size).to_contain_text(size_text(stored.read_bytes()))


def test_the_workspace_s_environment_and_tool_run_only_once_it_is_trusted(browser, tmp_path):
    project, ran = make_project(tmp_path / "project"), tmp_path / "ran"
    tool_ran = tmp_path / "tool ran"
    script(project / ".venv/bin/irls", f'touch "{ran}"\nexec "{sys.executable}" -m irls "$@"')
    script(project / ".venv/bin/python", f'touch "{ran}"')
    script(project / "bin/own-opt", f'touch "{tool_ran}"\nexec "{program("mlir-opt-22")}" "$@"')
    (project / ".vscode").mkdir()
    (project / ".vscode/settings.json").write_text(json.dumps({"irls.tool": "own-opt", "irls.toolPath": ["bin"]}))
    with vscode(browser, tmp_path / "home", project, PATH_WITHOUT_SERVER, trusted=False) as window:
        window.open("loop.mlir")
        expect(window.size).to_contain_text("irls is off")
        window.run("irls: Install the Bundled Server")
        window.run("irls: Show Generic Form")
        expect(window.notification("until you trust this workspace")).to_be_visible()
        assert not ran.exists() and not tool_ran.exists()

        window.size.click()
        window.page.locator(".workspace-trust-editor").get_by_role("button", name="Trust", exact=False).first.click()
        expect(window.page.locator(".workspace-trust-editor")).to_contain_text("You trust this folder")
        eventually(ran.exists, "start of the workspace's server")
        eventually(tool_ran.exists, "run of the workspace's tool")
