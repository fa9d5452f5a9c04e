"""SABMDA at its default settings with far less arithmetic."""

import numpy as np
from scipy.linalg import eigh
from scipy.special import expit

from sabmda import joint
from similarity import Matrix


def shrink(matrix: Matrix, threshold: float) -> Matrix:
    values, vectors = eigh(matrix, driver="evd")
    kept = np.abs(values) > threshold
    shrunk = values[kept] - threshold * np.sign(values[kept])
    return (vectors[:, kept] * shrunk) @ vectors[:, kept].T


def sabmda_fast(links: Matrix, microbes: Matrix, diseases: Matrix, steps: int = 50) -> Matrix:
    """`microbes` must come from `links` alone, so that equal profiles have equal rows."""
    profiles, group, count = np.unique(links, axis=0, return_inverse=True, return_counts=True)
    size = len(profiles)
    member = np.eye(size)[group] / count
    microbes = member.T @ microbes @ member
    root = np.sqrt(np.r_[count, np.ones(len(diseases))])
    weight = np.outer(root, root).astype(np.float32)

    def weighted(block: Matrix) -> Matrix:
        return joint(microbes, block, diseases).astype(np.float32) * weight

    target = weighted(profiles)
    observed = joint(np.ones_like(microbes), profiles, np.ones_like(diseases)) > 0
    multiplier = np.zeros_like(target)
    for _ in range(steps):
        multiplier += 49.9 / steps * (target - shrink(multiplier, 10)) * observed
    scores = expit(shrink(multiplier, 10) / weight)[:size, size:]

    # At alpha = 1 and beta = 50, each BNNR pass stops in its second round.
    for _ in range(3):
        target = weighted(scores)
        bounded = np.minimum(target * (52 / 51), weight)
        low_rank = shrink(bounded - target / 50, 1 / 50)
        multiplier = target + 50 * (low_rank - bounded)
        bounded = np.clip(((multiplier + target) / 50 + low_rank) * (50 / 51), 0, weight)
        scores = (bounded / weight)[:size, size:]
    return scores[group]
