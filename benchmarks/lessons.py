"""Whether each lesson's example holds for three seeds: `python benchmarks/lessons.py [LESSON...]`.

In a prepared workspace it takes about a minute, since the studies have trained most of the models.
"""

import sys

from timing import report

from embedviz.api.session import script_session
from embedviz.papers.registry import PAPERS

if __name__ == "__main__":
    rows = []
    for name in sys.argv[1:] or PAPERS:
        lesson = PAPERS[name].lesson
        for seed in (1, 2, 3):
            example = lesson.example(script_session(), seed)
            seen = example.seen.replace("*", "")
            rows.append({"lesson": name, "seed": seed, "holds": example.answer == lesson.expected, "seen": seen})
    report(rows)
    sys.exit(not all(row["holds"] for row in rows))
