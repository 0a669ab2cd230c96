"""One module a paper, each with a `plan(options)` that returns its Study."""

STUDIES = ("style", "window", "crosslingual", "triplets", "ngrams", "preprocessing")
