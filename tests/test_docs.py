import re

import embedviz
from embedviz.paths import APP_ROOT


def test_the_python_example_runs(real_data):
    real_data("wikipedia")
    (example,) = re.findall(
        r"```python\n(.*?)```", (APP_ROOT / "docs" / "api.md").read_text(encoding="utf-8"), re.DOTALL
    )
    exec(example, {})
    assert embedviz.load("wiki").recipe.window == 5
