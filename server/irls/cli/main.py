"""The `irls` command. Each subcommand is a module with `add_arguments` and `run`, imported only when it runs."""

import argparse
import contextlib
import gc
import importlib
import io
import os
import signal
import sys
from functools import partial
from typing import Final, NoReturn

from irls.base.diagnostic import InputError
from irls.base.shutdown import leave
from irls.cli.report import UsageError, describe_failure, error_line

COMMANDS: Final = {
    "encode": "write text or bytecode as bytecode, byte for byte as mlir-opt does",
    "print": "write text or bytecode as text",
    "check": "report errors in files and folders",
    "run": "run lit tests, and show where they fail",
    "update-checks": "write the CHECK lines of a lit test from its real output",
    "inspect": "show the hover at a position",
    "size": "show where the bytes of the bytecode go",
    "dump": "list the bytes of the bytecode, with their meaning",
    "extract": "list, print or write the Pallas kernels in a file, and the modules of a JAX export",
    "passes": "show what each pass of a log changed, and which pass made an op",
    "diff": "compare the IR of two files, apart from names and locations",
    "format": "indent and space text files",
    "dialect": "list, show and import dialects",
    "trust": "allow the tool that a folder's irls.toml names",
    "doctor": "show the settings in force for a path, and where each came from",
}
_INTERRUPTED: Final = 130


def main() -> NoReturn:
    # IR is cyclic and lives until the end. Batches and the server collect when it pays.
    gc.disable()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    _fill_closed_streams()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    status = run(sys.argv[1:])
    with contextlib.suppress(OSError):
        sys.stderr.flush()
    # A normal exit would free every op first.
    leave(status)


def _fill_closed_streams() -> None:
    """Python has None for a stream that was closed at the start. Using the stand-in for input or output fails."""
    for name, access, mode in (("stdin", os.O_WRONLY, "r"), ("stdout", os.O_RDONLY, "w"), ("stderr", os.O_WRONLY, "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, access), mode))


def run(argv: list[str]) -> int:
    """Run a command line and return its exit status. No failure leaves as an exception."""
    try:
        try:
            status = _dispatch(argv)
        except SystemExit as stop:
            status = stop.code if isinstance(stop.code, int) else int(stop.code is not None)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        message, status = "interrupted", _INTERRUPTED
    except UsageError as error:
        message, status = str(error), 2
    except BrokenPipeError:
        message, status = "the output was closed before all of it was written", 1
    except Exception as error:
        message, status = describe_failure(error), 1
    with contextlib.suppress(OSError):
        sys.stdout.flush()
    with contextlib.suppress(OSError):
        error_line(message)
    return status


def _dispatch(argv: list[str]) -> int:
    if argv and argv[0] in COMMANDS:
        command = importlib.import_module(f"irls.cli.commands.{argv[0].replace('-', '_')}")
        summary = COMMANDS[argv[0]]
        # argparse makes a formatter for each argument, and one without a width imports `shutil` to find it.
        parser = argparse.ArgumentParser(
            prog=f"irls {argv[0]}",
            description=f"{summary[0].upper()}{summary[1:]}.",
            formatter_class=partial(argparse.HelpFormatter, width=80),
        )
        command.add_arguments(parser)
        parser.formatter_class = argparse.HelpFormatter
        return int(command.run(parser.parse_args(argv[1:])))

    parser = _top_parser()
    args = parser.parse_args(argv)
    if args.version:
        from importlib.metadata import version

        print(f"irls {version('irls')}")
        return 0
    if args.command is not None:
        raise UsageError(f"`{args.command}` must come first; the options before it are those of the server")
    if not args.stdio:
        parser.print_help(sys.stderr)
        return 2
    return _serve(args.log_file)


def _top_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="irls",
        description="A language server and bytecode toolkit for MLIR.",
        epilog="`irls COMMAND --help` describes a command.",
    )
    parser.add_argument("--stdio", action="store_true", help="serve LSP on standard input and output")
    parser.add_argument("--log-file", metavar="PATH", help="append the server's log to PATH, not to standard error")
    parser.add_argument("--version", action="store_true", help="print the version")
    # Some clients add this. `initialize` carries the same number.
    parser.add_argument("--clientProcessId", help=argparse.SUPPRESS)
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser


def _serve(log_file: str | None) -> int:
    import logging

    # From here on a stray `print` lands in the log, and cannot corrupt the protocol.
    protocol_output = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    # On Windows, a library that looks at standard input as it loads, as numpy's do, waits for the thread that reads it.
    protocol_input = os.fdopen(os.dup(0), "rb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    try:
        logging.basicConfig(
            filename=log_file, level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s"
        )
    except OSError as error:
        raise InputError(f"cannot open the log: {describe_failure(error)}") from None
    logging.getLogger("irls").setLevel(logging.INFO)
    signal.signal(signal.SIGTERM, lambda number, _: leave(128 + number))

    from irls.lsp.main import serve

    return serve(protocol_input, protocol_output)
