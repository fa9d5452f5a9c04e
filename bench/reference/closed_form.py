"""Five comparison methods that need no training, as their authors' programs compute them."""

import numpy as np

from similarity import Matrix, functional, gaussian_profile


def kernels(links: Matrix, disease_kernel: str) -> tuple[Matrix, Matrix]:
    diseases = gaussian_profile(links.T)
    if disease_kernel == "logistic":
        diseases = 1 / (1 + np.exp(-15 * diseases + np.log(9999)))
    return gaussian_profile(links), diseases


def normalised(kernel: Matrix) -> Matrix:
    scale = kernel.sum(axis=1) ** -0.5
    return scale[:, None] * kernel * scale


def stochastic(matrix: Matrix) -> Matrix:
    sums = matrix.sum(axis=1, keepdims=True)
    return matrix / np.where(sums > 0, sums, 1)


def katzhmda(
    links: Matrix, beta: float = 0.01, length: int = 2, disease_kernel: str = "logistic"
) -> Matrix:
    microbes, diseases = kernels(links, disease_kernel)
    if length == 2:
        return beta * links + beta**2 * (microbes @ links + links @ diseases)
    step = beta * np.block([[microbes, links], [links.T, diseases]])
    walks = sum(np.linalg.matrix_power(step, power) for power in range(1, length + 1))
    return walks[: len(links), len(links) :]


def birwhmda(
    links: Matrix,
    alpha: float = 0.4,
    microbe_steps: int = 2,
    disease_steps: int = 2,
    disease_kernel: str = "logistic",
) -> Matrix:
    microbes, diseases = map(normalised, kernels(links, disease_kernel))
    scores = start = links / links.sum()
    for step in range(max(microbe_steps, disease_steps)):
        walked = []
        if step < microbe_steps:
            walked.append(alpha * (microbes @ scores) + (1 - alpha) * start)
        if step < disease_steps:
            walked.append(alpha * (scores @ diseases) + (1 - alpha) * start)
        scores = sum(walked) / len(walked)
    return scores


def lrlshmda(
    links: Matrix, eta: float = 0.1, microbe_weight: float = 0.1, disease_kernel: str = "gaussian"
) -> Matrix:
    def fit(kernel: Matrix, targets: Matrix) -> Matrix:
        laplacian = np.eye(len(kernel)) - normalised(kernel)
        cutoff = len(kernel) * np.finfo(float).eps  # MATLAB's; NumPy's own keeps rounding noise.
        return kernel @ (np.linalg.pinv(kernel + eta * laplacian @ kernel, cutoff) @ targets)

    microbes, diseases = kernels(links, disease_kernel)
    return microbe_weight * fit(microbes, links) + (1 - microbe_weight) * fit(diseases, links.T).T


def ntshmda(
    links: Matrix,
    gamma: float = 0.7,
    phi: float = 0.9,
    delta: float = 0.3,
    steps: int = 10,
    microbe_weight: float = 0.8,
    disease_kernel: str = "gaussian",
) -> Matrix:
    microbes, diseases = kernels(links, disease_kernel)
    m, d = links.shape
    among_microbes = np.where(links.any(axis=1), 1 - phi, 1)[:, None] * stochastic(microbes)
    among_diseases = np.where(links.any(axis=0), 1 - phi, 1)[:, None] * stochastic(diseases)
    start = np.diag(np.r_[np.full(d, (1 - delta) / d), np.full(m, delta / m)])

    def walk(weighted: Matrix) -> Matrix:
        transition = np.block(
            [
                [among_diseases, phi * stochastic(weighted).T],
                [phi * stochastic(weighted.T).T, among_microbes],
            ]
        )
        visits = start
        for _ in range(steps):
            visits = (1 - gamma) * (transition @ visits) + gamma * start
        return visits[:d, d:].T

    by_microbes, by_diseases = walk(microbes @ links * links), walk(links @ diseases * links)
    return microbe_weight * by_microbes + (1 - microbe_weight) * by_diseases


def mnnmda(
    links: Matrix,
    semantic: Matrix,
    alpha: float = 1,
    beta: float = 100,
    tol1: float = 0.1,
    tol2: float = 0.01,
    rounds: int = 299,
    similarity: str = "averaged",
    microbe_prior: Matrix | None = None,
) -> Matrix:
    microbes, diseases = kernels(links, "gaussian")
    if similarity == "averaged":
        prior = functional(links, semantic) if microbe_prior is None else microbe_prior
        microbes, diseases = (prior + microbes) / 2, (semantic + diseases) / 2
    target = np.block([[microbes, links], [links.T, diseases]])
    observed = target != 0
    low_rank, multiplier, change = target, target, 1.0
    for _ in range(rounds):
        pulled = low_rank + (multiplier + alpha * target) / beta
        bounded = np.clip(pulled - alpha / (alpha + beta) * observed * pulled, 0, 1)
        # The authors take an SVD. The matrix is symmetric, so this is the same, and quicker.
        values, vectors = np.linalg.eigh(bounded - multiplier / beta)
        updated = (vectors * (values - values.clip(-1 / beta, 1 / beta))) @ vectors.T
        multiplier = multiplier + beta * (updated - bounded)
        previous = change
        change = float(np.linalg.norm(updated - low_rank) / np.linalg.norm(low_rank))
        low_rank = updated
        if change <= tol1 and abs(change - previous) / max(1, previous) <= tol2:
            break
    return bounded[: len(links), len(links) :]
