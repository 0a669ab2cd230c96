"""The two files of a pretrained sentence encoder, from a folder or from Hugging Face."""

import hashlib
import re
import shutil
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from embedviz import paths
from embedviz.catalogue.downloads import TIMEOUT_SECONDS, DownloadError
from embedviz.errors import Cancelled, UserError
from embedviz.keys import digest
from embedviz.progress import Progress, Update, silent

DEFAULT_TRANSFORMER = "Xenova/all-MiniLM-L6-v2"
_TOKENIZER = "tokenizer.json"
_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_NEEDS = f"It needs {_TOKENIZER} and model.onnx (or onnx/model.onnx)"


class Pretrained(NamedTuple):
    name: str
    tokenizer: Path
    weights: Path
    version: str  # changes when the files do

    @property
    def key(self) -> str:
        return digest([self.name, self.version])


def local_pretrained(name: str) -> Pretrained | None:
    """From the folder of that name, the mirror, or an earlier download. None if it is still to be downloaded."""
    if (folder := Path(name).expanduser()).is_dir():
        if found := _in_folder(folder.resolve().name, folder.resolve()):
            return found
        raise UserError(f"The folder {name} holds no sentence encoder. {_NEEDS}.")
    if not re.fullmatch(r"\w[\w.-]*(/\w[\w.-]*)?", name):
        raise UserError(f"{name!r} is neither a folder nor a Hugging Face name such as {DEFAULT_TRANSFORMER}.")
    places = (root / "huggingface" / name for root in (paths.home() / "downloads", paths.mirror()) if root)
    return next(filter(None, (_in_folder(name, place) for place in places)), None)


def fetch_pretrained(name: str, progress: Progress = silent) -> Pretrained:
    """A mirror's copy is copied into the workspace, so that the workspace is all that has to be carried."""
    found, folder = local_pretrained(name), paths.home() / "downloads" / "huggingface" / name
    if found and (Path(name).expanduser().is_dir() or found.weights.is_relative_to(folder)):
        return found
    progress(Update(f"Looking up {name}"))
    if found:
        for file in (found.tokenizer, found.weights):
            with paths.atomic(folder / file.relative_to(found.tokenizer.parent)) as draft:
                shutil.copyfile(file, draft)
    else:
        _download(name, folder, progress)
    if (found := _in_folder(name, folder)) is None:
        raise DownloadError(f"{name} has no ONNX version. {_NEEDS}.")
    return found


def _in_folder(name: str, folder: Path) -> Pretrained | None:
    weights = next((folder / each for each in _WEIGHTS if (folder / each).is_file()), None)
    if weights is None or not (folder / _TOKENIZER).is_file():
        return None
    version = " ".join(_checksum(file, file.stat().st_mtime_ns) for file in (weights, folder / _TOKENIZER))
    return Pretrained(name, folder / _TOKENIZER, weights, version)


@cache
def _checksum(file: Path, _modified: int) -> str:
    """Of the content, so that a copied workspace keeps its results."""
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _download(name: str, folder: Path, progress: Progress) -> None:
    from huggingface_hub import constants, file_exists, hf_hub_download
    from huggingface_hub.utils import tqdm

    constants.HF_HUB_DISABLE_TELEMETRY = True  # for a script that loaded the library before embedviz

    class Reporter(tqdm):
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **options | {"disable": True})

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            total = self.total or self.n or 1
            progress(Update(f"Downloading {name} ({total / 1e6:.1f} MB)", min(self.n / total, 1)))

    try:
        if weights := next((each for each in _WEIGHTS if file_exists(name, each)), None):
            for file in (_TOKENIZER, weights):
                hf_hub_download(name, file, local_dir=folder, etag_timeout=TIMEOUT_SECONDS, tqdm_class=Reporter)
    except Cancelled:
        raise
    except Exception as error:  # the hub's own errors, and those of its HTTP client
        raise DownloadError(
            f"Could not download {name} from Hugging Face ({type(error).__name__}). Check the name and the network, or "
            "give a folder that holds the model."
        ) from error
