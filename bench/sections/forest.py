"""One forest of each kind against scikit-learn, on one thread. Our times include binning."""

import sys
import tempfile
from functools import partial

from measure import ROOT, Argument, Figures, Options, print_table, timed

TREES = "100"
BUILD = [
    "cargo",
    "build",
    "--release",
    "--workspace",
    "--exclude=commensal-web",
    "--example=timing",
]
OURS = ROOT / "target/release/examples/timing"
THEIRS = [sys.executable, "bench/reference/forest.py"]


def contest(folder: str, *command: Argument) -> Figures:
    figures = map(float, timed(command)[0].split())
    auc = float(timed([*THEIRS, "auc", folder])[0])
    return dict(zip(["fit", "score", "splits"], figures, strict=True), auc=auc)


def run(options: Options) -> None:
    files = options.file("mdaid/MD_A.csv"), options.file("mdaid/DS.csv")
    timed(BUILD)
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        width = timed([*THEIRS, "table", folder, *files])[0].strip()
        for kind, splitter in [("random forest", "best"), ("extra trees", "random")]:
            theirs = options.median(partial(contest, folder, *THEIRS, splitter, folder, TREES))
            ours = options.median(partial(contest, folder, OURS, folder, width, TREES, splitter))
            for name, figures in [("scikit-learn", theirs), ("Commensal", ours)]:
                row = [f"{name}, {kind}"]
                for step in ("fit", "score"):
                    row += [f"{figures[step]:.3f}", f"{theirs[step] / figures[step]:.1f}x"]
                splits = figures["splits"] / int(TREES)
                rows.append([*row, f"{splits:.0f}", f"{figures['auc']:.4f}"])
    steps = ["seconds to fit", "speed", "seconds to score all pairs", "speed"]
    print_table([f"{TREES} trees on MDAID", *steps, "splits a tree", "held-out AUC"], rows)
