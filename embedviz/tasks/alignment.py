"""Dictionaries and alignments as tasks."""

from dataclasses import asdict
from typing import Any

from embedviz.analysis.alignment import Aligning, Alignment, align
from embedviz.analysis.parallel import induce_pairs
from embedviz.analysis.space import Space
from embedviz.catalogue.datasets import catalogue
from embedviz.catalogue.downloads import at_hand
from embedviz.errors import UserError
from embedviz.files.dictionaries import Dictionary, read_dictionary
from embedviz.files.user_file import UserFile, open_file
from embedviz.jobs.scheduler import Job, Task
from embedviz.tasks.cached import derived_task
from embedviz.tasks.corpora import CorpusRef, corpus_task, download_task

INDUCED = "a dictionary induced from lines in step"


def dictionary_task(
    languages: tuple[str, str],
    corpora: tuple[CorpusRef, CorpusRef] | None,
    file: UserFile | None = None,
    muse: bool | None = None,
) -> Task[Dictionary]:
    """The user's file; or else MUSE, if it is asked for or at hand; or else one induced from the corpora."""
    entry = catalogue().get(f"muse-{languages[1]}") if languages[0] == "en" else None

    def from_file(_job: Job[Any]) -> dict[str, Any]:
        assert file
        return read_dictionary(file, languages[1])._asdict()

    def from_muse(job: Job[Any]) -> dict[str, Any]:
        assert entry
        pairs = read_dictionary(open_file(job.need(download_task(entry))[0]), languages[1]).pairs
        return Dictionary(
            entry.title, [(a, b) for a, b in pairs if a != b], []
        )._asdict()  # a copied word tests nothing

    def induced(job: Job[Any]) -> dict[str, Any]:
        assert corpora
        texts = job.need_all([corpus_task(corpus) for corpus in corpora], "Getting the two corpora")
        return Dictionary(INDUCED, job.compute(induce_pairs, *(text.without_text() for text in texts)), [])._asdict()

    if file:
        inputs = [file.name, file.data, file.choices, languages[1]]
        return derived_task(file.name, "dictionaries", inputs, from_file, Dictionary)
    if entry and (muse or (muse is None and at_hand(entry))):
        return derived_task(entry.title, "dictionaries", [entry.name], from_muse, Dictionary)
    if corpora is None:
        raise UserError("Imported vectors have no text to induce a dictionary from. Give a dictionary.")
    return derived_task(INDUCED, "dictionaries", [corpus.key for corpus in corpora], induced, Dictionary)


def alignment_task(source: Space, target: Space, dictionary: Task[Dictionary], how: Aligning) -> Task[Alignment]:
    def make(job: Job[Any]) -> dict[str, Any]:
        return vars(job.compute(align, source, target, job.need(dictionary).pairs, how))

    return derived_task(
        "Alignment", source.key, ["alignment", target.key, dictionary.key, asdict(how)], make, Alignment
    )
