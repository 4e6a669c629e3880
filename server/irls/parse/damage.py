"""Where an edit changed a text."""


class Damage:
    """`start` to `old_end` of a unit's text became `start` to `new_end`."""

    def __init__(self, start: int, old_end: int, new_end: int) -> None:
        self.start = start
        self.old_end = old_end
        self.new_end = new_end
