"""Each feature through the API, the command line and the page: `python benchmarks/features.py [SMALL.txt LARGE.txt]`.

Cold is the first time: nothing of it is stored, and for the API and the command line the process is new. Warm is the
same request again. The kernels are compiled already. The default texts were not used for tuning: 0.3M words of short
sentences, and 3.9M of Bibles and captions in four languages.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from gensim.models import KeyedVectors, Word2Vec
from gensim.test.utils import datapath
from gensim.utils import simple_preprocess
from playwright.sync_api import Page
from serving import PROGRAM, chromium, served
from timing import report, stored_corpus, timed

TEXTS = {
    "small": ["tanaka-en"],
    "large": ["bible-en", "bible-fr", "bible-de", "bible-ru", "multi30k-en", "multi30k-de", "multi30k-fr"],
}
LISTED = "section .word"
GENSIM_QUERY = "import gensim; gensim.models.KeyedVectors.load('peer.kv').most_similar('man')"


class Feature(NamedTuple):
    call: str
    command: str
    peer: str
    address: str = ""
    shows: str = ""


# In order: the first makes the model that the others use.
FEATURES = {
    "train": Feature("train('text.txt', 'm')", "train text.txt --name m", "gensim, two workers", "/train"),
    "neighbours": Feature("neighbors('m', 'man')", "neighbors m man", "gensim, loading too", "/explore?model=m&word=man", LISTED),
    "map": Feature("map_table('m')", "map m --out map.csv", "stock UMAP, warm", "/explore?model=m", "text=/^UMAP of/"),
    "compare": Feature("compare('m', 'n')", "compare m n", "floor: two trainings", "/compare?models=m&models=n", "text=A word keeps"),
    "evaluate": Feature(
        "evaluate('m', 'wordsim353', 'google')", "evaluate m wordsim353 google", "gensim",
        "/compare?models=m&models=n&view=Settings+and+scores", "text=Save as CSV",
    ),
    "align": Feature("align('m', 'n', 'pairs.txt')", "align m n --dictionary pairs.txt", "floor: all cosines"),
    "export": Feature("export('m', 'vectors.txt')", "export m vectors.txt", "gensim"),
    "import": Feature("import_vectors('vectors.txt', 'i')", "import vectors.txt --name i", "gensim"),
}  # fmt: skip
TWICE = """
import json, time, embedviz
times = []
for _ in range(2):
    started = time.perf_counter()
    embedviz.{call}
    times.append(time.perf_counter() - started)
print(json.dumps(times))
"""


def run(*arguments: str) -> str:
    done = subprocess.run(arguments, capture_output=True, text=True)
    return done.stdout if done.returncode == 0 else sys.exit(done.stderr)


def through(face: Callable[[str, Feature], list[float]], home: str) -> dict[str, list[float]]:
    os.environ["EMBEDVIZ_HOME"], times = home, {}
    for name, feature in FEATURES.items():
        times[name] = face(name, feature)
        if name == "train":
            run(*PROGRAM, "train", "text.txt", "--name", "n", "--window", "2")
    return times


def on_page(page: Page, name: str, feature: Feature) -> list[float]:
    def visit() -> None:
        page.goto(feature.address)
        if name == "train":
            page.get_by_text("Upload your own").click()
            page.locator("input[type=file]").set_input_files("text.txt")
            page.get_by_role("textbox", name="Name").fill("m")
            page.get_by_role("button", name="Train").last.click()
        page.wait_for_selector(feature.shows or LISTED)

    return [timed(visit)[1] for _ in range(1 if name == "train" else 2)] if feature.address else []


def peers(training_seconds: float) -> dict[str, float]:
    from umap import UMAP

    import embedviz

    recipe = embedviz.load("m").recipe

    def train() -> Word2Vec:
        with Path("text.txt").open(encoding="utf-8") as lines:
            Path("tokens.txt").write_text("".join(" ".join(simple_preprocess(line)) + "\n" for line in lines), "utf-8")
        settings = {"window": recipe.window, "epochs": recipe.epochs, "sample": recipe.subsample}
        return Word2Vec(corpus_file="tokens.txt", workers=2, alpha=recipe.learning_rate, **settings)

    model, training = timed(train)
    (vectors := model.wv).save("peer.kv")
    UMAP(metric="cosine", random_state=0).fit_transform(np.random.default_rng(0).random((4200, 8), np.float32))
    work = {
        "neighbours": lambda: run(sys.executable, "-c", GENSIM_QUERY),
        "map": lambda: UMAP(metric="cosine", random_state=0).fit_transform(vectors.vectors[:10_000]),
        "evaluate": lambda: (
            vectors.evaluate_word_pairs(datapath("wordsim353.tsv")),
            vectors.evaluate_word_analogies(datapath("questions-words.txt")),
        ),
        "align": lambda: vectors.vectors[:1250] @ vectors.vectors.T,
        "export": lambda: vectors.save_word2vec_format("peer.txt"),
        "import": lambda: KeyedVectors.load_word2vec_format("peer.txt"),
    }  # fmt: skip
    return {"train": training, "compare": training_seconds} | {name: timed(each)[1] for name, each in work.items()}


def measure(size: str) -> Iterator[dict[str, Any]]:
    import embedviz

    words = Word2Vec(min_count=5)
    words.build_vocab(map(simple_preprocess, Path("text.txt").read_text(encoding="utf-8").splitlines()))
    Path("pairs.txt").write_text("".join(f"{word} {word}\n" for word in words.wv.index_to_key[:5000]), "utf-8")
    faces = {
        "API": through(lambda _, each: json.loads(run(sys.executable, "-c", TWICE.format(call=each.call))), "api"),
        "command": through(
            lambda _, each: [timed(run, *PROGRAM, *each.command.split())[1] for _ in range(2)], "command"
        ),
    }
    with served("page") as (address, _), chromium() as browser:
        (page := browser.new_page(base_url=address)).set_default_timeout(400_000)
        faces["page"] = through(lambda name, each: on_page(page, name, each), "page")
    theirs = peers(embedviz.load("m").seconds)
    for name, feature in FEATURES.items():
        own = {
            f"{face} {when}": seconds
            for face, times in faces.items()
            for when, seconds in zip(("cold", "warm"), times[name], strict=False)
        }
        yield {"input": size, "feature": name, **own, "peer": feature.peer, "its seconds": theirs[name]}


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        for size, own_file in zip(TEXTS, sys.argv[1:] or [None, None], strict=True):
            (text := Path(scratch, size, "text.txt")).parent.mkdir()
            if own_file:
                shutil.copy(own_file, text)
                continue
            corpora = map(stored_corpus, TEXTS[size])
            text.write_text(
                "".join(each.unit_text(unit) + "\n" for each in corpora for unit in range(len(each))), "utf-8"
            )
        for size in TEXTS:
            os.chdir(Path(scratch, size))
            rows += measure(size)
        os.chdir(Path.home())
    report(rows)
