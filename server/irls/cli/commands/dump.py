"""`irls dump`: the bytes of the bytecode, with what each one means."""

import argparse

from irls.base.diagnostic import InputError
from irls.base.job import finish
from irls.bytecode.report.listing import Listing
from irls.cli.files import STANDARD, write_output
from irls.cli.size_input import add_input_arguments, open_subject


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)


def run(args: argparse.Namespace) -> int:
    subject = open_subject(args.file, args)
    listing = Listing(subject.data())
    finish(listing.read(subject.project.registry))
    # For a damaged file, what could be read is what its owner needs to see.
    write_output(STANDARD, (f"{line}\n".encode() for line in listing.lines()))
    subject.report_problems()
    if listing.error is not None:
        raise InputError(f"{subject.name}: {listing.error}")
    return 0
