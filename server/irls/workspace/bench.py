"""Where a lit test runs, from the settings and the trust that are in force for it."""

from pathlib import Path

from irls.lit.running.run import Bench
from irls.workspace.config import Settings
from irls.workspace.tool_choice import choose_tool


def bench_for(path: Path, settings: Settings) -> Bench:
    choice = choose_tool(settings, path.parent)
    left_out = any(folder not in choice.search_path for folder in settings.project_tool.folders)
    return Bench(path, choice.search_path, choice.path, settings.file if left_out else choice.untrusted)
