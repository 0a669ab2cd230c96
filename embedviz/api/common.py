"""What the verbs share."""

import warnings

from embedviz.errors import Notice
from embedviz.jobs.scheduler import Jobs

jobs = Jobs()


def notice(message: str) -> None:
    warnings.warn(message, Notice, stacklevel=3)
