"""The pages that belong to no paper. Each is drawn by its file in `pages/`."""

from typing import NamedTuple

from embedviz.api.view import View
from embedviz.server.compare.view import CompareView
from embedviz.server.explore.view import ExploreView
from embedviz.server.train.view import TrainView


class Tool(NamedTuple):
    name: str
    icon: str
    about: str
    view: type[View]


TOOLS = (
    Tool("train", ":material/model_training:", "A model in seconds, from our texts or yours.", TrainView),
    Tool("explore", ":material/explore:", "Vectors on a map, with analogies and more.", ExploreView),
    Tool("compare", ":material/compare_arrows:", "Whether a change did more than another seed would.", CompareView),
)
