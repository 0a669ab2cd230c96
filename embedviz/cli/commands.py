"""Each command parses its options, calls the function of the same name in `embedviz.api`, and prints."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

import embedviz
from embedviz.cli.output import print_json, print_table, progress_bar, records
from embedviz.errors import UserError
from embedviz.paths import atomic
from embedviz.studies import STUDIES

program = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
data = typer.Typer(help="List, download or mirror the catalogue's data sets.")
program.add_typer(data, name="data")

Json = Annotated[bool, typer.Option("--json", help="Print a list of records.")]
Part = Annotated[str | None, typer.Option(help="style or meaning (the default), for a cbow-sep model.")]
ModelName = Annotated[str, typer.Argument(metavar="MODEL", help="A name from `embedviz models`.")]
Port = Annotated[int | None, typer.Option(min=1, max=65535, help="Default: 8501, or the next that is free.")]
Host = Annotated[str | None, typer.Option(help="Default: this computer only.")]
Browser = Annotated[bool, typer.Option("--browser/--no-browser", help="Open the app in a browser.")]
SelfLearning = Annotated[bool, typer.Option("--self-learning", help="Grow the dictionary from the map.")]
Retrieval = Annotated[str, typer.Option(help="How translations are ranked: cosine or csls.")]
Language = Annotated[str, typer.Option(help="The language of your files: en, fr, de, ru, ja, zh, other, and more.")]


@program.callback(invoke_without_command=True)
def default(context: typer.Context, port: Port = None, host: Host = None, browser: Browser = True) -> None:
    """A laboratory for word embeddings. With no command, it opens the app."""
    if context.invoked_subcommand is None:
        app(port, host, browser)


@program.command()
def app(port: Port = None, host: Host = None, browser: Browser = True) -> None:
    """Open the dashboard."""
    from embedviz.ui.server import serve

    serve(port, host, browser)


@data.command("list")
def list_data(json: Json = False) -> None:
    """Show the catalogue. With --json, credits too."""
    table = embedviz.datasets()
    print_table(table if json else table.drop(columns="credit"), json)


@data.command()
def get(names: list[str]) -> None:
    """Download data sets into the workspace."""
    with progress_bar() as progress:
        embedviz.download(*names, progress=progress)


@data.command()
def mirror(folder: Path, names: Annotated[list[str] | None, typer.Argument(help="Default: all.")] = None) -> None:
    """Fill a folder that EMBEDVIZ_MIRROR can name on computers without a network."""
    with progress_bar() as progress:
        embedviz.mirror(folder, *(names or []), progress=progress)


@program.command()
def train(
    context: typer.Context,
    corpus: Annotated[str, typer.Argument(help="A name from `embedviz data list`, a file or a folder.")],
    name: Annotated[str, typer.Option(help="What to call the model.")],
    method: Annotated[
        str, typer.Option(help="cbow, skipgram, cbow-all, cbow-dist, cbow-sep, cbow-char or sent2vec.")
    ] = "cbow",
    language: Language = "en",
    steps: Annotated[
        str | None, typer.Option(help="Preprocessing, joined by commas, or none. Default: punctuation.")
    ] = None,
    text_column: Annotated[str | None, typer.Option(help="The column of a table that holds the text.")] = None,
    source_column: Annotated[str | None, typer.Option(help="The column that says who or what it is from.")] = None,
    encoding: Annotated[str | None, typer.Option(help="Default: the one that suits the file and language.")] = None,
    dim: Annotated[int | None, typer.Option(help="Dimensions; for cbow-sep, of both parts together.")] = None,
    window: Annotated[int | None, typer.Option(help="How far near words reach on each side.")] = None,
    fixed_window: Annotated[bool, typer.Option("--fixed-window", help="Never shrink or stretch the window.")] = False,
    in_order: Annotated[bool, typer.Option("--in-order", help="Do not shuffle the lines.")] = False,
    epochs: Annotated[int | None, typer.Option(help="Passes over the corpus.")] = None,
    negatives: Annotated[int | None, typer.Option(help="Random words to tell each target from.")] = None,
    min_count: Annotated[int | None, typer.Option(help="Rarer words get no vector.")] = None,
    subsample: Annotated[
        float | None, typer.Option(help="Words more frequent than this are thinned; 0 is off.")
    ] = None,
    learning_rate: Annotated[float | None, typer.Option(help="The first step size.")] = None,
    word_ngrams: Annotated[int | None, typer.Option(help="Up to 3, for sent2vec and cbow-char.")] = None,
    dropout: Annotated[int | None, typer.Option(help="Positions that lose their word n-grams.")] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same vectors.")] = None,
    threads: Annotated[int | None, typer.Option(help="More than 1 is faster, but not repeatable.")] = None,
) -> None:
    """Train a model. Settings that you leave out suit the method and the size of the corpus."""
    with progress_bar() as progress:
        model = embedviz.train(**context.params, progress=progress)
    words, dimensions = model.vectors.shape
    print(f"{name}: {words:,} words × {dimensions} dimensions, trained in {model.seconds:.1f} s", file=sys.stderr)


@program.command()
def preprocess(
    text: str,
    steps: Annotated[
        str, typer.Option(help="Any of spelling, negation, punctuation, pos, stopwords, lemma, stem; or none.")
    ] = "punctuation",
    language: Language = "en",
) -> None:
    """Print a text's tokens after preprocessing steps, which are joined by commas."""
    with progress_bar() as progress:
        tokens = embedviz.preprocess(text, steps, language, progress)
    print(*tokens)


