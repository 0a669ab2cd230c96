"""A study as one HTML file that needs no network: verdicts, chart, scores, recipes and credits."""

from collections.abc import Callable
from dataclasses import asdict
from html import escape

import pandas as pd
from plotly.graph_objects import Figure

from embedviz.catalogue.datasets import Dataset
from embedviz.files.user_file import UserFile
from embedviz.studies.chart import study_figure
from embedviz.studies.study import Result, Study, StudyRun
from embedviz.tasks.corpora import StoredCorpus
from embedviz.tasks.training import Training

_STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; color: #222; max-width: 62rem; margin: 2rem auto; padding: 0 1rem; }
table { border-collapse: collapse; width: 100%; font-size: 0.9em; }
th, td { border-bottom: 1px solid #ccc; padding: 0.3em 0.6em; text-align: left; vertical-align: top; }
h2 { margin-top: 1.6em; break-after: avoid; }
tr, .plotly-graph-div { break-inside: avoid; }
"""
_READING = (
    "A claim is supported or contradicted only if its 95% interval, over both the seeds and the test items, says so. "
    "These are small models, trained on far less text than the paper's."
)


def handout(study: Study, result: Result, figure: Callable[[Study, pd.DataFrame], Figure] = study_figure) -> str:
    run = StudyRun(study)
    trained = run.inputs(Training)
    metrics = [(name, metric.about) for name, metric in study.metrics.items() if metric.about]
    recipes = pd.DataFrame(asdict(each.recipe) | {"corpus": each.corpus.title} for each in trained)
    sections = {
        "Verdicts": f"<p>{_READING}</p>{_table(result.claims.drop(columns='id'))}" if len(result.claims) else "",
        "Chart": figure(study, result.summary).to_html(full_html=False, config={"displaylogo": False}),
        "Scores": _table(result.summary) + "<br>" + _table(pd.DataFrame(metrics, columns=["metric", "what it is"])),
        "Recipes": _recipes(recipes) if trained else "",
        "Data": _table(_credits(run)),
    }
    body = "".join(f"<h2>{title}</h2>{content}" for title, content in sections.items() if content)
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(study.title)}</title><style>{_STYLE}</style>'
        f"<h1>{escape(study.title)}</h1><p>{escape(study.about)} Made with embedviz.</p>{body}</html>"
    )


def _table(table: pd.DataFrame) -> str:
    return table.to_html(index=False, border=0, na_rep="", float_format="{:.3f}".format) if len(table) else ""


def _recipes(recipes: pd.DataFrame) -> str:
    """What all have in common as a sentence, and a row for each that differs in more than its seed."""
    recipes = recipes.map(lambda value: ", ".join(value) or "none" if isinstance(value, tuple) else str(value))
    recipes = recipes.drop_duplicates().rename(columns=lambda name: name.replace("_", " "))
    varying = [name for name in recipes if recipes[name].nunique() > 1 and name != "seed"]
    listed = {name: ", ".join(recipes[name].unique()) for name in recipes if name not in varying}
    sentence = escape("; ".join(f"{name} {value}" for name, value in listed.items()))
    return f"<p>Every model: {sentence}.</p>{_table(recipes[varying].drop_duplicates()) if varying else ''}"


def _credits(run: StudyRun) -> pd.DataFrame:
    entries = [part for entry in run.inputs(Dataset) for part in entry.parts or [entry]]
    rows = {(entry.title, entry.credit, entry.licence) for entry in entries}
    own = [corpus.title for corpus in run.inputs(StoredCorpus)] + [file.name for file in run.inputs(UserFile)]
    rows |= {(title, "Supplied by the user", "") for title in own}
    return pd.DataFrame(sorted(rows), columns=["data", "credit", "licence"])
