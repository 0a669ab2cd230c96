"""Whether each lesson's example holds for three seeds: `python benchmarks/lessons.py [LESSON...]`.

In a prepared workspace it takes about a minute, since the studies have trained most of the models.
"""

import sys

from timing import report

from embedviz.lessons import lesson_for
from embedviz.studies.lesson import Lab
from embedviz.studies import STUDIES
from embedviz.jobs.scheduler import Jobs

if __name__ == "__main__":
    rows = []
    for lesson in map(lesson_for, sys.argv[1:] or STUDIES):
        for seed in (1, 2, 3):
            example = lesson.example(Lab(Jobs().run, seed=seed))
            seen = example.seen.replace("*", "")
            rows.append({"lesson": lesson.name, "seed": seed, "holds": example.answer == lesson.expected, "seen": seen})
    report(rows)
    sys.exit(not all(row["holds"] for row in rows))
