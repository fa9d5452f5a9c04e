"""Score Commensal's exported folds with EASE (Steck, 2019), as any other program could.

commensal evaluate --export-folds folds
python ease.py folds scores
commensal evaluate --method ease --scores mine=scores
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

RIDGE = 100


def ease(links: pd.DataFrame) -> pd.DataFrame:
    """Regress each disease's column on the others. Microbes are in rows."""
    x = links.to_numpy(float)
    identity = np.eye(x.shape[1])
    precision = np.linalg.inv(x.T @ x + RIDGE * identity)
    return pd.DataFrame(x @ (identity - precision / np.diag(precision)), links.index, links.columns)


def main(folds: Path, scores: Path) -> None:
    scores.mkdir(exist_ok=True)
    # The stamp tells Commensal which data and folds the scores are for.
    (scores / "stamp.tsv").write_bytes((folds / "stamp.tsv").read_bytes())
    for path in sorted(folds.glob("fold-*-training.tsv")):
        # Names stay text, even "NA" or "007".
        table = pd.read_csv(path, sep="\t", dtype=str, keep_default_na=False)
        links = table.set_index(table.columns[0])
        ease(links).to_csv(scores / path.name.replace("training", "scores"), sep="\t")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
