"""Several models on one map."""

from dataclasses import dataclass
from typing import Any

from embedviz.analysis.comparison import in_common_frame
from embedviz.analysis.projection import Layout
from embedviz.analysis.space import Space, common_spaces
from embedviz.jobs.job import Job
from embedviz.tasks.cached import Cached, Parts
from embedviz.tasks.maps import lay_out


@dataclass(frozen=True)
class CommonMap(Cached[Layout]):
    """The points of the commonest shared words, for each space in turn, after rotating all onto the first."""

    spaces: tuple[Space, ...]
    projection: str = "umap"
    most_words: int = 3000

    title = "Common map"

    @property
    def words(self) -> list[str]:
        return common_spaces(self.spaces, self.most_words)[0].words

    def compute(self, job: Job[Any]) -> Parts:
        _, vectors = in_common_frame(self.spaces, self.most_words)
        return lay_out(job, vectors, self.projection, 2)._asdict()

    def build(self, parts: Parts) -> Layout:
        return Layout(**parts)
