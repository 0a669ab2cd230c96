"""A laboratory for word embeddings. `__init__.pyi` lists the public names, and each loads when it is first used."""

import os

import lazy_loader

# These libraries report usage to their makers, and read the variables as they load. Every process of ours starts here.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
