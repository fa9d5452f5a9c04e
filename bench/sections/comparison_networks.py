"""GFLOP/s of training SGJMDA, AMHMDA and MHCLMDA on MDAID, beside the plain product. One thread.

An epoch's time is the difference between a long and a short run. Only dense products count as
work, forwards and backwards, as Commensal really does them; the time includes everything else.
"""

import csv
import math
import subprocess
from dataclasses import dataclass
from pathlib import Path

from measure import ROOT, Figures, Options, native, print_table, timed

BUILD = ["cargo", "build", "--release", "--workspace", "--exclude=commensal-web"]
WIDTH = 128
# A product and the gradients of both factors, in operations for each multiply-add.
BOTH = 6
# The same where one factor is constant.
ONE = 4


@dataclass(frozen=True)
class Shape:
    sides: tuple[int, int]
    # Microbes with equal profiles count once.
    distinct: tuple[int, int]
    links: int


def read_shape(path: Path) -> Shape:
    with path.open(encoding="utf-8", errors="replace", newline="") as file:
        rows = [tuple(map(float, row[1:])) for row in list(csv.reader(file))[1:]]
    diseases = len(rows[0])
    return Shape((len(rows), diseases), (len(set(rows)), diseases), int(sum(map(sum, rows))))


def mhclmda(shape: Shape) -> int:
    views_and_contrasts = sum(5 * nodes**2 for nodes in shape.sides)
    variational = 2 * 512 * sum(shape.sides)
    return BOTH * WIDTH * (views_and_contrasts + variational + 5 * math.prod(shape.sides))


def sgjmda(shape: Shape) -> int:
    similarities = sum(ONE * nodes**2 * WIDTH for nodes in shape.sides)
    layers = (1 + 2 + 2 * 4) * WIDTH**2
    lstm = 2 * 192 * (11 * WIDTH + 8 * 192)
    return similarities + BOTH * sum(shape.sides) * (layers + lstm)


def amhmda(shape: Shape) -> int:
    encoders = sum(3 * n * WIDTH * (ONE * n + (ONE + BOTH) * WIDTH) for n in shape.distinct)
    folding = 2 * BOTH * WIDTH**3
    pair = BOTH * WIDTH * (64**2 + 4 * 64 + 14 * WIDTH)
    return math.ceil(2 * shape.links / 128) * (encoders + folding) + 2 * shape.links * pair


# Operations in an epoch, the epochs to time, and the epochs of a whole fit.
NETWORKS = {"mhclmda": (mhclmda, 20, 135), "sgjmda": (sgjmda, 20, 2000), "amhmda": (amhmda, 2, 8)}


def run(options: Options) -> None:
    links, similarity = options.file("mdaid/MD_A.csv"), options.file("mdaid/DS.csv")
    shape = read_shape(links)
    subprocess.run([*BUILD, "--example=product", "--quiet"], cwd=ROOT, check=True)
    plain = float(timed([ROOT / "target/release/examples/product"])[0])

    def row(method: str) -> list[str]:
        operations, epochs, whole = NETWORKS[method]
        flags = [f"--method={method}", "--names=literal", "--device=cpu", "--threads=1", "--top=1"]

        def measure() -> Figures:
            long, short = (
                native("predict", links, "--disease-similarity", similarity, *flags, setting)
                for setting in (f"--set=epochs={1 + epochs}", "--set=epochs=1")
            )
            return {"epoch": (long["seconds"] - short["seconds"]) / epochs, **short}

        figures = options.median(measure)
        work, epoch = operations(shape) / 1e9, figures["epoch"]
        fit = figures["seconds"] + (whole - 1) * epoch
        speeds = [f"{work / epoch:.0f}", f"{work / epoch / plain:.0%}"]
        return [f"`{method}`", f"{work:.1f}", f"{epoch:.3f}", *speeds, f"{fit:.0f}"]

    header = ["MDAID", "GFLOP an epoch", "seconds an epoch", "GFLOP/s", "of the plain product"]
    print_table([*header, "seconds a fit, projected"], map(row, NETWORKS))
    print(f"\nThe plain product, of two matrices of 1024 x 1024, runs at {plain:.0f} GFLOP/s.")
