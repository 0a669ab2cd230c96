"""Each default study from an empty workspace, downloads included: `python benchmarks/studies.py [NAME...]`."""

import os
import re
import subprocess
import sys
import tempfile
import time

from timing import report, timed

from embedviz.papers.registry import PAPERS


def measure(name: str, home: str) -> dict[str, object]:
    command, started, first = [sys.executable, "-m", "embedviz", "study", name], time.perf_counter(), None
    environment = os.environ | {"EMBEDVIZ_HOME": home}
    process = subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True)
    for line in process.stderr:
        if first is None and re.match(r"[1-9]\d* of \d+ parts done", line):
            first = time.perf_counter() - started
    peak = os.wait4(process.pid, 0)[2].ru_maxrss / 1e6
    seconds = time.perf_counter() - started
    _, again = timed(subprocess.run, command, env=environment, capture_output=True, check=True)
    return {"study": name, "seconds": seconds, "first row": first, "again": again, "peak GB": peak}


if __name__ == "__main__":
    rows = []
    for study in sys.argv[1:] or PAPERS:
        with tempfile.TemporaryDirectory() as scratch:
            rows.append(measure(study, scratch))
    report(rows)
