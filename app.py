"""Navigation, and nothing else. Start it with `streamlit run app.py` or `embedviz`."""

import streamlit as st

from embedviz.widgets.layout import page_frame
from embedviz.server.startup import app_options
from embedviz.ui.teaching import open_afresh, toolbar
from embedviz.ui.warming import warm_up


def main() -> None:
    page_frame()
    toolbar()
    pages = [
        st.Page("pages/start.py", title="embedviz", icon=":material/home:", default=True),
        st.Page("pages/style.py", title="Style", icon=":material/theater_comedy:"),
        st.Page("pages/window.py", title="Window", icon=":material/fit_width:"),
        st.Page("pages/crosslingual.py", title="Across languages", icon=":material/translate:"),
        st.Page("pages/triplets.py", title="Triplets", icon=":material/change_history:"),
        st.Page("pages/ngrams.py", title="N-grams", icon=":material/link:"),
        st.Page("pages/preprocessing.py", title="Preprocessing", icon=":material/cleaning_services:"),
        st.Page("pages/train.py", title="Train", icon=":material/model_training:"),
        st.Page("pages/explore.py", title="Explore", icon=":material/explore:"),
        st.Page("pages/compare.py", title="Compare", icon=":material/compare_arrows:"),
    ]
    page = st.navigation(pages, position="top")
    open_afresh(page.url_path)
    try:
        page.run()
    finally:  # most pages end by `st.stop`
        warm_up()


# As a function, `main` keeps Streamlit from making its own navigation of pages/, and workers from running this again.
app = st.App(main, **app_options)
