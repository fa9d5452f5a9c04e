"""Ranking quality of one fold."""

import numpy as np
from scipy.stats import rankdata
from sklearn.metrics import average_precision_score, roc_auc_score

from similarity import Matrix


def recall_at(k: int, labels: np.ndarray, scores: np.ndarray) -> float:
    """Tied scores share the places that they span."""
    first, last = rankdata(-scores, "min"), rankdata(-scores, "max")
    inside = np.clip((k - first + 1) / (last - first + 1), 0, 1)
    return float(inside[labels > 0].mean())


def warm_metrics(scores: Matrix, training: Matrix, held_out: Matrix) -> dict[str, float]:
    """Over every non-training pair whose microbe and disease both have a training link."""
    candidate = (np.outer(training.sum(axis=1), training.sum(axis=0)) > 0) & (training == 0)
    diseases = [
        (held_out[candidate[:, d], d], scores[candidate[:, d], d])
        for d in np.flatnonzero((held_out * candidate).any(axis=0))
    ]
    return {
        "auc": roc_auc_score(held_out[candidate], scores[candidate]),
        "average_precision": average_precision_score(held_out[candidate], scores[candidate]),
        "disease_auc": float(np.mean([roc_auc_score(*d) for d in diseases])),
        "recall_at_20": float(np.mean([recall_at(20, *d) for d in diseases])),
    }
