import pytest

import embedviz

OWN = {"language": "other", "dim": 16, "epochs": 1}


def test_each_score_is_that_of_the_model_with_that_value_and_seed(planted_file, tmp_path):
    rows = [f"old{n},{other},{rating}" for n in range(30) for other, rating in ((f"new{n}", 9), (f"old{n + 10}", 1))]
    (pairs := tmp_path / "mine.csv").write_text("\n".join(rows))
    model = embedviz.train(planted_file, **OWN)
    result = embedviz.sweep(model, "window", [1, 4, 1], benchmarks=[pairs])
    scores = result.rows[result.rows["metric"] == "mine.csv"].set_index(["condition", "seed"])["value"]
    expected = {
        (f"window {window}", seed): embedviz.evaluate(embedviz.retrain(model, window=window, seed=seed), pairs).score[0]
        for window in (1, 4)
        for seed in (1, 2, 3)
    }
    assert scores.to_dict() == pytest.approx(expected)


@pytest.mark.parametrize(
    ("setting", "values", "message"),
    [("seed", [1, 2], "setting to sweep"), ("window", [2, 2], "not 1"), ("window", range(1, 10), "not 9")],
)
def test_mistakes(planted_file, setting, values, message):
    with pytest.raises(embedviz.UserError, match=message):
        embedviz.sweep(embedviz.train(planted_file, **OWN), setting, values)
