"""The Python that gives a view again, written from the verbs that the page asked.

With catalogue corpora it runs in any workspace, because each model is written as the call that trains it.
"""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from inspect import signature
from pathlib import Path
from typing import Any, TypeVar

from embedviz.analysis.model import Model
from embedviz.api.session import Call
from embedviz.files.user_file import UserFile
from embedviz.store import names
from embedviz.store.workspace import Workspace
from embedviz.tasks.corpora import CatalogueCorpus, CorpusRef, StoredCorpus
from embedviz.tasks.examples import EXAMPLES, example_training
from embedviz.tasks.training import Training, training_of
from embedviz.training.methods import DEFAULT_METHOD
from embedviz.training.recipe import Recipe, changed, make_recipe

T = TypeVar("T")


def script(workspace: Workspace, calls: Sequence[Call]) -> str:
    models = {model.key: model for call in calls for model in _found_in(Model, [call.arguments, call.options])}
    variables = {key: "model" if len(models) == 1 else f"model_{number}" for number, key in enumerate(models, 1)}
    lines = ["import embedviz", ""]
    recipes: dict[str, Recipe] = {}
    for key, model in models.items():
        lines.append(f"{variables[key]} = {_model_code(workspace, model, recipes)}")
        if model.recipe:
            recipes[variables[key]] = model.recipe
    statements = (_statement(call, variables) for call in calls)
    return "\n".join([*lines, *dict.fromkeys(statements)])


def training_options(training: Training) -> dict[str, Any]:
    """The keywords of `train` that give this recipe: those that differ from the defaults for its corpus."""
    corpus, recipe = training.corpus, training.recipe
    usual = make_recipe(corpus.key, corpus.words, recipe.method, word_ngrams=recipe.word_ngrams)
    return {
        "method": None if recipe.method == DEFAULT_METHOD else recipe.method,
        **dict(corpus.record.reading if isinstance(corpus, StoredCorpus) else ()),
        "language": language_to_state(corpus),
        "word_ngrams": recipe.word_ngrams if recipe.word_ngrams > 1 else None,
        **_differences(usual, recipe),
    }


def language_to_state(corpus: CorpusRef | None) -> str | None:
    """The corpus's language, if a call that reads it from a file would have to name it."""
    if corpus is None or isinstance(corpus, CatalogueCorpus) or corpus.language == "en":
        return None
    return corpus.language


def _statement(call: Call, variables: dict[str, str]) -> str:
    defaults = {name: each.default for name, each in signature(call.verb).parameters.items()}
    options = {name: value for name, value in call.options.items() if not _is_default(value, defaults.get(name))}
    if choices := [file.choices for file in _found_in(UserFile, [call.arguments, call.options])]:
        header = next((each.header for each in choices if each.header is not None), None)
        options["test_header" if "test_header" in defaults else "header"] = header
        options["columns"] = {role: column for each in reversed(choices) for role, column in each.columns} or None
    code = _call_code(call.verb.__name__, call.arguments, options, lambda value: _value_code(value, variables))
    returned = signature(call.verb).return_annotation
    if returned is Model:
        return f"model = {code}"
    if tables := getattr(returned, "_fields", None):
        return "\n".join([f"result = {code}", *(f"print(result.{table})" for table in tables)])
    return f"print({code})"


def _is_default(value: object, default: object) -> bool:
    return type(value) is type(default) and value == default


def _call_code(verb: str, arguments: Sequence[object], options: dict[str, Any], write: Callable[[Any], str]) -> str:
    keywords = [f"{name}={write(value)}" for name, value in options.items() if value is not None]
    return f"embedviz.{verb}({', '.join([*map(write, arguments), *keywords])})"


def _value_code(value: object, variables: dict[str, str]) -> str:
    match value:
        case Model():
            return variables[value.key]
        case CatalogueCorpus():
            return repr(value.entry.name)
        case CorpusRef():  # the workspace does not know where a user's file came from
            return repr(f"path/to/{value.title}")
        case UserFile():
            return repr(f"path/to/{value.name}")
        case Path():
            return repr(str(value))
        case list() | tuple():
            return f"[{', '.join(_value_code(item, variables) for item in value)}]"
    return repr(value)


def _found_in(kind: type[T], value: object) -> list[T]:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return [found for item in value for found in _found_in(kind, item)]
    return [value] if isinstance(value, kind) else []


def _model_code(workspace: Workspace, model: Model, earlier: dict[str, Recipe]) -> str:
    """A change to an earlier model of the same text, or else its recipe if the text is public, or else by a name."""
    named = {record["name"]: record for record in names.model_records(workspace)}
    name = next((name for name, record in named.items() if record["key"] == model.key), None)
    if (recipe := model.recipe) is None:
        return _call_code("load", [name], {}, repr)
    if variable := next((each for each in earlier if earlier[each].corpus == recipe.corpus), None):
        return _retrain_code(variable, earlier[variable], recipe)
    training = training_of(workspace, model)
    if not isinstance(training.corpus, CatalogueCorpus):
        if example := next((each for each in EXAMPLES if example_training(each).key == model.key), None):
            return _call_code("example", [example], {}, repr)
        if name:
            return _call_code("load", [name], {}, repr)
        for other, record in named.items():
            if record.get("recipe") and record["recipe"]["corpus"] == recipe.corpus:
                return _retrain_code(repr(other), Recipe(**record["recipe"]), recipe)
    return _call_code("train", [training.corpus], training_options(training), lambda value: _value_code(value, {}))


def _retrain_code(base_code: str, base: Recipe, recipe: Recipe) -> str:
    """Dropout is left out where `retrain` would choose the same value."""
    changes = _differences(base, recipe)
    fewer = {name: value for name, value in changes.items() if name != "dropout"}
    if changed(base, **fewer) == recipe:
        changes = fewer
    return f"embedviz.retrain({', '.join([base_code, *(f'{name}={value!r}' for name, value in changes.items())])})"


def _differences(usual: Recipe, actual: Recipe) -> dict[str, Any]:
    before = asdict(usual)
    return {name: value for name, value in asdict(actual).items() if value != before[name] and name != "trainer"}
