"""scikit-learn's classifiers at their defaults, under Commensal's names.

python classifiers.py table FOLDER SEED LINKS.csv DISEASE_SIMILARITY.csv   write it, print its width
python classifiers.py NAME FOLDER   print seconds to fit, and seconds to score
"""

import sys
import time
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from forest import WIDTH, read_table, write_table
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingClassifier, RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

Floats = NDArray[np.float32]

# Of the pairs that are not held out, this many are scored too, so that scoring can be timed.
MORE_QUERIES = 4000


def fit(name: str, rows: Floats, labels: NDArray[np.uint8]) -> BaseEstimator:
    model = {
        "mlp": MLPClassifier(random_state=0),
        "logistic-regression": LogisticRegression(),
        "svm": SVC(),
        "naive-bayes": GaussianNB(),
        "decision-tree": DecisionTreeClassifier(random_state=0),
        "adaboost": AdaBoostClassifier(random_state=0),
        "gradient-boosting": GradientBoostingClassifier(random_state=0),
        "nearest-neighbours": KNeighborsClassifier(),
        "random-forest": RandomForestClassifier(random_state=0),
    }[name]
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return model.fit(rows, labels)


def score(model: BaseEstimator, rows: Floats) -> Floats:
    """Margins where the model offers them, since probabilities round to 1 and then tie."""
    if isinstance(model, GaussianNB):
        scores = np.diff(model.predict_joint_log_proba(rows))[:, 0]
    elif hasattr(model, "decision_function"):
        scores = model.decision_function(rows)
    else:
        scores = model.predict_proba(rows)[:, 1]
    return np.asarray(scores, np.float32)


def shorten(folder: Path) -> None:
    """Keeps the held-out pairs as the first queries, and an even sample of all pairs after them."""
    queries = read_table(folder)[2]
    pairs, labels = np.load(folder / "held_out.npy")
    more = np.linspace(0, len(queries) - 1, MORE_QUERIES, dtype=int)
    queries[np.r_[pairs, more]].tofile(folder / "queries")
    np.save(folder / "held_out.npy", [np.arange(len(pairs)), labels])


def main() -> None:
    action, name, *rest = sys.argv[1:]
    folder = Path(name)
    if action == "table":
        links, semantic = (pd.read_csv(path, index_col=0).to_numpy(float) for path in rest[1:])
        write_table(folder, links, semantic, int(rest[0]))
        shorten(folder)
        print(WIDTH)
        return
    training, labels, queries = read_table(folder)
    start = time.perf_counter()
    model = fit(action, training, labels)
    fitted = time.perf_counter()
    scores = score(model, queries)
    print(fitted - start, time.perf_counter() - fitted)
    scores.tofile(folder / "scores")


if __name__ == "__main__":
    main()
