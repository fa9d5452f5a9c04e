"""Our classifiers' AUC and scikit-learn's, for the engine's tests: JSON in, JSON out.

Run it with bench/reference on PYTHONPATH.
"""

import json
import sys

import numpy as np
from classifiers import fit, score  # type: ignore[import-not-found]
from sklearn.metrics import roc_auc_score


def main() -> None:
    request = json.load(sys.stdin)
    labels, truth = (np.array(request[key], np.uint8) for key in ("labels", "truth"))
    rows = np.array(request["rows"], np.float32).reshape(len(labels), -1)
    queries = np.array(request["queries"], np.float32).reshape(len(truth), -1)
    results = {}
    for name, ours in request["scores"].items():
        theirs = score(fit(name, rows, labels), queries)
        results[name] = [float(roc_auc_score(truth, scores)) for scores in (ours, theirs)]
    json.dump(results, sys.stdout)


if __name__ == "__main__":
    main()
