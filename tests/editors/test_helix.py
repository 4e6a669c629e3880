"""A client that knows nothing of irls: Helix in a terminal, set up as the manual says."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

import pexpect
import pyte
import pytest

from editors.project import LOOP, bytecode, place, size_text
from support.outside import ROOT, program

ROWS, COLUMNS = 50, 160
WAIT = 120
ESCAPE = "\x1b"


class Helix:
    def __init__(self, process):
        self.process = process
        self.screen = pyte.Screen(COLUMNS, ROWS)
        self.stream = pyte.ByteStream(self.screen)

    def sees(self, text, keys=""):
        """Sends `keys` again each second, since Helix drops a request that comes before the server is ready."""
        deadline, again = time.monotonic() + WAIT, 0
        while text not in (shown := "\n".join(self.screen.display)):
            assert time.monotonic() < deadline, f"no {text!r} in\n{shown}"
            if keys and time.monotonic() > again:
                self.process.send(keys)
                again = time.monotonic() + 1
            with suppress(pexpect.TIMEOUT):
                self.stream.feed(self.process.read_nonblocking(2**16, timeout=0.2))

    def leave(self, text):
        """Presses Escape, which must arrive alone, or it is taken for Alt."""
        self.process.send(ESCAPE)
        self.sees(text)

    def go_to(self, needle):
        line, column = place(needle)
        self.process.send(f"{line}G{column - 1}l")
        self.sees(f" {line}:{column} ")


@pytest.fixture
def helix(project, tmp_path):
    blocks = (ROOT / "docs/editors.md").read_text().split("```")
    (languages,) = [block.removeprefix("toml") for block in blocks if "[language-server.irls]" in block]
    (tmp_path / "CONFIG/helix").mkdir(parents=True)
    (tmp_path / "CONFIG/helix/languages.toml").write_text(languages)
    homes = {f"XDG_{kind}_HOME": str(tmp_path / kind) for kind in ("CONFIG", "DATA", "CACHE")}
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | homes | {"PATH": path, "TERM": "xterm-256color"}
    with pexpect.spawn(
        program("hx"), ["loop.mlir"], cwd=project, env=environment, dimensions=(ROWS, COLUMNS)
    ) as process:
        yield Helix(process)


def test_hover_rename_errors_and_completion(helix, project):
    helix.sees("@scaled_sum")
    helix.go_to("%acc = ")
    helix.sees("#10", keys=" k")
    helix.go_to("func.func")
    helix.sees(size_text(bytecode(project, "loop.mlir")), keys=" k")

    helix.go_to("%zero")
    helix.process.send(" r")
    helix.sees("rename-to:")
    helix.process.send("\x15nought\r")
    helix.sees("%nought")

    helix.go_to("return")
    helix.process.send("O%y = arith.negf %resu")
    helix.sees("expected `:`")
    helix.sees("%result variable")
    helix.process.send("\t : f32")
    helix.sees("negf %result : f32")
    helix.leave("NOR")
    helix.process.send(":write\r")
    helix.sees("written")
    expected = LOOP.replace("%zero", "%nought").replace("  return", "  %y = arith.negf %result : f32\n  return")
    assert (project / "loop.mlir").read_text() == expected
