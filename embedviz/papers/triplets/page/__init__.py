"""The Triplets page's panels."""

from embedviz.analysis.transformer import load_transformer
from embedviz.catalogue.downloads import is_downloaded
from embedviz.catalogue.pretrained import DEFAULT_TRANSFORMER, local_pretrained
from embedviz.papers.triplets.figures import triangle_figure
from embedviz.papers.triplets.page.measure_it import study_details, study_form
from embedviz.papers.triplets.page.try_it import try_it
from embedviz.papers.triplets.tasks import grammar_downloads
from embedviz.papers.triplets.transformations import transform
from embedviz.papers.triplets.view import EXAMPLES
from embedviz.studies.paper import TRY_IT, Panels


def _warm_up() -> None:
    """Does nothing unless the workspace has been to this page, or was prepared."""
    if all(is_downloaded(file) for download in grammar_downloads() for file in download.entry.files):
        triangle_figure([0.5, 0.5, 0.5])  # Plotly loads each of its parts on first use
        transform(EXAMPLES[0])
        if files := local_pretrained(DEFAULT_TRANSFORMER):
            load_transformer(files)


PANELS = Panels({TRY_IT: try_it}, study_form, study_details=study_details, warm_up=_warm_up)
