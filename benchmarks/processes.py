"""Timing whole processes, on Linux or macOS."""

import os
import subprocess
import sys
import time
from pathlib import Path


def measured(*arguments: object, home: Path) -> dict[str, float]:
    """Run Python with these arguments, on the workspace `home`."""
    environment = os.environ | {"EMBEDVIZ_HOME": str(home)}
    # A child's peak starts from its parent's size, so a small process stands between.
    between = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL); "
        "use = resource.getrusage(resource.RUSAGE_CHILDREN); print(use.ru_utime + use.ru_stime, use.ru_maxrss)"
    )
    started = time.perf_counter()
    command = [sys.executable, "-S", "-c", between, sys.executable, *map(str, arguments)]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    cpu, peak = map(float, done.stdout.split())
    peak_bytes = peak if sys.platform == "darwin" else peak * 1024
    return {"seconds": time.perf_counter() - started, "cpu seconds": cpu, "peak MB": peak_bytes / 1e6}
