"""What is kept of one encoding, so that the next need not start again."""

from irls.base.buffer import Buffer
from irls.bytecode.write.outline import Outline
from irls.bytecode.write.outline_repair import Edits
from irls.bytecode.write.writer import Encoded


class KeptOutline:
    """The outline of a part at one revision of its document. `setting` is all else that the bytes depend on."""

    def __init__(self, outline: Outline, setting: object, text: Buffer, revision: int, part_revision: int) -> None:
        self.outline = outline
        self.setting = setting
        self.revision = revision
        self.edits_elsewhere = revision - part_revision
        self.edits = Edits(outline.unit, text)
        # By whether it has bytes.
        self.results: dict[bool, Encoded] = {}
