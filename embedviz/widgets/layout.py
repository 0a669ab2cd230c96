"""What every page has in common."""

from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from plotly.graph_objects import Figure
from streamlit.delta_generator import DeltaGenerator

from embedviz.store.workspace import Workspace
from embedviz.tasks.limits import VISITOR_UPLOAD_MEGABYTES
from embedviz.widgets.address import current_view

_ASSETS = Path(__file__).parent / "assets"


def page_frame() -> None:
    # An emoji, since the browser would fetch a Material icon from another site.
    st.set_page_config(page_title="embedviz", page_icon="🔭", layout="wide")
    add_style("page")


def add_style(name: str) -> None:
    st.html(_ASSETS / f"{name}.css")


def heading(title: str, lead: str) -> None:
    st.title(title, anchor=False)
    st.container(key="lead").markdown(lead)


def settings_popover(label: str = "Settings") -> DeltaGenerator:
    return st.popover(label, icon=":material/tune:")


def chart(figure: Figure, key: str, savable: bool = True) -> None:
    if current_view().present:
        large = {"tickfont_size": 17, "title_font_size": 18}
        figure.update_xaxes(large).update_yaxes(large).update_annotations(font_size=18).update_layout(
            legend_font_size=17
        )
    with st.container(gap=None):
        config = {"displaylogo": False, "modeBarButtonsToRemove": ["toImage", "select2d", "lasso2d"]}
        st.plotly_chart(figure.update_layout(template="streamlit"), key=key, config=config)
        if savable:
            component("figure_saving", "saving")(key=f"save {key}".replace("__", "_"))


@cache
def component(name: str, *libraries: str) -> Any:
    """One of our own widgets, from `assets/NAME.js` and `assets/NAME.css`. `libraries` name the scripts that it calls."""
    style = _ASSETS / f"{name}.css"
    css = style.read_text(encoding="utf-8") if style.exists() else None
    js = "".join((_ASSETS / f"{script}.js").read_text(encoding="utf-8") for script in (*libraries, name))
    return st.components.v2.component(name, js=js, css=css)


def file_box(workspace: Workspace, label: str, **options: Any) -> Any:
    """A file uploader that states, and holds to, this person's limit."""
    return st.file_uploader(label, max_upload_size=None if workspace.is_owner else VISITOR_UPLOAD_MEGABYTES, **options)
