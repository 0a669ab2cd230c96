"""The few lines of Python that give a view again. With catalogue corpora, they run in any workspace."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from embedviz.analysis.alignment import Aligning
from embedviz.analysis.model import Model
from embedviz.catalogue.datasets import Dataset, dataset
from embedviz.catalogue.downloads import at_hand
from embedviz.catalogue.pretrained import DEFAULT_TRANSFORMER
from embedviz.studies.lesson import optional_data
from embedviz.studies.study import SEEDS, Options
from embedviz.training.methods import DEFAULT_METHOD
from embedviz.training.recipe import Recipe, changed, make_recipe
from embedviz.store import names
from embedviz.tasks.corpora import CorpusRef, catalogue_entry
from embedviz.tasks.examples import JAPANESE_EXAMPLE, example_task, japanese_corpus
from embedviz.store.models import corpus_of


class Name(str):
    """A variable or an expression, which `call` writes without quotes."""

    def __repr__(self) -> str:
        return str(self)


def call(verb: str, *arguments: object, **options: object) -> Name:
    """A call of the API. Options that are None are left out."""
    given = [*map(repr, arguments), *(f"{name}={value!r}" for name, value in options.items() if value is not None)]
    return Name(f"embedviz.{verb}({', '.join(given)})")


def script(models: Mapping[str, Model], *shown: str, data: list[Dataset] | None = None) -> str:
    """Gets the data and the models, each under its variable, and prints each expression."""
    lines = ["import embedviz", ""]
    if data:
        lines.append(call("download", *(entry.name for entry in data)))
    made: dict[str, Recipe] = {}
    for variable, model in models.items():
        recipe = model.recipe
        if recipe and (base := next((name for name, its in made.items() if its.corpus == recipe.corpus), None)):
            lines.append(f"{variable} = {call('retrain', Name(base), **_changes(made[base], recipe))}")
        else:
            lines.append(f"{variable} = {model_call(model)}")
        made |= {variable: recipe} if recipe else {}
    return "\n".join([*lines, *(f"print({expression})" for expression in shown)])


def model_call(model: Model) -> Name:
    """By its recipe if its text is public, and otherwise by its name if it has one."""
    if model.recipe and catalogue_entry(model.recipe.corpus):
        return training_call(corpus_of(model), model.recipe)
    if example_task(JAPANESE_EXAMPLE, japanese_corpus()).key == f"model {model.key}":
        return call("example", JAPANESE_EXAMPLE)
    name = next((name for name, key in names.model_keys().items() if key == model.key), None)
    return training_call(corpus_of(model), model.recipe) if model.recipe and not name else call("load", name)


def training_call(corpus: CorpusRef, recipe: Recipe) -> Name:
    usual = make_recipe(corpus.key, corpus.words, recipe.method, word_ngrams=recipe.word_ngrams)
    settings = _differences(usual, recipe) | {"word_ngrams": recipe.word_ngrams if recipe.word_ngrams > 1 else None}
    method = None if recipe.method == DEFAULT_METHOD else recipe.method
    return call("train", corpus_name(corpus), method=method, language=own_language(corpus), **settings)


def corpus_name(corpus: CorpusRef) -> str:
    """Its name in the catalogue. The workspace does not know where a user's file came from."""
    return entry.name if (entry := catalogue_entry(corpus.key)) else f"path/to/{corpus.title}"


def own_language(corpus: CorpusRef | None) -> str | None:
    """The language, if a call has to state it."""
    return corpus.language if corpus and corpus.language != "en" and not catalogue_entry(corpus.key) else None


def aligning_options(how: Aligning) -> dict[str, Any]:
    return _differences(Aligning(), how)


def encoder_options(options: Options) -> dict[str, Any]:
    transformer = options.transformer.name if options.transformer else ""
    return {
        "model": options.model and model_call(options.model),
        "transformer": None if transformer == DEFAULT_TRANSFORMER else transformer,
    }


def study_code(name: str, options: Options) -> str:
    """It first fetches the optional test sets that are at hand here, since a study's scores depend on them."""
    study = call(
        "study",
        name,
        *([corpus_name(options.corpus)] if options.corpus else []),
        experiment=options.experiment,
        seeds=None if options.seeds == SEEDS[0] else options.seeds,
        tests=[f"path/to/{file.name}" for file in options.tests] or None,
        test_header=options.tests[0].choices.header if options.tests else None,
        columns={role: column for file in options.tests for role, column in file.choices.columns} or None,
        language=own_language(options.corpus),
        target=options.target and corpus_name(options.target),
        target_language=own_language(options.target),
        **(encoder_options(options) if name == "triplets" else {}),
        **aligning_options(options.aligning),
        **{setting: value for setting, value in options.settings.items() if value not in ([], ())},
    )
    data = [] if name in ("triplets", "preprocessing") else optional_data()
    if name == "crosslingual":
        data = [dataset(f"muse-{language}") for language in _targets(options)]
    data = [entry for entry in data if at_hand(entry) and (name == "crosslingual") == (entry.kind == "dictionary")]
    return "\n".join([script({}, data=data), f"result = {study}", "print(result.claims)", "print(result.summary)"])


def _targets(options: Options) -> list[str]:
    from embedviz.papers.crosslingual.study import TARGETS

    language = options.target.language if options.target else TARGETS[0]
    return [each for each in TARGETS if each == language or options.experiment == "languages"]


def _changes(base: Recipe, recipe: Recipe) -> dict[str, Any]:
    """Those that `changed` does not make by itself."""
    changes = _differences(base, recipe)
    if changed(base, **(fewer := {name: value for name, value in changes.items() if name != "dropout"})) == recipe:
        return fewer
    return changes


def _differences(usual: Any, actual: Any) -> dict[str, Any]:
    return {
        name: value for name, value in asdict(actual).items() if value != getattr(usual, name) and name != "trainer"
    }
