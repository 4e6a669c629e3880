"""The types of arguments that several subcommands take."""

import argparse
import re


def positive(text: str) -> int:
    if not re.fullmatch(r"0*[1-9][0-9]{0,17}", text):
        raise argparse.ArgumentTypeError(f"`{text}` is not a positive integer")
    return int(text)
