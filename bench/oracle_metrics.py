"""scikit-learn's and SciPy's figures for some folds, for the engine's tests: JSON in, JSON out.

Run it with bench/reference on PYTHONPATH.
"""

import json
import sys

import numpy as np
from metrics import warm_metrics  # type: ignore[import-not-found]
from scipy import stats
from sklearn import metrics as sk


def figures(fold: dict[str, list[list[float]]]) -> dict[str, float]:
    scores, training, held_out, negatives = (
        np.array(fold[key]) for key in ("scores", "training", "held_out", "negatives")
    )
    sample = held_out + negatives > 0
    labels, sampled = held_out[sample], scores[sample]
    result: dict[str, float] = warm_metrics(scores, training, held_out)
    result["sampled_auc"] = sk.roc_auc_score(labels, sampled)
    result["sampled_aupr"] = sk.average_precision_score(labels, sampled)
    best = max(np.unique(sampled)[::-1], key=lambda cut: sk.f1_score(labels, sampled >= cut))
    for name in ("accuracy", "precision", "recall", "f1"):
        result[name] = getattr(sk, f"{name}_score")(labels, sampled >= best)
    return result


def corrected_test(differences: list[float], hidden: float) -> list[float]:
    """The interval's ends, and p."""
    folds, mean = len(differences), np.mean(differences)
    error = np.sqrt(np.var(differences, ddof=1) * (1 / folds + hidden / (1 - hidden)))
    low, high = stats.t.interval(0.95, folds - 1, mean, error)
    return [low, high, 2 * stats.t.sf(abs(mean) / error, folds - 1)]


def main() -> None:
    request = json.load(sys.stdin)
    answer = {
        "folds": [figures(fold) for fold in request.get("folds", [])],
        "tests": [corrected_test(*test) for test in request.get("tests", [])],
    }
    json.dump(answer, sys.stdout)


if __name__ == "__main__":
    main()
