"""Keeps standard input and output for a conversation with another program."""

import os
import sys
from typing import BinaryIO


def take_stdio() -> tuple[BinaryIO, int]:
    """The input, and the output's descriptor, which nothing else can now use.

    Whatever a game or a library prints, even from C, goes to stderr, and stdin is empty. On
    Windows, a library that looks at stdin as it loads would otherwise wait for a pending read.
    """
    source, output = os.dup(0), os.dup(1)
    with open(os.devnull, "r+b") as nothing:
        os.dup2(nothing.fileno(), 0)
        os.dup2(2 if sys.stderr else nothing.fileno(), 1)
    return open(source, "rb", buffering=1 << 16), output
