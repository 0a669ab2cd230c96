"""What the verbs share."""

import warnings

from embedviz.errors import Notice
from embedviz.workspace.jobs import Jobs

jobs = Jobs()


def notice(message: str) -> None:
    warnings.warn(message, Notice, stacklevel=3)
