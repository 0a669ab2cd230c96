"""The command line: each command parses its options, asks its verb, and prints.

Heavy imports wait until a command runs, so that `--help` answers at once.
"""

import atexit
import gc
import io
import os
import sys
import warnings

import typer

from embedviz.cli import models, questions, studies, texts, workspace  # noqa: F401 (each adds its commands)
from embedviz.cli.options import program
from embedviz.errors import Notice, UserError


def main() -> None:
    # Searching the libraries' objects for garbage, as they load and again at exit, is a fifth of a short command.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for terminals that cannot show every script
    warnings.simplefilter("always", Notice)
    warnings.formatwarning = lambda message, *_: f"Note: {message}\n"
    try:
        sys.exit(program(prog_name="embedviz", standalone_mode=False))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except typer.TyperException as error:
        sys.exit(f"Error: {error.format_message().rstrip('.')}. See --help.")
    except (UserError, OSError) as error:
        sys.exit(f"Error: {' '.join(str(error).splitlines())}")
