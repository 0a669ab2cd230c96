"""The Preprocessing page's panels."""

from embedviz.papers.preprocessing.page.measure_it import changes_chart, mistakes, study_form
from embedviz.papers.preprocessing.page.try_it import steps_tab, warm_up
from embedviz.studies.paper import TRY_IT, Panels

PANELS = Panels({TRY_IT: steps_tab}, study_form, changes_chart, mistakes, warm_up)
