import numpy as np
import pytest
from scipy.stats import spearmanr, ttest_1samp
from sklearn.metrics import f1_score

from embedviz.analysis.samples import f1_sample, mean_sample, spearman_sample
from embedviz.studies.verdicts import Claim, Evidence, average, score

A_BEATS_B = Claim("id", "a beats b", [score("a", "m") - score("b", "m")])


def simulated(generator, effect, seed_noise, item_noise, items=150, seeds=3):
    """Items differ in difficulty, each condition has its own luck with them, and each run has its own luck overall."""
    evidence, difficulty = Evidence(), generator.normal(0, 0.3, items)
    for condition, level in (("a", effect), ("b", 0)):
        luck = generator.normal(0, item_noise, items)
        for seed in range(1, seeds + 1):
            values = level + difficulty + luck + generator.normal(0, seed_noise) + generator.normal(0, 0.05, items)
            evidence.add((condition, "m"), seed, mean_sample(values))
    return evidence


@pytest.mark.parametrize(("seed_noise", "item_noise"), [(0.03, 0), (0, 0.3), (0.02, 0.2)])
def test_equal_conditions_are_inconclusive_and_planted_effects_are_found(seed_noise, item_noise):
    generator = np.random.default_rng(0)

    def share(effect, verdict):
        return np.mean(
            [
                simulated(generator, effect, seed_noise, item_noise).judge(A_BEATS_B)["verdict"] == verdict
                for _ in range(200)
            ]
        )

    assert share(0, "inconclusive") >= 0.9
    assert share(0.2, "supported") >= 0.9
    assert share(-0.2, "contradicted") >= 0.9


def constant(**conditions):
    evidence = Evidence()
    for condition, values in conditions.items():
        for seed, value in enumerate(values, 1):
            evidence.add((condition, "m"), seed, mean_sample(np.full(50, value)))
    return evidence


def test_with_seed_noise_alone_the_interval_is_students():
    interval = constant(a=[0.5, 0.6, 0.8], b=[0.1]).interval(A_BEATS_B.contrasts[0])
    assert interval[1:] == pytest.approx(ttest_1samp([0.4, 0.5, 0.7], 0).confidence_interval(), abs=1e-5)


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        (Claim("id", "tie", [score("a", "m") - 0.5]), "inconclusive"),
        (Claim("id", "best", [score("a", "m") - score(other, "m") for other in "bc"]), "contradicted"),
        (Claim("id", "above the mean", [score("c", "m") - average(score(other, "m") for other in "ab")]), "supported"),
        (Claim("id", "about equal", [score("a", "m") - score("b", "m")], within=0.02), "supported"),
        (Claim("id", "about equal", [score("a", "m") - score("c", "m")], within=0.02), "contradicted"),
    ],
)
def test_kinds_of_claim(claim, verdict):
    assert constant(a=[0.5] * 3, b=[0.49] * 3, c=[0.9] * 3).judge(claim)["verdict"] == verdict


def test_a_claim_without_scores_says_what_it_needs():
    judged = constant(a=[1, 2, 3]).judge(Claim("id", "x", A_BEATS_B.contrasts, needs="a second model"))
    assert (judged["verdict"], judged["note"]) == ("inconclusive", "Not tested: it needs a second model.")


def test_samples_equal_scipy_and_scikit_learn():
    generator = np.random.default_rng(0)
    values, ratings = generator.integers(0, 9, (2, 40)).astype(float)
    values[::7] = np.nan
    assert spearman_sample(values, ratings).score == pytest.approx(spearmanr(values, ratings, nan_policy="omit")[0])
    predicted, true = generator.random((2, 40, 3)) < [0.2, 0.5, 0.7]
    for kind in ("weighted", "macro"):
        assert f1_sample(predicted, true, kind == "weighted").score == pytest.approx(
            f1_score(true, predicted, average=kind)
        )
