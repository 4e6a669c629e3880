"""Prints the first three tables of docs/performance.md: irls beside mlir-lsp-server and mlir-opt, on generated inputs.

It needs Linux for its memory figures. Every timed answer is checked.
"""

import argparse
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from functools import cache, partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

import inputs
import workloads
from editor import Editor, definitions, time_to_open

# About 8,000 ops in Linalg, and 130,000 once lowered.
LAYERS = 54
PLACES = 3
TINY_RUNS = 15
TABLES = ("models", "workloads", "itself")


def session(command, text):
    """Seconds for each row of the first table, and megabytes."""
    times = defaultdict(list)
    sites = [(line, match) for line, match in definitions(text) if match[3]]
    with Editor(command) as editor:
        times["Open"].append(time_to_open(editor, text))
        size = editor.size(sites[0][0])
        # From the bottom, where new lines move no later place.
        for count, (line, match) in enumerate(reversed(sites[len(sites) // (2 * PLACES) :: len(sites) // PLACES])):
            start, end = match.span(3)
            editor.change((line, start), (line, end), "%missing")
            assert line in editor.error_lines()
            times["Break"].append(editor.elapsed())
            editor.change((line, start), (line, start + len("%missing")), match[3])
            assert not editor.error_lines()
            times["Repair"].append(editor.elapsed())
            editor.insert(line, f"    %hovered{count} = arith.constant 0 : i{70 + count}\n")
            assert f"i{70 + count}" in editor.hover_result(line)
            times["Hover"].append(editor.elapsed())
            editor.insert(line, f"    %sized{count} = arith.constant 0 : i{80 + count}\n")
            before, size = size, editor.size(line)
            times["Size"].append(editor.elapsed())
            assert size > before
        return {row: statistics.median(found) for row, found in times.items()} | {"Memory": editor.megabytes("VmHWM")}


def time_to_encode(command, text):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "model.mlir").write_text(text)
        began = time.perf_counter()
        subprocess.run([*command, "model.mlir", "-o", "model.mlirbc"], cwd=folder, check=True)
        return time.perf_counter() - began


def tiny_encode(irls, mlir_opt):
    """In turns, since so short a run feels every change in the machine's load."""
    commands = [irls, "encode"], [mlir_opt, "--emit-bytecode"]
    runs = [[time_to_encode(command, inputs.small_functions(1)) for command in commands] for _ in range(TINY_RUNS)]
    ours, theirs = map(statistics.median, zip(*runs, strict=True))
    return ours / theirs


class Comparison:
    """Each table is a dictionary of ratios by (row, column)."""

    def __init__(self, builds, mlir_opt, peer):
        self.builds = builds
        self.mlir_opt = mlir_opt
        self.peer = [peer, "--log=error"]
        self.small = self._printed(inputs.linalg_model(LAYERS))
        self.large = self._printed(self.small, *inputs.LOWERING)

    def _printed(self, text, *flags):
        return inputs.through(self.mlir_opt, text, *flags).stdout

    def models(self):
        table = {}
        for model, text in (("Small model", self.small), ("Large model", self.large)):
            theirs = session(self.peer, text) | {"Encode": time_to_encode([self.mlir_opt, "--emit-bytecode"], text)}
            for build, irls in self.builds.items():
                ours = session([irls, "--stdio"], text) | {"Encode": time_to_encode([irls, "encode"], text)}
                table |= {(row, model + build): ours[row] / theirs[row] for row in ours}
        return table

    def workloads(self):
        debug_info = self._printed(self.large, "--mlir-print-debuginfo")
        dumping = ("--mlir-disable-threading", "--mlir-print-ir-after-all", *["--symbol-dce"] * 30)
        log = inputs.through(self.mlir_opt, self.small, *dumping).stderr
        rows = {
            "Open 5,000 small functions": (time_to_open, inputs.small_functions(5000)),
            "Open 50,000 ops of which no two are alike": (time_to_open, inputs.distinct_ops(50_000)),
            "Open the large model with debug info": (time_to_open, debug_info),
            "Edit a location alias there": (workloads.edit_location, debug_info),
            "Open a log of 30 dumps of the small model": (workloads.open_log, log),
            "Hover while typing a dictionary in the large model": (workloads.type_braces, self.large),
            "Paste 10,000 ops there, or undo that, and hover": (workloads.paste, self.large),
            "Its folding ranges, after an edit": (workloads.folds, self.large),
            "The small model's semantic tokens, after an edit": (workloads.tokens, self.small),
            "Complete after 1,000,000 floats": (workloads.complete_after_constant, inputs.decimal_constant(1000)),
        }

        def measure(command, workload, text):
            with Editor(command) as editor:
                return workload(editor, text)

        # It answers a hover only after all else, and may find fault with a log.
        theirs = cache(lambda text: measure(self.peer, workloads.open_log, text))
        return {
            (row, f"Ratio{build}"): measure([irls, "--stdio"], workload, text) / theirs(text)
            for row, (workload, text) in rows.items()
            for build, irls in self.builds.items()
        } | {
            ("Encode one small function, beside `mlir-opt`", f"Ratio{build}"): tiny_encode(irls, self.mlir_opt)
            for build, irls in self.builds.items()
        }

    def itself(self):
        rows = {
            "Memory after 200 edits of a 2 MB constant, beside 20": workloads.memory_over_edits,
            "Memory after opening and closing 500 files, beside 50": workloads.memory_over_files,
            "A search for a symbol in 20,000 files, beside the first": workloads.later_symbol_search,
            "Open the large model's bytecode as text, beside its text": partial(
                workloads.open_bytecode, text=self.large, mlir_opt=self.mlir_opt
            ),
        }
        builds = self.builds.items()
        return {(row, f"Ratio{build}"): rows[row]([irls, "--stdio"]) for row in rows for build, irls in builds}


def print_medians(tables):
    rows, columns = (dict.fromkeys(names) for names in zip(*tables[0], strict=True))
    print(f"\n| | {' | '.join(columns)} |\n|---|{'---|' * len(columns)}")
    for row in rows:
        ratios = (statistics.median(table[row, column] for table in tables) for column in columns)
        print(f"| {row} | {' | '.join(f'{ratio:#.2g}'.rstrip('.') for ratio in ratios)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--irls", default="irls", help="the program to measure (default: %(default)s)")
    parser.add_argument("--pure", metavar="IRLS", help="a pure build, for columns of its own")
    parser.add_argument("--suffix", default="-22", help="that of MLIR's programs (default: %(default)s)")
    parser.add_argument("--runs", type=int, default=1, help="print the medians of so many runs")
    parser.add_argument("--only", choices=TABLES, help="one table")
    args = parser.parse_args()

    def program(name):
        return str(Path(shutil.which(name) or parser.error(f"{name} was not found")).absolute())

    # By what each adds to the names of its columns.
    builds = {"": program(args.irls)} | ({", pure": program(args.pure)} if args.pure else {})
    comparison = Comparison(builds, program(f"mlir-opt{args.suffix}"), program(f"mlir-lsp-server{args.suffix}"))
    for name, text in (("small", comparison.small), ("large", comparison.large)):
        print(f"The {name} model has {len(text.splitlines()):,} lines, {len(text) / 1e6:.1f} MB.")
    for name in [args.only] if args.only else TABLES:
        print_medians([getattr(comparison, name)() for _ in range(args.runs)])


if __name__ == "__main__":
    main()
