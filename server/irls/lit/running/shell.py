"""One RUN line in lit's own shell, with FileCheck's input kept on the way."""

import contextlib
import os
import re
import shlex
import shutil
import sys
from pathlib import Path
from typing import Any, Final

from lit import ShCommands, ShUtil, TestRunner

from irls.lit.filecheck import directives_in
from irls.lit.running.records import LineRun, RunOrder, StageRun
from irls.lit.running.substitutions import unmasked
from irls.lit.script import Stage, pipelines_of, stage_of
from irls.toolchain.programs import is_opt_name

PACKAGE: Final = "the `filecheck` package"
_PYTHON: Final = (sys.executable, "-I", "-S", "-c")
# FileCheck may leave before it has read all, which is no failure of the stage before it.
_KEEP: Final = """\
import os, sys
data = sys.stdin.buffer.read(2**27 + 1)
if len(data) > 2**27: sys.exit("error: the output passes the limit of 134,217,728 bytes")
open(sys.argv[1], "wb").write(data); os.close(0)
try: sys.stdout.buffer.write(data); sys.stdout.flush()
except OSError: os._exit(0)
"""
_SKIP: Final = "import sys; sys.stdin.buffer.read()"
# They change no verdict, and the package refuses them.
_NOT_FOR_PACKAGE: Final = re.compile(r"--?(?:allow-unused-prefixes|dump-input-\w+=|color|vv?$)")
_NEEDS_BASH: Final = re.compile(r"^(?:\(|\w+=|(?:for|if|while) )|^[^']*(?:\$[({A-Za-z?]|`|<\()")
_TRACING: Final = ("--mlir-print-ir-before-all", "--mlir-print-ir-after-all", "--mlir-disable-threading")


class Shell:
    def __init__(self, order: RunOrder, config: Any, folder: str, source: Path, scratch: Path) -> None:
        self._order = order
        self._config = config
        self._source = str(source)
        self._scratch = scratch
        self._environment = TestRunner.ShellEnvironment(folder, config.environment)
        # By the identity of lit's commands: each as it was written; for FileCheck, which one and where its input is.
        self._stages: dict[int, Stage] = {}
        self._checks: dict[int, tuple[str, str]] = {}

    def run(self, line: int, text: str) -> LineRun:
        """Raises `ValueError` if lit cannot parse the command."""
        self._stages, self._checks = {}, {}
        parsed = self._parsed(text)
        for pipeline, _ in pipelines_of(parsed):
            pipeline.commands = self._rewritten(pipeline.commands)
        results: list[Any] = []
        status, _ = TestRunner.executeShCmd(parsed, self._environment, results)
        stages = [
            self._stage_run(result) for result in results if id(result.command) in self._stages or result.exitCode
        ]
        return LineRun(line, unmasked(text), bool(status), tuple(stages))

    def _parsed(self, text: str) -> Any:
        if getattr(self._config.test_format, "execute_external", False) and _NEEDS_BASH.search(text):
            text = shlex.join(["bash", "-eo", "pipefail", "-c", unmasked(text, "\\")])
        try:
            return ShUtil.ShParser(text, os.name == "nt", self._config.pipefail).parse()
        except (AssertionError, AttributeError, IndexError):
            raise ValueError("a quote is not closed, or a word mixes quoted and bare wildcards") from None

    def _rewritten(self, commands: list[Any]) -> list[Any]:
        rewritten: list[Any] = []
        for command in commands:
            command.args = [_unmasked_word(word) for word in command.args]
            command.redirects = [(operator, _unmasked_word(name)) for operator, name in command.redirects]
            stage = self._stages[id(command)] = stage_of(command.args, command.redirects)
            if stage.is_filecheck:
                kept = next(iter(stage.values("input-file", True)), stage.stdin)
                if kept in ("", "-") and rewritten:
                    kept = str(self._scratch / f"input{len(self._checks)}")
                    rewritten.append(ShCommands.Command([*_PYTHON, _KEEP, kept], []))
                self._checks[id(command)] = self._choose_filecheck(command, stage), kept
            elif self._order.mode == "trace" and (is_opt_name(stage.program) or stage.program.endswith("-compile")):
                given = {word.lstrip("-") for word in stage.words}
                command.args += [flag for flag in _TRACING if flag.lstrip("-") not in given]
                command.redirects = [(operator, name) for operator, name in command.redirects if 2 not in operator]
            rewritten.append(command)
        return rewritten

    def _choose_filecheck(self, command: Any, stage: Stage) -> str:
        """Returns which one will run, if one will."""
        order, is_ours = self._order, self._source in stage.words
        has_no_lines = (
            order.is_part and is_ours and not any(directives_in(order.data.decode(errors="replace"), stage.prefixes))
        )
        if order.mode == "trace" or has_no_lines or (order.mode == "capture" and is_ours and not stage.may_fail):
            command.args = [*_PYTHON, _SKIP]
            return ""
        start = len(command.args) - len(stage.words)
        # The package's script is called `filecheck`, and tests that name it get ours.
        found = stage.program != "filecheck" and shutil.which(stage.words[0], path=self._environment.env.get("PATH"))
        if found:
            if order.is_part and len(stage.prefixes) > 1 and not stage.values("allow-unused-prefixes"):
                command.args.append("--allow-unused-prefixes")
            return found
        flags = [word for word in stage.words[1:] if not _NOT_FOR_PACKAGE.match(word)]
        command.args[start:] = [sys.executable, "-P", "-m", "filecheck", *flags]
        return PACKAGE

    def _stage_run(self, result: Any) -> StageRun:
        stage = self._stages.get(id(result.command), Stage(("irls",)))
        checker, kept = self._checks.get(id(result.command), ("", ""))
        checked = b""
        if kept:
            with contextlib.suppress(OSError):
                checked = Path(self._environment.cwd, kept).read_bytes()
        return StageRun(stage, int(result.exitCode), result.stdout, result.stderr, checker, checked)


def _unmasked_word(word: Any) -> Any:
    return unmasked(word) if isinstance(word, str) else ShCommands.GlobItem(unmasked(word.pattern))
