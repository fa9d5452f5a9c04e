"""Time scikit-learn's forests, on a table shaped like DAEGCNDF's.

python forest.py table FOLDER LINKS.csv DISEASE_SIMILARITY.csv   write the table, print its width
python forest.py best|random FOLDER TREES   print seconds to fit, seconds to score, and splits
python forest.py auc FOLDER                 print the last scores' AUC on the held-out pairs
"""

import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from similarity import Matrix, fuse
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier
from sklearn.metrics import roc_auc_score

CODE, EMBEDDING = 144, 128
WIDTH = CODE + 2 * EMBEDDING


def write_table(folder: Path, links: Matrix, semantic: Matrix, seed: int = 0) -> None:
    """Every pair as a query; nine tenths of the links, and as many unknown pairs, for training.

    Random projections of the fused similarities stand in for the two networks.
    """
    rng = np.random.default_rng(seed)

    def project(similarity: Matrix, width: int) -> Matrix:
        projected = similarity @ rng.standard_normal((len(similarity), width))
        return np.asarray(projected, dtype=np.float32)

    microbes, diseases = fuse(links, semantic)
    m, d = np.indices(links.shape).reshape(2, -1)
    code = project(microbes, CODE)[m] + project(diseases, CODE)[d]
    rows = np.hstack([code, project(diseases, EMBEDDING)[d], project(microbes, EMBEDDING)[m]])
    labels = (links.ravel() > 0).astype(np.uint8)
    known = np.flatnonzero(labels)
    unknown = rng.choice(np.flatnonzero(labels == 0), len(known), replace=False)
    held_out, training = np.split(rng.permutation(np.r_[known, unknown]), [len(known) // 5])
    rows.tofile(folder / "queries")
    rows[training].tofile(folder / "training")
    labels[training].tofile(folder / "labels")
    np.save(folder / "held_out.npy", [held_out, labels[held_out]])


def read_table(folder: Path) -> tuple[NDArray[np.float32], NDArray[np.uint8], NDArray[np.float32]]:
    """The training rows, their labels, and the queries."""
    training, queries = (
        np.fromfile(folder / name, np.float32).reshape(-1, WIDTH)
        for name in ("training", "queries")
    )
    return training, np.fromfile(folder / "labels", np.uint8), queries


def time_forest(folder: Path, splitter: str, trees: int) -> tuple[float, float, int]:
    training, labels, queries = read_table(folder)
    kind = RandomForestClassifier if splitter == "best" else ExtraTreesClassifier
    forest = kind(trees, criterion="entropy", bootstrap=True, random_state=0)
    start = time.perf_counter()
    forest.fit(training, labels)
    fitted = time.perf_counter()
    scores = forest.predict_proba(queries)[:, 1]
    scored = time.perf_counter()
    scores.astype(np.float32).tofile(folder / "scores")
    splits = sum(tree.tree_.node_count // 2 for tree in forest.estimators_)
    return fitted - start, scored - fitted, splits


def main() -> None:
    action, name, *rest = sys.argv[1:]
    folder = Path(name)
    if action == "table":
        links, semantic = (pd.read_csv(path, index_col=0).to_numpy(float) for path in rest)
        write_table(folder, links, semantic)
        print(WIDTH)
    elif action == "auc":
        pairs, labels = np.load(folder / "held_out.npy")
        print(roc_auc_score(labels, np.fromfile(folder / "scores", np.float32)[pairs]))
    else:
        print(*time_forest(folder, action, int(rest[0])))


if __name__ == "__main__":
    main()
