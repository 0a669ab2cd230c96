"""The verb that runs any paper's study."""

from pathlib import Path
from typing import Any

from embedviz.api.inputs import Columns
from embedviz.api.session import Session
from embedviz.api.verb import verb
from embedviz.papers.registry import paper_named
from embedviz.studies.study import Result, StudyRun
from embedviz.tasks.corpora import CorpusRef


@verb
def study(
    session: Session,
    name: str,
    corpus: str | Path | CorpusRef | None = None,
    *,
    text_column: str | None = None,
    source_column: str | None = None,
    header: bool | None = None,
    test_header: bool | None = None,
    columns: Columns | None = None,
    scheduler: str | None = None,
    **options: Any,
) -> Result:
    """Re-runs a paper's study, and judges its claims. Finished parts are stored, so an interrupted run goes on.

    Args:
        name: The study, such as "window". `embedviz study --help` lists them.
        corpus: A catalogue name, a file or a folder, in place of the study's own.
        text_column: For a corpus that is a table, the column that holds the text.
        source_column: The column that says who or what each row is from.
        header: Whether the corpus's first row holds titles. By default that is worked out.
        test_header: The same for the test files.
        columns: For the test files, the column of each role, such as `{"rating": "mean"}`.
        scheduler: The address of a Dask cluster to train on.
        **options: The study's own, which `embedviz study NAME --help` lists: `seeds`, `tests`, `experiment`, settings
            of `train`, and more. One that does not apply to the study is refused.

    Returns:
        A result with the tables `rows` (every score), `summary` (means and intervals) and `claims` (verdicts).

    Example:
        >>> result = embedviz.study("window", "wikipedia", epochs=1, dim=16)
        >>> list(result.summary["condition"].unique())
        ['window 1', 'window 2', 'window 5', 'window 10']
    """
    reading = {"text_column": text_column, "source_column": source_column, "header": header}
    keywords = {"corpus": corpus, **reading, "test_header": test_header, "columns": columns, **options}
    _, planned = paper_named(name).planned(session, keywords)
    with session.scheduler.cluster(scheduler):
        return session.result(StudyRun(planned))
