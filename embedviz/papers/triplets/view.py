"""What the Triplets page shows."""

from dataclasses import dataclass
from typing import Any, Literal

from embedviz.api.code import language_to_state
from embedviz.api.inputs import files_in_address, model_in_address
from embedviz.api.session import Session
from embedviz.catalogue.pretrained import DEFAULT_TRANSFORMER
from embedviz.keys import digest
from embedviz.neural import has_torch
from embedviz.papers.triplets.families import ready_encoders
from embedviz.papers.triplets.networks import INFERSENT
from embedviz.papers.triplets.options import TripletOptions
from embedviz.papers.triplets.tasks import grammar_downloads
from embedviz.studies.paper import PaperView
from embedviz.tasks.corpora import catalogue_corpus
from embedviz.tasks.examples import EXAMPLE_CORPUS

EXAMPLES = [
    "A witness warned the police that a dog chased the boy.",  # all five tests apply to it
    "A girl is chasing a dog.",
    "The teacher asked the boy to open the window.",
    "She saw him at the station.",
    "The visitors did not like the food.",
]
OWN_FILES = "files"


@dataclass(frozen=True, kw_only=True)
class TripletView(PaperView):
    sentence: str = EXAMPLES[0]
    test: str | None = None
    edits: tuple[str, ...] = ()  # each is a tag that names a sentence and a transformation, and then the user's text
    vectors: str | None = None  # a model's name
    transformer: str = DEFAULT_TRANSFORMER
    networks: tuple[Literal["SkipThought", "InferSent"], ...] = ()
    pairs: tuple[str, ...] = ()  # the key of an uploaded file
    sentences: Literal["model-written", "sick", "msr-paraphrase", "files"] = "model-written"
    inspected_test: str | None = None
    inspected_encoder: str | None = None

    private_fields = ("transformer",)  # or a link could make the owner's computer download anything

    def edit(self, kind: str) -> str | None:
        """What the user wrote in place of this transformation of the sentence."""
        tag = self._tag(kind)
        return next((edit.removeprefix(tag) for edit in self.edits if edit.startswith(tag)), None)

    def edits_with(self, kind: str, text: str) -> tuple[str, ...]:
        """The edits of this sentence, with one more. Those of earlier sentences are dropped."""
        tag = self._tag(kind)
        others = [edit for edit in self.edits if edit.startswith(self._tag_start) and not edit.startswith(tag)]
        return (*others, tag + text)

    @property
    def _tag_start(self) -> str:
        return digest(self.sentence)[:8]

    def _tag(self, kind: str) -> str:
        return f"{self._tag_start}.{kind}."

    def encoder_options(self, session: Session) -> dict[str, Any]:
        """The keywords that `triplet_cosines` and `study` share. None is the default."""
        corpus = self.text(session)
        networks = self.networks if has_torch() else ()
        pairs = files_in_address(session, self.pairs) if INFERSENT in networks else ()
        options = {
            "corpus": None if corpus.key == catalogue_corpus(EXAMPLE_CORPUS).key else corpus,
            "language": language_to_state(corpus),
            "model": model_in_address(session, self.vectors) if self.vectors else None,
            "encoders": [name.lower() for name in networks] or None,
            "pairs": pairs[0] if pairs else None,
        }
        transformer = self.transformer.strip()
        return options if transformer == DEFAULT_TRANSFORMER else options | {"transformer": transformer}

    def study_options(self, session: Session) -> dict[str, Any]:
        options = super().study_options(session) | self.encoder_options(session)
        if self.sentences == OWN_FILES:
            return options
        return options | {"tests": None, "experiment": None if self.sentences == "model-written" else self.sentences}

    def prepare(self, session: Session) -> None:
        """The study has fetched the transformer by now, or has said why it could not."""
        for download in grammar_downloads():
            session.result(download)
        ready_encoders(session, TripletOptions(corpus=self.text(session)))
