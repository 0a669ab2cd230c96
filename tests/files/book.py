"""A short book, hard-wrapped."""

import textwrap

SENTENCES = [
    "The owl watched the quiet field from the old oak until the moon had set behind the hill.",
    "Nothing stirred, and Mr. Fox kept to the shadow of the hedge for most of an hour.",
    "“Is it safe to cross?” he asked.",
    "The owl, who had heard the question every night since the spring, did not trouble to answer it.",
    "So he went home.",
]
PARAGRAPHS = [" ".join(SENTENCES[start:] + SENTENCES[:start] * 2) for start in range(5)]
BOOK = "\n\n".join(textwrap.fill(paragraph, 70) for paragraph in PARAGRAPHS) + "\n"
