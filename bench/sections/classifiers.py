"""The nine standard classifiers against scikit-learn, on one thread.

Each repeat draws other features and another split. Times are medians, and AUCs are means.
"""

import statistics
import sys
import tempfile
from collections import defaultdict

from measure import Argument, Figures, Options, print_table, timed, with_threads
from sections.forest import BUILD, OURS
from sections.forest import THEIRS as FOREST

NAMES = [
    "mlp",
    "logistic-regression",
    "svm",
    "naive-bayes",
    "decision-tree",
    "adaboost",
    "gradient-boosting",
    "nearest-neighbours",
    "random-forest",
]
SLOW = ["gradient-boosting"]
THEIRS = [sys.executable, "bench/reference/classifiers.py"]


def contest(folder: str, *command: Argument) -> Figures:
    fit, score = map(float, timed(command, with_threads(1))[0].split())
    return {"fit": fit, "score": score, "auc": float(timed([*FOREST, "auc", folder])[0])}


def row(name: str, ours: list[Figures], theirs: list[Figures]) -> list[str]:
    cells = [name]
    for step in ("fit", "score"):
        own, other = (statistics.median(run[step] for run in runs) for runs in (ours, theirs))
        cells += [f"{own:.3f}", f"{other:.3f}", f"{other / own:.1f}x"]
    return cells + [f"{statistics.mean(run['auc'] for run in runs):.4f}" for runs in (ours, theirs)]


def run(options: Options) -> None:
    files = options.file("mdaid/MD_A.csv"), options.file("mdaid/DS.csv")
    timed(BUILD)
    names = [name for name in NAMES if not (options.quick and name in SLOW)]
    ours: defaultdict[str, list[Figures]] = defaultdict(list)
    theirs: defaultdict[str, list[Figures]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(options.repeats):
            width = timed([*THEIRS, "table", folder, str(seed), *files])[0].strip()
            for name in names:
                ours[name].append(contest(folder, OURS, folder, width, name))
                theirs[name].append(contest(folder, *THEIRS, name, folder))
    times = [[f"seconds to {step}", "scikit-learn", "speed"] for step in ("fit", "score")]
    header = ["on MDAID", *times[0], *times[1], "held-out AUC", "scikit-learn"]
    print_table(header, [row(name, ours[name], theirs[name]) for name in names])
