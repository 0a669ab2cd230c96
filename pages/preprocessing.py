from embedviz.papers.preprocessing.page_study import measure

from embedviz.papers.preprocessing.page import corpus_steps, sentence_steps, word_steps
from embedviz.widgets.layout import heading
from embedviz.widgets.lesson_panel import lesson_tabs

heading(
    "Preprocessing for feelings",
    "Text is usually tidied before word vectors are trained on it. For sentiment, emotion and sarcasm, replacing "
    "negations (*not happy* by *unhappy*) is said to help about as much as all the usual steps together "
    "(Babanejad et al., 2020).",
)
_, try_it = lesson_tabs("preprocessing", measure)
with try_it:
    word_steps(corpus_steps(sentence_steps()))
