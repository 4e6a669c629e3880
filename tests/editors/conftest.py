"""The editors as fixtures. One VS Code window serves every test that asks for `window`, since starting one is slow."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from editors.project import SETUP, make_project
from editors.vscode import BROWSER_FLAGS, vscode
from support.outside import program


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "window" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.xdist_group("vscode"))


# No wider than the package: while Playwright runs, no other event loop can.
@pytest.fixture(scope="package")
def browser():
    chromium = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=BROWSER_FLAGS.split())


@pytest.fixture(scope="package")
def shared_window(browser, tmp_path_factory):
    project = make_project(tmp_path_factory.mktemp("vscode") / "my project")
    path = [str(Path(sys.executable).parent), *os.get_exec_path()]
    with vscode(browser, project.with_name("home"), project, path) as window:
        yield window


@pytest.fixture
def window(shared_window):
    """Files that a test adds with `window.write` are removed after it."""
    yield shared_window
    shared_window.reset()


@pytest.fixture
def project(tmp_path):
    return make_project(tmp_path / "my project")


@pytest.fixture
def neovim(project, tmp_path):
    """Runs Lua in the project, with `given` as `...`, and gives back what it returns."""
    nvim = program("nvim")
    homes = {f"XDG_{kind}_HOME": str(tmp_path / kind) for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])

    def run(lua, *given, setup=SETUP):
        (tmp_path / "init.lua").write_text(setup)
        (tmp_path / "test.lua").write_text(f"""
            dofile([[{Path(__file__).with_name("neovim.lua")}]])
            local result = (function(...) {lua} end)(unpack(vim.json.decode(arg[1])))
            vim.fn.writefile({{ vim.json.encode(result) }}, arg[2])
            vim.cmd("qall!")
        """)
        result = tmp_path / "result.json"
        command = [nvim, "--headless", "-n", "-u", tmp_path / "init.lua", "-l", tmp_path / "test.lua"]
        environment = os.environ | homes | {"PATH": path}
        done = subprocess.run(
            [*command, json.dumps(given), result], cwd=project, env=environment, capture_output=True, timeout=300
        )
        errors = done.stderr.decode(errors="replace")
        assert done.returncode == 0 and "stack traceback" not in errors, errors
        return json.loads(result.read_text())

    return run
