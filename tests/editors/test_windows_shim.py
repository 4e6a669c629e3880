"""The extension's way to run a program, built as for Windows, with a stand-in for cmd.exe."""

import os
import re
import subprocess

from editors.project import script
from support.outside import ROOT, missing, program

EXTENSION = ROOT / "editors/vscode"


def test_a_bat_shim_goes_through_cmd_with_its_arguments_whole(tmp_path):
    esbuild = EXTENSION / "node_modules/.bin/esbuild"
    if not esbuild.exists():
        missing("editors/vscode/node_modules is not there; `npm ci` makes it")
    node, shim, bundle = program("node"), tmp_path / "python.bat", tmp_path / "programs.js"
    shim.write_text("@echo off\n")
    (tmp_path / "vscode.js").touch()
    flags = ["--bundle", "--platform=node", '--define:process.platform="win32"', f"--alias:vscode={tmp_path}/vscode.js"]
    subprocess.run([esbuild, EXTENSION / "src/programs.ts", *flags, f"--outfile={bundle}"], check=True)

    code = "const [, js, bat, ...words] = process.argv; require(js).run(bat, words).then((x) => console.log(x.output))"
    environment = os.environ | {"comspec": script(tmp_path / "cmd", 'printf "%s\\n" "$@"')}
    command = [node, "-e", code, bundle, shim, "venv", r"C:\R&D (new)\env"]
    *switches, line = subprocess.check_output(command, env=environment, text=True).strip().splitlines()
    assert switches == ["/d", "/s", "/c"]
    # cmd.exe drops the outer quotes, and takes the character after each caret as it is.
    assert not re.search(r'[&()"]', re.sub(r"\^.", "", line[1:-1]))
    assert re.sub(r"\^(.)", r"\1", line[1:-1]) == rf'{shim} "venv" "C:\R&D (new)\env"'
