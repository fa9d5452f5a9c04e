"""Frame times while the whole graph and the heat map are panned and zoomed in Chromium."""

import tempfile
from functools import partial
from pathlib import Path

from generated import write_large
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


def run(options: Options) -> None:
    if not options.page:
        return
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        large = Path(folder) / "large.csv"
        write_large(large)
        for data, path in [("MDAID", options.file("mdaid/MD_A.csv")), ("12,000 x 400", large)]:
            for name, fragment in PICTURES.items():
                figures = options.median(partial(page, "explore", fragment, path))
                rows.append([f"{data}, {name}", *(f"{figures[key]:.1f}" for key in FIGURES)])
    print_table(["picture", *FIGURES.values()], rows)
