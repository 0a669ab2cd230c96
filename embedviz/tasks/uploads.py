"""Other tools' vectors as models of the workspace."""

import hashlib
import json
from pathlib import Path

from embedviz.analysis.model import Model
from embedviz.analysis.space import Vocabulary
from embedviz.files.user_file import UserFile, only_file
from embedviz.languages import LANGUAGES
from embedviz.files.vector_import import MAX_FILE_BYTES, read_vectors
from embedviz.errors import check_choice
from embedviz.training.recipe import digest
from embedviz.tasks import limits
from embedviz.store import workspace as people
from embedviz.jobs.scheduler import Job, Task
from embedviz.store.models import keep_model


def import_task(file: UserFile, metadata: UserFile | None = None, language: str = "en") -> Task[Model]:
    check_choice("language", language, LANGUAGES)

    def run(job: Job[Model]) -> Model:
        limits.admit_upload(job, [only_file(each, MAX_FILE_BYTES) for each in (file, metadata) if each])
        imported = job.compute(read_vectors, file, metadata)
        content = hashlib.sha256(json.dumps([imported.words, imported.columns, imported.notices, language]).encode())
        content.update(imported.vectors)
        if not people.is_owner():  # the model carries its file's name, so each person has their own
            content.update(people.current().encode())
        vocabulary = Vocabulary(imported.words, language=language, columns=imported.columns)
        return keep_model(
            Model(content.hexdigest()[:20], vocabulary, imported.vectors, origin=file.name, notices=imported.notices)
        )

    source = str(file.content) if isinstance(file.content, Path) else file.fingerprint()
    key = digest([people.current(), file.name, file.choices, language, source, metadata and metadata.fingerprint()])
    return Task(f"import {key}", file.name, run)
