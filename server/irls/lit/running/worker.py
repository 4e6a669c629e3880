"""The process that runs one test. It reads a `RunOrder` and writes `RunRecord`s, both pickled.

lit and a project's configuration may print, change the environment or never return, so they are kept out of irls's own
process. The current folder is a scratch one, which irls removes when it has killed this process's group.
"""

import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Final

import lit.Test
from lit import TestRunner

from irls.lit.running.records import Finished, RunOrder, RunRecord, Setup, Started
from irls.lit.running.shell import Shell
from irls.lit.running.substitutions import expand, place_source
from irls.lit.running.suite import load_test

# lit holds all that the programs print.
_MOST_KILOBYTES: Final = 2**20
_WATCH_SECONDS: Final = 0.1


def _records(order: RunOrder, scratch: Path) -> Iterator[RunRecord]:
    path = Path(order.path)
    os.environ["PATH"] = os.pathsep.join([*order.first_folders, *os.get_exec_path(), *order.last_folders])
    test, configuration, problem = load_test(path, order.first_folders + order.last_folders)
    source, folder = place_source(path, order.data, scratch)
    yield Setup(str(source), configuration, problem)
    if test.config.unsupported:
        yield Finished("UNSUPPORTED", "the lit configuration says so of this folder")
        return
    test.getSourcePath = lambda: str(source)
    script = TestRunner.parseIntegratedTestScript(test)
    if isinstance(script, lit.Test.Result):
        yield Finished(script.code.name, script.output[:1].lower() + script.output[1:])
        return

    (output := scratch / "Output").mkdir()
    commands = expand(test, script, source, folder, output)
    directives = [one for one in script if isinstance(one, TestRunner.CommandDirective)]
    current = next(filter(os.path.isdir, Path(test.getExecPath()).parents))
    shell = Shell(order, test.config, str(current), source, scratch)
    failed = False
    for directive, (command, unknown) in zip(directives, commands, strict=True):
        if command:
            yield Started(directive.start_line_number - 1, unknown)
            yield (ran := shell.run(directive.start_line_number - 1, command))
            failed = ran.failed
            if order.mode == "trace" and directive.end_line_number > order.line and ran.dumps:
                break
            if failed:
                break
    if order.mode == "check" and test.isExpectedToFail():
        # The part that fails may be another one.
        yield Finished("XFAIL" if failed else "PASS" if order.is_part else "XPASS")
    else:
        yield Finished("FAIL" if failed else "PASS")


def _watch(parent: int) -> None:
    """End all that was started if irls was killed outright, or if a program prints without end."""
    import resource

    unit = 1024 if sys.platform == "darwin" else 1
    # The peak starts at that of the process that this one was forked from.
    most = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss + _MOST_KILOBYTES * unit
    while os.getppid() == parent:
        if resource.getrusage(resource.RUSAGE_SELF).ru_maxrss > most:
            os.write(2, b"its programs printed more than fits in the limit of 1 GiB\n")
            break
        time.sleep(_WATCH_SECONDS)
    os.killpg(os.getpid(), signal.SIGKILL)


def main() -> None:
    channel = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    if os.name == "posix":
        threading.Thread(target=_watch, args=[os.getppid()], daemon=True).start()
    try:
        for record in _records(pickle.load(sys.stdin.buffer), Path.cwd()):
            channel.write(pickle.dumps(record))
            channel.flush()
    except (ValueError, OSError) as error:
        channel.write(pickle.dumps(Finished("UNRESOLVED", str(error))))
    channel.close()


if __name__ == "__main__":
    main()
