"""Writes stored.zip. It runs only against commit 2745524, whose modules it names."""

import hashlib
import json
import os
import random
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from embedviz.data.files import open_files
from embedviz.data.user_corpus import Reading
from embedviz.workspace import corpora, models, names, people, subsets
from embedviz.workspace.jobs import Jobs

import embedviz
from embedviz.training.recipe import changed

COOKIE = "a-returning-visitor"
VOICES = {
    "captain": ["Aye", "Avast", "Ahoy"],
    "clerk": ["Regrettably", "Kindly", "Accordingly"],
    "Zoé": ["Voilà", "Alors"],
}
PHRASES = [
    ["the owl", "the fox", "a sailor", "my sister", "Old Tom"],
    ["watches", "followed", "is feeding", "painted"],
    ["the quiet", "some young", "three grey"],
    ["horses", "boats", "lanterns", "geese"],
    ["at dawn.", "by the café.", "in the field!", "under the moon."],
]
SMALL = {"dim": 4, "epochs": 5}
LETTERS = {"corpus": "letters.csv", "text_column": "body", "source_column": "author"} | SMALL
TRAINED = {
    **{method: LETTERS | {"method": method} for method in ("cbow", "skipgram", "cbow-all", "cbow-dist", "cbow-sep")},
    **{method: LETTERS | {"method": method, "word_ngrams": 2} for method in ("cbow-char", "sent2vec")},
    "stems": LETTERS | {"steps": "punctuation,stopwords,stem"},
    "cased": LETTERS | {"keep_case": True, "phrases": True, "fixed_window": True, "in_order": True},
    "shared diary": {"corpus": "diary.txt"} | SMALL,
}


def sentence(chance, opening):
    return f"{opening}, {' '.join(chance.choice(choices) for choices in PHRASES)}"


def write_files():
    chance = random.Random(0)
    letters = [
        f'{voice},"{sentence(chance, chance.choice(openings))} {sentence(chance, chance.choice(openings))}"'
        for voice, openings in list(VOICES.items()) * 20
    ]
    files = {
        "letters.csv": ["author,body", *letters],
        "diary.txt": [sentence(chance, "Today") for _ in range(40)],
        "homework.txt": [sentence(chance, "Homework") for _ in range(40)],
        "unused.txt": [sentence(chance, "Unused") for _ in range(40)],
        "compass.vec": ["5 2", "east 1 0", "west -1 0.1", "north 0.1 1", "south 0.2 -1", "拙者 3 4"],
    }
    for name, lines in files.items():
        Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")


def record(name):
    model = embedviz.load(name)
    words = model.space().words
    word = "east" if name == "compass" else "horses"
    parts = ["style", "meaning"] if name == "cbow-sep" else ["meaning"]
    found = {"key": model.key, "seconds": model.seconds, "words": words, "word": word, "training": TRAINED.get(name)}
    found["vectors"] = {part: hashlib.sha256(model.space(part).vectors.tobytes()).hexdigest() for part in parts}
    found["neighbors"] = {part: embedviz.neighbors(name, word, part, 3).to_dict("list") for part in parts}
    if model.recipe:
        found["contexts"] = embedviz.shared_contexts(name, "horses", "boats").to_dict("list")
    return found


def write_workspace():
    jobs = Jobs()
    for name, training in TRAINED.items():
        embedviz.train(name=name, **training)
    names.share("shared diary", True)
    embedviz.import_vectors("compass.vec", "compass")
    jobs.run(corpora.named_corpus_task("unused.txt", Reading()))
    base = embedviz.load("cbow")
    sample = subsets.source_sample(models.corpus_of(base), "captain", 400)
    one_source = jobs.run(models.model_task(sample, changed(base.recipe, corpus=sample.key)))
    names.give_name("one source", one_source.key)
    embedviz.compare("cbow", "skipgram")  # fills the cache, and leaves two models without a name
    expected = {
        "listed": json.loads(embedviz.models().to_json(orient="records")),
        "models": {name: record(name) for name in embedviz.models()["name"]},
        "unseen": embedviz.neighbors("cbow-char", "horsey", top=3).to_dict("list"),
        "ngrams": embedviz.word_ngrams("sent2vec", "owl").to_dict("list"),
    }

    people.identify_with(lambda: hashlib.sha256(COOKIE.encode()).hexdigest()[:20])
    upload = jobs.run(corpora.files_task(open_files(Path("homework.txt")), Reading(), "homework.txt"))
    theirs = jobs.run(models.model_task(upload, changed(base.recipe, corpus=upload.key)))
    names.give_name("my homework", theirs.key)
    expected["visitor"] = {"cookie": COOKIE, "neighbors": list(embedviz.neighbors(theirs, "horses")["word"])}
    Path("expected.json").write_text(json.dumps(expected, indent=1))


if __name__ == "__main__":
    target = Path(__file__).resolve().with_name("stored.zip")
    with TemporaryDirectory() as folder, zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        os.chdir(folder)
        os.environ["EMBEDVIZ_HOME"] = str(Path(folder, "workspace"))
        write_files()
        write_workspace()
        for path in sorted(path for path in Path().rglob("*") if path.is_file()):
            for place in (folder, Path(embedviz.__file__).parent):
                assert str(place).encode() not in path.read_bytes(), path
            archive.write(path)
