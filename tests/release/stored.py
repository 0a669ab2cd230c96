"""What the released commit stored, and what it answered."""

import json
import zipfile
from pathlib import Path

ARCHIVE = Path(__file__).parent / "format_1" / "stored.zip"
EXPECTED = json.loads(zipfile.Path(ARCHIVE, "expected.json").read_bytes())


def unpack(folder, monkeypatch):
    """Makes the stored workspace the current one, and the folder, which gets its files, the current folder."""
    with zipfile.ZipFile(ARCHIVE) as archive:
        archive.extractall(folder)
    monkeypatch.chdir(folder)
    monkeypatch.setenv("EMBEDVIZ_HOME", str(folder / "workspace"))
