"""The command line. Heavy imports wait until a command runs, so that `--help` answers at once."""

import os
import sys
import warnings

from embedviz.cli.commands import program
from embedviz.errors import Notice, UserError


def main() -> None:
    warnings.simplefilter("always", Notice)
    warnings.formatwarning = lambda message, *_: f"Note: {message}\n"  # type: ignore[assignment]
    try:
        program(prog_name="embedviz")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (UserError, OSError) as error:
        sys.exit(f"Error: {' '.join(str(error).splitlines())}")
