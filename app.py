"""Navigation, and nothing else. Start it with `streamlit run app.py` or `embedviz`."""

import streamlit as st

from embedviz.papers.registry import PAPERS
from embedviz.server.paper_page import paper_page
from embedviz.server.startup import app_options, warm_up
from embedviz.server.tools import TOOLS
from embedviz.widgets.layout import page_frame


def main() -> None:
    page_frame()
    pages = [
        st.Page("pages/start.py", title="embedviz", icon=":material/home:", default=True),
        *(paper_page(paper) for paper in PAPERS.values()),
        *(st.Page(f"pages/{tool.name}.py", title=tool.name.capitalize(), icon=tool.icon) for tool in TOOLS),
    ]
    try:
        st.navigation(pages, position="top").run()
    finally:  # a page can end with an error or with `st.stop`
        warm_up()


# As a function, `main` keeps Streamlit from making its own navigation of pages/, and workers from running this again.
app = st.App(main, **app_options)
