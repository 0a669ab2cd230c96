"""What the page Across languages shows."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from embedviz.analysis.alignment import AlignmentSettings
from embedviz.analysis.model import Model
from embedviz.api.alignment import align_models, default_dictionary
from embedviz.api.code import language_to_state
from embedviz.api.inputs import corpus_in_address, files_in_address, model_in_address
from embedviz.api.session import Session
from embedviz.errors import UserError
from embedviz.files.user_file import UserFile
from embedviz.jobs.task import Together
from embedviz.papers.crosslingual.options import TARGETS, WITHOUT_RETRIEVAL, CrosslingualOptions, bible
from embedviz.studies.paper import PaperView
from embedviz.tasks.alignment import Aligned
from embedviz.tasks.corpora import CorpusRef, corpus_of

SOURCE_CORPUS = "bible-en"
_USUAL = asdict(AlignmentSettings())
_WORDS = ("water", "bread", "gold", "sword", "wine", "sea", "fire", "night", "silver", "river", "mother", "tree")


@dataclass(frozen=True, kw_only=True)
class CrosslingualView(PaperView):
    """`corpus` is the source, and `tests` holds an uploaded dictionary."""

    into: Literal["fr", "de", "ru", "ja"] | None = None
    target: str | None = None  # a corpus, in place of the Bible in that language
    aligned_models: tuple[str, ...] = ()  # a source and a target, in place of the corpora
    window: Literal[1, 2, 5, 10] = 10
    dictionary: Literal["muse", "induced"] | None = None
    mapping: Literal["procrustes", "least-squares"] = "procrustes"
    retrieval: Literal["cosine", "csls"] = "cosine"
    self_learning: bool = False
    seed_pairs: int | None = None
    experiment: str = "windows"
    treebank: tuple[str, ...] = ()
    test_treebank: tuple[str, ...] = ()

    seconds = 5

    @property
    def has_models(self) -> bool:
        return len(self.aligned_models) == 2

    @property
    def has_bibles(self) -> bool:
        return not self.has_models and self.corpus in (None, SOURCE_CORPUS) and self.target is None

    @property
    def target_name(self) -> str:
        return self.target or f"bible-{self.into or TARGETS[0]}"

    @property
    def alignment_settings(self) -> AlignmentSettings:
        return AlignmentSettings(self.mapping, self.retrieval, self.self_learning, self.seed_pairs)

    def corpora(self, session: Session) -> tuple[CorpusRef, CorpusRef]:
        if not self.has_models:
            source = corpus_in_address(session, self.corpus or SOURCE_CORPUS)
            return source, corpus_in_address(session, self.target_name)
        first, second = self.models(session)
        if not (first.recipe and second.recipe):
            raise UserError(
                "The study trains on your two models' texts, and imported vectors have none. Under Settings, choose "
                "other models, or none."
            )
        return corpus_of(session.workspace, first), corpus_of(session.workspace, second)

    def models(self, session: Session, seed: int = 1) -> list[Model]:
        """The source and the target. Those of the corpora are the study's own, so neither tab trains them again."""
        if self.has_models:
            return [model_in_address(session, name) for name in self.aligned_models]
        source, target = self.corpora(session)
        trainings = CrosslingualOptions().trainings(source, target, self.window, seed)
        return session.result(Together(trainings, f"{source.title} and {target.title}, trained apart"))

    def chosen_dictionary(self, session: Session, source: Model, target: Model) -> str | UserFile:
        return _one_file(session, self.tests) or self.dictionary or default_dictionary(source, target)

    def aligned(self, session: Session, source: Model, target: Model) -> Aligned:
        dictionary = self.chosen_dictionary(session, source, target)
        return align_models(session, source, target, dictionary, self.alignment_settings)

    def alignment_options(self, session: Session, source: Model, target: Model) -> dict[str, Any]:
        """The keywords of `align` and `translate`. They name the dictionary, so the code gives the same anywhere."""
        return {"dictionary": self.chosen_dictionary(session, source, target), **asdict(self.alignment_settings)}

    def study_options(self, session: Session) -> dict[str, Any]:
        source, target = self.corpora(session)
        options = PaperView(tests=self.tests, seeds=self.seeds, all_data=self.all_data).study_options(session)
        options |= {name: value for name, value in asdict(self.alignment_settings).items() if value != _USUAL[name]}
        options |= {"experiment": self.experiment, "dictionary": None if self.tests else self.dictionary}
        if source != bible("en"):
            options |= {"corpus": source, "language": language_to_state(source)}
        if not self.has_bibles or (self.into and self.experiment != "languages"):
            options |= {"target": target, "target_language": language_to_state(target)}
        if self.experiment in WITHOUT_RETRIEVAL:
            options["retrieval"] = None
        if self.experiment == "parsing":
            options["treebank"] = _one_file(session, self.treebank)
            options["test_treebank"] = _one_file(session, self.test_treebank)
        return options

    def prepare(self, session: Session) -> None:
        self.aligned(session, *self.models(session))


def example_word(aligned: Aligned) -> str:
    """A held-out word, and an everyday one if there is any. Whether it is translated right plays no part."""
    words = [aligned.source.words[row] for row in aligned.alignment.tested]
    return next((word for word in _WORDS if word in words), words[len(words) // 8])


def _one_file(session: Session, keys: tuple[str, ...]) -> UserFile | None:
    if len(keys) > 1:
        raise UserError("The address names several files where one is used. Under Settings, leave out the others.")
    return next(iter(files_in_address(session, keys)), None)
