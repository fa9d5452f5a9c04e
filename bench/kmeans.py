"""Print the seconds that scikit-learn's k-means takes on a table's unknown pairs.

python kmeans.py LINKS.csv DISEASE_SIMILARITY.csv
"""

import importlib
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans


def main() -> None:
    sys.path.insert(0, str(Path(__file__).parent / "reference"))
    links, semantic = (pd.read_csv(path, index_col=0).to_numpy(float) for path in sys.argv[1:])
    fused = importlib.import_module("similarity").fuse(links, semantic)
    microbes, diseases = (side.astype(np.float32) for side in fused)
    microbe, disease = np.nonzero(links == 0)
    start = time.perf_counter()
    rows = np.hstack([diseases[disease], microbes[microbe]])
    model = KMeans(23, n_init=1, random_state=0).fit(rows)
    print(f"{time.perf_counter() - start:.3f}")
    print(f"inertia {model.inertia_:.0f} after {model.n_iter_} rounds", file=sys.stderr)


if __name__ == "__main__":
    main()
