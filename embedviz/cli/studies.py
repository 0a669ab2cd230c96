"""Commands for the papers' studies."""

from pathlib import Path
from typing import Annotated

import typer

import embedviz
from embedviz.cli.options import (
    Columns,
    Header,
    Json,
    Language,
    Retrieval,
    Scheduler,
    SelfLearning,
    column_roles,
    program,
)
from embedviz.cli.output import print_json, print_table, progress_bar, records
from embedviz.studies import STUDIES


@program.command()
def triplets(sentence: str, json: Json = False) -> None:
    """Negate, reword and reorder an English sentence in seven ways."""
    with progress_bar() as progress:
        table = embedviz.triplets(sentence, progress)
    print_table(table, json)


@program.command()
def study(
    context: typer.Context,
    name: Annotated[str, typer.Argument(help=", ".join(STUDIES))],
    corpus: Annotated[
        str | None, typer.Option(help="A catalogue name, a file or a folder, in place of the study's own.")
    ] = None,
    tests: Annotated[
        list[Path] | None, typer.Option("--test", help="A test file of your own. May be repeated.")
    ] = None,
    experiment: Annotated[str | None, typer.Option(help="Another of the study's experiments.")] = None,
    model: Annotated[str | None, typer.Option(help="For triplets: the word vectors to average.")] = None,
    transformer: Annotated[
        str | None, typer.Option(help='For triplets: a Hugging Face name, a folder, or "" for none.')
    ] = None,
    seeds: int = 3,
    language: Language = "en",
    text_column: str | None = None,
    source_column: str | None = None,
    header: Header = None,
    test_header: Annotated[
        bool | None, typer.Option("--test-header/--no-test-header", help="The same, for --test and --pairs.")
    ] = None,
    columns: Columns = None,
    target: Annotated[str | None, typer.Option(help="For crosslingual: the other language's corpus.")] = None,
    target_language: Language = "en",
    retrieval: Retrieval = "cosine",
    self_learning: SelfLearning = False,
    dim: int | None = None,
    window: int | None = None,
    epochs: int | None = None,
    min_count: int | None = None,
    tasks: Annotated[str | None, typer.Option(help="preprocessing: labelled data sets, joined by commas.")] = None,
    methods: Annotated[
        str | None, typer.Option(help="preprocessing: cbow, skipgram or bert, joined by commas.")
    ] = None,
    where: Annotated[str | None, typer.Option(help="preprocessing: pre, post or both (the default).")] = None,
    pretrained: Annotated[str | None, typer.Option(help="preprocessing: imported models to compare with.")] = None,
    words: Annotated[int | None, typer.Option(help="preprocessing: the most words to take from a corpus.")] = None,
    texts: Annotated[int | None, typer.Option(help="preprocessing: the most texts to take from a task.")] = None,
    classifier: Annotated[str | None, typer.Option(help="preprocessing: linear (the default) or lstm.")] = None,
    encoders: Annotated[
        str | None, typer.Option(help="triplets: add skipthought, infersent, or both with a comma.")
    ] = None,
    pairs: Annotated[
        Path | None, typer.Option(help="triplets: entailment pairs for InferSent, in place of SICK.")
    ] = None,
    treebank: Annotated[
        Path | None, typer.Option(help="parsing: English CoNLL-U to train on, in place of EWT.")
    ] = None,
    test_treebank: Annotated[Path | None, typer.Option(help="parsing: the target's CoNLL-U, in place of PUD.")] = None,
    network_width: Annotated[int | None, typer.Option(help="Neural models: the hidden layers' width.")] = None,
    network_words: Annotated[
        int | None, typer.Option(help="Neural models: the most words that training reads.")
    ] = None,
    scheduler: Scheduler = None,
    json: Annotated[bool, typer.Option("--json", help="Print the rows and the claims as lists of records.")] = False,
) -> None:
    """Re-run a paper's study, and judge its claims."""
    options = {key: value for key, value in context.params.items() if key != "json" and value is not None}
    options["columns"] = column_roles(columns)
    with progress_bar() as progress:
        result = embedviz.study(**options, progress=progress)
    if json:
        print_json({"rows": records(result.rows), "claims": records(result.claims)})
    else:
        print_table(result.summary)
        print()
        print_table(result.claims)
