"""A QR code in the terminal."""

import io
import shutil
import sys

import segno

# The blocks are the code's light parts. Both colours are fixed, so that the terminal's theme cannot invert it.
_WHITE_ON_BLACK, _RESET = "\x1b[38;5;231;48;5;16m", "\x1b[0m"
_BORDER = 2


def draw(link: str) -> bool:
    """Print the code, unless the window is so narrow that its lines would wrap. Return whether it was printed."""
    drawing = io.StringIO()
    segno.make_qr(link, error="L").terminal(drawing, border=_BORDER, compact=True)
    lines = drawing.getvalue().splitlines()
    if sys.stdout.isatty():
        if len(lines[0]) > shutil.get_terminal_size().columns:
            return False
        lines = [f"{_WHITE_ON_BLACK}{line}{_RESET}" for line in lines]
    print("", *lines, sep="\n", flush=True)
    return True
