"""The extension on a machine that has no server."""

import json
import os
import shutil
import sys
from pathlib import Path

from playwright.sync_api import expect

from editors.project import bytecode, make_project, size_text
from editors.vscode import eventually, vscode
from support.outside import program

PATH_WITHOUT_SERVER = [folder for folder in os.get_exec_path() if not shutil.which("irls", path=folder)]


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return str(path)


def test_one_click_installs_the_carried_wheel(tmp_path):
    project, home = make_project(tmp_path / "project"), tmp_path / "home"
    old_python = script(tmp_path / "python", "echo Python 3.9.2")
    with vscode(home, project, PATH_WITHOUT_SERVER, settings={"irls.server.python": old_python}) as window:
        window.open("loop.mlir")
        window.notification("not installed").get_by_role("button", name="Install").click()
        too_old = window.notification("needs Python 3.11 or later")
        expect(too_old).to_contain_text("is Python 3.9")
        expect(window.size).to_contain_text("irls is off")

        Path(old_python).unlink()
        Path(old_python).symlink_to(Path(sys.executable).resolve())
        too_old.get_by_role("button", name="Try Again").click()
        expect(window.size).to_contain_text(size_text(bytecode(project, "loop.mlir")), timeout=300_000)
        expect(window.hover("%acc = ")).to_contain_text("bytecode value #10")

        # pip leaves this record only for a package that did not come from an index.
        (origin,) = home.glob("User/globalStorage/**/irls-*.dist-info/direct_url.json")
        assert "py3-none-any.whl" in origin.read_text()


def test_the_workspace_s_environment_and_tool_run_only_once_it_is_trusted(tmp_path):
    project, ran = make_project(tmp_path / "project"), tmp_path / "ran"
    tool_ran = tmp_path / "tool ran"
    script(project / ".venv/bin/irls", f'touch "{ran}"\nexec "{sys.executable}" -m irls "$@"')
    script(project / ".venv/bin/python", f'touch "{ran}"')
    script(project / "bin/own-opt", f'touch "{tool_ran}"\nexec "{program("mlir-opt-22")}" "$@"')
    (project / ".vscode").mkdir()
    (project / ".vscode/settings.json").write_text(json.dumps({"irls.tool": "own-opt", "irls.toolPath": ["bin"]}))
    with vscode(tmp_path / "home", project, PATH_WITHOUT_SERVER, trusted=False) as window:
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
