"""Fetches the data that tests read: `python -m tests.fetch_data`. `make test` runs it first.

It takes what comes in packages, and whatever else the folder in EMBEDVIZ_MIRROR has. Tests skip for anything missing.
"""

import os
from pathlib import Path

from embedviz.catalogue import downloads
from embedviz.catalogue.datasets import catalogue

TEST_DATA = Path(__file__).parents[1] / ".test-data"
MIRROR = TEST_DATA / "downloads"


def main():
    os.environ["EMBEDVIZ_HOME"] = str(TEST_DATA)
    missing = []
    for entry in catalogue().values():
        is_packaged = not any(file.origin.startswith("http") for file in entry.files)
        try:
            if is_packaged or downloads.at_hand(entry):
                downloads.fetch(entry)
        except downloads.DownloadError:
            missing.append(entry.name)
    if missing:
        print(f"These could not be fetched, so their tests will skip: {', '.join(missing)}.")


if __name__ == "__main__":
    main()
