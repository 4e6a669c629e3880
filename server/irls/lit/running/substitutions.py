"""lit's substitutions, made safe for any path and for text that is not saved.

lit pastes paths into a command and then parses it. Here, a path that a shell would misread is replaced by a link
with a plain name, which also holds inside `sh -c` and pass options. What is still odd is masked until lit has parsed.
"""

import contextlib
import re
from pathlib import Path
from typing import Any, Final

from lit import TestRunner

_ODD: Final = re.compile(r"[^\w./+:@=-]")
# The private use area of plane 15 has room for all that a shell gives a meaning to.
_MASK: Final = 0xF0000
_MASKED: Final = re.compile("[\U000f0000-\U000fffff]")
_OF_FOLDER: Final = re.compile(r"%[{/:]*[Sp]\b")
_UNKNOWN: Final = re.compile(r"""'[^']*'|"[^"]*"|(%\{[\w:-]+\}|%[A-Za-z][\w-]*)""")
_LOCATION: Final = re.compile(TestRunner.kPdbgRegex)


def masked(text: str) -> str:
    return _ODD.sub(lambda found: chr(_MASK + ord(found[0])) if ord(found[0]) < 0xFFFE else found[0], text)


def unmasked(text: str, escape: str = "") -> str:
    return _MASKED.sub(lambda found: escape + chr(ord(found[0]) - _MASK), text)


def place_source(path: Path, data: bytes, scratch: Path) -> tuple[Path, Path]:
    """What `%s` and `%S` stand for."""
    folder = path.parent
    if _ODD.search(folder.as_posix()):
        with contextlib.suppress(OSError):
            (scratch / "folder").symlink_to(folder, target_is_directory=True)
            folder = scratch / "folder"
    with contextlib.suppress(OSError):
        if not _ODD.search(path.name) and path.is_file() and path.read_bytes() == data:
            return folder / path.name, folder
    copy = scratch / "source" / _ODD.sub("_", path.name)
    copy.parent.mkdir()
    copy.write_bytes(data)
    return copy, folder


def expand(test: Any, script: list[Any], source: Path, folder: Path, output: Path) -> list[tuple[str, tuple[str, ...]]]:
    """Each command, and the words in it that look like substitutions and are none."""

    def standard(path: Path) -> list[tuple[str, str]]:
        test.getSourcePath = lambda: str(path)
        found = TestRunner.getDefaultSubstitutions(test, str(output), str(output / source.name))
        return list(found[len(test.config.substitutions) :])

    def applied(paths: list[tuple[str, str]]) -> list[str]:
        substitutions = [*getattr(test.config.test_format, "extra_substitutions", ()), *test.config.substitutions]
        features = dict.fromkeys(test.config.available_features, True)
        lines = TestRunner.applySubstitutions(
            script, substitutions + paths, features, test.config.recursiveExpansionLimit
        )
        return [found[2].strip() if (found := _LOCATION.fullmatch(line)) else line for line in lines]

    pairs = zip(standard(folder / source.name), standard(source), strict=True)
    paths = [(key, masked(there if _OF_FOLDER.match(key) else here)) for (key, there), (_, here) in pairs]
    # lit has dropped `%T`, which older projects use.
    paths.append((r"%T\b", masked(str(output))))
    # lit would take the `%s` out of `%shlibext`.
    whole_words = [(key + r"(?![A-Za-z])[\w-]*", "") for key, _ in paths]
    unknown = [tuple(dict.fromkeys(filter(None, _UNKNOWN.findall(line)))) for line in applied(whole_words)]
    return list(zip(applied(paths), unknown, strict=True))
