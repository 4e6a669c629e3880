"""What the fuzzers share: seeds, limits on time and memory, and a record of each distinct fault."""

import argparse
import gc
import importlib
import pkgutil
import random
import re
import resource
import signal
import sys
import time
import traceback
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LONGEST_INPUT = 6000
CPU_SECONDS = 10
MEMORY = 2**31
COLLECT_EVERY = 200
# Most of these modules are imported on first use, which is too late to instrument them.
LAYERS = ("base", "ir", "syntax", "specs", "printer", "parse", "analysis", "bytecode", "dialects", "workspace")


class Hang(BaseException):
    """Not an Exception, which the parser would turn into a diagnostic."""


class Fault(Exception):
    """A wrong result. Faults with the same message, digits and quotations aside, count as one."""


class Runner:
    def __init__(self, target_name, folder):
        # Not before now, so that atheris sees irls being imported.
        self.target = getattr(importlib.import_module("targets"), target_name)
        self.folder = folder
        self.runs = 0
        self.faults = set()
        folder.mkdir(parents=True, exist_ok=True)
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        signal.signal(signal.SIGPROF, self._interrupt)
        gc.disable()
        gc.freeze()

    def _interrupt(self, *_):
        raise Hang

    def __call__(self, data):
        signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
        try:
            self.target(data)
        except (Exception, Hang) as error:
            signal.setitimer(signal.ITIMER_PROF, 0)
            self._record(data, error)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
        self.runs += 1
        if self.runs % COLLECT_EVERY == 0:
            gc.collect()

    def _record(self, data, error):
        frame = traceback.extract_tb(error.__traceback__)[-2 if isinstance(error, Hang) else -1]
        name = f"{type(error).__name__}-{Path(frame.filename).stem}-{frame.lineno}"
        if isinstance(error, Fault):
            name = re.sub(r"(?:`[^`]*`|[^A-Za-z])+", "-", str(error))[:120]
        if name not in self.faults:
            self.faults.add(name)
            (self.folder / f"{name}.input").write_bytes(data)
            (self.folder / f"{name}.txt").write_text("".join(traceback.format_exception(error)), errors="replace")
            print(f"fault: {name}", file=sys.stderr, flush=True)


def find_seeds(folders, suffixes):
    paths = [path for folder in folders for suffix in suffixes for path in sorted(folder.rglob(f"*{suffix}"))]
    return [path.read_bytes() for path in paths if path.stat().st_size <= LONGEST_INPUT]


def import_layers():
    for layer in LAYERS:
        package = importlib.import_module(f"irls.{layer}")
        for module in pkgutil.walk_packages(package.__path__, f"irls.{layer}."):
            importlib.import_module(module.name)


def main(target_name, suffixes, mutate):
    """Fuzz the function `target_name` of `targets`. `mutate(data, seeds, rng)` knows the format."""
    parser = argparse.ArgumentParser(description=sys.modules["__main__"].__doc__)
    parser.add_argument("work", type=Path, help="a folder for `corpus/` and `faults/`")
    parser.add_argument("folders", type=Path, nargs="*", help=f"more {' or '.join(suffixes)} files to start from")
    parser.add_argument("--seconds", type=int, default=1200)
    parser.add_argument(
        "--replay",
        action="store_true",
        help="without atheris, which cannot see into the compiled build: run the corpus, then mutate it at random",
    )
    args = parser.parse_args()
    seeds = find_seeds([ROOT / "tests", ROOT / "examples", *args.folders], suffixes)
    (args.work / "corpus").mkdir(parents=True, exist_ok=True)

    def mutated(data, rng):
        # Seeds are drawn as the run goes: there may be thousands, and running them all first would take minutes.
        if len(data) < 16 or rng.random() < 0.4:
            data = rng.choice(seeds)
        for _ in range(rng.choice([1, 1, 1, 2, 4])):
            data = mutate(data, seeds, rng) or data
        return data[:LONGEST_INPUT]

    (replay if args.replay else fuzz)(target_name, mutated, args.work, args.seconds)


def replay(target_name, mutated, work, seconds):
    runner = Runner(target_name, work / "replay-faults")
    paths = [*sorted(work.glob("*faults/*.input")), *sorted(work.glob("corpus/*"))]
    inputs = [path.read_bytes() for path in paths]
    for data in inputs:
        runner(data)
    rng = random.Random()
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        runner(mutated(rng.choice(inputs or [b""]), rng))
    print(f"{len(inputs):,} inputs and {runner.runs - len(inputs):,} mutations: {len(runner.faults)} faults")
    sys.exit(bool(runner.faults))


def fuzz(target_name, mutated, work, seconds):
    import atheris

    def mutator(data, longest, seed):
        rng = random.Random(seed)
        return atheris.Mutate(data, longest) if rng.random() < 0.15 else mutated(data, rng)[:longest]

    with atheris.instrument_imports(include=["irls"]):
        import_layers()
    runner = Runner(target_name, work / "faults")
    flags = [f"-max_total_time={seconds}", f"-max_len={LONGEST_INPUT}", f"-artifact_prefix={work}/"]
    flags += ["-len_control=0", "-print_final_stats=1"]
    atheris.Setup([sys.argv[0], str(work / "corpus"), *flags], runner, custom_mutator=mutator)
    atheris.Fuzz()
