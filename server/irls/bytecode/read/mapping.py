"""Keeps a mapped file's pages from piling up in memory while it is only skimmed."""

import mmap
from typing import Final

# Touching one byte can bring in this much around it.
_FAULT_SPAN: Final = 1 << 15


def release_pages(view: bytes | memoryview, skipped: int) -> None:
    """Hand back the pages that were touched, after moving `skipped` bytes on. They return on demand."""
    mapping = view.obj if isinstance(view, memoryview) else None
    advice = getattr(mmap, "MADV_DONTNEED", None)
    # Dropping the pages of a private, writable mapping would undo its changes.
    if (
        skipped >= _FAULT_SPAN
        and advice is not None
        and isinstance(mapping, mmap.mmap)
        and memoryview(mapping).readonly
    ):
        mapping.madvise(advice)
