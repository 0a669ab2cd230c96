import subprocess
import sys

from tests.papers.preprocessing.feelings import write_feelings


def test_only_pages_load_streamlit_and_only_networks_load_torch(tmp_path):
    corpus, labelled = write_feelings(tmp_path)
    script = f"""
import sys, embedviz
from embedviz.papers.registry import PAPERS
for name in embedviz.__all__:
    getattr(embedviz, name)
embedviz.study("preprocessing", {str(corpus)!r}, tests=[{str(labelled)!r}], language="other", dim=8, epochs=1)
assert "streamlit" not in sys.modules
for paper in PAPERS.values():
    paper.panels()
assert "torch" not in sys.modules
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
