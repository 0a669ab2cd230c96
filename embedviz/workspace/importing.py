"""Other tools' vectors as models of the workspace."""

import hashlib
import json
from pathlib import Path

from embedviz.analysis.model import Model
from embedviz.analysis.space import Vocabulary
from embedviz.data.files import UserFile
from embedviz.data.languages import LANGUAGES
from embedviz.data.vector_import import VectorFile, read_vectors
from embedviz.errors import UserError, check_choice
from embedviz.training.recipe import digest
from embedviz.workspace.jobs import Job, Task
from embedviz.workspace.models import keep_model


def import_task(file: VectorFile, metadata: UserFile | None = None, language: str = "en") -> Task[Model]:
    check_choice("language", language, LANGUAGES)
    if isinstance(file.content, Path) and not file.content.is_file():
        raise UserError(f"There is no file {file.content}.")

    def run(job: Job[Model]) -> Model:
        imported = job.compute(read_vectors, file, metadata)
        content = hashlib.sha256(json.dumps([imported.words, imported.columns, imported.notices, language]).encode())
        content.update(imported.vectors)
        vocabulary = Vocabulary(imported.words, language=language, columns=imported.columns)
        return keep_model(
            Model(content.hexdigest()[:20], vocabulary, imported.vectors, origin=file.name, notices=imported.notices)
        )

    sources = [file.content, metadata.data if metadata else b""]
    key = digest(
        [language, *(str(part) if isinstance(part, Path) else hashlib.sha256(part).hexdigest() for part in sources)]
    )
    return Task(f"import {key}", file.name, run)