@program.command()
def models(json: Json = False) -> None:
    """List the models in the workspace."""
    table = embedviz.models()
    print_table(table if json else table.drop(columns=["created", "key"]), json)


@program.command()
def neighbors(model: ModelName, word: str, part: Part = None, top: int = 10, json: Json = False) -> None:
    """List the words nearest to a word."""
    print_table(embedviz.neighbors(model, word, part, top), json)


@program.command("map")
def draw_map(
    model: ModelName,
    out: Annotated[Path, typer.Option(help="A .html file for the picture, or a .csv file for the positions.")],
    words: Annotated[int, typer.Option(help="How many of the most frequent words.")] = 10_000,
    part: Part = None,
    projection: Annotated[str, typer.Option(help="umap, pca or tsne.")] = "umap",
    dimensions: Annotated[int, typer.Option(help="2 or 3.")] = 2,
) -> None:
    """Lay words out on a map."""
    from embedviz.data.vector_export import csv_bytes

    if (suffix := out.suffix.lower()) not in (".html", ".csv"):
        raise UserError(f"{out.name} ends in neither .html nor .csv. Choose one of them.")
    with progress_bar() as progress:
        options: dict[str, Any] = {"projection": projection, "dimensions": dimensions, "progress": progress}
        result = (embedviz.map if suffix == ".html" else embedviz.map_table)(model, words, part, **options)
    with atomic(out) as draft:
        draft.write_bytes(result.to_html().encode() if suffix == ".html" else csv_bytes(result))


@program.command()
def export(
    model: ModelName,
    file: Path,
    part: Part = None,
    format: Annotated[str, typer.Option(help="word2vec, word2vec-binary, gensim or projector.")] = "word2vec",
) -> None:
    """Write a model's vectors for another tool."""
    embedviz.export(model, file, part, format)


@program.command("import")
def import_vectors(
    file: Path,
    name: Annotated[str, typer.Option(help="What to call the model.")],
    metadata: Annotated[Path | None, typer.Option(help="The words of a Projector file.")] = None,
    language: Language = "en",
) -> None:
    """Bring in word2vec, GloVe, fastText or Projector vectors."""
    with progress_bar() as progress:
        words, dimensions = embedviz.import_vectors(file, name, metadata, language, progress).vectors.shape
    print(f"{name}: {words:,} words × {dimensions} dimensions", file=sys.stderr)


@program.command()
def compare(first: ModelName, second: ModelName, part: Part = None, json: Json = False) -> None:
    """Say whether two models differ by more than two seeds do."""
    with progress_bar() as progress:
        table = embedviz.compare(first, second, part, progress)
    print_table(table if json else table.T.reset_index().set_axis(["measure", "value"], axis=1), json)


@program.command()
def evaluate(
    model: ModelName,
    benchmarks: Annotated[list[str] | None, typer.Argument(help="Names or files. Default: all at hand.")] = None,
    part: Part = None,
    rule: Annotated[str, typer.Option(help="For analogies: 3cosadd or 3cosmul.")] = "3cosadd",
    json: Json = False,
) -> None:
    """Score a model on word similarity and analogies."""
    with progress_bar() as progress:
        table = embedviz.evaluate(model, *(benchmarks or []), part=part, rule=rule, progress=progress)
    print_table(table, json)


@program.command()
def align(
    source: str,
    target: str,
    dictionary: Annotated[
        str | None, typer.Option(help="A file of word pairs, or muse. Default: MUSE if at hand, or induced.")
    ] = None,
    mapping: Annotated[str, typer.Option(help="procrustes or least-squares.")] = "procrustes",
    retrieval: Retrieval = "cosine",
    self_learning: SelfLearning = False,
    seed_pairs: Annotated[int | None, typer.Option(help="Fit on only this many words.")] = None,
    json: Json = False,
) -> None:
    """Map one model onto another, and score the translation of held-out words."""
    how = {"mapping": mapping, "retrieval": retrieval, "self_learning": self_learning, "seed_pairs": seed_pairs}
    with progress_bar() as progress:
        table = embedviz.align(source, target, dictionary, progress, **how)
    print_table(table, json)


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
    target: Annotated[str | None, typer.Option(help="For crosslingual: the other language's corpus.")] = None,
    target_language: Language = "en",
    retrieval: Retrieval = "cosine",
    self_learning: SelfLearning = False,
    dim: int | None = None,
    window: int | None = None,
    epochs: int | None = None,
    min_count: int | None = None,
    tasks: Annotated[str | None, typer.Option(help="preprocessing: labelled data sets, joined by commas.")] = None,
    methods: Annotated[str | None, typer.Option(help="preprocessing: cbow, skipgram, or both with a comma.")] = None,
    where: Annotated[str | None, typer.Option(help="preprocessing: pre, post or both (the default).")] = None,
    pretrained: Annotated[str | None, typer.Option(help="preprocessing: imported models to compare with.")] = None,
    words: Annotated[int | None, typer.Option(help="preprocessing: the most words to take from a corpus.")] = None,
    texts: Annotated[int | None, typer.Option(help="preprocessing: the most texts to take from a task.")] = None,
    json: Annotated[bool, typer.Option("--json", help="Print the rows and the claims as lists of records.")] = False,
) -> None:
    """Re-run a paper's study, and judge its claims."""
    options = {key: value for key, value in context.params.items() if key != "json" and value is not None}
    with progress_bar() as progress:
        result = embedviz.study(**options, progress=progress)
    if json:
        print_json({"rows": records(result.rows), "claims": records(result.claims)})
    else:
        print_table(result.summary)
        print()
        print_table(result.claims)
