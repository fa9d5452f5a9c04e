"""Frame times while the whole graph and the heat map are panned and zoomed in Chromium."""

import csv
import random
import tempfile
from functools import partial
from pathlib import Path

from measure import Options, page, print_table

PICTURES = {
    "graph": "scope=all",
    "two columns": "scope=all&layout=columns",
    "heat map": "show=heat",
}
FIGURES = {
    "frame_ms": "median frame, ms",
    "slow_frame_ms": "95th percentile",
    "longest_task_ms": "longest task over 50 ms",
    "first_s": "seconds to first picture",
}


def enlarge(target: Path) -> None:
    """Ten times MDAID's microbes and links, with skewed degrees."""
    generator = random.Random(0)
    links = {(microbe, microbe % 400) for microbe in range(12_000)}
    while len(links) < 45_000:
        links.add((int(12_000 * generator.random() ** 3), int(400 * generator.random() ** 2)))
    with target.open("w", newline="") as file:
        rows = [(f"microbe {microbe}", f"disease {disease}") for microbe, disease in sorted(links)]
        csv.writer(file).writerows([("microbe", "disease"), *rows])


def run(options: Options) -> None:
    if not options.page:
        return
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        large = Path(folder) / "large.csv"
        enlarge(large)
        for data, path in [("MDAID", options.file("mdaid/MD_A.csv")), ("12,000 x 400", large)]:
            for name, fragment in PICTURES.items():
                figures = options.median(partial(page, "explore", fragment, path))
                rows.append([f"{data}, {name}", *(f"{figures[key]:.1f}" for key in FIGURES)])
    print_table(["picture", *FIGURES.values()], rows)
