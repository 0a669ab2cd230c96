"""Small private texts, each with a secret word, and what people do with them."""

from dataclasses import dataclass

import embedviz
from embedviz.files.user_corpus import Reading
from embedviz.files.user_file import UserFile
from embedviz.paths import SAMPLE_DATA
from embedviz.store.workspace import OWNER
from embedviz.tasks.cached import Cached
from embedviz.tasks.training import Naming, Training
from embedviz.tasks.uploads import Attachment, CorpusUpload
from tests.people import session_of


def diary(title, secret="zebrafish"):
    """A table of 240 words by two authors."""
    return UserFile(title, ("who,text\n" + f"ann,the {secret} swims by\nbob,a {secret} sleeps here\n" * 30).encode())


def upload(title, secret="zebrafish", person=OWNER):
    return session_of(person).result(CorpusUpload((diary(title, secret),), Reading(source_column="who"), title, person))


def attach(file, person=OWNER, purpose="benchmark"):
    return session_of(person).result(Attachment(file, purpose, person))


def training(corpus, **settings):
    return Training.of(corpus, subsample=0, dim=16, epochs=1, **settings)


def train(corpus, name, person=OWNER, **settings):
    """As the Train page does. It returns the name, which is numbered if it was taken."""
    return session_of(person).result(Naming(training(corpus, **settings), name, person))


def train_sample(name, file=SAMPLE_DATA / "corpus.txt", **settings):
    return embedviz.train(file, name, min_count=1, subsample=0, **settings)


def files_with(word, home):
    return [path for path in home.rglob("*") if path.is_file() and word.encode() in path.read_bytes()]


@dataclass(frozen=True)
class Quotation(Cached[str]):
    """A stored result that holds the words of a file or of a model."""

    source: object

    title = "A quotation"

    def compute(self, job):
        is_file = isinstance(self.source, UserFile)
        return {"text": self.source.data.decode() if is_file else " ".join(self.source.vocabulary.words)}

    def build(self, parts):
        return parts["text"]
