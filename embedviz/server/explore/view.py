"""What the Explore page shows."""

from dataclasses import dataclass
from typing import Literal

from embedviz.analysis.model import Model
from embedviz.analysis.projection import MAX_MAP_WORDS, PROJECTIONS
from embedviz.api.inputs import model_in_address
from embedviz.api.maps import map_table
from embedviz.api.session import Session
from embedviz.api.view import View
from embedviz.jobs.task import Together
from embedviz.tasks.comparison import Chosen, other_seeds
from embedviz.tasks.examples import WIDE_EXAMPLE
from embedviz.tasks.maps import DEFAULT_MAP_WORDS
from embedviz.tasks.training import training_of

MAP_SIZES = {f"{size:,} words": size for size in (1000, 3000, DEFAULT_MAP_WORDS, 25_000, MAX_MAP_WORDS)}
AROUND, LASSOED = "Around the word", "Your lasso"


@dataclass(frozen=True, kw_only=True)
class ExploreView(View):
    model: str = WIDE_EXAMPLE
    importing: tuple[str, ...] = ()  # the name of the model that an import is making
    part: Literal["meaning", "style"] = "meaning"
    word: str | None = None
    how_many: Literal[10, 25, 50] = 10
    check_seeds: bool = False

    words: str = f"{DEFAULT_MAP_WORDS:,} words"  # one of MAP_SIZES, AROUND or LASSOED
    lasso: str = ""
    projection: Literal["UMAP", "PCA", "t-SNE"] = "UMAP"
    dimensions: Literal["2D", "3D"] = "2D"
    colour: str | None = None

    tool: str | None = None
    other: str | None = None  # the second word of "Why are they close?"
    a: str | None = None  # a is to b as c is to what?
    b: str | None = None
    c: str | None = None
    odd: str | None = None
    x: str | None = None
    y: str | None = None
    placed: str | None = None

    seconds = 45

    @property
    def layout(self) -> tuple[str, int]:
        """The projection and the dimensions, as `map_table` takes them."""
        projection = next(name for name, title in PROJECTIONS.items() if title == self.projection)
        return projection, int(self.dimensions.removesuffix("D"))

    def ask_for_map(self, session: Session, chosen: Chosen) -> None:
        """The map of the commonest words. The page draws the layout that this stores."""
        projection, dimensions = self.layout
        words = MAP_SIZES.get(self.words, DEFAULT_MAP_WORDS)
        session.ask_if_ready(
            map_table, chosen.model, words=words, part=chosen.part, projection=projection, dimensions=dimensions
        )

    def twins(self, session: Session, model: Model) -> list[Model]:
        """The model under two more seeds. The list is empty until they are trained."""
        training = training_of(session.workspace, model)
        trainings = tuple(training.changed(seed=seed) for seed in other_seeds([model], 2))
        return session.result_if_ready(Together(trainings, "Two more seeds")) or []

    def prepare(self, session: Session) -> None:
        model = model_in_address(session, self.model)
        self.ask_for_map(session, Chosen.of(model, self.part))
        self.twins(session, model)
