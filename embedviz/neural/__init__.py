"""What the papers' neural networks share. Only `layers` and `loop` need PyTorch."""

from importlib.util import find_spec

from embedviz.errors import UserError

INSTALL = 'pip install ".[neural]"'


def has_torch() -> bool:
    return find_spec("torch") is not None


def check_torch(what: str) -> None:
    if not has_torch():
        raise UserError(f"{what} needs PyTorch, which is not installed. In embedviz's folder, run: {INSTALL}")
